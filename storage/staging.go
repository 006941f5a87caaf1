package storage

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// A large change is stored in three stages, none with a long commit:
//
//  1. Its pieces are set down in the pieces table, where they count for nothing.
//  2. One commit stores its interaction and entry, and seals the pieces. The
//     change is now made, whatever follows.
//  3. Each piece is applied, in the commit that deletes it.
//
// [DB.Settle] does the third, and takes it up after a crash or a full disk.

// staging is what the process knows of the pieces table.
type staging struct {
	unsettled sync.Map // has the campaigns that may have pieces to apply or drop
	applied   atomic.Uint64
	latest    sync.Map // by campaign, what applied was after its latest piece
}

func (s *staging) mayHavePieces(campaign string) bool {
	_, may := s.unsettled.Load(campaign)
	return may
}

func (db *DB) commitInPieces(c *Change, all *rows) error {
	head := all.behead(c.Campaign)
	if err := db.drain(c.Campaign); err != nil {
		return err
	}
	if err := db.checkRevisions(c.Campaign, all.Records); err != nil {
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
	if err != nil { // what was set down is to be dropped
		db.unsettled.Store(c.Campaign, true)
	}
	if !errors.Is(err, ErrLocked) { // which would be waited for a second time
		_ = db.drain(c.Campaign) // Settle and SettleAll try again
	}
	return err
}

// behead takes out the rows that go with the seal: the entry, which is too large
// to write twice; the root, by which the campaign is found; and the first post,
// which may be a reply that its transport is about to strike off.
func (r *rows) behead(campaign string) *rows {
	head := &rows{entries: r.entries}
	r.entries = nil
	if i := slices.IndexFunc(r.Records, func(r Record) bool { return r.ID == campaign }); i >= 0 {
		head.Records, r.Records = r.Records[i:i+1], slices.Concat(r.Records[:i], r.Records[i+1:])
	}
	if len(r.Posts) > 0 {
		head.Posts, r.Posts = r.Posts[:1], r.Posts[1:]
	}
	return head
}

func (db *DB) stage(campaign string, pieces []*rows) error {
	const together = 8 // packed, they are about one piece's load
	for batch := range slices.Chunk(pieces, together) {
		var bodies []Packed
		for _, piece := range batch {
			var body bytes.Buffer
			if err := gob.NewEncoder(&body).Encode(piece); err != nil {
				return err
			}
			bodies = append(bodies, Pack(body.Bytes()))
		}
		if err := db.writePiece(func(t *txn) error { return each(campaign, bodies, t.putPiece) }); err != nil {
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
