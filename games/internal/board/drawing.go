package board

import (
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
		d.ColLabels = append(d.ColLabels, ColumnName(c))
	}
	return d
}
