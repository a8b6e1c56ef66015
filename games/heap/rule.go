// Package heap holds the take-and-break games: Nim, Kayles and every other
// octal game, subtraction games, Grundy's game and Lasker's Nim.
//
// A position is some heaps of tokens. A move takes tokens from one heap, and
// leaves the rest of it as no heap, one or two. A game says which of these it
// allows for each number taken, as an octal digit does:
//
//	Kayles, 0.77     take 1   7 = 1+2+4   leave no heap, one or two
//	                 take 2   7
//	Officers, 0.6    take 1   6 = 2+4     leave one heap or two
//
// There are two indexes. With --max the key of a heap is its size, and a
// position is the sum of its heaps. With --total a whole position has one key,
// its rank among the partitions of 0, 1, 2, ... tokens:
//
//	key        0  1  2    3  4      5    6  7        ...
//	position   0  1  1,1  2  1,1,1  2,1  3  1,1,1,1  ...
package heap

import (
	"iter"
	"math"
	"slices"
)

// A digit says what a move may leave of its heap.
type digit uint8

const (
	leaveNone digit = 1 << iota
	leaveOne
	leaveTwo

	// shorten is the digit of Nim: take from the end of the heap, or all of it.
	shorten = leaveNone | leaveOne
)

func (d digit) has(e digit) bool { return d&e == e }

// A take is a number of tokens that a move may remove.
type take struct {
	count  uint64
	leaves digit
}

// A series is an endless list of takes, each with the digit shorten.
type series uint8

const (
	noSeries series = iota
	allNumbers
	allSquares
)

// A rule is the moves of one game.
type rule struct {
	// listed is in rising order. A count of 0 only ever leaves two heaps, and
	// is the only count that is listed beside a series.
	listed []take
	series series
	// unequal forbids a split into two heaps of one size.
	unequal bool
}

// A cut is a move on one heap. It leaves small and large, where 0 is no heap.
type cut struct{ heap, small, large uint64 }

// takes yields the takes of at most n tokens, in rising order.
func (r *rule) takes(n uint64) iter.Seq[take] {
	return func(yield func(take) bool) {
		for i := uint64(0); ; i++ {
			if t := r.take(i); t.count > n || !yield(t) {
				return
			}
		}
	}
}

// take returns take number i, from 0; past the last, one that no heap allows.
func (r *rule) take(i uint64) take {
	if i < uint64(len(r.listed)) {
		return r.listed[i]
	}
	i -= uint64(len(r.listed)) - 1
	switch r.series {
	case allNumbers:
		return take{i, shorten}
	case allSquares:
		return take{i * i, shorten}
	default:
		return take{count: math.MaxUint64}
	}
}

// digit returns what may be left after taking count tokens.
func (r *rule) digit(count uint64) digit {
	if i := slices.IndexFunc(r.listed, func(t take) bool { return t.count == count }); i >= 0 {
		return r.listed[i].leaves
	}
	// The root of a square up to 10^18 is within rounding of a whole number.
	root := uint64(math.Round(math.Sqrt(float64(count))))
	if count > 0 && (r.series == allNumbers || r.series == allSquares && root*root == count) {
		return shorten
	}
	return 0
}

// whole reports whether t may leave the rest of a heap unbroken, or nothing if rest is 0.
func (t take) whole(rest uint64) bool {
	if rest == 0 {
		return t.leaves.has(leaveNone)
	}
	return t.leaves.has(leaveOne)
}

// splits returns how many ways t has to break rest in two: the smaller heap is
// anything from 1 to that number.
func (r *rule) splits(t take, rest uint64) uint64 {
	switch {
	case !t.leaves.has(leaveTwo) || rest < 2:
		return 0
	case r.unequal:
		return (rest - 1) / 2
	default:
		return rest / 2
	}
}

// splitting returns the takes that may leave two heaps.
func (r *rule) splitting() []take {
	return slices.DeleteFunc(slices.Clone(r.listed), func(t take) bool { return !t.leaves.has(leaveTwo) })
}

// cuts yields every move on a heap: by tokens taken, then by the smaller heap left.
func (r *rule) cuts(heap uint64) iter.Seq[cut] {
	return func(yield func(cut) bool) {
		for t := range r.takes(heap) {
			rest := heap - t.count
			if t.whole(rest) && !yield(cut{heap, 0, rest}) {
				return
			}
			for small := uint64(1); small <= r.splits(t, rest); small++ {
				if !yield(cut{heap, small, rest - small}) {
					return
				}
			}
		}
	}
}

// allows reports whether c is one of the cuts of its heap.
func (r *rule) allows(c cut) bool {
	rest := c.small + c.large
	if rest > c.heap {
		return false
	}
	t := take{c.heap - rest, r.digit(c.heap - rest)}
	if c.small == 0 {
		return t.whole(rest)
	}
	return c.small <= r.splits(t, rest)
}

// A measure is a number that every move lowers, added up over the heaps: for a
// heap of n > 0 it is (times*n + plus - less) / per, or 0 if that is negative.
type measure struct {
	times, plus, less, per uint64
	// exact means that some move lowers it by just 1, unless it is 0, which
	// makes it the distance to the end.
	exact bool
}

func (m measure) of(n uint64) uint64 {
	if n == 0 || m.times*n+m.plus < m.less {
		return 0
	}
	return (m.times*n + m.plus - m.less) / m.per
}

// countsTokens reports whether the measure of a heap is its size.
func (m measure) countsTokens() bool { return m.times == m.per && m.plus == m.less }

// measure returns the distance where the slowest way to play is plain, and
// otherwise the number of tokens.
func (r *rule) measure() measure {
	least := r.take(0)
	switch {
	case r.unequal: // split off ones until a heap of 2 is left
		return measure{times: 1, less: 2, per: 1, exact: true}
	case least.count == 0 && r.digit(1).has(leaveNone): // split into ones, then take each
		return measure{times: 2, less: 1, per: 1, exact: true}
	case least.count == 0: // split into ones
		return measure{times: 1, less: 1, per: 1, exact: true}
	case least.leaves.has(shorten): // take the least each time
		return measure{times: 1, per: least.count, exact: true}
	case least.leaves.has(leaveOne): // the same, but a token must stay
		return measure{times: 1, less: 1, per: least.count, exact: true}
	case r.digit(1) == leaveNone && r.digit(2) == shorten: // twos, then a last one: Dawson's chess
		return measure{times: 1, plus: 1, per: 2, exact: true}
	default:
		return measure{times: 1, per: 1}
	}
}
