package store

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A Block is one encoded block, with what the header needs to know of it.
type Block struct {
	Series  Series
	Number  uint64
	Count   int // values, bits or keys; 1 for a blob
	Payload []byte
	// hash is of the content, not of its encoding.
	hash    [sha256.Size]byte
	summary value.Summary
}

// An Encoder makes blocks. Its zero value is ready; it is for one goroutine.
type Encoder struct {
	codec     codec.Encoder
	parsed    codec.Values
	canonical []byte
	words     []uint64
}

// Column encodes count entries of a column. For a column of bits, entries holds
// words of 64, with zeros after the last bit.
func (e *Encoder) Column(h *Header, s Series, number uint64, count int, entries []uint64) Block {
	b := e.describeColumn(h, s, number, count, entries)
	switch {
	case h.IsBits(s):
		b.Payload = e.codec.AppendBits(nil, entries)
	case h.TieredSlots > 0:
		b.Payload = e.codec.AppendTiles(nil, entries)
	default:
		b.Payload = e.codec.AppendValues(nil, entries)
	}
	return b
}

func (e *Encoder) describeColumn(h *Header, s Series, number uint64, count int, entries []uint64) Block {
	if !h.IsBits(s) {
		e.canonical = appendCanonical(e.canonical[:0], entries)
		return e.describeCanonical(h, s, number, count)
	}
	e.canonical = slices.Grow(e.canonical[:0], 8*len(entries))[:8*len(entries)]
	for i, w := range entries {
		binary.LittleEndian.PutUint64(e.canonical[8*i:], w)
	}
	return Block{Series: s, Number: number, Count: count, hash: sha256.Sum256(e.canonical), summary: value.Tagged(s.Tag).Bit.Tally(count, entries)}
}

// describeCanonical describes the numbers that e.canonical holds.
func (e *Encoder) describeCanonical(h *Header, s Series, number uint64, count int) Block {
	hash := sha256.Sum256(e.canonical)
	e.canonical = append(e.canonical, make([]byte, -(len(e.canonical)-1)&7)...)
	entries := value.Packed{Bytes: e.canonical[1:], Bits: 8 * int(max(e.canonical[0], 1)), Count: count}
	return Block{Series: s, Number: number, Count: count, hash: hash, summary: h.summarize(s, number*h.Span(s), entries)}
}

// describeBytes is a quick way to describe a stored block of a column. It reports
// false unless that has a byte an entry, in the simplest encoding, and is sound.
func (e *Encoder) describeBytes(h *Header, b Block) (Block, bool) {
	if h.IsBits(b.Series) {
		return Block{}, false
	}
	e.canonical = append(slices.Grow(e.canonical[:0], 1+b.Count), 1)[:1+b.Count]
	entries := e.canonical[1:]
	if !e.parsed.ReadBytes(b.Payload, entries) || !slices.ContainsFunc(entries, func(v byte) bool { return v != 0 }) {
		return Block{}, false
	}
	return e.describeCanonical(h, b.Series, b.Number, b.Count), true
}

// Keys encodes a block of a layer's keys, which ascend strictly.
func (e *Encoder) Keys(layer int, number uint64, keys []games.Key) Block {
	b := e.describeKeys(KeySeries(layer), number, keys)
	b.Payload = e.codec.AppendKeys(nil, keys)
	return b
}

func (e *Encoder) describeKeys(s Series, number uint64, keys []games.Key) Block {
	n := len(keys)
	e.words = slices.Grow(e.words[:0], 2*n)[:2*n]
	for i, k := range keys {
		e.words[i], e.words[n+i] = k.Lo, k.Hi
	}
	e.canonical = appendCanonical(appendCanonical(e.canonical[:0], e.words[:n]), e.words[n:])
	return Block{Series: s, Number: number, Count: n, hash: sha256.Sum256(e.canonical)}
}

var (
	blobEncoder = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(2),
			zstd.WithWindowSize(1<<17), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true))
	})
	blobDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(MaxBlob))
	})
)

// BlobBlock encodes a blob: its length, then a zstd frame.
func BlobBlock(series byte, number uint64, data []byte) (Block, error) {
	if len(data) > MaxBlob {
		return Block{}, fmt.Errorf("a group of positions and their moves takes %d bytes, past the limit of %d", len(data), MaxBlob)
	}
	encoder, err := blobEncoder()
	if err != nil {
		return Block{}, err
	}
	return Block{Series: BlobsOf(series), Number: number, Count: 1, hash: sha256.Sum256(data),
		Payload: encoder.EncodeAll(data, binary.AppendUvarint(nil, uint64(len(data))))}, nil
}

func decodeBlob(payload []byte) ([]byte, error) {
	size, n := binary.Uvarint(payload)
	if n <= 0 || size > MaxBlob {
		return nil, codec.ErrCorrupt
	}
	decoder, err := blobDecoder()
	if err != nil {
		return nil, err
	}
	data, err := decoder.DecodeAll(payload[n:], make([]byte, 0, size))
	if err != nil || uint64(len(data)) != size {
		return nil, codec.ErrCorrupt
	}
	return data, nil
}

// Entries decodes a block of a column into dst, as Encoder.Column took it.
func (b Block) Entries(h *Header, dst []uint64) ([]uint64, error) {
	parsed, err := parse(h, b.Series, b.Count, b.Payload)
	if err != nil {
		return nil, err
	}
	n := b.Count
	if h.IsBits(b.Series) {
		n = (n + 63) / 64
	}
	dst = slices.Grow(dst[:0], n)[:n]
	return dst, parsed.read(0, dst)
}

// Keys decodes a block of keys into dst.
func (b Block) Keys(dst []games.Key) ([]games.Key, error) {
	parsed, err := codec.ParseKeys(b.Payload, b.Count)
	if err != nil {
		return nil, err
	}
	dst = slices.Grow(dst[:0], b.Count)[:b.Count]
	return dst, parsed.Read(0, dst)
}

// blockFields is how many words come before a marshalled block's hash and payload.
const blockFields = 10

// Append marshals b for a build's journal.
func (b Block) Append(dst []byte) []byte {
	var largest value.Largest
	var hasLargest uint64
	if b.summary.Largest != nil {
		largest, hasLargest = *b.summary.Largest, 1
	}
	c := b.summary.Counts
	for _, field := range [blockFields]uint64{uint64(b.Series.Tag), uint64(b.Series.Sub), b.Number, uint64(b.Count),
		c.Win, c.Loss, c.Draw, hasLargest, largest.Grundy, largest.Slot} {
		dst = binary.AppendUvarint(dst, field)
	}
	return append(append(dst, b.hash[:]...), b.Payload...)
}

var errShortBlock = errors.New("a block of the journal is cut short")

// UnmarshalBlock undoes Block.Append. The payload is a slice of data.
func UnmarshalBlock(data []byte) (Block, error) {
	var f [blockFields]uint64
	for i := range f {
		v, n := binary.Uvarint(data)
		if n <= 0 {
			return Block{}, errShortBlock
		}
		f[i], data = v, data[n:]
	}
	if len(data) < sha256.Size {
		return Block{}, errShortBlock
	}
	b := Block{Series: Series{byte(f[0]), uint16(f[1])}, Number: f[2], Count: int(f[3]),
		hash: [sha256.Size]byte(data), Payload: data[sha256.Size:], summary: value.Summary{Counts: value.Counts{Win: f[4], Loss: f[5], Draw: f[6]}}}
	if f[7] != 0 {
		b.summary.Largest = &value.Largest{Grundy: f[8], Slot: f[9]}
	}
	return b, nil
}
