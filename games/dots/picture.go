package dots

import (
	"fmt"

	"github.com/mexbase/mexbase/games/internal/board"
)

// The roles of a picture's cells. A line's role is also its mark once drawn.
const (
	dot    = '+'
	across = '-'
	down   = 'i'
	box    = board.Vacant
)

const (
	// players holds the marks of the two players' boxes and turns.
	players = "12"
	legend  = "+ is a dot, - and i are lines across and down, 1 or 2 is a player's box, and . is anything else"
)

func notation() board.Notation {
	return board.Notation{
		Marks:   string([]byte{dot, across, down, board.Vacant}) + players,
		Legend:  legend,
		Aliases: map[rune]byte{'|': down, '_': across},
		Turns:   players,
		Example: example,
		Fits:    fits,
		Empty:   empty,
		Check:   check,
		SizeOf:  boxesOf,
	}
}

func fits(s board.Size) error {
	if lines := 2*s.Cells() + s.Rows + s.Cols; lines > board.MaxCells {
		return fmt.Errorf("a board of %v boxes has %d lines, and the limit is %d", s, lines, board.MaxCells)
	}
	return nil
}

// boxesOf returns the size in boxes of a picture.
func boxesOf(picture board.Size) board.Size {
	return board.Size{Rows: picture.Rows / 2, Cols: picture.Cols / 2}
}

// empty returns the picture of a board with no lines.
func empty(boxes board.Size) board.Grid {
	g := board.Blank(board.Size{Rows: 2*boxes.Rows + 1, Cols: 2*boxes.Cols + 1})
	g.Turn = players[0]
	for cell := range g.Marks {
		if roleOf(g, cell) == dot {
			g.Marks[cell] = dot
		}
	}
	return g
}

func check(g *board.Grid) error {
	if g.Rows < 3 || g.Cols < 3 || g.Rows%2 == 0 || g.Cols%2 == 0 {
		return fmt.Errorf("the picture is %v, but with dots all round it has an odd number of rows and of columns, at least 3", g.Size)
	}
	if g.Turn == 0 {
		g.Turn = players[0]
	}
	for cell, mark := range g.Marks {
		var wanted string
		switch role := roleOf(*g, cell); {
		case role == dot && mark != dot:
			wanted = "a dot is +"
		case role == dot, mark == board.Vacant, mark == role:
			continue
		case role != box:
			wanted = fmt.Sprintf("a line there is %c or .", role)
		case board.PlayerOf(players, mark) == 0:
			wanted = "a box is 1, 2 or ."
		case closed(*g, cell):
			continue
		default:
			wanted = "nobody has a box until all four sides are drawn"
		}
		return fmt.Errorf("character %d of row %d is %c, but %s", cell%g.Cols+1, cell/g.Cols+1, mark, wanted)
	}
	return nil
}

func roleOf(g board.Grid, cell int) byte {
	return [2][2]byte{{dot, across}, {down, box}}[cell/g.Cols%2][cell%g.Cols%2]
}

// undrawn returns the cells of the lines not yet drawn, in reading order. A
// picture's rows have an odd length, so its lines are just its odd cells.
func undrawn(g board.Grid) []int {
	var lines []int
	for cell := 1; cell < len(g.Marks); cell += 2 {
		if g.Marks[cell] == board.Vacant {
			lines = append(lines, cell)
		}
	}
	return lines
}

// boxesBeside returns the one or two boxes of which a line is a side.
func boxesBeside(g board.Grid, line int) []int {
	step, at, last := 1, line%g.Cols, g.Cols-1
	if roleOf(g, line) == across {
		step, at, last = g.Cols, line/g.Cols, g.Rows-1
	}
	switch at {
	case 0:
		return []int{line + step}
	case last:
		return []int{line - step}
	default:
		return []int{line - step, line + step}
	}
}

// closed reports whether all four sides of the box at that cell are drawn.
func closed(g board.Grid, cell int) bool {
	return g.Marks[cell-g.Cols] == across && g.Marks[cell+g.Cols] == across && g.Marks[cell-1] == down && g.Marks[cell+1] == down
}

// lineName names a line by its two dots.
func lineName(g board.Grid, line int) string {
	dots := board.Size{Rows: g.Rows/2 + 1, Cols: g.Cols/2 + 1}
	row, col := line/g.Cols, line%g.Cols
	return dots.PairName(row/2*dots.Cols+col/2, (row+1)/2*dots.Cols+(col+1)/2)
}
