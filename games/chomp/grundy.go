package chomp

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// valueSets summarizes options as the set of their entries, a bit for each. An
// entry is the Grundy value plus 1, and 0 for the empty board. That is an option
// of every other position, so an entry is simply the mex of the options' entries.
type valueSets[T entry] struct {
	// sets has words words a summary.
	sets   []uint64
	words  uint64
	column []T
	plans  *leaves[leafPlans]
	// seen is the entries so far in a chain.
	seen []uint64
	// lower is scratch space for solvePairs, and solveRow its inner loop.
	lower    []uint64
	solveRow func(values []T, outside, lower, upper []uint64) bool
}

// grundyLane is for entries of width bits, 8 at least.
func grundyLane[T entry](b *board, column []T, width int) lane {
	plans := newLeaves(b, planLeafSize, newLeafPlans)
	words := uint64(1) << width / 64
	return lane{value: games.Grundy, leafSize: planLeafSize, summaryBits: 64 * words, newSummarizer: func(n uint64) summarizer {
		return vectorized(&valueSets[T]{sets: make([]uint64, n*words), words: words, column: column, plans: plans, seen: make([]uint64, words), solveRow: solveRowGo[T]})
	}}
}

func (s *valueSets[T]) run(at, n uint64) []uint64 { return s.sets[at*s.words : (at+n)*s.words] }

func (s *valueSets[T]) clear(at uint64) { clear(s.run(at, 1)) }

func (s *valueSets[T]) copy(dst, src, n uint64) { copy(s.run(dst, n), s.run(src, n)) }

func (s *valueSets[T]) merge(dst, src, n uint64) { orWords(s.run(dst, n), s.run(src, n)) }

func (s *valueSets[T]) absorb(at, n uint64, sources []uint64) {
	// Every source is added to a few sets, while those are in the nearest cache.
	const batch = 64
	for first := uint64(0); first < n; first += batch {
		count := min(batch, n-first)
		sets, words := s.run(at+first, count), s.words
		for _, rank := range sources {
			set := uint64(0)
			for _, v := range s.column[rank+first:][:count] {
				sets[set+uint64(v/64)] |= 1 << (v % 64)
				set += words
			}
		}
	}
}

func (s *valueSets[T]) solveLeaf(at, n, rank uint64, height, width int) bool {
	plan := &s.plans[height]()[width]
	values := s.column[rank:][:n]
	groups := plan.groups
	for _, step := range plan.steps {
		set := s.run(at+uint64(step.place), 1)
		for _, group := range groups[:step.groups] {
			for _, option := range group {
				if option != padding {
					set[values[option]/64] |= 1 << (values[option] % 64)
				}
			}
		}
		groups = groups[step.groups:]
		v, ok := mex(set, set)
		if !ok {
			return false
		}
		values[step.place] = T(v)
	}
	return true
}

func (s *valueSets[T]) solveChain(at, n, rank uint64) bool {
	clear(s.seen)
	for i := range n {
		v, ok := mex(s.run(at+i, 1), s.seen)
		if !ok {
			return false
		}
		s.column[rank+i] = T(v)
		s.seen[v/64] |= 1 << (v % 64)
	}
	return true
}

// mex returns the least number in neither set, or false if they hold all that they can.
func mex(a, b []uint64) (int, bool) {
	for i, word := range a {
		if missing := ^(word | b[i]); missing != 0 {
			return 64*i + bits.TrailingZeros64(missing), true
		}
	}
	return 0, false
}

func orWordsGo(dst, src []uint64) {
	for i, word := range src[:len(dst)] {
		dst[i] |= word
	}
}
