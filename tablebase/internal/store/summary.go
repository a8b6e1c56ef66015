package store

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// summarize describes entries of a column that is not of bits, from slot first on. Only
// the result column has a summary, so that no position is counted twice.
func (h *Header) summarize(s Series, first uint64, entries value.Packed) value.Summary {
	switch k := value.Of(value.Deciding(h.Columns)); {
	case h.Columns.Has(value.Rounds):
		return h.summarizeCyclic(s, first, entries)
	case s.Tag != k.Tag || h.TieredSlots > 0:
		return value.Summary{}
	default:
		return k.Tally(h.Rules.Kind, first, entries)
	}
}

// summarizeCyclic is for Grundy values with cycles, where an entry of 0 may be an infinite value.
func (h *Header) summarizeCyclic(s Series, first uint64, entries value.Packed) (sum value.Summary) {
	switch k := value.Tagged(s.Tag); k.Value {
	case games.Remoteness:
		sum = k.Tally(h.Rules.Kind, first, entries)
	case games.Grundy:
		if largest := k.Tally(h.Rules.Kind, first, entries).Largest; largest.Grundy > 0 {
			sum.Largest = largest
		}
	}
	return sum
}

// countUnstored adds to s what no block counts: the positions of the groups, and
// the heaps that a period answers beyond the stored ones.
func (h *Header) countUnstored(s *value.Summary, read func(first uint64, dst []uint64) error) error {
	for _, g := range h.Groups {
		s.Add(value.Summary{Counts: g.Counts})
	}
	if h.Period == nil {
		return nil
	}
	repeats := h.Positions - h.Slots()
	whole, rest := repeats/h.Period.Period, repeats%h.Period.Period
	var losses, lost uint64
	if h.IsBits(ColumnSeries(h.Columns)) {
		lost = 1
	}
	batch := make([]uint64, min(BlockValues, h.Period.Period))
	for done := uint64(0); done < h.Period.Period; done += uint64(len(batch)) {
		batch = batch[:min(uint64(len(batch)), h.Period.Period-done)]
		if err := read(h.Period.Preperiod+done, batch); err != nil {
			return err
		}
		for i, v := range batch {
			if v == lost {
				losses += whole
				if done+uint64(i) < rest {
					losses++
				}
			}
		}
	}
	s.Add(value.Summary{Counts: value.Counts{Win: repeats - losses, Loss: losses}})
	return nil
}
