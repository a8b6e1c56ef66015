package work

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// What follows is for columns that hold only part of a table, so that their
// places are not its slots, and a run of them may begin anywhere in a word.

// Set stores entries from place first on, one to a number, and widens c if they need it.
func (cs *Columns) Set(ctx context.Context, c *Column, first uint64, entries []uint64) error {
	if c.Bits > 1 {
		return cs.put(ctx, c, first, entries)
	}
	words := games.Entries[uint64](c.Array)
	for i, bit := range entries {
		at := first + uint64(i)
		words[at/64] = words[at/64]&^(1<<(at%64)) | bit<<(at%64)
	}
	return nil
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
