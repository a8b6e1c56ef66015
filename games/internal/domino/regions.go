package domino

import (
	"math/bits"

	"github.com/mexbase/mexbase/games/internal/board"
)

// Region returns the cells of within that are connected to seed.
func (b Board) Region(seed, within uint64) uint64 {
	for grown := uint64(0); grown != seed; {
		grown = seed
		seed |= b.Beside(seed) & within
		seed |= b.Beside(seed) & within
	}
	return seed
}

// Corner moves a connected region, not empty, to the top left corner, and returns its bounds too.
func (b Board) Corner(region uint64) (uint64, board.Size) {
	// A connected region has no empty row or column within its bounds.
	firstRow := uint64(1)<<b.Cols - 1
	for region&firstRow == 0 {
		region >>= b.Cols
	}
	var used uint64
	height := 0
	for rest := region; rest != 0; rest >>= b.Cols {
		used |= rest & firstRow
		height++
	}
	return region >> bits.TrailingZeros64(used), board.Size{Rows: height, Cols: bits.OnesCount64(used)}
}
