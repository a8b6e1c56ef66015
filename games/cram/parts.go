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
	for _, part := range c.parts(empty, empty, &frame{}, nil) {
		dst = append(dst, part.Key)
	}
	return dst, true
}

func (c *parted) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	var f frame
	c.frameOf(k.Lo|1, &f) // the corner is within any part's frame, and gives "nothing left" one
	for _, way := range ways {
		cells, step := c.board.Fits(k.Lo, way)
		for ; cells != 0; cells &= cells - 1 {
			laid := cells & -cells
			laid |= laid << (step & 63)
			dst = c.parts(k.Lo^laid, c.board.Beside(laid), &f, dst)
		}
	}
	return dst, 0
}

// A frame is the bounds of a part that is in the corner. Most moves leave a part
// that fills the same, and so need not find its bounds again.
type frame struct {
	// sides are its first and last rows and columns.
	sides         [4]uint64
	height, width int
}

// frameOf measures a part that touches the first row and column.
func (c *parted) frameOf(part uint64, f *frame) {
	cols := c.Size.Cols
	f.height, f.width = int(c.rowOf[bits.Len64(part)-1])+1, bits.Len64(c.columnsOf(part))
	firstRow := uint64(1)<<cols - 1
	f.sides = [4]uint64{firstRow, firstRow << ((f.height - 1) * cols), c.firstColumn, c.firstColumn << (f.width - 1)}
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
// a cell among seeds, and one that fills the frame is quick to normalise.
func (c *parted) parts(empty, seeds uint64, f *frame, dst []games.Option) []games.Option {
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
		var key uint64
		if min(part&f.sides[0], part&f.sides[1], part&f.sides[2], part&f.sides[3]) != 0 {
			key = c.least(part, f.height, f.width)
		} else {
			key = c.normalise(part)
		}
		dst = append(dst, games.Option{Key: games.Key{Lo: key}, More: empty != 0})
	}
	return dst
}

// normalise returns the key of a connected part.
func (c *parted) normalise(part uint64) uint64 {
	part >>= uint(c.rowOf[bits.TrailingZeros64(part)&63]) * uint(c.Size.Cols) & 63
	// A connected part has no empty column within its bounds.
	used := c.columnsOf(part)
	return c.least(part>>(bits.TrailingZeros64(used)&63), int(c.rowOf[(bits.Len64(part)-1)&63])+1, bits.OnesCount64(used))
}

// least returns the least mirror image of a part that is in the corner.
func (c *parted) least(part uint64, height, width int) uint64 {
	if !c.Symmetric {
		return part
	}
	// A flip takes the part to another corner, and a shift brings it back.
	rows, cols := c.Size.Rows, c.Size.Cols
	least := c.leastFlip(part, 0, (rows-height)*cols, cols-width)
	if width <= rows && height <= cols {
		least = min(least, c.leastFlip(part, board.Transpose, (rows-width)*cols, cols-height))
	}
	return least
}

func (c *parted) leastFlip(part uint64, first, up, left int) uint64 {
	same, cols, rows, both := c.symmetry.Flips(part, first)
	return min(same, cols>>(left&63), rows>>(up&63), both>>((up+left)&63))
}
