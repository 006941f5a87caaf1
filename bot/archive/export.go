package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"quickening/bot"
	"quickening/storage"
)

const (
	// maxFile is a little under Discord's limit for an attachment.
	maxFile  = 10_000_000
	maxParts = 10
	window   = 8 << 20
	packed   = ".json.zst"
)

// sink keeps an export as plain JSON for as long as that fits in one file, and
// compresses it once it does not.
type sink struct {
	out    *bytes.Buffer
	packer *zstd.Encoder
}

func (s *sink) Write(data []byte) (n int, err error) {
	if s.packer == nil && s.out.Len()+len(data) <= maxFile {
		return s.out.Write(data)
	}
	if s.packer == nil {
		plain := s.out
		s.out = &bytes.Buffer{}
		s.packer, err = zstd.NewWriter(s.out, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window),
			zstd.WithEncoderLevel(zstd.SpeedBetterCompression))
		if err != nil {
			return 0, err
		}
		if _, err := plain.WriteTo(s.packer); err != nil {
			return 0, err
		}
	}
	if s.out.Len() > maxParts*maxFile {
		return 0, bot.Refuse("This campaign is too large to send through Discord. Whoever hosts me can move it with `quickening backup`.")
	}
	return s.packer.Write(data)
}

func (s *sink) files(name string) ([]bot.File, error) {
	if s.packer == nil {
		return []bot.File{{Name: bot.FileName(name, ".json"), Data: s.out.Bytes()}}, nil
	}
	if err := s.packer.Close(); err != nil {
		return nil, err
	}
	var files []bot.File
	for part := range slices.Chunk(s.out.Bytes(), maxFile) {
		file := bot.File{Name: bot.FileName(name, packed), Data: part}
		if len(files) > 0 {
			file.Name += fmt.Sprintf(".part%d", len(files)+1)
		}
		files = append(files, file)
	}
	return files, nil
}

// list writes one of an export's arrays, an item to a line.
type list[T record | picture | entry] struct {
	out   io.Writer
	count int
}

func (l *list[T]) add(item T) error {
	if l.count++; l.count > 1 {
		if _, err := io.WriteString(l.out, ","); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(l.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(item)
}

func writeCampaign(tx *bot.Tx, out io.Writer) (entries int, err error) {
	_, view := tx.Storage()
	id := string(tx.Campaign.ID)
	text := func(s string) error {
		_, err := io.WriteString(out, s)
		return err
	}
	records, pictures, journal := list[record]{out: out}, list[picture]{out: out}, list[entry]{out: out}
	receipts, err := view.Pictures(id)
	err = errors.Join(err,
		text(fmt.Sprintf("{\"format\":%q,\"version\":%d,\"records\":[\n", campaignFormat, formatVersion)),
		view.EachRecord(id, func(row storage.Record) error {
			tx.Report("Exporting: %s so far…", bot.Count(records.count, "record"))
			return records.add(recordOf(row))
		}),
		text("],\"pictures\":[\n"))
	for _, receipt := range receipts {
		err = errors.Join(err, pictures.add(picture{receipt.Key, receipt.File}))
	}
	if err = errors.Join(err, text("],\"journal\":[\n")); err != nil {
		return 0, err
	}
	err = view.EachEntry(id, func(row storage.Entry) error {
		tx.Report("Exporting: %s so far…", bot.Count(journal.count, "log entry"))
		e, err := entryOf(row)
		return errors.Join(err, journal.add(e))
	})
	return journal.count, errors.Join(err, text("]}\n"))
}

func exportCampaign(tx *bot.Tx, _ bot.None) error {
	out := &sink{out: &bytes.Buffer{}}
	entries, err := writeCampaign(tx, out)
	if err != nil {
		return err
	}
	files, err := out.files(tx.Campaign.Name)
	if err != nil {
		return err
	}
	card := bot.Card{Title: bot.Escape(tx.Campaign.Name) + ", whole", Files: files[:1]}
	card.Addf("Every sheet and %s, secrets included: keep it from your players.", bot.Count(entries, "log entry"))
	card.Add("`/campaign import` brings it back, in any server or on any host.")
	if len(files) > 1 {
		card.Addf("It comes in %d parts, and the import needs them all.", len(files))
	}
	tx.Whisper(card)
	for i, file := range files[1:] {
		tx.Whisper(bot.Card{Lines: []string{fmt.Sprintf("Part %d.", i+2)}, Files: []bot.File{file}})
	}
	return nil
}
