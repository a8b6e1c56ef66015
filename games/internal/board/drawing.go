package board

import (
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// Draw returns the grid's cells in order, with rows and columns labelled as in
// [Size.Name]. Every mark but Vacant is a piece; owners holds the marks of
// players 1 and 2, or is empty.
func (g Grid) Draw(style games.Style, owners string) games.Drawing {
	d := games.Drawing{Style: style, Cells: make([]games.Cell, len(g.Marks))}
	for i, mark := range g.Marks {
		cell := games.Cell{Row: i / g.Cols, Col: i % g.Cols, State: games.Empty}
		if mark != Vacant {
			cell.State, cell.Owner = games.Piece, PlayerOf(owners, mark)
		}
		d.Cells[i] = cell
	}
	for r := range g.Rows {
		d.RowLabels = append(d.RowLabels, strconv.Itoa(r+1))
	}
	for c := range g.Cols {
		d.ColLabels = append(d.ColLabels, games.ColumnName(c))
	}
	return d
}

// Lines returns the cells that lie in a line of at least length equal marks.
func (g Grid) Lines(length int) []int {
	var cells []int
	for cell, mark := range g.Marks {
		// run counts the marks like this one that follow it in a direction.
		run := func(down, right int) (n int) {
			r, c := cell/g.Cols+down, cell%g.Cols+right
			for ; r >= 0 && r < g.Rows && c >= 0 && c < g.Cols && g.Marks[r*g.Cols+c] == mark; r, c = r+down, c+right {
				n++
			}
			return n
		}
		inLine := func(way [2]int) bool { return run(way[0], way[1])+1+run(-way[0], -way[1]) >= length }
		if mark != Vacant && slices.ContainsFunc([][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}, inLine) {
			cells = append(cells, cell)
		}
	}
	return cells
}
