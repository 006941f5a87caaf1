package bot

import (
	"cmp"
	"maps"
	"slices"

	"quickening/storage"
)

// maxBlockers bounds the search for the entries that stand in an undo's way.
const maxBlockers = 25

// Blockers returns, newest first, the later entries that must be undone before
// this one can be: those that wrote a record it wrote, or hang something on a
// record it made. Of very many it returns only some.
func (tx *Tx) Blockers(id ID) []Entry {
	found := map[string]storage.Entry{}
	pending := []storage.Entry{*must(tx.read.Entry(tx.campaignID(), string(id)))}
	for len(pending) > 0 && len(found) < maxBlockers {
		entry := pending[0]
		pending = pending[1:]
		for _, ref := range tx.dependents(entry.ID) {
			q := storage.JournalQuery{About: ref, Wrote: true, Undoable: true, Oldest: true, Past: entry.Seq, Limit: maxBlockers}
			for _, later := range must(tx.read.Entries(tx.campaignID(), q)) {
				if _, known := found[later.ID]; !known {
					found[later.ID] = later
					pending = append(pending, later)
				}
			}
		}
	}
	var blockers []Entry
	for _, row := range slices.SortedFunc(maps.Values(found), func(a, b storage.Entry) int { return cmp.Compare(b.Seq, a.Seq) }) {
		entry, _ := tx.see(row)
		blockers = append(blockers, entry)
	}
	return blockers
}

// dependents returns the records that an entry wrote, and the children of those it made.
func (tx *Tx) dependents(entry string) []Ref {
	var refs []Ref
	for _, image := range must(tx.read.Before(tx.campaignID(), entry)) {
		refs = append(refs, image.Ref)
		if image.Data == nil {
			refs = append(refs, must(tx.read.Children(tx.campaignID(), image.ID))...)
		}
	}
	return refs
}

// Undoable reports whether an entry changed the game and still stands.
func (tx *Tx) Undoable(entry Entry) bool {
	return !entry.Undone && entry.Undoes == "" && len(must(tx.read.Before(tx.campaignID(), string(entry.ID)))) > 0
}

// Undo puts back every record that an entry wrote. The entry must be
// [Tx.Undoable] and have no [Tx.Blockers].
func (tx *Tx) Undo(id ID) error {
	tx.entry.undoes = id
	var restored []Record
	for _, image := range must(tx.read.Before(tx.campaignID(), string(id))) {
		if image.Data != nil {
			record := must(tx.Decode(image))
			tx.adopt(record.meta().kind, record)
			restored = append(restored, record)
		} else if record := tx.Record(image.Ref); record != nil {
			tx.Delete(record)
		}
	}
	for _, record := range restored {
		tx.Save(record)
	}
	for _, record := range restored {
		if r, ok := record.(Restorer); ok {
			if err := r.Restored(tx); err != nil {
				return err
			}
		}
	}
	return nil
}
