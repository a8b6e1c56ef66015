package chomp

import "github.com/mexbase/mexbase/games"

// bestOptions summarizes options as the best of them. Each is held as its merit,
// so that the best is the greatest, and 0 is no option at all:
//
//	the option is    won in 0, 1, 2, ...    lost in ..., 2, 1, 0
//	its entry        2, 4, 6, ...           ..., 5, 3, 1
//	its merit        1, 2, 3, ...           ..., ^2, ^1, ^0
type bestOptions[T entry] struct {
	merits, column []T
	lists          *leaves[optionLists]
}

func remotenessLane[T entry](column []T, lists *leaves[optionLists]) lane {
	return lane{games.Remoteness, listLeafSize, uint64(entryBits[T]()), func(n uint64) summarizer {
		return vectorized(&bestOptions[T]{make([]T, n), column, lists})
	}}
}

func merit[T entry](e T) T { return e>>1 ^ -(e & 1) }

// entryAfter returns the entry of a position whose best option has that merit,
// or false if it is too wide. With no option, the position is won in 0.
func entryAfter[T entry](best T) (T, bool) {
	lost := uint64(best) >> (entryBits[T]() - 1)
	option := uint64(best^-T(lost))<<1 | lost
	e := option + 1 + 2*lost
	if best == 0 {
		e = 2
	}
	return T(e), e <= uint64(^T(0))
}

func (b *bestOptions[T]) clear(at, n uint64) { clear(b.merits[at:][:n]) }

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

func (b *bestOptions[T]) solveLeaf(at, n, rank uint64, height int) bool {
	lists := b.lists[height]()
	outside, entries := b.merits[at:][:n], b.column[rank:][:n]
	var merits [256]uint32
	start := uint16(0)
	for i, end := range lists.ends[:n] {
		best := uint32(outside[i])
		for j := range lists.groups[start:end] {
			g := &lists.groups[int(start)+j]
			best = max(best, max(merits[g[0]], merits[g[1]]), max(merits[g[2]], merits[g[3]]))
		}
		start = end
		e, ok := entryAfter(T(best))
		if !ok {
			return false
		}
		entries[i], merits[uint8(i)] = e, uint32(merit(e))
	}
	return true
}

func (b *bestOptions[T]) solveChain(at, n, rank uint64) bool {
	var best T
	for i, outside := range b.merits[at:][:n] {
		e, ok := entryAfter(greater(best, outside))
		if !ok {
			return false
		}
		b.column[rank+uint64(i)], best = e, greater(best, merit(e))
	}
	return true
}
