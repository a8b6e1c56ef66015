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
	corner *board.Corner
}

func newParted(g *game) *parted { return &parted{g, board.NewCorner(g.Size, g.symmetry)} }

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
	parts := c.parts(empty, empty, nil)
	c.corner.Least(parts)
	for _, part := range parts {
		dst = append(dst, part.Key)
	}
	return dst, true
}

func (c *parted) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	first := len(dst)
	for _, way := range ways {
		cells, step := c.board.Fits(k.Lo, way)
		harmless := cells & c.board.Harmless(k.Lo, way)
		if bits.OnesCount64(k.Lo) < 4 {
			harmless = 0 // a lone cell is no part
		}
		for cells &^= harmless; harmless != 0; harmless &= harmless - 1 {
			laid := harmless & -harmless
			dst = append(dst, games.Option{Key: games.Key{Lo: k.Lo ^ laid ^ laid<<(step&63)}})
		}
		for ; cells != 0; cells &= cells - 1 {
			laid := cells & -cells
			laid |= laid << (step & 63)
			dst = c.parts(k.Lo^laid, c.board.Beside(laid), dst)
		}
	}
	c.corner.Least(dst[first:])
	return dst, 0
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
		dst = append(dst, games.Option{Key: games.Key{Lo: part}, More: empty != 0})
	}
	return dst
}
