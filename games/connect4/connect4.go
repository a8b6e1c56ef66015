// Package connect4 is Connect Four. The players take turns to drop a disc down
// a column of an upright frame. The first to have four in a line, in any
// direction, wins; a full frame without a line is a draw.
//
// A key is the heights of the columns, then the colours of the discs with no
// gaps between them, from the foot of the first column to the top of the last.
// A 1 is a disc of the player who moved last, here x:
//
//	. . .     heights, last column first    1 2 2
//	o x .     colours, last disc first      0 11 01
//	x x o     key                           1 2 | 1 11 01
//
// The last disc's colour follows from the others', so a 1 stands in its place
// and marks how many discs there are; from that the first height follows too.
// Positions with equal heights are then neighbours and leave few gaps, which is
// what makes the sorted keys small. Of a position and its mirror image, the
// lesser key serves both.
package connect4

import (
	"fmt"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/origin"
)

const (
	name    = "connect4"
	example = "..../..../.o../.xx."
	maxSide = 16
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "Connect Four: drop discs down columns to make four in a line",
		About: "The players take turns to drop a disc down a column. The first to have four in a line, " +
			"across, up or on a diagonal, wins; a full board without a line is a draw. " +
			"A side is at most 16, and (rows + 1) x cols at most 64.",
		Notation: "The rows from the top, with / between them: x is player 1, who moves first, o is player 2, " +
			"and . is empty. 4x5 is the empty board of 4 rows and 5 columns. A move is a column's number, from 1 at the left. " +
			"Columns in a row, as in 4453 or 4,4,5,3, are played from the empty board.",
		Flags:           board.Flags(maxSide),
		Example:         board.Size{Rows: 4, Cols: 4}.Params(),
		ExamplePosition: example,
		UsualExtent:     board.Size{Rows: 6, Cols: 7}.Params(),
		New:             newGame,
	}
}

type game struct {
	board.Setup
	board.Alternating
	*index
	shape games.Shape
}

func newGame(args games.Args) (games.Game, error) {
	rules := games.Rules{Game: name, Kind: games.WinDrawLoss}
	setup, err := board.NewSetup(rules, "", notation(board.Size{Rows: int(args.Int("rows")), Cols: int(args.Int("cols"))}), args)
	if err != nil {
		return nil, err
	}
	c := &game{Setup: setup, index: newIndex(setup.Size, setup.Symmetric)}
	c.shape = games.Shape{KeyBits: c.packing.KeyBits(), Estimate: c.Estimate(positions(c.Size), 2)}
	return c, nil
}

// positions estimates how many there are.
func positions(s board.Size) float64 {
	// ways[n] counts the heights that add up to n, a column more at each round.
	ways := make([]float64, s.Cells()+1)
	ways[0] = 1
	for range s.Cols {
		for n := len(ways) - 1; n > 0; n-- {
			for _, w := range ways[max(n-s.Rows, 0):n] {
				ways[n] += w
			}
		}
	}
	return s.StonePositions(4, func(n int) float64 { return ways[n] })
}

func (c *game) Shape() games.Shape { return c.shape }

func fits(s board.Size) error {
	if s.Rows > maxSide || s.Cols > maxSide || (s.Rows+1)*s.Cols > board.MaxCells {
		return fmt.Errorf("a %v board is too large: a side is at most %d, and (rows + 1) x cols at most %d", s, maxSide, board.MaxCells)
	}
	return nil
}

// check accepts any position that keeps to gravity and in which at most the
// last disc made a line, even if no order of moves builds it.
func check(g board.Grid) error {
	for cell, mark := range g.Marks[:g.Cells()-g.Cols] {
		if mark != board.Vacant && g.Marks[cell+g.Cols] == board.Vacant {
			return fmt.Errorf("the disc in row %d of column %d floats over an empty cell (the top row comes first)", cell/g.Cols+1, cell%g.Cols+1)
		}
	}
	f := frameOf(g)
	if hasLine(f.next, stride(g.Size)) {
		return board.PlayedOn(g.Mover())
	}
	if hasLine(f.last, stride(g.Size)) && !f.takeBack(g.Size, func(frame) bool { return true }) {
		return board.PlayedOn(g.Mover().Other())
	}
	return nil
}

// landings returns the cells on which a disc can come to rest, from the left;
// none when the game is over.
func landings(g board.Grid) []int {
	if won(g) {
		return nil
	}
	var cells []int
	for col := range g.Cols {
		for cell := g.Cells() - g.Cols + col; cell >= 0; cell -= g.Cols {
			if g.Marks[cell] == board.Vacant {
				cells = append(cells, cell)
				break
			}
		}
	}
	return cells
}

func won(g board.Grid) bool { return hasLine(frameOf(g).last, stride(g.Size)) }

func columnName(col int) string { return strconv.Itoa(col + 1) }

func (*game) Moves(p games.Position) ([]games.Move, error) {
	g := board.Read(p)
	mark := board.MarkOf(board.Stones, g.Mover())
	var moves []games.Move
	for _, cell := range landings(g) {
		moves = append(moves, games.Move{Name: columnName(cell % g.Cols), To: g.With(mark, 1<<cell).Position()})
	}
	return moves, nil
}

func (*game) End(p games.Position) (int64, error) {
	if won(board.Read(p)) {
		return -1, nil
	}
	return 0, nil
}

func (c *game) Cover(p games.Position) games.Params {
	g := board.Read(p)
	var search origin.Search[frame]
	return c.Extent(g, search.Clears(frameOf(g), func(f frame, try func(frame) bool) bool {
		return f.takeBack(g.Size, try)
	}))
}

// Draw lets a click on any empty cell of a column drop a disc there.
func (*game) Draw(p games.Position) (games.Drawing, bool) {
	g := board.Read(p)
	d := g.Draw(games.StyleDiscs, board.Stones)
	d.RowLabels, d.Marked = nil, g.Lines(4)
	for col := range d.ColLabels {
		d.ColLabels[col] = columnName(col)
	}
	for _, landing := range landings(g) {
		for cell := landing; cell >= 0; cell -= g.Cols {
			d.Clicks = append(d.Clicks, games.Click{Move: columnName(cell % g.Cols), Cells: []int{cell}, Changes: []int{landing}})
		}
	}
	return d, true
}
