package storage

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

// upgrade stands in for a later release, with one more migration.
func upgrade(t *testing.T, statements string) (downgrade func()) {
	names, err := fs.Glob(embedded, "migrations/*")
	require.NoError(t, err)
	later := fstest.MapFS{fmt.Sprintf("migrations/%05d_later.sql", len(names)+1): {Data: []byte("-- +goose Up\n" + statements)}}
	for _, name := range names {
		data, err := embedded.ReadFile(name)
		require.NoError(t, err)
		later[name] = &fstest.MapFile{Data: data}
	}
	migrations, downgrade = later, func() { migrations = embedded }
	t.Cleanup(downgrade)
	return downgrade
}

func oldFile(t *testing.T) (path string, format int) {
	path = filepath.Join(t.TempDir(), "games.db")
	db, err := Open(t.Context(), path)
	require.NoError(t, err)
	require.NoError(t, db.Commit(&Change{Campaign: "c", NewInGuild: "old"}))
	require.NoError(t, db.Close())
	return path, Format()
}

func requireFile(t *testing.T, path string, format int, guild string) {
	t.Helper()
	require.NoError(t, Inspect(path, func(f *File) error {
		guilds, err := f.Guilds()
		require.Equal(t, format, f.Format)
		require.Equal(t, []Guild{{ID: guild}}, guilds)
		return err
	}))
}

func TestAnUpgradeLeavesABackupThatTheOldReleaseRestores(t *testing.T) {
	path, old := oldFile(t)
	downgrade := upgrade(t, `UPDATE campaigns SET guild = 'new';`)
	require.NoError(t, Inspect(path, func(f *File) error { return f.Backup(t.Context(), path+".copy") }))
	requireFile(t, path, old, "old") // only Open migrates
	for range 2 {
		db, err := Open(t.Context(), path)
		require.NoError(t, err)
		require.NoError(t, db.Close())
	}
	requireFile(t, path, old+1, "new")
	backups, err := Backups(path)
	require.NoError(t, err)
	require.Len(t, backups, 1)

	downgrade()
	_, err = Open(t.Context(), path)
	require.ErrorIs(t, err, ErrNewer)
	_, err = Restore(t.Context(), path, backups[0].Path)
	require.NoError(t, err)
	requireFile(t, path, old, "old")
}

func TestAFailingUpgradeChangesNothingAndKeepsOneBackup(t *testing.T) {
	path, old := oldFile(t)
	upgrade(t, "UPDATE campaigns SET guild = 'new';\nDROP TABLE nonesuch;")
	for range 3 {
		_, err := Open(t.Context(), path)
		require.ErrorContains(t, err, "nonesuch")
	}
	requireFile(t, path, old, "old")
	backups, err := Backups(path)
	require.NoError(t, err)
	require.Len(t, backups, 1)
}

func TestNoUpgradeWithoutABackup(t *testing.T) {
	path, old := oldFile(t)
	upgrade(t, `UPDATE campaigns SET guild = 'new';`)
	require.NoError(t, os.WriteFile(BackupFolder(path), nil, 0o600))
	_, err := Open(t.Context(), path)
	require.ErrorContains(t, err, "could not be backed up")
	requireFile(t, path, old, "old")
}
