package archive

import (
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"quickening/bot"
	"quickening/bot/campaign"
)

// maxImport is the most JSON in an import, and the most that its patches may make.
const maxImport = 4 << 30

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

func (a importArgs) open() (io.Reader, error) {
	if !strings.HasSuffix(strings.ToLower(a.File.Name), ".bz2") {
		return text(a.File.Data), nil
	}
	files := []bot.Upload{a.File, a.Part2, a.Part3, a.Part4, a.Part5, a.Part6, a.Part7, a.Part8, a.Part9, a.Part10}
	whole, err := join(slices.DeleteFunc(files, func(f bot.Upload) bool { return f.Data == nil }))
	if err != nil {
		return nil, err
	}
	return bzip2.NewReader(whole), nil
}

// importCampaign holds the guild's queue only to find the campaign a place,
// before the long work and again after it.
func importCampaign(tx *bot.Tx, a importArgs) error {
	if err := campaign.Site(tx, &bot.Campaign{}); err != nil {
		return err
	}
	file, err := a.open()
	if err != nil {
		return err
	}
	in := newIntake(tx)
	err = tx.Aside(func() error { return in.take(file) })
	if err == nil {
		err = in.start(a.Sure)
	}
	if err != nil {
		return errors.Join(err, tx.Aside(in.discard))
	}
	return nil
}

// stream reads a JSON file a piece at a time, so that its size costs no memory.
type stream struct {
	*jsontext.Decoder
	file   *watched
	source *io.LimitedReader
	room   *io.LimitedReader // renewed for each page
}

// lenient spares the decoder a list of every name in an object.
var lenient = jsontext.AllowDuplicateNames(true)

// watched is a reader that stays at its first error.
type watched struct {
	io.Reader
	err error
}

func (w *watched) Read(into []byte) (n int, _ error) {
	if w.err == nil {
		n, w.err = w.Reader.Read(into)
	}
	return n, w.err
}

func newStream(from io.Reader) *stream {
	file := &watched{Reader: from}
	source := &io.LimitedReader{R: file, N: maxImport}
	room := &io.LimitedReader{R: source, N: maxPage}
	return &stream{jsontext.NewDecoder(room, lenient), file, source, room}
}

// unreadable words a fault of the file.
func unreadable(where string, err error) error {
	if failure, ours := errors.AsType[storeError](err); ours {
		return failure
	}
	reason := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "json: "), "jsontext: ")
	reason = bot.Escape(bot.Shorten(reason, 200))
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		reason = "the file ends too soon. Was it cut short, or is a part missing?"
	}
	if refusal, ok := errors.AsType[*bot.Refusal](err); ok {
		reason = refusal.Text
	}
	return bot.Refuse("I cannot import that, and nothing changed. In %s: %s", where, reason)
}

var errTooLarge = errors.New("it is larger than any that I export")

// rootCause returns the fault behind one that reading met, if there is one.
// Damage to a packed file first shows as nonsense, and then as a wrong checksum.
func (s *stream) rootCause(err error) error {
	if s.room.N <= 0 || s.source.N <= 0 {
		return unreadable("the file", errTooLarge)
	}
	const block = 4 << 20                      // more than bzip2 has under one checksum
	_, _ = io.CopyN(io.Discard, s.file, block) // s.file keeps the error
	if _, damaged := errors.AsType[bzip2.StructuralError](s.file.err); damaged {
		return unreadable("the file", bot.Refuse("it is damaged, or its parts are out of order or of different exports. Download it again."))
	}
	return err
}

func expect(from *jsontext.Decoder, want jsontext.Kind) error {
	token, err := from.ReadToken()
	if err == nil && token.Kind() != want {
		err = fmt.Errorf("expected %q", want.String())
	}
	return err
}

// object calls read with each name of an object, for it to read the value.
func (s *stream) object(read func(name string) error) error {
	err := expect(s.Decoder, '{')
	for err == nil && s.PeekKind() != '}' {
		var name string
		if err = decode(s.Decoder, &name); err == nil {
			err = read(name)
		}
	}
	if err != nil {
		return err
	}
	return expect(s.Decoder, '}')
}

func (in *intake) read(s *stream) error {
	var h header
	if s.PeekKind() != '{' {
		return h.check(campaignFormat)
	}
	var refusal error
	err := s.object(func(name string) error {
		refusal = in.section(s, name, &h)
		return refusal
	})
	if refusal != nil {
		return refusal
	}
	if err == nil { // the last checksum comes after the last byte
		if _, err = s.ReadToken(); errors.Is(err, io.EOF) {
			return h.check(campaignFormat)
		}
	}
	return unreadable("the file", cmp.Or(err, errors.New("something follows its end")))
}

func (in *intake) section(s *stream, name string, h *header) (err error) {
	if h.Format != "" && h.Version != 0 {
		if err := h.check(campaignFormat); err != nil {
			return err
		}
	}
	switch name {
	case "records":
		return readList(s, "record", in.addRecord)
	case "pictures":
		return readList(s, "picture", in.addPicture)
	case "journal":
		return readList(s, "log entry", in.addEntry)
	case "format":
		err = decode(s.Decoder, &h.Format)
	case "version":
		err = decode(s.Decoder, &h.Version)
	default:
		err = s.SkipValue()
	}
	if err != nil {
		return unreadable(bot.Quote(name), err)
	}
	return nil
}

func readList[T any, P interface {
	*T
	item
}](s *stream, what string, add func(P) error) error {
	done := 0
	err := expect(s.Decoder, '[')
	for err == nil && s.PeekKind() != ']' {
		var p page
		for p, err = s.page(); err == nil; done++ {
			row, more := P(new(T)), false
			if more, err = p.next(row); !more {
				break
			}
			if err = add(row); err != nil {
				break
			}
		}
	}
	if err == nil {
		err = expect(s.Decoder, ']')
	}
	if err != nil {
		return unreadable(what+" "+bot.Number(done+1), err)
	}
	return nil
}
