package storage

import "time"

// Change is all that one command, button or deadline does to one campaign. It
// is stored whole or not at all.
type Change struct {
	Campaign    string
	NewInGuild  string // the guild, if the change starts the campaign
	Interaction string // if set, a second change with this ID is ErrDuplicate
	At          time.Time
	Bulk        bool // it is one of an import's many

	Records  []Record
	Deleted  []Ref
	Entries  []Entry
	Waits    []Wait
	Answered []string // waits to remove
	Posts    []Post
	Receipts []Receipt
}

// Commit returns once the change is on disk.
func (db *DB) Commit(c *Change) error {
	entries, err := packEntries(c.Entries) // here, so that the writer does not wait for it
	if err != nil {
		return err
	}
	defer db.cache.outdate(c)
	write := db.write
	if c.Bulk {
		write = db.writeBulk
	}
	return write(func(t *txn) error {
		if c.Interaction != "" {
			const query = `INSERT OR IGNORE INTO interactions VALUES (?, ?)`
			if err := t.touch(ErrDuplicate, query, c.Interaction, c.At.Unix()); err != nil {
				return err
			}
		}
		if c.NewInGuild != "" {
			if err := t.exec(`INSERT OR REPLACE INTO campaigns (id, guild) VALUES (?, ?)`, c.Campaign, c.NewInGuild); err != nil {
				return err
			}
		}
		return t.apply(c, entries)
	})
}

// apply stops at the first failure, after which SQLite may have left the transaction.
func (t *txn) apply(c *Change, entries []packedEntry) error {
	steps := [...]func() error{
		func() error { return each(c.Campaign, c.Records, t.putRecord) },
		func() error { return each(c.Campaign, c.Deleted, t.deleteRecord) },
		func() error { return each(c.Campaign, entries, t.appendEntry) },
		func() error { return each(c.Campaign, c.Answered, t.deleteWait) },
		func() error { return each(c.Campaign, c.Waits, t.putWait) },
		func() error { return each(c.Campaign, c.Posts, t.queuePost) },
		func() error { return each(c.Campaign, c.Receipts, t.putReceipt) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// ForgetInteractions drops the IDs of interactions too old to be redelivered.
func (db *DB) ForgetInteractions(before time.Time) error {
	return db.exec(`DELETE FROM interactions WHERE at < ?`, before.Unix())
}
