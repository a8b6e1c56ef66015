package cram

import (
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// parted is Cram in normal play, where a key is one connected part.
type parted struct{ *game }

func (c parted) Shape() games.Shape {
	// The constants are fitted to counts on boards of up to 30 cells.
	parts := math.Exp(0.65*float64(c.Size.Cells()) - 0.73*float64(c.Size.Rows+c.Size.Cols) + 2.2)
	return games.Shape{KeyBits: c.Size.Cells(), Parts: true, Estimate: c.Estimate(parts, c.symmetry.Count)}
}

func (c parted) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != c.Size {
		return dst, false
	}
	for _, part := range c.parts(g.Bits(board.Vacant), nil) {
		dst = append(dst, part.Key)
	}
	return dst, true
}

func (c parted) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for _, way := range ways {
		cells, step := c.board.Fits(k.Lo, way)
		for cell := range board.Each(cells) {
			dst = c.parts(k.Lo&^(1<<cell|1<<(cell+step)), dst)
		}
	}
	return dst, 0
}

// parts appends the parts of the empty cells, as the options of one move.
func (c parted) parts(empty uint64, dst []games.Option) []games.Option {
	b := c.board
	empty &= b.Beside(empty)
	if empty == 0 {
		return append(dst, games.Option{})
	}
	for empty != 0 {
		part := empty & -empty
		for grown := uint64(0); grown != part; {
			grown = part
			part |= b.Beside(part) & empty
			part |= b.Beside(part) & empty
		}
		empty ^= part
		dst = append(dst, games.Option{Key: games.Key{Lo: c.normalise(part)}, More: empty != 0})
	}
	return dst
}

// normalise returns the key of a connected part.
func (c parted) normalise(part uint64) uint64 {
	rows, cols := c.Size.Rows, c.Size.Cols
	// A connected part has no empty row or column within its bounds.
	firstRow := uint64(1)<<cols - 1
	for part&firstRow == 0 {
		part >>= cols
	}
	var used uint64
	height := 0
	for rest := part; rest != 0; rest >>= cols {
		used |= rest & firstRow
		height++
	}
	part >>= bits.TrailingZeros64(used)
	if !c.Symmetric {
		return part
	}

	// A flip takes the part to another corner, and a shift brings it back.
	images, width := c.symmetry.Images(part), bits.OnesCount64(used)
	least := func(flips *[board.Transpose]uint64, height, width int) uint64 {
		up, left := uint((rows-height)*cols)&63, uint(cols-width)&63
		return min(flips[0], flips[board.FlipCols]>>left, flips[board.FlipRows]>>up, flips[board.FlipRows|board.FlipCols]>>up>>left)
	}
	part = least((*[board.Transpose]uint64)(images[:board.Transpose]), height, width)
	if width <= rows && height <= cols {
		part = min(part, least((*[board.Transpose]uint64)(images[board.Transpose:]), width, height))
	}
	return part
}
