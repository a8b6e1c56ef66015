package solve

import (
	"context"
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A column is the work array of one kind of value, with entries as the file
// stores them. It starts narrow and is widened when a value does not fit.
type column struct {
	value  games.Values
	series store.Series
	games.Array
	room   uint64 // entries
	buffer *memory.Buffer
}

// columns are a table's work arrays.
type columns struct {
	header *store.Header
	arena  *memory.Arena
	list   []*column
}

func newColumns(h *store.Header, arena *memory.Arena) *columns {
	cs := &columns{header: h, arena: arena}
	for _, v := range store.Each(h.Columns) {
		c := &column{value: v, series: store.ColumnSeries(v), Array: games.Array{Bits: 8}}
		if h.IsBits(c.series) {
			c.Bits = 1
		}
		cs.list = append(cs.list, c)
	}
	return cs
}

func (cs *columns) get(v games.Values) *column {
	for _, c := range cs.list {
		if c.value == v {
			return c
		}
	}
	return nil
}

// reserve gives every column room for n entries.
func (cs *columns) reserve(ctx context.Context, n uint64) error {
	for _, c := range cs.list {
		if err := cs.fit(ctx, c, c.Bits, n); err != nil {
			return err
		}
	}
	return nil
}

// fit makes c at least width bits wide and n entries long, and keeps its entries.
// After an error, c is as it was.
func (cs *columns) fit(ctx context.Context, c *column, width int, n uint64) error {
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
		next.room = max(n, min(2*c.room, cs.header.Positions))
	}
	const spareWords = 8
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

// copyFrom takes the entries of a column that is no wider and no longer. That
// may be gigabytes on a disk, so it goes in steps that can be interrupted.
func (c *column) copyFrom(ctx context.Context, old *column) error {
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
			c.store(first, entries)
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

func (c *column) at(slot uint64) uint64 {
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
func (c *column) load(first uint64, count int, scratch []uint64) []uint64 {
	if c.Bits == 1 {
		words := scratch[:(count+63)/64]
		copy(words, games.Entries[uint64](c.Array)[first/64:])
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

// store undoes load. The entries must fit.
func (c *column) store(first uint64, entries []uint64) {
	switch c.Bits {
	case 1:
		copy(games.Entries[uint64](c.Array)[first/64:], entries)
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

type entry interface {
	uint8 | uint16 | uint32 | uint64
}

func convert[To, From entry](dst []To, src []From) {
	dst = dst[:len(src)]
	for i, v := range src {
		dst[i] = To(v)
	}
}

// put stores entries, widening c if they need it. There must be room.
func (cs *columns) put(ctx context.Context, c *column, first uint64, entries []uint64) error {
	if c.Bits > 1 {
		if err := cs.fit(ctx, c, widthFor(entries), 0); err != nil {
			return err
		}
	}
	c.store(first, entries)
	return nil
}
