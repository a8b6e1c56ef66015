package divisors

import (
	"iter"
	"math/bits"
	"sync"
)

// A set holds numbers from 1 to 128; m is bit m-1.
type set struct{ lo, hi uint64 }

func upTo(n int) set { return set{1<<n - 1, 1<<max(n-64, 0) - 1} }

func (s set) or(t set) set    { return set{s.lo | t.lo, s.hi | t.hi} }
func (s set) and(t set) set   { return set{s.lo & t.lo, s.hi & t.hi} }
func (s set) minus(t set) set { return set{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s set) empty() bool     { return s.lo|s.hi == 0 }
func (s set) size() int       { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }
func (s set) has(m int) bool  { return s.with(m) == s }

func (s set) with(m int) set {
	if m <= 64 {
		return set{s.lo | 1<<(m-1), s.hi}
	}
	return set{s.lo, s.hi | 1<<(m-65)}
}

// nextByte drops the lowest eight bits, and moves the others down.
func (s set) nextByte() set { return set{s.lo>>8 | s.hi<<56, s.hi >> 8} }

// largest returns 0 for the empty set.
func (s set) largest() int {
	if s.hi != 0 {
		return 64 + bits.Len64(s.hi)
	}
	return bits.Len64(s.lo)
}

// all yields the members from the least up.
func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range [2]uint64{s.lo, s.hi} {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word) + 1) {
					return
				}
			}
		}
	}
}

func (s set) sum() int {
	sum := 0
	for m := range s.all() {
		sum += m
	}
	return sum
}

// properDivisors holds the proper divisors of each number.
var properDivisors = sync.OnceValue(func() *[maxN + 1]set {
	var table [maxN + 1]set
	for d := 1; d <= maxN/2; d++ {
		for m := 2 * d; m <= maxN; m += d {
			table[m] = table[m].with(d)
		}
	}
	return &table
})

// moves yields each number that may be taken, with the divisors that go with it.
func (s set) moves() iter.Seq2[int, set] {
	return func(yield func(int, set) bool) {
		table := properDivisors()
		for m := range s.all() {
			if divisors := table[m].and(s); !divisors.empty() && !yield(m, divisors) {
				return
			}
		}
	}
}

// live returns s without its idle numbers.
func (s set) live() set {
	var live set
	for m, divisors := range s.moves() {
		live = live.or(divisors.with(m))
	}
	return live
}

// dividesAny reports whether a member of s is a proper divisor of one of t.
func (s set) dividesAny(t set) bool {
	for m := range t.all() {
		if !properDivisors()[m].and(s).empty() {
			return true
		}
	}
	return false
}
