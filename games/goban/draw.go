package goban

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	size, s := read(p)
	d := s.grid(size).Draw(games.StyleGo, board.Stones)
	d.ColLabels = strings.Split(columns[:size.Cols], "")
	for row := range d.RowLabels {
		d.RowLabels[row] = strconv.Itoa(size.Rows - row)
	}
	for point := range board.Each(s.ban) {
		d.Cells[point].State = games.Banned
	}
	d.Setup = &games.Setup{
		Pieces: []games.Cell{{State: games.Piece, Owner: 1}, {State: games.Piece, Owner: 2}},
		Spell:  func(cells []games.Cell, toMove games.Player) string { return spellCells(size, cells, toMove) },
	}
	if s.passes == over {
		return d, true
	}
	geo := newGeometry(size)
	for point := range board.Each(geo.open(s)) {
		after, legal := geo.place(s, 1<<point)
		if !legal {
			continue
		}
		click := games.Click{Move: pointName(size, point), Cells: []int{point}}
		if taken := s.theirs &^ after.mine; taken != 0 {
			click.Changes = slices.Collect(board.Each(taken | 1<<point))
		}
		d.Clicks = append(d.Clicks, click)
	}
	return d, true
}

func spellCells(size board.Size, cells []games.Cell, toMove games.Player) string {
	g := board.Blank(size)
	g.Turn = board.MarkOf(board.Stones, toMove)
	for i, cell := range cells {
		if cell.State == games.Piece {
			g.Marks[i] = board.MarkOf(board.Stones, cell.Owner)
		}
	}
	return string(g.Position())
}
