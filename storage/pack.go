package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// packFrom is the size from which compression saves enough to be worth its time.
const packFrom = 512

var zstdMagic = []byte{0x28, 0xb5, 0x2f, 0xfd}

// The pools give their memory back when the bot is idle. Fixed options cannot fail.
var (
	packers = sync.Pool{New: func() any {
		packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithWindowSize(128<<10), zstd.WithLowerEncoderMem(true))
		return packer
	}}
	unpackers = sync.Pool{New: func() any {
		unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		return unpacker
	}}
)

// pack compresses JSON, unless it is short.
func pack(text []byte) []byte {
	if len(text) < packFrom {
		return text
	}
	packer := packers.Get().(*zstd.Encoder)
	defer packers.Put(packer)
	return packer.EncodeAll(text, make([]byte, 0, len(text)/4))
}

// unpacked scans a column that pack wrote.
type unpacked struct{ into *[]byte }

func (u unpacked) Scan(value any) (err error) {
	blob, _ := value.([]byte) // null is empty
	if !bytes.HasPrefix(blob, zstdMagic) {
		*u.into = bytes.Clone(blob)
		return nil
	}
	unpacker := unpackers.Get().(*zstd.Decoder)
	defer unpackers.Put(unpacker)
	*u.into, err = unpacker.DecodeAll(blob, nil)
	return err
}

// image is what heads a record among an entry's before-images. Its data
// follows as it is, so that nothing parses it until an undo needs it.
type image struct {
	Ref
	Tag     string `json:"tag,omitempty"`
	Version int    `json:"version,omitempty"`
	Size    int    `json:"size,omitempty"`
}

func encodeImages(records []Record) ([]byte, error) {
	size := 0
	for _, r := range records {
		size += len(r.Data) + 100
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	heads := json.NewEncoder(out)
	for _, r := range records {
		if err := heads.Encode(image{r.Ref, r.Tag, r.Version, len(r.Data)}); err != nil {
			return nil, err
		}
		out.Write(r.Data)
	}
	return out.Bytes(), nil
}

func decodeImages(blob []byte) (records []Record, err error) {
	for len(blob) > 0 {
		line, rest, _ := bytes.Cut(blob, []byte("\n"))
		var head image
		if err := json.Unmarshal(line, &head); err != nil || head.Size < 0 || head.Size > len(rest) {
			return nil, errors.Join(errors.New("storage: a before-image is damaged"), err)
		}
		record := Record{Ref: head.Ref, Index: Index{Tag: head.Tag}, Version: head.Version}
		if head.Size > 0 {
			record.Data = rest[:head.Size:head.Size]
		}
		records, blob = append(records, record), rest[head.Size:]
	}
	return records, nil
}
