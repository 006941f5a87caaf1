package storage

import (
	"cmp"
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
		rows, err := collect(r, columns, `SELECT `+entryColumns+`, j.before`+oldestFirst, campaign, past, 50)
		if len(rows) == 0 {
			return err
		}
		for _, e := range rows {
			for past = e.Seq; len(about) > 0 && about[0].entry <= past; about = about[1:] {
				e.Subjects = append(e.Subjects, Subject{Ref: *about[0].ref})
			}
			if e.Before, err = decodeImages(e.before); err == nil {
				err = visit(e.Entry)
			}
			if err != nil {
				return err
			}
		}
	}
}

// mention is a record that an entry speaks of. A campaign's are all held at
// once, since the file has them by record, so each is kept small.
type mention struct {
	entry int64
	ref   *Ref
}

// spokenOf returns a campaign's mentions in the order of its journal.
func (r Reader) spokenOf(campaign string) (mentions []mention, err error) {
	type row struct {
		Ref
		entries []byte
	}
	columns := func(s *row) args { return args{&s.Kind, &s.ID, &s.entries} }
	rows, err := collect(r, columns, `SELECT kind, id, json_group_array(entry) FROM subjects WHERE campaign = ? AND NOT wrote GROUP BY kind, id`, campaign)
	for _, s := range rows {
		var entries []int64
		if err := json.Unmarshal(s.entries, &entries); err != nil {
			return nil, err
		}
		ref := new(s.Ref)
		for _, entry := range entries {
			mentions = append(mentions, mention{entry, ref})
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int {
		if a.entry != b.entry {
			return cmp.Compare(a.entry, b.entry)
		}
		return cmp.Or(cmp.Compare(a.ref.Kind, b.ref.Kind), cmp.Compare(a.ref.ID, b.ref.ID))
	})
	return mentions, err
}

// Pictures returns the receipts of a campaign's posts that had a file.
func (r Reader) Pictures(campaign string) ([]Receipt, error) {
	return collect(r, (*Receipt).columns, receiptColumns+` WHERE campaign = ? AND file <> '' ORDER BY key`, campaign)
}
