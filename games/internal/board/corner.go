package board

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// A Corner finds the least image of a connected shape, when each is moved to the
// top left corner of the board. A transposed image counts if it fits there.
type Corner struct {
	symmetry *Symmetry
	firstRow uint64
	// folds are shifts that bring every row onto the first.
	folds []uint8
	// rowStart has the first cell of each cell's row.
	rowStart [MaxCells]uint8
	// boxes is by a box's last cell.
	boxes [MaxCells]box
}

// A box is the bounds of a shape in the corner.
type box struct {
	// shifts bring each image back there.
	shifts [len(Images{})]uint8
	// misfit is all ones if it does not fit transposed, since a branch would often be mistaken.
	misfit uint64
}

// NewCorner returns the corner of a board of size s, whose symmetry is y.
func NewCorner(s Size, y *Symmetry) *Corner {
	c := &Corner{symmetry: y, firstRow: s.Block(1, s.Cols)}
	for shift := s.Cols; shift < s.Cells(); shift *= 2 {
		c.folds = append(c.folds, uint8(shift))
	}
	for cell := range s.Cells() {
		c.rowStart[cell] = uint8(cell - cell%s.Cols)
		b := &c.boxes[cell]
		for t := range b.shifts {
			if first, last := s.image(0, t), s.image(cell, t); last < 0 {
				b.misfit = ^uint64(0)
			} else {
				b.shifts[t] = uint8(min(first/s.Cols, last/s.Cols)*s.Cols + min(first%s.Cols, last%s.Cols))
			}
		}
	}
	return c
}

// Least replaces each option's key, a connected shape or none, with that image. Each
// step has its own loop, so that the processor overlaps one shape's work with the next one's.
func (c *Corner) Least(options []games.Option) {
	const last = MaxCells - 1
	for i := range options {
		k := &options[i].Key
		shape := k.Lo >> (c.rowStart[bits.TrailingZeros64(k.Lo|1<<last)&last] & last)
		columns := shape
		for _, shift := range c.folds {
			columns |= columns >> (shift & last)
		}
		columns &= c.firstRow
		left := bits.TrailingZeros64(columns | 1<<last)
		k.Lo = shape >> (left & last)
		if c.symmetry.Count > 1 { // the high word holds the box meanwhile
			k.Hi = uint64(int(c.rowStart[(bits.Len64(shape|1)-1)&last]) + bits.Len64(columns|1) - 1 - left)
		}
	}
	for i := 0; i < len(options) && c.symmetry.Count > 1; i++ {
		k := &options[i].Key
		k.Lo, k.Hi = c.boxes[k.Hi&last].least(k.Lo, c.symmetry.bytes), 0
	}
}

func (x *box) least(shape uint64, tables [][256]Images) uint64 {
	var b, c, d, e, f, g, h uint64
	for i, rest := 0, shape; i < len(tables); i, rest = i+1, rest>>8 {
		m := &tables[i][uint8(rest)]
		b, c, d, e, f, g, h = b|m[1], c|m[2], d|m[3], e|m[4], f|m[5], g|m[6], h|m[7]
	}
	s := &x.shifts
	return min(shape, b>>(s[1]&63), c>>(s[2]&63), d>>(s[3]&63), x.misfit|min(e, f>>(s[5]&63), g>>(s[6]&63), h>>(s[7]&63)))
}
