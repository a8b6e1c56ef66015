// Package domino is what Cram and Domineering share: boards on which dominoes
// are laid, their notation and their drawing.
package domino

import (
	"fmt"
	"iter"
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// A Way is the direction in which a domino lies, and the mark of its halves.
type Way byte

// The two ways.
const (
	Vertical   Way = 'v'
	Horizontal Way = 'h'
)

// Covered is the mark of a cell that is out of play, by no particular domino.
const Covered = 'x'

// Legend says what the marks mean.
const Legend = "a cell is . (empty), v or h (half of a vertical or a horizontal domino) or x (covered in any way)"

// Notation returns the notation of a board of dominoes.
func Notation(example games.Position) board.Notation {
	return board.Notation{
		Marks:   string([]byte{board.Vacant, byte(Vertical), byte(Horizontal), Covered}),
		Legend:  Legend,
		Aliases: map[rune]byte{'#': Covered, '_': board.Vacant},
		Example: example,
		Fits:    board.FitsBitboard,
		Check:   check,
	}
}

func check(g *board.Grid) error {
	for _, way := range []Way{Vertical, Horizontal} {
		if _, odd := New(g.Size).pairUp(g.Bits(byte(way)), way); odd != 0 {
			return fmt.Errorf("the %c at %s is half a domino without its other half (%c covers a single cell)",
				way, g.Name(bits.TrailingZeros64(odd)), Covered)
		}
	}
	return nil
}

// A Board finds where dominoes fit.
type Board struct {
	board.Size
	// inner holds the cells that have another to their right.
	inner uint64
}

// New returns the board of that size.
func New(s board.Size) Board { return Board{s, s.Block(s.Rows, s.Cols-1)} }

// Fits returns the first cells of the dominoes that fit within cells, and the
// step from a domino's first cell to its second.
func (b Board) Fits(cells uint64, way Way) (first uint64, step int) {
	if way == Vertical {
		return cells & (cells >> uint(b.Cols)), b.Cols
	}
	return cells & (cells >> 1) & b.inner, 1
}

// Beside returns the cells that share a side with one of cells. It may hold
// bits beyond the last row.
func (b Board) Beside(cells uint64) uint64 {
	return cells<<uint(b.Cols) | cells>>uint(b.Cols) | (cells&b.inner)<<1 | cells>>1&b.inner
}

// First returns the domino that covers the first of cells and lies within them,
// or 0 if there is none.
func (b Board) First(cells uint64, way Way) uint64 {
	first, step := b.Fits(cells, way)
	first &= cells & -cells
	return first | first<<step
}

// pairUp splits cells into dominoes that all lie one way. It stops at the first
// cell that has no partner, and returns the rest as odd.
func (b Board) pairUp(cells uint64, way Way) (dominoes [][2]int, odd uint64) {
	for d := b.First(cells, way); d != 0; d = b.First(cells, way) {
		dominoes = append(dominoes, [2]int{bits.TrailingZeros64(d), bits.Len64(d) - 1})
		cells ^= d
	}
	return dominoes, cells
}

// places yields the two cells of each domino that can be laid on g.
func places(g board.Grid, ways []Way) iter.Seq2[Way, [2]int] {
	return func(yield func(Way, [2]int) bool) {
		for _, way := range ways {
			first, step := New(g.Size).Fits(g.Bits(board.Vacant), way)
			for cell := range board.Each(first) {
				if !yield(way, [2]int{cell, cell + step}) {
					return
				}
			}
		}
	}
}

// Moves returns the ways to lay a domino on g. They keep its Turn.
func Moves(g board.Grid, ways ...Way) []games.Move {
	var moves []games.Move
	for way, cells := range places(g, ways) {
		moves = append(moves, games.Move{
			Name: g.PairName(cells[0], cells[1]),
			To:   g.With(byte(way), 1<<cells[0]|1<<cells[1]).Position(),
		})
	}
	return moves
}

// Draw draws g with a click for each of its Moves. Owners is as in [board.Grid.Draw].
func Draw(g board.Grid, owners string, ways ...Way) games.Drawing {
	d := g.Draw(games.StyleDominoes, owners)
	for _, way := range []Way{Vertical, Horizontal} {
		dominoes, _ := New(g.Size).pairUp(g.Bits(byte(way)), way)
		d.Edges = append(d.Edges, dominoes...)
	}
	for _, cells := range places(g, ways) {
		d.Clicks = append(d.Clicks, games.Click{Move: g.PairName(cells[0], cells[1]), Cells: cells[:]})
	}
	return d
}

// Coverings estimates, a little low, how many sets of cells dominoes can cover.
// The constants are fitted to counts on boards of up to 28 cells.
func (b Board) Coverings() float64 {
	return math.Exp(0.61*float64(b.Cells()) - 0.13*float64(b.Rows+b.Cols) - 0.5)
}

// Grid returns the board on which just these cells are empty.
func (b Board) Grid(empty uint64) board.Grid {
	return board.Blank(b.Size).With(Covered, b.All()&^empty)
}
