package work

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Pack encodes one block of a column that ends at end.
func (c *Column) Pack(p *store.Scratch, h *store.Header, number, end uint64) store.Block {
	span := h.Span(c.Series)
	count := int(min(span, end-number*span))
	p.Entries = slices.Grow(p.Entries[:0], store.BlockValues)[:store.BlockValues]
	return p.Encoder.Column(h, c.Series, number, count, c.load(number*span, count, p.Entries))
}

// Unpack fills the columns with the entries below end, which is within their room.
func (cs *Columns) Unpack(ctx context.Context, src store.BlockSource, end uint64, progress func(done, total uint64)) error {
	var p store.Scratch
	for i, c := range cs.List {
		span := cs.Header.Span(c.Series)
		for first := c.First; first < end; first += span {
			if err := ctx.Err(); err != nil {
				return err
			}
			b, err := src(&p, c.Series, first/span)
			if err != nil {
				return err
			}
			if p.Entries, err = b.Entries(cs.Header, p.Entries); err != nil {
				return err
			}
			if err := cs.put(ctx, c, first, c.clip(p.Entries, min(span, end-first))); err != nil {
				return err
			}
			progress(uint64(i)*end+first, uint64(len(cs.List))*end)
		}
	}
	return nil
}

// clip cuts a block's entries down to count.
func (c *Column) clip(entries []uint64, count uint64) []uint64 {
	if c.Bits > 1 {
		return entries[:count]
	}
	if count%64 != 0 {
		entries[count/64] &= 1<<(count%64) - 1
	}
	return entries[:(count+63)/64]
}

// put stores entries, widening c if they need it. There must be room.
func (cs *Columns) put(ctx context.Context, c *Column, first uint64, entries []uint64) error {
	if c.Bits > 1 {
		if err := cs.Fit(ctx, c, widthFor(entries), 0); err != nil {
			return err
		}
	}
	c.Store(first, entries)
	return nil
}
