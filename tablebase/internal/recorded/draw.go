package recorded

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// maxDrawn bounds the rows, and the columns, of a board that is drawn.
const maxDrawn = 32

// Draw draws a position of a game that declares a board. A sum has no drawing.
func (g *Game) Draw(p games.Position) (games.Drawing, bool) {
	board, ok := g.board(p)
	if !ok || len(board.Marks) == 0 {
		return games.Drawing{}, false
	}
	// A game that writes an empty cell as "." may write a gap in its board as "_".
	empty, gaps := ".", "_ "
	if start, _, _, _ := games.CutBoard(g.start); !strings.Contains(start, empty) {
		empty, gaps = "._ ", ""
	}
	d, cols := games.Drawing{Style: games.StyleGrid}, 0
	for i, mark := range board.Marks {
		cell := games.Cell{State: games.Empty}
		cell.Row, cell.Col = board.Place(i)
		if strings.ContainsRune(gaps, mark) {
			cell.State = games.Gone
		} else if !strings.ContainsRune(empty, mark) {
			cell.State, cell.Label, cell.Owner = games.Piece, string(mark), games.Player(strings.IndexRune("xXoO", mark)+2)/2
		}
		d.Cells, cols = append(d.Cells, cell), max(cols, cell.Col+1)
	}
	for row := range board.Ends {
		d.RowLabels = append(d.RowLabels, strconv.Itoa(row+1))
	}
	for col := range cols {
		d.ColLabels = append(d.ColLabels, games.ColumnName(col))
	}
	if max(len(board.Ends), cols) > maxDrawn {
		return games.Drawing{}, false
	}
	moves, _ := g.Moves(p) // the lookup reports what is wrong with them
	for _, m := range moves {
		if click := g.click(&board, m); click.Cells != nil {
			d.Clicks = append(d.Clicks, click)
		}
	}
	return d, true
}

func (g *Game) board(p games.Position) (board games.Grid, ok bool) {
	text, _, _, ok := games.CutBoard(p)
	return board, ok && g.rules.Declared.Board != "" && len(g.Parts(p)) == 1 && board.Read(text)
}

// click picks a move's own cells, or else the one cell that it changes.
func (g *Game) click(before *games.Grid, m games.Move) games.Click {
	click := games.Click{Move: cmp.Or(m.Name, string(m.To))}
	if after, ok := g.board(m.To); ok && slices.Equal(before.Ends, after.Ends) {
		for cell, mark := range after.Marks {
			if mark != before.Marks[cell] {
				click.Changes = append(click.Changes, cell)
			}
		}
	}
	if m.Cells {
		click.Cells, _ = before.Cells(nil, m.Name) // the build has checked them
	} else if len(click.Changes) == 1 {
		click.Cells = click.Changes
	}
	return click
}
