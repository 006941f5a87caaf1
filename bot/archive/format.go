package archive

import (
	json "github.com/go-json-experiment/json/v1"

	"quickening/bot"
	"quickening/storage"
)

// An exported campaign is one JSON object: a header, then "records", "pictures"
// and "journal", each a list of pages. Each record carries its own version besides.
const (
	campaignFormat  = "quickening campaign"
	characterFormat = "quickening character"
	formatVersion   = 1
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

func (h header) check(format string) error {
	switch {
	case h.Format == characterFormat && format != h.Format:
		return bot.Refuse("That file holds one character. `/character import` takes it.")
	case h.Format == campaignFormat && format != h.Format:
		return bot.Refuse("That file holds a whole campaign. `/campaign import` takes it.")
	case h.Format != format || h.Version < 1:
		return bot.Refuse("That is not a file that I exported.")
	case h.Version > formatVersion:
		return bot.Refuse("A newer Quickening exported that file. Ask whoever hosts me to upgrade.")
	}
	return nil
}

// record leaves out all of the index that is derived.
type record struct {
	storage.Ref
	Tag     string          `json:"tag,omitempty"`
	Version int             `json:"version,omitempty"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func recordOf(row storage.Record) record {
	return record{Ref: row.Ref, Tag: row.Tag, Version: row.Version, Data: json.RawMessage(row.Data)}
}

func (r record) row() storage.Record {
	return storage.Record{Ref: r.Ref, Index: storage.Index{Tag: r.Tag}, Version: r.Version, Data: []byte(r.Data)}
}

func (r *record) cells() (*string, []cell) {
	return &r.Kind, []cell{{"id", &r.ID}, {"tag", &r.Tag}, {"version", &r.Version}, {"data", &r.Data}}
}

// picture is the address of a portrait.
type picture struct{ table, key, address string }

func (p *picture) cells() (*string, []cell) {
	return &p.table, []cell{{"key", &p.key}, {"address", &p.address}}
}

// entry is a journal entry. What its embedded one has as Events, Before and
// Subjects, a file has in the other fields.
type entry struct {
	storage.Entry
	seconds int64 // since the previous entry, or for the first since 1970
	events  []bot.Event
	about   []json.RawMessage // as [labels.shorten] gives them
	wrote   []json.RawMessage // likewise
	before  []json.RawMessage // for each of wrote, as [images.shorten] gives it
}

func (e *entry) cells() (*string, []cell) {
	return &e.Topic, []cell{
		{"id", &e.ID}, {"seconds", &e.seconds}, {"date", &e.Date}, {"member", &e.Member}, {"scene", &e.Scene},
		{"input", &e.Input}, {"undoes", &e.Undoes}, {"undone", &e.Undone},
		{"events", &e.events}, {"about", &e.about}, {"wrote", &e.wrote}, {"before", &e.before},
	}
}
