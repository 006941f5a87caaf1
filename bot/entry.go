package bot

import (
	"iter"
	"slices"
	"time"

	fastjson "github.com/go-json-experiment/json/v1"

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
		for {
			rows := must(tx.read.Entries(tx.campaignID(), q))
			for _, row := range rows {
				if entry, visible := tx.see(row); visible && !yield(entry) {
					return
				}
			}
			if len(rows) < q.Limit {
				return
			}
			q.Past, q.Limit = rows[len(rows)-1].Seq, min(4*q.Limit, 1024)
		}
	}
}

// Entry returns an entry that the caller may see.
func (tx *Tx) Entry(id ID) (Entry, bool) {
	if row := must(tx.read.Entry(tx.campaignID(), string(id))); row != nil {
		return tx.see(*row)
	}
	return Entry{}, false
}

func eventsOf(row storage.Entry) (events []Event) {
	if err := fastjson.Unmarshal(row.Events, &events); err != nil {
		panic(fault{err})
	}
	return events
}

// see is the one place where history is filtered for its reader.
func (tx *Tx) see(row storage.Entry) (Entry, bool) {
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
	entry.Events = eventsOf(row)
	for i := range entry.Events {
		entry.Events[i].Text = tx.Named(tx.Viewer().Read(entry.Events[i].Text))
	}
	entry.Events = slices.DeleteFunc(entry.Events, func(e Event) bool { return blank(e.Text) })
	return entry, tx.GM || len(entry.Events) > 0
}
