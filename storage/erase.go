package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
)

// eraseBatch is the most entries that an erasure reads at once.
const eraseBatch = 100

// Erasure takes what one member wrote out of a campaign, in batches that hold
// up no other write. Each step can be repeated. Two must not run at once.
type Erasure struct {
	DB               *DB
	Campaign, Member string
	Mark             []byte              // is in all JSON that holds their words
	Strike           func([]byte) []byte // returns such JSON without them

	past int64 // the last entry done
	read int
}

// erasedEntry is the parts of an entry that can hold a member's words.
type erasedEntry struct {
	seq            int64
	typed          bool // it has the member's input
	events, before []byte
}

// Journal blanks the member's input, and strikes their words from everyone's
// events and before-images. Called again, it reads only the newer entries.
func (e *Erasure) Journal(ctx context.Context, progress func(read int)) error {
	columns := func(j *erasedEntry) args { return args{&j.seq, &j.typed, unpacked{&j.events}, unpacked{&j.before}} }
	for ctx.Err() == nil {
		rows, err := collect(e.DB.Reader, columns, `SELECT seq, member = ?4 AND input <> '', events, before`+oldestFirst,
			e.Campaign, e.past, eraseBatch, e.Member)
		if err != nil || len(rows) == 0 {
			return err
		}
		if err := e.entries(rows); err != nil {
			return err
		}
		e.past, e.read = rows[len(rows)-1].seq, e.read+len(rows)
		progress(e.read)
	}
	return ctx.Err()
}

func (e *Erasure) entries(rows []erasedEntry) error {
	var changes []args
	for _, row := range rows {
		var events, before []byte // nil leaves a column as it is
		if bytes.Contains(row.events, e.Mark) {
			events = Pack(e.Strike(row.events))
		}
		if bytes.Contains(row.before, e.Mark) {
			images, err := e.images(row.before)
			if err != nil {
				return err
			}
			before = Pack(images)
		}
		if row.typed || events != nil || before != nil {
			changes = append(changes, args{row.typed, events, before, row.seq, e.Campaign})
		}
	}
	return e.write(`UPDATE journal SET input = iif(?, '', input), events = coalesce(nullif(?, x''), events),
		before = coalesce(nullif(?, x''), before) WHERE seq = ? AND campaign = ?`, changes)
}

func (e *Erasure) images(blob []byte) ([]byte, error) {
	images, err := decodeImages(blob)
	if err != nil {
		return nil, err
	}
	for i, image := range images {
		if bytes.Contains(image.Data, e.Mark) {
			images[i].Data = e.Strike(image.Data)
		}
	}
	return encodeImages(images)
}

// write runs a statement once for each set of values, a piece's load at a time.
func (e *Erasure) write(statement string, changes []args) error {
	for len(changes) > 0 {
		n := 0
		for load := 0; n < len(changes) && load < pieceLoad; n++ {
			bytes := 0
			for _, value := range changes[n] {
				blob, _ := value.([]byte)
				bytes += len(blob)
			}
			load += loadOf(bytes)
		}
		err := e.DB.writeBulk(func(t *txn) error {
			return each(statement, changes[:n], func(statement string, values args) error { return t.exec(statement, values...) })
		})
		if err != nil {
			return err
		}
		changes = changes[n:]
	}
	return nil
}

// blobRow is a row's seq and its JSON.
type blobRow struct {
	seq  int64
	data []byte
}

func (b *blobRow) columns() args { return args{&b.seq, &b.data} }

// Records strikes the member's words from the records of some kinds. No change
// to the campaign may be under way.
func (e *Erasure) Records(kinds []string) error {
	defer e.DB.cache.shelves.Remove(scope{campaign: e.Campaign})
	list, _ := json.Marshal(kinds)
	rows, err := collect(e.DB.Reader, (*blobRow).columns, `SELECT r.seq, r.data FROM json_each(?) k
		CROSS JOIN records r ON r.campaign = ? AND r.kind = k.value WHERE instr(r.data, ?)`, string(list), e.Campaign, e.Mark)
	var changes []args
	for _, row := range rows {
		changes = append(changes, args{e.Strike(row.data), row.seq})
	}
	return errors.Join(err, e.write(`UPDATE records SET data = ?, rev = rev + 1 WHERE seq = ?`, changes))
}

// DeleteOwned deletes the member's records of a kind.
func (e *Erasure) DeleteOwned(ctx context.Context, kind string) error {
	defer e.DB.cache.shelves.Remove(scope{campaign: e.Campaign})
	return e.DB.inBatches(ctx, `DELETE FROM records WHERE seq IN (SELECT seq FROM records INDEXED BY records_by_owner
		WHERE campaign = ? AND kind = ? AND owner = ? AND owner <> '' LIMIT ?)`, e.Campaign, kind, e.Member, pieceLoad)
}

// Posts rewrites the body of each undelivered post, and deletes those left with none.
func (e *Erasure) Posts(rewrite func(body []byte) ([]byte, error)) error {
	posts, err := collect(e.DB.Reader, (*Post).columns, postColumns+` WHERE campaign = ?`, e.Campaign)
	if err != nil {
		return err
	}
	var changed, dropped []args
	for _, post := range posts {
		switch body, err := rewrite(post.Body); {
		case err != nil:
			return err
		case body == nil:
			dropped = append(dropped, args{post.Nonce})
		case !bytes.Equal(body, post.Body):
			changed = append(changed, args{body, post.Nonce})
		}
	}
	return errors.Join(e.write(`DELETE FROM outbox WHERE nonce = ?`, dropped), e.write(`UPDATE outbox SET body = ? WHERE nonce = ?`, changed))
}

// DeleteReceipts deletes a campaign's receipts whose keys begin with a prefix.
func (db *DB) DeleteReceipts(campaign, prefix string) error {
	return db.exec(`DELETE FROM receipts WHERE campaign = ?1 AND key >= ?2 AND key < ?2 || char(0x10ffff)`, campaign, prefix)
}
