package board

import (
	"math"

	"github.com/mexbase/mexbase/games/internal/origin"
)

// Estimate turns a rough count of the positions that play reaches from the empty
// board into the value for [games.Shape], given the most images that share a key.
func (s *Setup) Estimate(positions float64, images int) float64 {
	switch {
	case origin.Unusual(s.rules):
		return 0
	case s.Symmetric:
		return positions / float64(images)
	default:
		return positions
	}
}

// Binomial returns n choose k.
func Binomial(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// StonePositions estimates the positions of a game of Stones that ends at a line
// of this length, where n stones can fill the board in fillings(n) ways. It counts
// the colourings of each, times the chance that no line came earlier if lines
// were independent. They overlap, so the figure errs low.
func (s Size) StonePositions(length int, fillings func(n int) float64) float64 {
	rows, cols := max(s.Rows-length+1, 0), max(s.Cols-length+1, 0)
	lines := float64(s.Rows*cols + rows*s.Cols + 2*rows*cols)
	positions := 1.0
	for n := 1; n <= s.Cells(); n++ {
		share := float64(n-1) / 2 / float64(s.Cells()) // of the cells, each player's before the last move
		positions += fillings(n) * Binomial(n, n/2) * math.Exp(-2*lines*math.Pow(share, float64(length)))
	}
	return positions
}
