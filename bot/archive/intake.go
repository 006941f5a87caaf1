package archive

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/storage"
)

// A batch is stored at so many items or bytes, so that it holds up no other write.
const (
	batchSize  = 200
	batchBytes = 1 << 20
)

// intake stores an import in batches, as a campaign that no server has until
// the whole file has been found good.
type intake struct {
	tx    *bot.Tx
	db    *storage.DB
	id    bot.ID
	batch storage.Change
	bytes int // of the records and before-images in batch

	root    *bot.Campaign
	waiting []waiter
	seen    map[bot.Ref]bool
	entries int
	moved   []bot.Where // where the record last admitted had been
}

// waiter is a record that may have something under way, and where that was.
type waiter struct {
	ref    bot.Ref
	places []bot.Where
}

// storeError is a failure of ours, rather than of the file.
type storeError struct{ error }

func (e storeError) Unwrap() error { return e.error }

func newIntake(tx *bot.Tx) (*intake, error) {
	db, _ := tx.Storage()
	in := &intake{tx: tx, db: db, id: bot.NewID(), seen: map[bot.Ref]bool{}}
	return in, db.Detach(string(in.id), tx.Now)
}

// store writes the batch once it is full, or at once.
func (in *intake) store(now bool) error {
	if !now && in.bytes < batchBytes && len(in.batch.Records)+len(in.batch.Entries)+len(in.batch.Receipts) < batchSize {
		return nil
	}
	in.tx.Report("Importing: %s so far…", bot.Count(in.entries, "log entry"))
	in.batch.Campaign = string(in.id)
	err := errors.Join(in.tx.Context().Err(), in.db.Commit(&in.batch))
	in.batch, in.bytes = storage.Change{}, 0
	switch {
	case errors.Is(err, storage.ErrConflict):
		return errors.New("two log entries near here have the same ID")
	case err != nil:
		return storeError{err}
	}
	return nil
}

// idShape leaves the length to plainID: a bounded repeat would compile to megabytes.
var idShape = regexp.MustCompile(`^[\pL\pN_/:-]+$`)

func plainID(id string) bool { return utf8.RuneCountInString(id) <= 200 && idShape.MatchString(id) }

// admit checks a record and returns it as it is to be stored here.
func (in *intake) admit(r record) (bot.Record, storage.Record, error) {
	if !plainID(r.ID) {
		return nil, storage.Record{}, errors.New("its id is not one of mine")
	}
	decoded, err := in.tx.Decode(r.row())
	if err != nil {
		return nil, storage.Record{}, err
	}
	if v, ok := decoded.(bot.Validator); ok {
		if err := v.Validate(); err != nil {
			return nil, storage.Record{}, err
		}
	}
	in.rehome(decoded)
	row, err := bot.Encode(decoded)
	in.bytes += len(row.Data)
	if err == nil && row.Tag != r.Tag {
		err = errors.New("its tag does not match its data")
	}
	return decoded, row, err
}

// rehome points all that a record would post to at the channel of the import.
// A file must not make the bot speak in another server.
func (in *intake) rehome(r bot.Record) {
	in.moved = nil
	if c, ok := r.(*game.Character); ok && c.PendingIn != "" {
		c.PendingIn = in.tx.Channel
	}
	eachWhere(reflect.ValueOf(r), func(where *bot.Where) {
		in.moved, *where = append(in.moved, *where), in.tx.Where
	})
}

func eachWhere(v reflect.Value, visit func(*bot.Where)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachWhere(v.Elem(), visit)
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			eachWhere(v.Index(i), visit)
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[bot.Where]() && v.CanSet() && !v.IsZero() {
			visit(v.Addr().Interface().(*bot.Where))
		}
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() || v.Type().Field(i).Anonymous {
				eachWhere(field, visit)
			}
		}
	}
}

func (in *intake) addRecord(r record) error {
	decoded, row, err := in.admit(r)
	if err != nil {
		return err
	}
	if in.seen[r.Ref] {
		return errors.New("it is in the file twice")
	}
	in.seen[r.Ref] = true
	if c, ok := decoded.(*bot.Campaign); ok {
		in.root = c
		return nil
	}
	if _, ok := decoded.(bot.Waiter); ok {
		in.waiting = append(in.waiting, waiter{r.Ref, in.moved})
	}
	in.batch.Records = append(in.batch.Records, row)
	return in.store(false)
}

func (in *intake) addPicture(p picture) error {
	if strings.HasPrefix(p.Key, game.PortraitKey) { // any other key would name a message to edit
		in.batch.Receipts = append(in.batch.Receipts, storage.Receipt{Key: p.Key, File: p.Address})
	}
	return in.store(false)
}

func (in *intake) addEntry(e entry) error {
	if len(e.ID) != len(in.id) || !plainID(e.ID) {
		return errors.New("its id is not one of mine")
	}
	before := make([]storage.Record, len(e.Before))
	for i, image := range e.Before {
		if image.Kind == bot.Campaigns.Ref("").Kind {
			return errors.New("it would undo the campaign itself")
		}
		if before[i].Ref = image.Ref; image.Data != nil {
			var err error
			if _, before[i], err = in.admit(image); err != nil {
				return err
			}
		}
	}
	in.entries++
	in.batch.Entries = append(in.batch.Entries, e.row(before))
	return in.store(false)
}

// start gives the campaign to this server, and asks afresh all that it waits for.
func (in *intake) start(site *bot.Campaign, sure bool) error {
	tx := in.tx
	if in.root == nil {
		return unreadable("the records", errors.New("none is the campaign's own"))
	}
	if err := in.store(true); err != nil {
		return unreadable("the log's end", err)
	}
	site.ID, site.Name, site.GMs, site.Private = in.id, bot.Shorten(bot.Clean(in.root.Name, false), bot.MaxName), in.root.GMs, in.root.Private
	site.EverPrivate = in.root.EverPrivate
	tx.Start(site)
	if !in.root.PausedAt.IsZero() {
		tx.Pause()
	}
	card := bot.Card{Title: bot.Escape(site.Name) + " is imported"}
	card.Addf("It is %s. The GMs are %s.", tx.Calendar().Now.Date(), tx.Mention(""))
	card.Add("Announcements and anything under way go on in this channel, with fresh deadlines. GM roles and a GM channel need setting again.")
	tx.Tell(bot.TopicCampaign, card)
	for _, w := range in.waiting {
		r := tx.Record(w.ref)
		if !sure && slices.ContainsFunc(w.places, site.IsPrivate) && len(r.(bot.Waiter).Waits(tx)) > 0 {
			return bot.Refuse("Something is under way in a private place, and would go on in this channel, in the open. " +
				"Finish it and export again, or add `sure:true`.")
		}
		tx.Save(r)
		if restorer, ok := r.(bot.Restorer); ok {
			if err := restorer.Restored(tx); err != nil {
				return err
			}
		}
	}
	tx.HappenAt(tx.Where)
	return nil
}
