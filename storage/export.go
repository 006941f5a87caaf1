package storage

import (
	"encoding/json"
	"slices"
)

// EachRecord calls visit with every record of a campaign, oldest first.
func (r Reader) EachRecord(campaign string, visit func(Record) error) error {
	seqs, err := collect(r, only[int64], `SELECT seq FROM records WHERE campaign = ? ORDER BY seq`, campaign)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(seqs, 200) {
		list, _ := json.Marshal(batch)
		records, err := collect(r, (*Record).columns, `SELECT `+recordColumns+` FROM json_each(?) l CROSS JOIN records r ON r.seq = l.value`, string(list))
		if err != nil {
			return err
		}
		for _, record := range records {
			if err := visit(record); err != nil {
				return err
			}
		}
	}
	return nil
}

// EachEntry calls visit with every entry of a campaign, oldest first, with its
// Before and the Subjects that it did not write.
func (r Reader) EachEntry(campaign string, visit func(Entry) error) error {
	about, err := r.spokenOf(campaign)
	if err != nil {
		return err
	}
	type row struct {
		Entry
		before []byte
	}
	columns := func(e *row) args { return append(e.columns(), unpacked{&e.before}) }
	for past := int64(0); ; {
		rows, err := collect(r, columns, `SELECT `+entryColumns+`, j.before FROM journal j WHERE campaign = ? AND seq > ? ORDER BY seq LIMIT 200`, campaign, past)
		if len(rows) == 0 {
			return err
		}
		for _, e := range rows {
			past, e.Subjects = e.Seq, about[e.Seq]
			if e.Before, err = decodeImages(e.before); err == nil {
				err = visit(e.Entry)
			}
			if err != nil {
				return err
			}
		}
	}
}

func (r Reader) spokenOf(campaign string) (map[int64][]Subject, error) {
	type row struct {
		Ref
		entries []byte
	}
	columns := func(s *row) args { return args{&s.Kind, &s.ID, &s.entries} }
	rows, err := collect(r, columns, `SELECT kind, id, json_group_array(entry) FROM subjects WHERE campaign = ? AND NOT wrote GROUP BY kind, id`, campaign)
	about := map[int64][]Subject{}
	for _, s := range rows {
		var entries []int64
		if err := json.Unmarshal(s.entries, &entries); err != nil {
			return nil, err
		}
		for _, entry := range entries {
			about[entry] = append(about[entry], Subject{Ref: s.Ref})
		}
	}
	return about, err
}

// Pictures returns the receipts of a campaign's posts that had a file.
func (r Reader) Pictures(campaign string) ([]Receipt, error) {
	return collect(r, (*Receipt).columns, receiptColumns+` WHERE campaign = ? AND file <> '' ORDER BY key`, campaign)
}
