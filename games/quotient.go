package games

// MisereHeaps is a Misere game on [Heaps]. Misère outcomes do not add by xor, so
// its table holds the misère quotient: a monoid in which each heap has an
// element, and a sum the product of those. ProofBound is for a period of those
// elements, and MovesTo is not used.
type MisereHeaps interface {
	Heaps
	// Wins returns the first limit moves of p that win, in the order of Moves.
	// Lost says whether a P-position is left by turning a heap into small and
	// large, where 0 is no heap. With a period, it cannot tell a heap past the
	// preperiod from one a period larger.
	Wins(p Position, limit int, period *Period, lost func(heap, small, large uint64) bool) []Move
}
