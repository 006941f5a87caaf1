package storage_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/storage"
)

func backupOf(t *testing.T, path string) string {
	backup := filepath.Join(t.TempDir(), "copy.db")
	require.NoError(t, storage.Inspect(path, func(f *storage.File) error { return f.Backup(t.Context(), backup) }))
	return backup
}

func TestWhileBackupsFailTheLatestIsKeptAndTheRestMakeRoom(t *testing.T) {
	db, path := open(t)
	require.NoError(t, db.Upkeep(t.Context(), noon))
	require.NoError(t, db.Upkeep(t.Context(), noon.Add(day)))
	made, err := storage.Backups(path)
	require.NoError(t, err)
	mine := filepath.Join(storage.BackupFolder(path), "before the finale.db")
	for _, name := range []string{mine, made[1].Path + ".partial123"} {
		require.NoError(t, os.WriteFile(name, nil, 0o600))
	}

	failing, cancel := context.WithCancel(t.Context())
	cancel()
	require.Error(t, db.Upkeep(failing, noon.Add(100*day)))
	left, err := storage.Backups(path)
	require.NoError(t, err)
	require.Equal(t, made[1:], left)
	require.FileExists(t, mine)
}

func TestABackupDatedByAWrongClockStopsNoOther(t *testing.T) {
	db, path := open(t)
	require.NoError(t, db.Upkeep(t.Context(), noon.Add(1000*day)))
	require.NoError(t, db.Upkeep(t.Context(), noon))
	latest, err := storage.LatestBackup(path, noon)
	require.NoError(t, err)
	require.Equal(t, noon, latest.Made)
}

func TestARestoreGoesWhereALinkPoints(t *testing.T) {
	db, path := open(t)
	backup := backupOf(t, path)
	require.NoError(t, db.Commit(&storage.Change{Campaign: "c", Records: []storage.Record{sword("a", 0, "1")}}))
	link := filepath.Join(t.TempDir(), "link.db")
	require.NoError(t, os.Symlink(path, link))
	_, err := storage.Restore(t.Context(), link, backup)
	require.ErrorIs(t, err, storage.ErrInUse)
	require.NoError(t, db.Close())

	kept, err := storage.Restore(t.Context(), link, backup)
	require.NoError(t, err)
	require.Zero(t, swords(t, path))
	require.Equal(t, 1, swords(t, kept))
}

// A new or restored file has a rollback journal for the moment in which it is given a WAL.
func TestAFileOpensAfterACrashThatLeftARollbackJournal(t *testing.T) {
	db, path := open(t)
	require.NoError(t, db.Commit(&storage.Change{Campaign: "c", Records: []storage.Record{sword("a", 0, "1")}}))
	restored, crashed := backupOf(t, path), filepath.Join(t.TempDir(), "crashed.db")
	raw, err := sql.Open("sqlite", restored+"?_pragma=cache_size(1)")
	require.NoError(t, err)
	defer func() { require.NoError(t, raw.Close()) }()
	tx, err := raw.Begin()
	require.NoError(t, err)
	_, err = tx.Exec(`DELETE FROM records; CREATE TABLE spill AS SELECT randomblob(1000000)`)
	require.NoError(t, err)
	for _, suffix := range []string{"", "-journal"} {
		data, err := os.ReadFile(restored + suffix)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(crashed+suffix, data, 0o600))
	}
	require.NoError(t, tx.Rollback())

	reopened, err := storage.Open(t.Context(), crashed)
	require.NoError(t, err)
	require.NoError(t, reopened.Close())
	require.Equal(t, 1, swords(t, crashed))
}
