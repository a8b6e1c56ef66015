package domineering

import (
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/domino"
)

// regions is the index of canonical values. A key is the bitboard of one connected
// region of empty cells, moved to the top left corner: the least of its images
// under the two flips. A lone cell is no region, and key 0 is "nothing left".
//
// So a table answers for a board of any size whose regions each fit its own.
type regions struct{ *game }

// Regions implements [games.Partisan].
func (d *game) Regions() games.Regions { return regions{d} }

func (r regions) Shape() games.Shape {
	// The constants are fitted to counts on boards of up to 30 cells.
	count := math.Exp(0.78*float64(r.Size.Cells()) - 0.73*float64(r.Size.Rows+r.Size.Cols) + 2.2)
	return games.Shape{KeyBits: r.Size.Cells(), Parts: true, Estimate: count / float64(r.symmetry.Count)}
}

// eachRegion passes visit each region of a position of any size, in the corner of its own board.
func eachRegion(g board.Grid, visit func(region uint64, bounds board.Size)) {
	b, empty := domino.New(g.Size), g.Bits(board.Vacant)
	for empty &= b.Beside(empty); empty != 0; {
		region := b.Region(empty&-empty, empty)
		empty ^= region
		visit(b.ToCorner(region))
	}
}

func (r regions) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g, before, fits := board.Read(p), len(dst), true
	eachRegion(g, func(region uint64, bounds board.Size) {
		if fits = fits && bounds.Rows <= r.Size.Rows && bounds.Cols <= r.Size.Cols; !fits {
			return
		}
		var moved uint64
		for cell := range board.Each(region) {
			moved |= 1 << (cell/g.Cols*r.Size.Cols + cell%g.Cols)
		}
		dst = append(dst, r.key(moved, bounds))
	})
	if len(dst) == before {
		dst = append(dst, games.Key{})
	}
	return dst, fits
}

// Cover returns the least board that each region fits.
func (regions) Cover(p games.Position) games.Params {
	least := board.Size{Rows: 1, Cols: 1}
	eachRegion(board.Read(p), func(_ uint64, bounds board.Size) {
		least = board.Size{Rows: max(least.Rows, bounds.Rows), Cols: max(least.Cols, bounds.Cols)}
	})
	return least.Params()
}

// key takes a region that is in the corner.
func (r regions) key(region uint64, bounds board.Size) games.Key {
	if !r.Symmetric {
		return games.Key{Lo: region}
	}
	// Reversing the bits makes a half turn. That is quicker than finding all eight images.
	cols := uint(r.Size.Cols)
	var flipped uint64
	for rest := region; rest != 0; rest >>= cols {
		flipped = flipped<<cols | rest&(1<<cols-1)
	}
	spare := uint(64-(bounds.Rows-1)*r.Size.Cols-bounds.Cols) & 63
	return games.Key{Lo: min(region, flipped, bits.Reverse64(region)>>spare, bits.Reverse64(flipped)>>spare)}
}

func (r regions) Position(k games.Key) games.Position {
	g := r.board.Grid(k.Lo)
	g.Turn = turns[0]
	return g.Position()
}

// Layer is half the cells.
func (regions) Layer(k games.Key) uint64 { return uint64(bits.OnesCount64(k.Lo) / 2) }

func (r regions) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	b := r.board
	for player := range len(turns) {
		cells, step := b.Fits(k.Lo, domino.Way(turns[player]))
		for cell := range board.Each(cells) {
			empty := k.Lo &^ (1<<cell | 1<<(cell+step))
			if empty &= b.Beside(empty); empty == 0 {
				dst = append(dst, games.Option{Points: int32(1 + player)})
			}
			for empty != 0 {
				region := b.Region(empty&-empty, empty)
				empty ^= region
				dst = append(dst, games.Option{Key: r.key(b.ToCorner(region)), More: empty != 0, Points: int32(1 + player)})
			}
		}
	}
	return dst, -1
}

// Negative transposes the region, which exchanges the two ways.
func (r regions) Negative(k games.Key) (games.Key, bool) {
	if !r.Symmetric || k.Lo == 0 {
		return games.Key{}, false
	}
	_, bounds := r.board.ToCorner(k.Lo)
	if bounds.Cols > r.Size.Rows || bounds.Rows > r.Size.Cols {
		return games.Key{}, false
	}
	return r.key(r.symmetry.Images(k.Lo)[board.Transpose], board.Size{Rows: bounds.Cols, Cols: bounds.Rows}), true
}

// Each decides the cells from the highest bit down, first without each and then with it.
func (r regions) Each(yield func(games.Key) bool) {
	b := r.board
	firstRow, firstColumn := b.Block(1, b.Cols), b.Block(b.Rows, 1)
	// Open is connected, and holds the chosen cells and those still to be decided.
	var decide func(chosen, open uint64) bool
	decide = func(chosen, open uint64) bool {
		if open&firstRow == 0 || open&firstColumn == 0 {
			return true
		}
		for chosen != open {
			cell := uint64(1) << (bits.Len64(open^chosen) - 1)
			if without := b.Region(chosen&-chosen, open^cell); without&chosen == chosen && !decide(chosen, without) {
				return false
			}
			chosen |= cell
		}
		return chosen == 1 || r.key(b.ToCorner(chosen)).Lo != chosen || yield(games.Key{Lo: chosen})
	}
	more := yield(games.Key{})
	for last := 0; more && last < b.Cells(); last++ {
		more = decide(1<<last, b.Region(1<<last, 2<<last-1))
	}
}
