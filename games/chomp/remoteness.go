package chomp

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// bestOptions summarizes options as the best of them. Each is held as its merit,
// so that the best is the greatest, and 0 is no option at all:
//
//	the option is    won in 0, 1, 2, ...    lost in ..., 2, 1, 0
//	its entry        2, 4, 6, ...           ..., 5, 3, 1
//	its merit        1, 2, 3, ...           ..., ^2, ^1, ^0
type bestOptions[T entry] struct {
	merits, column []T
	sieves         *leaves[*sieve]
	options        []games.Option
}

func remotenessLane[T entry](b *board, column []T) lane {
	sieves := newLeaves(b, sieveLeafSize, newSieve)
	return lane{value: games.Remoteness, leafSize: sieveLeafSize, summaryBits: uint64(entryBits[T]()), newSummarizer: func(n uint64) summarizer {
		return vectorized(&bestOptions[T]{merits: make([]T, n), column: column, sieves: sieves})
	}}
}

func merit[T entry](e T) T { return e>>1 ^ -(e & 1) }

// entryAfter returns the entry of a position whose best option has that merit,
// or false if it is too wide. With no option, the position is won in 0.
func entryAfter[T entry](best T) (T, bool) {
	lost := uint64(best) >> (entryBits[T]() - 1)
	option := uint64(best^-T(lost))<<1 | lost
	e := max(option+1+2*lost, 2)
	return T(e), e <= uint64(^T(0))
}

func (b *bestOptions[T]) clear(at uint64) { b.merits[at] = 0 }

func (b *bestOptions[T]) copy(dst, src, n uint64) { copy(b.merits[dst:][:n], b.merits[src:][:n]) }

func (b *bestOptions[T]) merge(dst, src, n uint64) {
	merits := b.merits[dst:][:n]
	for i, m := range b.merits[src:][:n] {
		merits[i] = greater(merits[i], m)
	}
}

func (b *bestOptions[T]) absorb(at, n uint64, sources []uint64) {
	merits := b.merits[at:][:n]
	for _, rank := range sources {
		for i, e := range b.column[rank:][:n] {
			merits[i] = greater(merits[i], merit(e))
		}
	}
}

// greater is max in a width for which processors need no branch.
func greater[T entry](a, b T) T { return T(max(uint32(a), uint32(b))) }

// solveLeaf relies on this: a lost option beats every won one. So the won options
// within the leaf matter only to a position that has no lost one, a P-position.
func (b *bestOptions[T]) solveLeaf(at, n, rank uint64, height, _ int) bool {
	sieve := b.sieves[height]()
	merits, entries := b.merits[at:][:n], b.column[rank:][:n]
	for p := winAll(merits, entries); p < len(merits); p += 1 + winAll(merits[p+1:], entries[p+1:]) {
		best := merits[p]
		b.options, _ = sieve.leaf.Options(games.Key{Lo: uint64(p)}, b.options[:0])
		for _, o := range b.options {
			best = greater(best, merit(entries[o.Key.Lo]))
		}
		e, ok := entryAfter(best)
		if !ok {
			return false
		}
		entries[p] = e
		for w, parents := range sieve.parents(uint64(p))[:(len(merits)+63)/64-p/64] {
			for ; parents != 0; parents &= parents - 1 {
				if q := 64*(p/64+w) + bits.TrailingZeros64(parents); q < len(merits) {
					merits[q] = greater(merits[q], merit(e))
				}
			}
		}
	}
	return true
}

// winAll is entryAfter for the leading positions that have a lost option, and
// returns how many they are. It also stops at an entry that would be too wide.
func winAll[T entry](merits, entries []T) int {
	entries = entries[:len(merits)]
	for i, m := range merits {
		if ^m > ^T(0)/2-2 {
			return i
		}
		entries[i] = 2*^m + 4
	}
	return len(merits)
}

// solveChain keeps the chain's lost and won options apart, so that a run of won positions wait for nothing.
func (b *bestOptions[T]) solveChain(at, n, rank uint64) bool {
	var lost, won T
	entries := b.column[rank:][:n]
	for i, outside := range b.merits[at:][:n] {
		if m := ^greater(lost, outside); m <= ^T(0)/2-2 {
			entries[i], won = 2*m+4, greater(won, m+2)
			continue
		}
		e, ok := entryAfter(greater(greater(lost, won), outside))
		if !ok {
			return false
		}
		if entries[i] = e; e&1 == 1 {
			lost = greater(lost, merit(e))
		} else {
			won = greater(won, merit(e))
		}
	}
	return true
}
