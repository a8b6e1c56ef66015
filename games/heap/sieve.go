package heap

import (
	"math/bits"
	"slices"
)

// A sieve solves octal games, Grundy's game and subtraction games.
//
// A heap of n has about n/2 splits, but few need to be tried. In most octal
// games some [parity] makes nearly every heap common. A split then has a common
// value only if one of its parts is rare, so the short list of rare heaps
// settles exactly which common values are reached. Rare values come from two
// common parts, and are reached so often that a search soon finds each.
//
// The sieve works in small batches (batch.go) while rare heaps keep turning up. When
// they stop, it hands over to a [sweep], which does the same for many heaps at
// once, and takes over again at the first heap that the sweep cannot settle.
type sieve[T nimber] struct {
	*rule
	splitters       []take
	workers, memory int

	// known is the number of values that the fields below take into account.
	known   int
	largest uint64
	// marked is how many of a heap's splits are marked, before the rest are searched.
	marked int
	drafts []draft

	parity parity
	// rare lists the rare heaps if they are sparse, that is few enough to help.
	rare   []int
	sparse bool
	// The parity is chosen again from this heap on, unless no rare heap is new; and once there are many more than at the last review.
	reviewAt, reviewedRare int

	// sweep is nil until the heap sweepAt, and whenever it is out of date.
	sweep   *sweep[T]
	sweepAt int
}

func newSieve[T nimber](r *rule, workers, memory int) *sieve[T] {
	return &sieve[T]{rule: r, splitters: r.splitting(), workers: workers, memory: memory}
}

// span is a power of two above every xor of two values.
func (s *sieve[T]) span() int { return 1 << bits.Len64(s.largest|1) }

func (s *sieve[T]) extend(values []T, next int) (int, bool) {
	for work := 0; next < len(values) && work < stint; {
		s.learn(values[:next])
		if s.sweep == nil && s.sparse && next >= s.sweepAt {
			s.sweep = newSweep(s, values[:next])
			s.sweepAt = 2 * next // when to try again, if it does not fit in memory
		}
		if s.sweep != nil {
			end, stuck := s.sweep.run(values, next)
			if !stuck { // so none of them is rare
				s.known, s.largest = end, max(s.largest, uint64(slices.Max(values[next:end])))
				return end, true
			}
			s.learn(values[:end])
			next, work = end, stint
			s.postpone(next)
		}
		end, cost, fits := s.batch(values, next)
		if next, work = end, work+cost; !fits {
			return next, false
		}
	}
	return next, true
}

// postpone drops the sweep, and waits long enough to be worth setting up another.
func (s *sieve[T]) postpone(heap int) {
	s.sweep, s.sweepAt = nil, heap+1+quiet+heap/256
}

// learn takes in the values that are new since the last call.
func (s *sieve[T]) learn(values []T) {
	for heap := s.known; heap < len(values); heap++ {
		value := uint64(values[heap])
		s.largest = max(s.largest, value)
		if s.sparse && !s.parity.common(heap, value) {
			s.rare = append(s.rare, heap)
			s.postpone(heap)
		}
	}
	s.known = len(values)
	if s.sparse && len(s.rare) == s.reviewedRare { // with no new rare heap, no other parity has gained on this
		return
	}
	if len(s.splitters) > 0 && len(values) > 0 && (len(values) >= s.reviewAt || len(s.rare) > s.reviewedRare*5/4+16) {
		s.review(values)
	}
}

// review chooses the parity and lists the rare heaps afresh.
func (s *sieve[T]) review(values []T) {
	// A rare heap costs as much as 16 splits searched by vector.
	most := min(len(values)/16+2048, s.memory/64)
	s.parity = bestParity(values, s.span(), s.splitters)
	s.rare, s.sparse = s.rare[:0], true
	s.postpone(0)
	for heap := 1; heap < len(values); heap++ {
		if s.parity.common(heap, uint64(values[heap])) {
			continue
		}
		if len(s.rare) == most {
			s.rare, s.sparse = nil, false
			break
		}
		s.rare = append(s.rare, heap)
		s.postpone(heap)
	}
	s.reviewAt, s.reviewedRare = 2*len(values), len(s.rare)
}

// splitsOf returns what t leaves of a heap, and the largest smaller part of that.
func (r *rule) splitsOf(heap int, t take) (rest, last int) {
	if t.count > uint64(heap) {
		return 0, 0
	}
	rest = heap - int(t.count)
	return rest, int(r.splits(t, uint64(rest)))
}

// splitReaches reports whether a split whose smaller part is at least first has the value want.
func (s *sieve[T]) splitReaches(values []T, heap, first int, want uint64) bool {
	// The takes share the search, in case only one of them can reach want.
	for run, more := 1<<12, true; more; first, run = first+run, 2*run {
		more = false
		for _, t := range s.splitters {
			rest, last := s.splitsOf(heap, t)
			if reaches(values, rest, first, min(last, first+run-1), want) {
				return true
			}
			more = more || last >= first+run
		}
	}
	return false
}
