// Package board is what the games on a rectangular board share: the notation
// of rows with "/" between them, the flags, the symmetries and the drawings.
//
// Cells are numbered row by row from the top left, and cell i is bit i of a
// bitboard. They are named as in a spreadsheet:
//
//	   a b c
//	1  0 1 2
//	2  3 4 5
package board

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Vacant is the mark of an empty cell.
const Vacant = '.'

// MaxCells is the number of bits in a bitboard.
const MaxCells = 64

// Size is the shape of a board.
type Size struct{ Rows, Cols int }

// String gives the rows first, as in "4x5".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Cols) }

// Cells returns the number of cells.
func (s Size) Cells() int { return s.Rows * s.Cols }

// Block returns the bitboard of the top left corner of that many rows and
// columns, which is empty if either is less than 1.
func (s Size) Block(rows, cols int) uint64 {
	var block uint64
	for r := range rows {
		block |= (1<<max(cols, 0) - 1) << (r * s.Cols)
	}
	return block
}

// All returns the bitboard of every cell.
func (s Size) All() uint64 { return 1<<s.Cells() - 1 }

// Name returns a cell's name, such as "b2".
func (s Size) Name(cell int) string { return games.CellName(cell/s.Cols, cell%s.Cols) }

// FitsBitboard is the limit of a game that needs one bit a cell.
func FitsBitboard(s Size) error {
	if s.Cells() > MaxCells {
		return fmt.Errorf("a %v board has %d cells, and the limit is %d", s, s.Cells(), MaxCells)
	}
	return nil
}

// A Grid is a position as one mark a cell.
type Grid struct {
	Size
	Marks []byte
	// Turn is the character after the colon, in a game whose marks do not show
	// whose turn it is; otherwise 0.
	Turn byte
}

// Blank returns an empty board.
func Blank(s Size) Grid { return Grid{Size: s, Marks: bytes.Repeat([]byte{Vacant}, s.Cells())} }

// Read is the inverse of [Grid.Position]. It checks nothing.
func Read(p games.Position) Grid {
	rows, turn, _ := strings.Cut(string(p), ":")
	g := Grid{Marks: []byte(strings.ReplaceAll(rows, "/", ""))}
	g.Rows = strings.Count(rows, "/") + 1
	g.Cols = len(g.Marks) / g.Rows
	if turn != "" {
		g.Turn = turn[0]
	}
	return g
}

// Position spells the grid.
func (g Grid) Position() games.Position {
	var text strings.Builder
	text.Grow(len(g.Marks) + g.Rows + 1)
	for r := range g.Rows {
		if r > 0 {
			text.WriteByte('/')
		}
		text.Write(g.Marks[r*g.Cols : (r+1)*g.Cols])
	}
	if g.Turn != 0 {
		text.Write([]byte{':', g.Turn})
	}
	return games.Position(text.String())
}

// Clone returns a copy with marks of its own.
func (g Grid) Clone() Grid {
	g.Marks = bytes.Clone(g.Marks)
	return g
}

// With returns a copy in which the cells of a bitboard have the mark.
func (g Grid) With(mark byte, cells uint64) Grid {
	g = g.Clone()
	for cell := range Each(cells) {
		g.Marks[cell] = mark
	}
	return g
}

// Bits returns the bitboard of the cells that have the mark.
func (g Grid) Bits(mark byte) uint64 {
	var cells uint64
	for i, m := range g.Marks {
		if m == mark {
			cells |= 1 << i
		}
	}
	return cells
}
