//go:build unix

package storage_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/storage"
)

func TestARestoreByRootBelongsToTheBotsUser(t *testing.T) {
	const user = 65532
	home := t.TempDir()
	if os.Geteuid() != 0 || os.Chown(home, user, user) != nil {
		t.Skip("needs root")
	}
	_, source := open(t)
	path := filepath.Join(home, "games.db")
	_, err := storage.Restore(t.Context(), path, backupOf(t, source))
	require.NoError(t, err)
	for _, name := range []string{path, path + ".lock", storage.BackupFolder(path)} {
		var stat syscall.Stat_t
		require.NoError(t, syscall.Stat(name, &stat))
		require.EqualValues(t, user, stat.Uid, name)
	}
}
