package store

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// An Entry is the stored values of one slot.
type Entry struct {
	// Held says which values the slot has. A draw has no remoteness, and the end
	// of a Poisoned game no Grundy value.
	Held games.Values
	// Result is +1, 0 or -1 for the player to move; in a Scoring game, the score's sign.
	Result               int8
	Grundy               uint64
	Score                int64
	Remoteness, Distance uint64
}

// Set takes in one column's entry as it is stored.
func (e *Entry) Set(h *Header, column games.Values, stored uint64) {
	switch column {
	case games.Distance:
		e.Held |= games.Distance
		e.Distance = stored
	case games.Score:
		e.Held |= games.Score
		e.Score = codec.Unzigzag(stored)
		e.Result = int8(cmp.Compare(e.Score, 0))
	case games.Grundy:
		e.Held |= games.Outcome
		e.Result = 1
		if zero := h.grundyZero(); stored >= zero {
			e.Held |= games.Grundy
			if e.Grundy = stored - zero; e.Grundy == 0 {
				e.Result = -1
			}
		}
	default:
		e.Held |= games.Outcome
		if stored == 0 && !h.Rules.Kind.Impartial() {
			return
		}
		e.Result = 1 - 2*int8(stored&1)
		if column == games.Remoteness {
			e.Held |= games.Remoteness
			e.Remoteness = (stored - 1) / 2
		}
	}
}

// Entry returns the values of a slot, which must be below Positions unless there is a period.
func (f *File) Entry(slot uint64) (Entry, error) {
	var (
		entry  [1]Entry
		stored [1]uint64
	)
	err := f.entries(slot, entry[:], stored[:])
	return entry[0], err
}

// Entries fills dst with the values of the slots from first on.
func (f *File) Entries(first uint64, dst []Entry) error {
	clear(dst)
	return f.entries(first, dst, make([]uint64, len(dst)))
}

func (f *File) entries(first uint64, dst []Entry, stored []uint64) error {
	for set := f.header.Columns; set != 0; set &= set - 1 {
		if err := f.Column(set&-set, first, stored); err != nil {
			return err
		}
		for i, v := range stored {
			dst[i].Set(&f.header, set&-set, v)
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
	if f.header.Period == nil && (first > f.header.Positions || uint64(n) > f.header.Positions-first) {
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
		b, err := f.block(s, number)
		if err != nil {
			return err
		}
		if b.bits != nil {
			err = spreadBits(b.bits, at, part)
		} else {
			err = b.values.Read(at, part)
		}
		if err != nil {
			return f.undecodable(s, number)
		}
		done += len(part)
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

// Keys fills dst with the keys of the slots from first on.
func (f *File) Keys(first uint64, dst []games.Key) error {
	if err := f.inRange(first, len(dst)); err != nil {
		return err
	}
	if f.header.Index != Discovered {
		for i := range dst {
			dst[i] = games.Key{Lo: first + uint64(i)}
		}
		return nil
	}
	for len(dst) > 0 {
		layer := sort.Search(len(f.layerStarts), func(i int) bool { return f.layerStarts[i] > first }) - 1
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
