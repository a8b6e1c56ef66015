package store

import (
	"fmt"
	"sort"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// Entry returns the values of a slot, which must be below Header.End unless there is a period.
func (f *File) Entry(slot uint64) (value.Entry, error) {
	var (
		entry  [1]value.Entry
		stored [1]uint64
	)
	err := f.entries(slot, entry[:], stored[:])
	return entry[0], err
}

// Entries fills dst with the values of the slots from first on.
func (f *File) Entries(first uint64, dst []value.Entry) error {
	clear(dst)
	return f.entries(first, dst, make([]uint64, len(dst)))
}

func (f *File) entries(first uint64, dst []value.Entry, stored []uint64) error {
	for set := f.header.Columns; set != 0; set &= set - 1 {
		k := value.Of(set)
		if err := f.Column(k.Value, first, stored); err != nil {
			return err
		}
		for i, v := range stored {
			dst[i] = k.Decode(dst[i], f.header.Rules.Kind, v)
		}
	}
	return nil
}

// Read fills dst with the Grundy values of the heaps from first on.
func (f *File) Read(first uint64, dst []uint64) error { return f.Column(games.Grundy, first, dst) }

// Period returns the proved period, if there is one.
func (f *File) Period() (games.Period, bool) {
	if f.header.Period == nil {
		return games.Period{}, false
	}
	return *f.header.Period, true
}

func (f *File) inRange(first uint64, n int) error {
	if f.header.Period == nil && (first > f.header.End() || uint64(n) > f.header.End()-first) {
		return fmt.Errorf("%s has %d positions, so none is numbered %d", f.path, f.header.Positions, first+uint64(n)-1)
	}
	return nil
}

// Column fills dst with a column's stored entries from slot first on, one a slot.
func (f *File) Column(column games.Values, first uint64, dst []uint64) error {
	h := &f.header
	if !h.Columns.Has(column) {
		return fmt.Errorf("%s stores no %v values", f.path, column)
	}
	if err := f.inRange(first, len(dst)); err != nil {
		return err
	}
	s := ColumnSeries(column)
	span := h.Span(s)
	for done := 0; done < len(dst); {
		slot := first + uint64(done)
		if p := h.Period; p != nil {
			if uint64(done) >= p.Period && slot-p.Period >= p.Preperiod {
				// A whole period is in dst already.
				for ; done < len(dst); done++ {
					dst[done] = dst[done-int(p.Period)]
				}
				return nil
			}
			slot = p.Reduce(slot)
		}
		number, at := slot/span, int(slot%span)
		part := dst[done:min(len(dst), done+h.count(s, number)-at)]
		if err := f.readBlock(s, number, at, part); err != nil {
			return err
		}
		done += len(part)
	}
	return nil
}

// readBlock fills dst from one block of a column, from index at on.
func (f *File) readBlock(s Series, number uint64, at int, dst []uint64) (err error) {
	b := f.cache.get(idOf(s, number))
	if b == nil && !f.header.IsBits(s) {
		if read, err := f.glance(s, number, at, dst); read || err != nil {
			return err
		}
	}
	if b == nil {
		if b, err = f.block(s, number); err != nil {
			return err
		}
	}
	if b.bits != nil {
		err = spreadBits(b.bits, at, dst)
	} else {
		err = b.values.Read(at, dst)
	}
	if err != nil {
		return f.undecodable(s, number)
	}
	return nil
}

// spreadBits reads bits from index first on into one entry each.
func spreadBits(b *codec.Bits, first int, dst []uint64) error {
	var batch [32]uint64
	for len(dst) > 0 {
		skip := first % 64
		n := min(len(dst), 64*len(batch)-skip)
		if err := b.Read(first/64, batch[:(skip+n+63)/64]); err != nil {
			return err
		}
		for i := range n {
			dst[i] = batch[(skip+i)/64] >> ((skip + i) % 64) & 1
		}
		first, dst = first+n, dst[n:]
	}
	return nil
}

// Find returns the slot of a key in a discovered index.
func (f *File) Find(layer uint64, k games.Key) (slot uint64, found bool, err error) {
	if layer >= uint64(len(f.header.Layers)) || f.header.Layers[layer] == 0 {
		return 0, false, nil
	}
	s := KeySeries(int(layer))
	// The key, if it is there, is in a block from low up to, but not including, high.
	low, high := uint64(0), f.header.blocks(s)
	for high-low > 1 {
		middle := low + (high-low)/2
		b, err := f.block(s, middle)
		if err != nil {
			return 0, false, err
		}
		if k.Less(b.keys.First()) {
			high = middle
		} else {
			low = middle
		}
	}
	b, err := f.block(s, low)
	if err != nil {
		return 0, false, err
	}
	i, found, err := b.keys.Find(k)
	if err != nil {
		return 0, false, f.undecodable(s, low)
	}
	if !found {
		return 0, false, nil
	}
	return f.layerStarts[layer] + low*BlockValues + uint64(i), true, nil
}

// LayerOf returns the layer of a slot of a discovered index.
func (f *File) LayerOf(slot uint64) int {
	return sort.Search(len(f.layerStarts), func(i int) bool { return f.layerStarts[i] > slot }) - 1
}

// Keys fills dst with the keys of a discovered index's slots from first on.
func (f *File) Keys(first uint64, dst []games.Key) error {
	if err := f.inRange(first, len(dst)); err != nil {
		return err
	}
	for len(dst) > 0 {
		layer := f.LayerOf(first)
		s, index := KeySeries(layer), first-f.layerStarts[layer]
		number, at := index/BlockValues, int(index%BlockValues)
		n := min(len(dst), f.header.count(s, number)-at)
		b, err := f.block(s, number)
		if err != nil {
			return err
		}
		if b.keys.Read(at, dst[:n]) != nil {
			return f.undecodable(s, number)
		}
		first, dst = first+uint64(n), dst[n:]
	}
	return nil
}

// Blob returns a blob of a recorded game. The caller must not change it.
func (f *File) Blob(series byte, n uint64) ([]byte, error) {
	b, err := f.block(BlobsOf(series), n)
	if err != nil {
		return nil, err
	}
	return b.blob, nil
}
