package work

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A Column is a work array. It starts narrow and is widened when a value does not fit.
type Column struct {
	value.Column
	Series store.Series
	room   uint64 // the slot after its last
	buffer *memory.Buffer
}

// Columns are a table's work arrays.
type Columns struct {
	Header *store.Header
	List   []*Column
	arena  *memory.Arena
}

// NewColumns returns the header's columns, with no room yet.
func NewColumns(h *store.Header, arena *memory.Arena) *Columns {
	cs := &Columns{Header: h, arena: arena}
	for k := range value.Each(h.Columns) {
		c := &Column{Column: value.Column{Kind: k, Array: games.Array{Bits: 8}}, Series: store.ColumnSeries(k.Value)}
		if k.IsBit(h.Rules.Kind) {
			c.Bits = 1
		}
		cs.List = append(cs.List, c)
	}
	return cs
}

// Evaluators returns one for each worker. Call them within Widening.
func (cs *Columns) Evaluators(shape games.Shape, workers int) []value.Evaluator {
	list := make([]*value.Column, len(cs.List))
	for i, c := range cs.List {
		list[i] = &c.Column
	}
	return value.NewEvaluators(value.Game{Kind: cs.Header.Rules.Kind, Parts: shape.Parts}, list, workers)
}

// Widening runs a step of work, again with a wider column whenever one is too
// narrow. A step only reads final values, so it is safe to redo.
func (cs *Columns) Widening(ctx context.Context, step func() error) error {
	for {
		err := step()
		var narrow *value.NarrowError
		if !errors.As(err, &narrow) {
			return err
		}
		if err := cs.Fit(ctx, cs.Get(narrow.Value), narrow.Bits, 0); err != nil {
			return err
		}
	}
}

// Get returns the column of one kind of value, or nil.
func (cs *Columns) Get(v games.Values) *Column {
	for _, c := range cs.List {
		if c.Kind.Value == v {
			return c
		}
	}
	return nil
}

// spareWords follow a column, as games.Array promises.
const spareWords = 8

// Reserve gives every column room for n entries.
func (cs *Columns) Reserve(ctx context.Context, n uint64) error {
	for _, c := range cs.List {
		if err := cs.Fit(ctx, c, c.Bits, n); err != nil {
			return err
		}
	}
	return nil
}

// Fit makes c at least width bits wide and n entries long, and keeps its entries.
// After an error, c is as it was.
func (cs *Columns) Fit(ctx context.Context, c *Column, width int, n uint64) error {
	if width <= c.Bits && n <= c.room && c.buffer != nil {
		return nil
	}
	if c.Bits == 1 && width > 1 {
		return fmt.Errorf("%w: a solver asked for outcomes of %d bits, and they have 1", games.ErrRules, width)
	}
	next := *c
	for next.Bits < min(width, 64) {
		next.Bits *= 2
	}
	if n > c.room {
		next.room = max(n, min(2*c.room, cs.Header.Positions))
	}
	_, buffer, err := memory.Make[uint64](cs.arena, (next.room/64+1)*uint64(next.Bits)+spareWords)
	if err != nil {
		return err
	}
	next.buffer, next.Data = buffer, buffer.Bytes
	if err := next.copyFrom(ctx, c); err != nil {
		buffer.Free()
		return err
	}
	c.buffer.Free()
	*c = next
	return nil
}

// slide makes a column of bits hold the slots from first, a multiple of 64, to
// end. It keeps those of them that it has.
func (cs *Columns) slide(c *Column, first, end uint64) error {
	end = max(end, c.room)
	kept, words := c.Data[(first-c.First)/8:(c.room-c.First+7)/8], (end-first)/64+1+spareWords
	if uint64(len(c.Data)) >= 8*words {
		clear(c.Data[copy(c.Data, kept) : 8*words])
	} else {
		_, buffer, err := memory.Make[uint64](cs.arena, words+words/8)
		if err != nil {
			return err
		}
		copy(buffer.Bytes, kept)
		c.buffer.Free()
		c.buffer, c.Data = buffer, buffer.Bytes
	}
	c.First, c.room = first, end
	return nil
}

// copyFrom takes the entries of a column that is no wider and no longer. That
// may be gigabytes on a disk, so it goes in steps that can be interrupted.
func (c *Column) copyFrom(ctx context.Context, old *Column) error {
	if c.Bits == old.Bits {
		const step = 1 << 20
		for at := 0; at < len(old.Data); at += step {
			if err := ctx.Err(); err != nil {
				return err
			}
			copy(c.Data[at:], old.Data[at:min(at+step, len(old.Data))])
		}
		return nil
	}
	batch := make([]uint64, store.BlockValues)
	for first := uint64(0); first < old.room; first += store.BlockValues {
		if err := ctx.Err(); err != nil {
			return err
		}
		// What is not solved yet is zero, and writing that would claim its pages.
		if entries := old.load(first, int(min(store.BlockValues, old.room-first)), batch); widthFor(entries) > 0 {
			c.Store(first, entries)
		}
	}
	return nil
}

// widthFor returns the bits that the entries need.
func widthFor(entries []uint64) int {
	var all uint64
	for _, v := range entries {
		all |= v
	}
	return bits.Len64(all)
}

// At returns one entry.
func (c *Column) At(slot uint64) uint64 {
	switch c.Bits {
	case 1:
		return atomic.LoadUint64(&games.Entries[uint64](c.Array)[slot/64]) >> (slot % 64) & 1
	case 8:
		return uint64(c.Data[slot])
	case 16:
		return uint64(games.Entries[uint16](c.Array)[slot])
	case 32:
		return uint64(games.Entries[uint32](c.Array)[slot])
	}
	return games.Entries[uint64](c.Array)[slot]
}

// load returns count entries from first on, in scratch. From a column of bits
// it returns words, as store.Encoder takes them; first is then a multiple of 64.
func (c *Column) load(first uint64, count int, scratch []uint64) []uint64 {
	if c.Bits == 1 {
		words := scratch[:(count+63)/64]
		copy(words, games.Entries[uint64](c.Array)[(first-c.First)/64:])
		if count%64 != 0 {
			words[count/64] &= 1<<(count%64) - 1
		}
		return words
	}
	dst := scratch[:count]
	switch c.Bits {
	case 8:
		convert(dst, c.Data[first:][:count])
	case 16:
		convert(dst, games.Entries[uint16](c.Array)[first:][:count])
	case 32:
		convert(dst, games.Entries[uint32](c.Array)[first:][:count])
	default:
		copy(dst, games.Entries[uint64](c.Array)[first:])
	}
	return dst
}

// Store undoes load. The entries must fit.
func (c *Column) Store(first uint64, entries []uint64) {
	switch c.Bits {
	case 1:
		copy(games.Entries[uint64](c.Array)[(first-c.First)/64:], entries)
	case 8:
		convert(c.Data[first:], entries)
	case 16:
		convert(games.Entries[uint16](c.Array)[first:], entries)
	case 32:
		convert(games.Entries[uint32](c.Array)[first:], entries)
	default:
		copy(games.Entries[uint64](c.Array)[first:], entries)
	}
}

func convert[To, From value.Width](dst []To, src []From) {
	dst = dst[:len(src)]
	for i, v := range src {
		dst[i] = To(v)
	}
}
