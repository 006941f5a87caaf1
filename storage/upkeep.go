package storage

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// How often a backup is made, and how long things are kept.
const (
	BackupEvery = 24 * time.Hour
	KeepBackups = 14 * 24 * time.Hour
	KeepRemoved = 30 * 24 * time.Hour // the campaigns of a guild that the bot has left
)

const stamp = "20060102-150405.000"

// BackupFolder returns where a database's automatic backups go.
func BackupFolder(path string) string { return filepath.Join(filepath.Dir(path), "backups") }

func backupName(path string, now time.Time, why string) string {
	return filepath.Join(BackupFolder(path), filepath.Base(path)+"-"+now.UTC().Format(stamp)+"-"+why+".db")
}

// Backup is a file that the bot has put among a database's backups.
type Backup struct {
	Path  string
	Made  time.Time
	Daily bool // a whole backup, made by Upkeep
}

// Backups lists a database's automatic backups, oldest first.
func Backups(path string) ([]Backup, error) {
	files, err := os.ReadDir(BackupFolder(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var found []Backup
	for _, file := range files {
		rest, ours := strings.CutPrefix(file.Name(), filepath.Base(path)+"-")
		if made, err := time.Parse(stamp, rest[:min(len(rest), len(stamp))]); ours && err == nil {
			found = append(found, Backup{filepath.Join(BackupFolder(path), file.Name()), made, strings.HasSuffix(rest, "-daily.db")})
		}
	}
	return found, err
}

// Upkeep purges what is no longer to be kept, and makes the daily backup if it
// is due. Old backups go only once a new one is whole.
func (db *DB) Upkeep(ctx context.Context, now time.Time) error {
	return errors.Join(db.purgeExpired(ctx, now), db.rotateBackups(ctx, now))
}

func (db *DB) rotateBackups(ctx context.Context, now time.Time) error {
	backups, err := Backups(db.path)
	if err != nil {
		return err
	}
	for _, b := range backups {
		if b.Daily && now.Sub(b.Made).Abs() < BackupEvery {
			return nil
		}
	}
	err = Inspect(db.path, func(f *File) error { return f.Backup(ctx, backupName(db.path, now, "daily")) })
	for _, b := range backups {
		if err == nil && now.Sub(b.Made) >= KeepBackups {
			err = os.Remove(b.Path)
		}
	}
	return err
}

func (db *DB) purgeExpired(ctx context.Context, now time.Time) error {
	const query = `SELECT id FROM campaigns WHERE removed <= iif(guild = '', ?, ?)`
	expired, err := collect(db.Reader, only[string], query, now.Add(-time.Hour).Unix(), now.Add(-KeepRemoved).Unix())
	if err != nil {
		return err
	}
	for _, campaign := range expired {
		if err := errors.Join(db.Detach(campaign, now), db.Purge(ctx, campaign)); err != nil {
			return err
		}
	}
	return db.exec(`DELETE FROM outbox WHERE aside AND due < ?`, now.Add(-KeepBackups).Unix())
}

// Detach makes a campaign, old or new, belong to no guild: it is being deleted,
// or imported. Unless a Change gives it a guild within the hour, it is purged.
func (db *DB) Detach(campaign string, now time.Time) error {
	return db.write(func(t *txn) error {
		if err := t.exec(`INSERT OR REPLACE INTO campaigns VALUES (?, '', ?)`, campaign, now.Unix()); err != nil {
			return err
		}
		return t.exec(`DELETE FROM outbox WHERE campaign = ?`, campaign)
	})
}

// Purge deletes a detached campaign, in batches that hold up no other write.
func (db *DB) Purge(ctx context.Context, campaign string) error {
	for _, table := range []struct{ name, key string }{
		{"waits", "campaign, id"}, {"receipts", "campaign, key"}, {"records", "seq"},
		{"subjects", "campaign, kind, id, entry"}, {"journal", "seq"},
	} {
		query := `DELETE FROM ` + table.name + ` WHERE (` + table.key + `) IN
			(SELECT ` + table.key + ` FROM ` + table.name + ` WHERE campaign = ? LIMIT 250)`
		if err := db.inBatches(ctx, query, campaign); err != nil {
			return err
		}
	}
	return db.exec(`DELETE FROM campaigns WHERE id = ? AND guild = ''`, campaign)
}

// inBatches repeats a statement until it changes nothing.
func (db *DB) inBatches(ctx context.Context, query string, values ...any) error {
	for more := true; more; {
		err := db.write(func(t *txn) error {
			result, err := t.run(query, values...)
			if err != nil {
				return err
			}
			changed, err := result.RowsAffected()
			more = changed > 0
			return err
		})
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// CampaignsWith returns the campaigns, of any guild, that have a record of a kind with a key.
func (r Reader) CampaignsWith(kind, key string) ([]string, error) {
	return collect(r, only[string], `SELECT id FROM campaigns c WHERE guild <> '' AND EXISTS
		(SELECT 1 FROM records INDEXED BY records_by_key WHERE campaign = c.id AND kind = ? AND key = ?)`, kind, key)
}
