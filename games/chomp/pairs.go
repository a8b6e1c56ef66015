package chomp

import (
	"math/bits"
	"slices"
)

// solvePairs solves a block of two rows, of any width, and adds each position's
// own value to its summary, as a carry needs next. A wide board's sets are long, and carrying them whole through those
// rows would be most of its work. Here a set is read only as far as its mex.
func (s *valueSets[T]) solvePairs(at, rank uint64, width int) bool {
	// With a cells in the lower row and b in the upper, a bite in the lower row leaves
	// (a', b) with a' >= b, which lower[b] collects, or (a', a') with a' < b.
	words := int(s.words)
	s.lower = slices.Grow(s.lower[:0], (width+2)*words)[:(width+2)*words]
	diagonal, upper := s.lower[(width+1)*words:], s.seen[:words]
	clear(diagonal)
	for a := range width + 1 {
		copy(s.lower[a*words:], diagonal[:words])
		clear(upper)
		values := s.column[rank:][:a+1]
		if !s.solveRow(values, s.run(at, uint64(a+1)), s.lower[:(a+1)*words], upper) {
			return false
		}
		diagonal[values[a]/64] |= 1 << (values[a] % 64)
		at, rank = at+uint64(a+1), rank+uint64(a+1)
	}
	return true
}

// solveRowGo gives each position of a row the mex of its own two sets and of upper, and adds that to all three.
func solveRowGo[T entry](values []T, outside, lower, upper []uint64) bool {
	words := len(upper)
	for b := range values {
		o, l := outside[:words], lower[:words]
		i := 0
		for i < len(o) && o[i]|l[i]|upper[i] == ^uint64(0) {
			i++
		}
		if i == len(o) {
			return false
		}
		all := o[i] | l[i] | upper[i]
		least := (all + 1) &^ all
		o[i], l[i], upper[i] = o[i]|least, l[i]|least, upper[i]|least
		values[b] = T(64*i + bits.TrailingZeros64(least))
		outside, lower = outside[words:], lower[words:]
	}
	return true
}
