package storage

import (
	"bytes"
	"encoding/gob"
	"errors"
)

// Settle returns once no change to a campaign is half applied, which is nearly
// always at once. Call it before reading or changing one. Any number may help.
func (db *DB) Settle(campaign string) error {
	if !db.mayHavePieces(campaign) {
		return nil
	}
	if sealed, err := db.sealed(campaign); !sealed {
		return err
	}
	return db.drain(campaign)
}

// SettleAll settles every campaign, and drops the pieces of changes that failed.
func (db *DB) SettleAll() (err error) {
	for campaign := range db.unsettled.Range {
		err = errors.Join(err, db.drain(campaign.(string)))
	}
	return err
}

// Watch begins a read. Afterwards disturbed reports whether any piece has been
// applied to a campaign since, so that what was read may be half of a change.
func (db *DB) Watch() (disturbed func(campaign string) bool) {
	since := db.applied.Load()
	return func(campaign string) bool {
		latest, ok := db.latest.Load(campaign)
		return ok && latest.(uint64) > since
	}
}

// resume takes up what the last run left.
func (db *DB) resume() error {
	campaigns, err := collect(db.Reader, only[string], `SELECT DISTINCT campaign FROM pieces`)
	for _, campaign := range campaigns {
		db.unsettled.Store(campaign, true)
	}
	_ = db.SettleAll() // one campaign's trouble, or a full disk, must not stop the bot
	return err
}

// sealed reports whether some of a change to the campaign is yet to be applied.
func (r Reader) sealed(campaign string) (bool, error) {
	last, err := first(collect(r, only[bool], `SELECT body IS NULL FROM pieces WHERE campaign = ? ORDER BY seq DESC LIMIT 1`, campaign))
	return last != nil && *last, err
}

// drain applies or drops all of a campaign's pieces.
func (db *DB) drain(campaign string) (err error) {
	for err == nil && db.mayHavePieces(campaign) {
		err = db.writePiece(func(t *txn) error { return db.nextPiece(t, campaign) })
	}
	return err
}

// nextPiece deletes a campaign's first piece, and applies it if it is sealed.
func (db *DB) nextPiece(t *txn, campaign string) error {
	if !db.mayHavePieces(campaign) {
		return nil // any pieces are the next change's, and not yet sealed
	}
	within := Reader{pool: t.pool}
	sealed, err := within.sealed(campaign)
	if err != nil {
		return err
	}
	body, err := first(collect(within, func(b *[]byte) args { return args{unpacked{b}} },
		`DELETE FROM pieces WHERE seq = (SELECT min(seq) FROM pieces WHERE campaign = ?) RETURNING body`, campaign))
	if err == nil && body == nil {
		db.unsettled.Delete(campaign)
	}
	if body == nil || !sealed {
		return err
	}
	defer func() { db.latest.Store(campaign, db.applied.Add(1)) }()
	if len(*body) == 0 { // the seal, so all else is committed
		db.cache.shelves.Purge()
		return nil
	}
	var piece rows
	if err := gob.NewDecoder(bytes.NewReader(*body)).Decode(&piece); err != nil {
		return err
	}
	return t.apply(campaign, &piece)
}
