package work

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// What follows is for columns that hold only part of a table, so that their
// places are not its slots, and a run of them may begin anywhere in a word.

// AppendEntries appends the entries at some places, for SetEntries: a column's
// width, and then a byte for each if that is 8 bits, or else a varint.
func (c *Column) AppendEntries(dst []byte, places []uint64) []byte {
	dst = append(slices.Grow(dst, 1+len(places)), byte(c.Bits))
	if c.Bits == 8 {
		out := dst[len(dst):][:len(places)]
		for i, at := range places {
			out[i] = c.Data[at]
		}
		return dst[:len(dst)+len(places)]
	}
	for _, at := range places {
		dst = binary.AppendUvarint(dst, c.At(at))
	}
	return dst
}

// SetEntries stores n entries that AppendEntries wrote from place first on, widens
// c if they need it, and returns the bytes after them.
func (cs *Columns) SetEntries(ctx context.Context, p *store.Scratch, c *Column, first, n uint64, data []byte) ([]byte, error) {
	bytewise, data := data[0] == 8, data[1:]
	if bytewise && c.Bits == 8 {
		return data[copy(c.Data[first:], data[:n]):], nil
	}
	p.Entries = p.Entries[:0]
	for range n {
		v, size := uint64(data[0]), 1
		if !bytewise {
			v, size = binary.Uvarint(data)
		}
		p.Entries, data = append(p.Entries, v), data[size:]
	}
	if c.Bits > 1 {
		return data, cs.put(ctx, c, first, p.Entries)
	}
	words := games.Entries[uint64](c.Array)
	for i, bit := range p.Entries {
		at := first + uint64(i)
		words[at/64] = words[at/64]&^(1<<(at%64)) | bit<<(at%64)
	}
	return data, nil
}

// PackPart encodes count entries from place first on, as their part of a block.
func (c *Column) PackPart(p *store.Scratch, h *store.Header, number, first uint64, count int) store.Block {
	p.Entries = slices.Grow(p.Entries[:0], store.BlockValues)[:store.BlockValues]
	if c.Bits > 1 {
		return p.Encoder.Column(h, c.Series, number, count, c.load(first, count, p.Entries))
	}
	words := p.Entries[:(count+63)/64]
	clear(words)
	for i := range count {
		words[i/64] |= c.At(first+uint64(i)) << (i % 64)
	}
	return p.Encoder.Column(h, c.Series, number, count, words)
}
