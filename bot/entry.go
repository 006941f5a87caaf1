package bot

import (
	"iter"
	"slices"
	"time"

	"quickening/storage"
)

// Entry is one change, as far as the caller may see it.
type Entry struct {
	ID     ID
	At     time.Time
	Date   Minutes
	Member ID // empty for a deadline
	Scene  ID
	Input  string // only for the GMs and whoever typed it
	Undoes ID
	Undone bool
	Events []Event // with secrets resolved and members named
}

// Search selects entries. Empty fields match everything.
type Search struct {
	About    Ref
	Topic    Topic
	Undoable bool // only those that changed the game and still stand
	Oldest   bool // oldest first
	Past     ID   // only those beyond this entry
	Skim     bool // read only the first events of a long entry, enough to fill a message
}

// Journal yields the entries that the caller may see, newest first unless
// asked otherwise. It reads only as far as it is consumed.
func (tx *Tx) Journal(s Search) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		q := storage.JournalQuery{About: s.About, Topic: string(s.Topic), Undoable: s.Undoable, Oldest: s.Oldest, Limit: 16}
		if s.Past != "" {
			if past := must(tx.read.Entry(tx.campaignID(), string(s.Past))); past != nil {
				q.Past = past.Seq
			}
		}
		for row := range tx.rows(q) {
			if entry, visible := tx.see(row, s); visible && !yield(entry) {
				return
			}
		}
	}
}

// rows yields all that q selects, in pages that begin at its Limit and grow.
func (tx *Tx) rows(q storage.JournalQuery) iter.Seq[storage.Entry] {
	return func(yield func(storage.Entry) bool) {
		for {
			rows := must(tx.read.Entries(tx.campaignID(), q))
			if slices.ContainsFunc(rows, func(row storage.Entry) bool { return !yield(row) }) || len(rows) < q.Limit {
				return
			}
			q.Past, q.Limit = rows[len(rows)-1].Seq, min(4*q.Limit, 1024)
		}
	}
}

// Entry returns an entry that the caller may see.
func (tx *Tx) Entry(id ID) (Entry, bool) {
	if row := must(tx.read.Entry(tx.campaignID(), string(id))); row != nil {
		return tx.see(*row, Search{})
	}
	return Entry{}, false
}

// see is the one place where history is filtered for its reader.
func (tx *Tx) see(row storage.Entry, s Search) (Entry, bool) {
	if !tx.Witnessed(ID(row.Scene)) {
		return Entry{}, false
	}
	entry := Entry{
		ID: ID(row.ID), At: row.At, Date: Minutes(row.Date), Member: ID(row.Member),
		Scene: ID(row.Scene), Undoes: ID(row.Undoes), Undone: row.Undone,
	}
	if tx.Owns(entry.Member) {
		entry.Input = row.Input
	}
	length := 0
	err := eachEvent(row.Events, ID(s.About.ID), func(event Event) bool {
		if event.Text = tx.Named(tx.Viewer().Read(event.Text)); !blank(event.Text) {
			entry.Events, length = append(entry.Events, event), length+len(event.Text)
		}
		return !s.Skim || length < MaxText
	})
	if err != nil {
		panic(fault{err})
	}
	return entry, tx.GM || len(entry.Events) > 0
}
