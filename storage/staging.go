package storage

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"slices"
)

// A large change is stored in three stages, none with a long commit:
//
//  1. Its pieces are set down in the pieces table, where they count for nothing.
//  2. One commit stores its interaction and entry, and seals the pieces. The
//     change is now made, whatever follows.
//  3. Each piece is applied, in the commit that deletes it.
//
// [DB.Settle] does the third, and takes it up after a crash or a full disk.

func (db *DB) commitInPieces(c *Change, all *rows) error {
	head := &rows{entries: all.entries}
	// A guild's roots are read before it is known which campaign to settle.
	if i := slices.IndexFunc(all.Records, func(r Record) bool { return r.ID == c.Campaign }); i >= 0 {
		head.Records, all.Records = all.Records[i:i+1], slices.Concat(all.Records[:i], all.Records[i+1:])
	}
	all.entries = nil
	if err := db.Settle(c.Campaign); err != nil {
		return err
	}
	err := db.stage(c.Campaign, all.cut())
	if err == nil {
		err = db.write(func(t *txn) error {
			db.unsettled.Store(c.Campaign, true)
			if err := t.commit(c, head); err != nil {
				return err
			}
			return t.putPiece(c.Campaign, nil)
		})
	}
	db.unsettled.Store(c.Campaign, true)
	_ = db.Settle(c.Campaign) // whoever next enters the campaign tries again
	return err
}

func (db *DB) stage(campaign string, pieces []*rows) error {
	const together = 8 // packed, they are about one piece's load
	for batch := range slices.Chunk(pieces, together) {
		var bodies []Packed
		for _, piece := range batch {
			var body bytes.Buffer
			if err := errors.Join(db.checkRevisions(campaign, piece.Records), gob.NewEncoder(&body).Encode(piece)); err != nil {
				return err
			}
			bodies = append(bodies, Pack(body.Bytes()))
		}
		if err := db.writeBulk(func(t *txn) error { return each(campaign, bodies, t.putPiece) }); err != nil {
			return err
		}
	}
	return nil
}

// checkRevisions finds a conflict while the change can still be refused.
func (r Reader) checkRevisions(campaign string, records []Record) error {
	read := make([]args, len(records))
	for i, record := range records {
		read[i] = args{record.Kind, record.ID, record.Rev}
	}
	list, _ := json.Marshal(read)
	stale, err := aggregate[bool](r, `SELECT EXISTS (SELECT 1 FROM json_each(?) l CROSS JOIN records r
		ON (r.campaign, r.kind, r.id) = (?, l.value ->> 0, l.value ->> 1) WHERE r.rev <> l.value ->> 2)`, string(list), campaign)
	if stale {
		return ErrConflict
	}
	return err
}

// putPiece adds a piece, or with no body the seal.
func (t *txn) putPiece(campaign string, body Packed) error {
	return t.exec(`INSERT INTO pieces (campaign, body) VALUES (?, nullif(?, x''))`, campaign, []byte(body))
}

// sealed reports whether some of a change to the campaign is yet to be applied.
func (r Reader) sealed(campaign string) (bool, error) {
	last, err := first(collect(r, only[bool], `SELECT body IS NULL FROM pieces WHERE campaign = ? ORDER BY seq DESC LIMIT 1`, campaign))
	return last != nil && *last, err
}

// Settle returns once no change to a campaign is half applied, which is nearly
// always at once. Call it before reading or changing one. Any number may help.
func (db *DB) Settle(campaign string) error {
	for {
		if _, unsettled := db.unsettled.Load(campaign); !unsettled {
			return nil
		}
		if err := db.writeBulk(func(t *txn) error { return db.nextPiece(t, campaign) }); err != nil {
			return err
		}
	}
}

// SettleAll is [DB.Settle] for every campaign.
func (db *DB) SettleAll() (err error) {
	for campaign := range db.unsettled.Range {
		err = errors.Join(err, db.Settle(campaign.(string)))
	}
	return err
}

// nextPiece deletes a campaign's first piece, and applies it if it is sealed.
func (db *DB) nextPiece(t *txn, campaign string) error {
	if _, unsettled := db.unsettled.Load(campaign); !unsettled {
		return nil // any pieces are the next change's, and not yet sealed
	}
	sealed, err := Reader{pool: t.pool}.sealed(campaign)
	if err != nil {
		return err
	}
	body, err := first(collect(Reader{pool: t.pool}, func(b *[]byte) args { return args{unpacked{b}} },
		`DELETE FROM pieces WHERE seq = (SELECT min(seq) FROM pieces WHERE campaign = ?) RETURNING body`, campaign))
	switch {
	case err != nil:
		return err
	case body == nil:
		db.cache.shelves.Remove(scope{campaign: campaign})
		db.unsettled.Delete(campaign)
		return nil
	case !sealed || len(*body) == 0:
		return nil
	}
	var piece rows
	if err := gob.NewDecoder(bytes.NewReader(*body)).Decode(&piece); err != nil {
		return err
	}
	return t.apply(campaign, &piece)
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
