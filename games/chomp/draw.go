package chomp

import (
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// The largest bar that is drawn.
const (
	maxDrawnSide  = 64
	maxDrawnCells = 1024
)

// Draw shows the smallest rectangle that holds p, the poison at the bottom left.
func (*game) Draw(p games.Position) (games.Drawing, bool) {
	b := barOf(p)
	rows, cols := max(len(b), 1), max(b.width(), 1)
	if max(rows, cols) > maxDrawnSide || rows*cols > maxDrawnCells {
		return games.Drawing{}, false
	}
	d := games.Drawing{Style: games.StyleChocolate}
	for col := range cols {
		d.ColLabels = append(d.ColLabels, "c"+strconv.Itoa(col+1))
	}
	for top := range rows {
		d.RowLabels = append(d.RowLabels, "r"+strconv.Itoa(rows-top))
		for col := range cols {
			d.Cells = append(d.Cells, games.Cell{Row: top, Col: col, State: games.Gone})
		}
	}
	cell := func(row, col int) int { return (rows-1-row)*cols + col }
	for row, length := range b {
		for col := range length {
			d.Cells[cell(row, col)].State = games.Piece
			click := games.Click{Move: biteName(row, col), Cells: []int{cell(row, col)}}
			for r := row; r < len(b); r++ {
				for c := col; c < b[r]; c++ {
					click.Changes = append(click.Changes, cell(r, c))
				}
			}
			d.Clicks = append(d.Clicks, click)
		}
	}
	if len(b) > 0 {
		d.Cells[cell(0, 0)].State = games.Poison
	}
	return d, true
}
