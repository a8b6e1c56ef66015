package store

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

const (
	// BlockValues is how many values or keys make a block.
	BlockValues = 1 << 13
	// BlockBits is how many outcomes of an impartial game make a block.
	BlockBits = 1 << 18
	// MaxBlob bounds a blob before compression.
	MaxBlob = 64 << 20

	packBlocks = 32
	// maxPayload is above what any encoder writes for a block of values or keys.
	maxPayload = 32 * BlockValues
)

// A Series names a run of blocks, numbered from 0.
type Series struct {
	Tag byte
	// Sub is the layer of a series of keys, or the series of a blob.
	Sub uint16
}

// The tags of what is not a column; package value has the columns'. Series sort by tag in the file.
const (
	tagBlob = 'b'
	tagKeys = 'k'
)

// ColumnSeries returns the series of one kind of value.
func ColumnSeries(v games.Values) Series { return Series{Tag: value.Of(v).Tag} }

// KeySeries returns the series of one layer's keys.
func KeySeries(layer int) Series { return Series{tagKeys, uint16(layer)} }

// BlobsOf returns one series of a recorded game's blobs.
func BlobsOf(series byte) Series { return Series{tagBlob, uint16(series)} }

func (s Series) String() string {
	switch s.Tag {
	case tagKeys:
		return fmt.Sprintf("the keys of layer %d", s.Sub)
	case tagBlob:
		return "the recorded positions and moves"
	}
	if k := value.Tagged(s.Tag); k != nil {
		return "the " + k.Value.String() + " values"
	}
	return "an unknown series"
}

// name is the 11 bytes that identify a block, or with number/packBlocks its pack.
func (s Series) name(number uint64) []byte {
	b := binary.BigEndian.AppendUint16(append(make([]byte, 0, 11), s.Tag), s.Sub)
	return binary.BigEndian.AppendUint64(b, number)
}

// checksum covers the rules and the block's name, so that the right bytes fail
// it in the wrong place or the wrong table, as when a file is overwritten while open.
func (s Series) checksum(seed uint32, number uint64, payload []byte) uint32 {
	return crc32.Update(crc32.Update(seed, castagnoli, s.name(number)), castagnoli, payload)
}

func (h *Header) checksumSeed() uint32 {
	return crc32.Checksum([]byte(h.Rules.Fingerprint()), castagnoli)
}

// IsBits reports whether a series holds one bit a slot.
func (h *Header) IsBits(s Series) bool {
	k := value.Tagged(s.Tag)
	return k != nil && k.IsBit(h.Rules.Kind)
}

// Span returns how many entries fill a block of a series.
func (h *Header) Span(s Series) uint64 {
	switch {
	case s.Tag == tagBlob:
		return 1
	case h.IsBits(s):
		return BlockBits
	}
	return BlockValues
}

// entries returns how many values, keys or blobs a series has.
func (h *Header) entries(s Series) uint64 {
	switch s.Tag {
	case tagKeys:
		return h.Layers[s.Sub]
	case tagBlob:
		for _, b := range h.Blobs {
			if uint16(b.Series) == s.Sub {
				return b.Count
			}
		}
		return 0
	}
	return h.Slots()
}

func (h *Header) blocks(s Series) uint64 { return (h.entries(s) + h.Span(s) - 1) / h.Span(s) }

// count returns how many entries one block has.
func (h *Header) count(s Series, number uint64) int {
	return int(min(h.Span(s), h.entries(s)-number*h.Span(s)))
}

// series lists the table's series in the order of the file and of the digest.
func (h *Header) series() []Series {
	var list []Series
	for _, b := range h.Blobs {
		list = append(list, BlobsOf(b.Series))
	}
	for k := range value.Each(h.Columns) {
		list = append(list, Series{Tag: k.Tag})
	}
	for layer, n := range h.Layers {
		if n > 0 {
			list = append(list, KeySeries(layer))
		}
	}
	slices.SortStableFunc(list, func(a, b Series) int { return cmp.Compare(a.Tag, b.Tag) })
	return list
}
