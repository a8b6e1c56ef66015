package heap

import (
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A search reads values in runs that start short, for the moves that are found
// at once, and double up to a length that bounds its memory.
const (
	firstRun = 64
	longRun  = 1 << 14
)

// A search finds the cuts that leave a given Grundy value.
type search struct {
	*rule
	values   games.Nimbers
	period   games.Period
	periodic bool
	// err is the first failure to read; it ends the search.
	err       error
	low, high []uint64
	// barren holds the (rest, value) that no split reaches, by least rest.
	barren map[[2]uint64]bool
}

// MovesTo implements [games.Heaps].
func (g *singles) MovesTo(p games.Position, target uint64, limit int, values games.Nimbers) ([]games.Move, error) {
	s := search{rule: &g.rule, values: values, barren: map[[2]uint64]bool{}}
	s.period, s.periodic = values.Period()
	change := target
	for _, heap := range heapsOf(p) {
		change ^= s.value(heap)
	}
	if change == 0 || limit <= 0 { // no option has the value of its position
		return nil, s.err
	}
	var moves []games.Move
	for at := range sites(p) {
		more := s.heap(at.heap, s.value(at.heap)^change, func(small, large uint64) bool {
			moves = append(moves, at.move(cut{at.heap, small, large}))
			return len(moves) < limit
		})
		if s.err != nil {
			return nil, s.err
		}
		if !more {
			break
		}
	}
	return moves, nil
}

// read returns the values of n heaps from first on, in buf.
func (s *search) read(buf *[]uint64, first, n uint64) []uint64 {
	*buf = slices.Grow((*buf)[:0], int(n))[:n]
	dst := *buf
	for done := uint64(0); done < n && s.err == nil; {
		from, run := first+done, n-done
		if s.periodic {
			if done >= s.period.Period && from-s.period.Period >= s.period.Preperiod {
				for ; done < n; done++ {
					dst[done] = dst[done-s.period.Period]
				}
				break
			}
			from = s.period.Reduce(from)
			run = min(run, s.period.Preperiod+s.period.Period-from)
		}
		s.err = s.values.Read(from, dst[done:done+run])
		done += run
	}
	return dst
}

func (s *search) value(heap uint64) uint64 { return s.read(&s.low, heap, 1)[0] }

// heap passes found what each cut of value want leaves, in the order of cuts.
// Like the methods below, it reports false once found has.
func (s *search) heap(heap, want uint64, found func(small, large uint64) bool) bool {
	switch {
	case s.series == allNumbers && len(s.listed) > 0:
		return laskerCuts(heap, want, found)
	case s.series == allNumbers: // Nim, where a heap is its own value
		return want >= heap || found(0, want)
	}
	for t := range s.takes(heap) {
		rest := heap - t.count
		if t.whole(rest) && s.value(rest) == want && !found(0, rest) {
			return false
		}
		if !s.split(rest, s.splits(t, rest), want, found) || s.err != nil {
			return false
		}
	}
	return true
}

// split tries the splits of rest whose smaller heap is 1 to last. Once that
// heap is past the preperiod so is the larger, and the hits repeat with the
// period: one period of them is looked up and the others follow.
func (s *search) split(rest, last, want uint64, found func(small, large uint64) bool) bool {
	scanned, repeating := last, uint64(math.MaxUint64)
	class := [2]uint64{rest, want}
	if start := max(s.period.Preperiod, 1); s.periodic && last >= start+s.period.Period {
		scanned, repeating = start+s.period.Period-1, start
		class[0] = games.Period{Period: s.period.Period, Preperiod: 2 * (scanned + 1)}.Reduce(rest)
	}
	if last == 0 || s.barren[class] {
		return true
	}
	var cycle []uint64
	hit := false
	for first, run := uint64(1), uint64(firstRun); first <= scanned && s.err == nil; first, run = first+run, min(2*run, longRun) {
		n := min(run, scanned-first+1)
		low, high := s.read(&s.low, first, n), s.read(&s.high, rest-first-n+1, n)
		for i, v := range low {
			if v^high[len(high)-1-i] != want {
				continue
			}
			small := first + uint64(i)
			if hit = true; !found(small, rest-small) {
				return false
			}
			if small >= repeating {
				cycle = append(cycle, small)
			}
		}
	}
	if !hit {
		s.barren[class] = true
	}
	for shift := s.period.Period; len(cycle) > 0; shift += s.period.Period {
		for _, small := range cycle {
			if small += shift; small > last {
				return true
			}
			if !found(small, rest-small) {
				return false
			}
		}
	}
	return true
}
