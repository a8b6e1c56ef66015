// Package chomp is Gale's game of Chomp.
//
// A move chooses a cell of a chocolate bar and eats it, with every cell above it
// and to its right. The bottom-left cell is poison: whoever eats it loses. A
// position is its row lengths from the poison's row up.
//
//	row 2   # #            5,4,2
//	row 1   # # # #
//	row 0   P # # # #      the bite r2c3 leaves 5,2,2
//
// A position's key is its rank in dictionary order, the bottom row first:
//
//	rank       0   1   2     3   4     5     6   7     8     9
//	2 rows     0   1   1,1   2   2,1   2,2   3   3,1   3,2   3,3
//
// The rank is a sum of one binomial a row. With h rows from row i to the top of
// the board, a length of n there adds C(n-1+h, h), the number of ways to fill
// those rows with lengths below n. The board's width plays no part, so a table
// is a prefix of every wider one. The empty board has rank 0.
package chomp

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// The limits of a table. Positions have their own, in notation.go.
const (
	maxRows      = 4096
	maxCols      = 65536
	maxPositions = 1 << 62
)

// Moves refuses a position beyond these limits, which no table's position is.
const (
	maxMoves     = 1 << 20
	maxMovesText = 1 << 28
)

// Spec returns Chomp's catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    "chomp",
		Summary: "bite a chocolate bar; whoever eats the poisoned corner loses",
		About: "Choose a cell of the bar and eat it, with every cell above it and to its right. " +
			"The bottom-left cell is poison: whoever eats it loses. " +
			"Grundy values are those of the equivalent game in which the poison may not be taken.",
		Notation: "A position is its row lengths from the poison's row up, such as 7,7,5, or a full bar as rows x columns, such as 4x7; " +
			"0 is the empty board. A move such as r2c3 names its row and column, counted from 1 at the poison.",
		Syntax: games.NumbersSyntax,
		Flags: []games.Flag{
			{Name: "rows", Usage: "the rows of the bar", Required: true, Min: 1, Max: maxRows, Extent: true},
			{Name: "cols", Usage: "the columns of the bar", Required: true, Min: 1, Max: maxCols, Extent: true},
		},
		Example:         extent(4, 7),
		ExamplePosition: "7,7,5",
		New: func(args games.Args) (games.Game, error) {
			rows, cols := int(args.Int("rows")), int(args.Int("cols"))
			if widest := widestBoard(rows, cols); widest < cols {
				return nil, fmt.Errorf("a %dx%d board has more than 2^62 positions, too many to number; with %d rows, --cols can be %d at most",
					rows, cols, rows, widest)
			}
			return &game{newBoard(rows, cols)}, nil
		},
	}
}

type game struct{ board }

func extent(rows, cols int) games.Params {
	return games.Params{games.IntParam("rows", rows), games.IntParam("cols", cols)}
}

func (g *game) Rules() games.Rules {
	return games.Rules{
		Game:   "chomp",
		Kind:   games.Poisoned,
		Extent: extent(g.rows, g.cols),
		Label:  fmt.Sprintf("chomp-%dx%d", g.rows, g.cols),
	}
}

func (g *game) Start() games.Position { return bar(slices.Repeat([]int{g.cols}, g.rows)).position() }

// Moves lists the bites row by row from the poison, left to right.
func (*game) Moves(p games.Position) ([]games.Move, error) {
	b := barOf(p)
	cells := b.cells()
	if cells > maxMoves || cells*int64(len(p)) > maxMovesText {
		return nil, fmt.Errorf("a position of %d cells in %d rows has too many moves to list; no table can hold it, so try a smaller one", cells, len(b))
	}
	moves := make([]games.Move, 0, cells)
	left := make(bar, len(b))
	for row, length := range b {
		for col := range length {
			for i := row; i < len(b); i++ {
				left[i] = min(b[i], col)
			}
			moves = append(moves, games.Move{Name: biteName(row, col), To: left.position()})
		}
		left[row] = length
	}
	return moves, nil
}

func biteName(row, col int) string { return "r" + strconv.Itoa(row+1) + "c" + strconv.Itoa(col+1) }

func (*game) Cover(p games.Position) games.Params {
	b := barOf(p)
	rows, cols := max(len(b), 1), max(b.width(), 1)
	if cols > maxCols || widestBoard(rows, cols) < cols {
		return nil
	}
	return extent(rows, cols)
}
