package archive

import (
	"encoding/json"
	"time"

	"quickening/bot"
	"quickening/storage"
)

// An exported campaign is one JSON object: a header, "records", "pictures" and
// "journal". Each record carries its own version besides.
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

// record leaves out all of the index that is derived. A before-image without
// Data is of a record that its entry made.
type record struct {
	storage.Ref
	Tag     string          `json:"tag,omitempty"`
	Version int             `json:"version,omitempty"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func recordOf(row storage.Record) record {
	return record{Ref: row.Ref, Tag: row.Tag, Version: row.Version, Data: row.Data}
}

func (r record) row() storage.Record {
	return storage.Record{Ref: r.Ref, Index: storage.Index{Tag: r.Tag}, Version: r.Version, Data: r.Data}
}

// picture is the address of a portrait.
type picture struct {
	Key     string `json:"key"`
	Address string `json:"address"`
}

type entry struct {
	ID     string        `json:"id"`
	At     time.Time     `json:"at"`
	Date   int64         `json:"date"`
	Member string        `json:"member,omitempty"`
	Scene  string        `json:"scene,omitempty"`
	Topic  string        `json:"topic,omitempty"`
	Input  string        `json:"input,omitempty"`
	Undoes string        `json:"undoes,omitempty"`
	Undone bool          `json:"undone,omitempty"`
	Events []bot.Event   `json:"events"`
	Before []record      `json:"before,omitempty"`
	About  []storage.Ref `json:"about,omitempty"`
}

func entryOf(row storage.Entry) (entry, error) {
	events, err := bot.UnpackEvents(row.Events)
	e := entry{
		ID: row.ID, At: row.At, Date: row.Date, Member: row.Member, Scene: row.Scene, Topic: row.Topic,
		Input: row.Input, Undoes: row.Undoes, Undone: row.Undone, Events: events,
	}
	for _, image := range row.Before {
		e.Before = append(e.Before, recordOf(image))
	}
	for _, subject := range row.Subjects {
		e.About = append(e.About, subject.Ref)
	}
	return e, err
}

// row returns the entry for storage, with before-images that have been checked.
func (e entry) row(before []storage.Record) storage.Entry {
	return storage.Entry{
		ID: e.ID, At: e.At, Date: e.Date, Member: e.Member, Scene: e.Scene, Topic: e.Topic,
		Input: e.Input, Undoes: e.Undoes, Undone: e.Undone, Events: bot.PackEvents(e.Events),
		Before: before, Subjects: storage.Subjects(before, e.About),
	}
}
