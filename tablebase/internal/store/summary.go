package store

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// Counts are positions by their result for the player to move.
type Counts struct {
	Win  uint64 `json:"win"`
	Loss uint64 `json:"loss"`
	Draw uint64 `json:"draw"`
}

// Largest is the largest Grundy value and the first slot that has it.
type Largest struct {
	Grundy uint64 `json:"grundy"`
	Slot   uint64 `json:"slot"`
}

// A Summary is what a header says about the values; it follows from the blocks.
type Summary struct {
	Counts  Counts   `json:"counts"`
	Largest *Largest `json:"largest,omitempty"`
}

// add takes in the summary of later slots.
func (s *Summary) add(o Summary) {
	s.Counts.Win += o.Counts.Win
	s.Counts.Loss += o.Counts.Loss
	s.Counts.Draw += o.Counts.Draw
	if o.Largest != nil && (s.Largest == nil || o.Largest.Grundy > s.Largest.Grundy) {
		s.Largest = o.Largest
	}
}

func (s Summary) equal(o Summary) bool {
	return s.Counts == o.Counts && (s.Largest == nil) == (o.Largest == nil) && (s.Largest == nil || *s.Largest == *o.Largest)
}

// resultColumn returns the column that says who wins.
func (h *Header) resultColumn() games.Values {
	set := h.Columns &^ games.Distance
	return set & -set
}

// grundyZero is how a Grundy value of 0 is stored: a Poisoned game keeps 0 for none.
func (h *Header) grundyZero() uint64 {
	if h.Rules.Kind == games.Poisoned {
		return 1
	}
	return 0
}

// summarize describes count entries of a column, from slot first on. Only the
// result column has a summary, so that no position is counted twice.
func (h *Header) summarize(s Series, first uint64, count int, entries []uint64) Summary {
	var sum Summary
	c := &sum.Counts
	switch {
	case s != ColumnSeries(h.resultColumn()):
		return sum
	case h.IsBits(s):
		for _, w := range entries {
			c.Loss += uint64(bits.OnesCount64(w))
		}
	case s.Tag == tagGrundy:
		zero, top, at := h.grundyZero(), entries[0], 0
		for i, v := range entries {
			if v == zero {
				c.Loss++
			}
			if v > top {
				top, at = v, i
			}
		}
		if top >= zero {
			sum.Largest = &Largest{top - zero, first + uint64(at)}
		}
	default:
		// Outcomes, remoteness and zigzagged scores alike: 0 draws, odd loses.
		var losses, decided uint64
		for _, v := range entries {
			losses += v & 1
			decided += min(v, 1)
		}
		c.Loss, c.Draw = losses, uint64(count)-decided
	}
	c.Win = uint64(count) - c.Loss - c.Draw
	return sum
}

// countRepeats adds to s the heaps that a period answers beyond the stored ones.
func (h *Header) countRepeats(s *Summary, read func(first uint64, dst []uint64) error) error {
	if h.Period == nil {
		return nil
	}
	repeats := h.Positions - h.Slots()
	whole, rest := repeats/h.Period.Period, repeats%h.Period.Period
	var losses uint64
	batch := make([]uint64, min(BlockValues, h.Period.Period))
	for done := uint64(0); done < h.Period.Period; done += uint64(len(batch)) {
		batch = batch[:min(uint64(len(batch)), h.Period.Period-done)]
		if err := read(h.Period.Preperiod+done, batch); err != nil {
			return err
		}
		for i, v := range batch {
			if v == 0 {
				losses += whole
				if done+uint64(i) < rest {
					losses++
				}
			}
		}
	}
	s.add(Summary{Counts: Counts{Win: repeats - losses, Loss: losses}})
	return nil
}
