package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	json "github.com/go-json-experiment/json/v1" // reads as encoding/json does, in half the time
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"quickening/bot"
	"quickening/bot/campaign"
)

// The most JSON in an import, and in any one item of it.
const (
	maxImport = 4 << 30
	maxItem   = 64 << 20
)

type importArgs struct {
	File   bot.Upload `is:"required" help:"The file from /campaign export"`
	Sure   bool       `help:"Let whatever is under way in a private place go on here, in the open"`
	Part2  bot.Upload `help:"Its second part, if it came in several"`
	Part3  bot.Upload `help:"Part 3"`
	Part4  bot.Upload `help:"Part 4"`
	Part5  bot.Upload `help:"Part 5"`
	Part6  bot.Upload `help:"Part 6"`
	Part7  bot.Upload `help:"Part 7"`
	Part8  bot.Upload `help:"Part 8"`
	Part9  bot.Upload `help:"Part 9"`
	Part10 bot.Upload `help:"Part 10"`
}

// text reads a file as UTF-8, or as its byte order mark says.
func text(data []byte) io.Reader {
	return transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
}

func (a importArgs) open() (io.ReadCloser, error) {
	if !strings.HasSuffix(strings.ToLower(a.File.Name), ".zst") {
		return io.NopCloser(text(a.File.Data)), nil
	}
	var parts []io.Reader
	for _, part := range []bot.Upload{a.File, a.Part2, a.Part3, a.Part4, a.Part5, a.Part6, a.Part7, a.Part8, a.Part9, a.Part10} {
		parts = append(parts, bytes.NewReader(part.Data))
	}
	unpacker, err := zstd.NewReader(io.MultiReader(parts...), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	if err != nil {
		return nil, err
	}
	return unpacker.IOReadCloser(), nil
}

func importCampaign(tx *bot.Tx, a importArgs) error {
	site := &bot.Campaign{}
	if err := campaign.Site(tx, site); err != nil {
		return err
	}
	source, err := a.open()
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	in, err := newIntake(tx)
	if err != nil {
		return err
	}
	if err = in.read(source); err == nil {
		err = in.start(site, a.Sure)
	}
	if err != nil {
		return errors.Join(err, in.db.Purge(tx.Context(), string(in.id)))
	}
	return nil
}

// stream reads a JSON file a piece at a time, so that its size costs no memory.
type stream struct {
	*json.Decoder
	room *io.LimitedReader // renewed for each item
}

// unreadable words a fault of the file.
func unreadable(where string, err error) error {
	if failure, ours := errors.AsType[storeError](err); ours {
		return failure
	}
	reason := bot.Escape(bot.Shorten(strings.TrimPrefix(err.Error(), "json: "), 200))
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		reason = "the file ends too soon. Was it cut short, or is a part missing?"
	}
	if refusal, ok := errors.AsType[*bot.Refusal](err); ok {
		reason = refusal.Text
	}
	return bot.Refuse("I cannot import that, and nothing changed. In %s: %s", where, reason)
}

func (s stream) expect(want json.Delim, where string) error {
	token, err := s.Token()
	if err == nil && token != want {
		err = fmt.Errorf("expected %q", want.String())
	}
	if err != nil {
		return unreadable(where, err)
	}
	return nil
}

func (in *intake) read(source io.Reader) error {
	room := &io.LimitedReader{R: io.LimitReader(source, maxImport), N: maxItem}
	s := stream{json.NewDecoder(room), room}
	if s.expect('{', "") != nil {
		return header{}.check(campaignFormat)
	}
	var h header
	for s.More() {
		key, err := s.Token()
		if err != nil {
			return unreadable("the file", err)
		}
		if h.Format != "" && h.Version != 0 {
			if err := h.check(campaignFormat); err != nil {
				return err
			}
		}
		if err := in.section(s, fmt.Sprint(key), &h); err != nil {
			return err
		}
	}
	if err := s.expect('}', "the file"); err != nil {
		return err
	}
	return h.check(campaignFormat)
}

func (in *intake) section(s stream, key string, h *header) (err error) {
	switch key {
	case "records":
		return readList(s, "record", in.addRecord)
	case "pictures":
		return readList(s, "picture", in.addPicture)
	case "journal":
		return readList(s, "log entry", in.addEntry)
	case "format":
		err = s.Decode(&h.Format)
	case "version":
		err = s.Decode(&h.Version)
	default:
		err = s.Decode(&json.RawMessage{})
	}
	if err != nil {
		return unreadable(bot.Quote(key), err)
	}
	return nil
}

func readList[T record | picture | entry](s stream, what string, add func(T) error) error {
	if err := s.expect('[', "the list of each "+what); err != nil {
		return err
	}
	for n := 1; s.More(); n++ {
		var item T
		s.room.N = maxItem
		err := s.Decode(&item)
		if err == nil {
			err = add(item)
		}
		if err != nil {
			return unreadable(what+" "+bot.Number(n), err)
		}
	}
	return s.expect(']', "the list of each "+what)
}
