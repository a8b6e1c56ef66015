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

// ToCorner moves a connected region, not empty, to the top left corner, and returns its bounds too.
func (b Board) ToCorner(region uint64) (uint64, board.Size) {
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

// Harmless returns first cells of dominoes whose removal leaves cells as connected as they were,
// since the cells that touch the domino are joined by the ring of ten around it.
func (b Board) Harmless(cells uint64, way Way) uint64 {
	// Each of these has a bit where the cell in that direction is among cells.
	east, west := cells>>1&b.inner, (cells&b.inner)<<1
	cols := uint(b.Cols)
	// The ring goes from behind the domino along one side, round its head, and back along the other.
	var behind, ahead uint64
	var one, other [4]uint64
	if way == Vertical {
		behind, ahead = cells<<cols, cells>>cols>>cols
		one = [4]uint64{east << cols, east, east >> cols, east >> cols >> cols}
		other = [4]uint64{west << cols, west, west >> cols, west >> cols >> cols}
	} else {
		behind, ahead = west, east>>1&b.inner
		one = [4]uint64{behind << cols, cells << cols, east << cols, ahead << cols}
		other = [4]uint64{behind >> cols, cells >> cols, east >> cols, ahead >> cols}
	}
	// A group starts at a touching cell that is not joined to the one before.
	var some, several uint64
	for _, starts := range [...]uint64{
		one[1] &^ (one[0] & behind), one[2] &^ one[1], ahead &^ (one[3] & one[2]),
		other[2] &^ (other[3] & ahead), other[1] &^ other[2], behind &^ (other[0] & other[1]),
	} {
		some, several = some|starts, several|some&starts
	}
	return ^several
}
