package cram

import (
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/domino"
)

// parted is Cram in normal play, where a key is one connected part.
type parted struct {
	*game
	rowOf       [board.MaxCells]uint8
	firstColumn uint64
}

func newParted(g *game) *parted {
	c := &parted{game: g}
	for cell := range g.Size.Cells() {
		if c.rowOf[cell] = uint8(cell / g.Size.Cols); cell%g.Size.Cols == 0 {
			c.firstColumn |= 1 << cell
		}
	}
	return c
}

func (c *parted) Shape() games.Shape {
	// The constants are fitted to counts on boards of up to 30 cells.
	parts := math.Exp(0.65*float64(c.Size.Cells()) - 0.73*float64(c.Size.Rows+c.Size.Cols) + 2.2)
	return games.Shape{KeyBits: c.Size.Cells(), Parts: true, Estimate: c.Estimate(parts, c.symmetry.Count)}
}

func (c *parted) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != c.Size {
		return dst, false
	}
	empty := g.Bits(board.Vacant)
	for _, part := range c.parts(empty, empty, nil) {
		dst = append(dst, part.Key)
	}
	return dst, true
}

func (c *parted) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for _, way := range ways {
		cells, step := c.board.Fits(k.Lo, way)
		for ; cells != 0; cells &= cells - 1 {
			laid := cells & -cells
			laid |= laid << (step & 63)
			dst = c.parts(k.Lo^laid, c.board.Beside(laid), dst)
		}
	}
	return dst, 0
}

// columnsOf returns the columns that have a cell, as a first row.
func (c *parted) columnsOf(cells uint64) uint64 {
	rows, cols := c.Size.Rows, c.Size.Cols
	for shift := cols; shift < rows*cols; shift *= 2 {
		cells |= cells >> (shift & 63)
	}
	return cells & (1<<cols - 1)
}

// parts appends the parts of the empty cells, as the options of one move. Each has
// a cell among seeds.
func (c *parted) parts(empty, seeds uint64, dst []games.Option) []games.Option {
	if empty &= c.board.Beside(empty); empty == 0 {
		return append(dst, games.Option{})
	}
	cols := uint(c.Size.Cols) & 63 // on one row of 64, a step of 0 does no harm
	// Each link is a cell whose right neighbour is empty too.
	links, _ := c.board.Fits(empty, domino.Horizontal)
	for empty != 0 {
		seeds &= empty
		part := seeds & -seeds
		for grown := uint64(0); grown != part && seeds&^part != 0; {
			grown = part
			for range 2 {
				part |= part >> 1 & links
				part |= (part<<cols | part>>cols) & empty
				// A carry runs along the links to the end of the row's empty cells.
				part |= (links + part&links) ^ links
				part |= part >> 1 & links
			}
		}
		if seeds&^part == 0 {
			part = empty
		}
		empty ^= part
		dst = append(dst, games.Option{Key: games.Key{Lo: c.normalise(part)}, More: empty != 0})
	}
	return dst
}

// normalise returns the key of a connected part.
func (c *parted) normalise(part uint64) uint64 {
	part >>= uint(c.rowOf[bits.TrailingZeros64(part)&63]) * uint(c.Size.Cols) & 63
	// A connected part has no empty column within its bounds.
	used := c.columnsOf(part)
	if part >>= bits.TrailingZeros64(used) & 63; !c.Symmetric {
		return part
	}
	return c.symmetry.LeastInCorner(part, c.Size, board.Size{Rows: int(c.rowOf[(bits.Len64(part)-1)&63]) + 1, Cols: bits.OnesCount64(used)})
}
