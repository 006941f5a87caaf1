package storage

import (
	"context"
	"time"
)

// Change is all that one command, button or deadline does to one campaign. It
// is stored whole or not at all.
type Change struct {
	Campaign    string
	NewInGuild  string // the guild, if the change starts the campaign
	Interaction string // if set, a second change with this ID is ErrDuplicate
	At          time.Time

	Records  []Record
	Deleted  []Ref
	Entries  []Entry
	Waits    []Wait
	Answered []string // waits to remove
	Posts    []Post
	Receipts []Receipt
}

// Commit returns once the change is on disk. A large one takes many commits,
// between which other campaigns have theirs, so it must overlap no other change
// to its own; see [DB.Settle].
func (db *DB) Commit(c *Change) error {
	all, err := c.rows() // here, so that the writer does not wait for it
	if err != nil {
		return err
	}
	defer db.cache.outdate(c)
	if all.load() > maxWhole {
		return db.commitInPieces(c, all)
	}
	return db.write(func(t *txn) error { return t.commit(c, all) })
}

// Load adds to a campaign that nobody is playing, a piece at a time. If it fails, some may be stored.
func (db *DB) Load(c *Change) error {
	all, err := c.rows()
	if err != nil {
		return err
	}
	defer db.cache.outdate(c)
	for _, piece := range all.cut() {
		if err := db.writeBulk(func(t *txn) error { return t.apply(c.Campaign, piece) }); err != nil {
			return err
		}
	}
	return nil
}

// rows is a change, or a piece of one, as it is written.
type rows struct {
	Records  []Record
	Deleted  []Ref
	Filings  []filing
	Answered []string
	Waits    []Wait
	Posts    []Post
	Receipts []Receipt

	entries []packedEntry
}

func (c *Change) rows() (*rows, error) {
	entries, err := packEntries(c.Entries)
	all := &rows{
		Records: c.Records, Deleted: c.Deleted, Answered: c.Answered, Waits: c.Waits, Posts: c.Posts, Receipts: c.Receipts,
		entries: entries,
	}
	for _, e := range c.Entries {
		for _, s := range e.Subjects {
			all.Filings = append(all.Filings, filing{e.ID, e.Topic, s})
		}
	}
	return all, err
}

// commit writes the rows by which a change counts as made.
func (t *txn) commit(c *Change, r *rows) error {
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
	return t.apply(c.Campaign, r)
}

// apply stops at the first failure, after which SQLite may have left the transaction.
func (t *txn) apply(campaign string, r *rows) error {
	steps := [...]func() error{
		func() error { return each(campaign, r.Records, t.putRecord) },
		func() error { return each(campaign, r.Deleted, t.deleteRecord) },
		func() error { return each(campaign, r.entries, t.appendEntry) },
		func() error { return each(campaign, r.Filings, t.fileEntry) },
		func() error { return each(campaign, r.Answered, t.deleteWait) },
		func() error { return each(campaign, r.Waits, t.putWait) },
		func() error { return each(campaign, r.Posts, t.queuePost) },
		func() error { return each(campaign, r.Receipts, t.putReceipt) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// ForgetInteractions drops the IDs of interactions too old to be redelivered.
func (db *DB) ForgetInteractions(ctx context.Context, before time.Time) error {
	const query = `DELETE FROM interactions WHERE id IN (SELECT id FROM interactions WHERE at < ? LIMIT ?)`
	return db.inBatches(ctx, query, before.Unix(), 10*pieceLoad) // a page holds very many
}
