package chess

import (
	"strings"

	"github.com/mexbase/mexbase/games"
)

// cell returns a square's place in a drawing, which starts at a8.
func (s square) cell() int { return int(s ^ 56) }

func (p piece) cell() games.Cell {
	return games.Cell{State: games.Piece, Owner: games.Player(p.colour) + 1, Label: letters[p.kind : p.kind+1]}
}

func (*game) Draw(p games.Position) (games.Drawing, bool) {
	b := read(p)
	d := games.Drawing{
		Style: games.StyleChess, Cells: make([]games.Cell, 64), Setup: &games.Setup{Spell: spell},
		RowLabels: strings.Split("87654321", ""), ColLabels: strings.Split("abcdefgh", ""),
	}
	for s := range square(64) {
		cell := games.Cell{State: games.Empty}
		if b.occupied()&s.bit() != 0 {
			cell = b.at(s).cell()
		}
		cell.Row, cell.Col = s.cell()/8, s.cell()%8
		d.Cells[s.cell()] = cell
	}
	for _, letter := range letters {
		man, _ := pieceOf(letter)
		d.Setup.Pieces = append(d.Setup.Pieces, man.cell())
	}
	if b.inCheck(b.turn) {
		d.Marked = []int{lowest(b.all(b.turn, king)).cell()}
	}
	for _, m := range b.moves(nil) {
		click := games.Click{Move: m.String(), Cells: []int{m.from.cell(), m.to.cell()}}
		next := b.after(m)
		if others := (b.occupied() ^ next.occupied()) &^ (m.from.bit() | m.to.bit()); others != 0 {
			for click.Changes = []int{m.from.cell(), m.to.cell()}; others != 0; others &= others - 1 {
				click.Changes = append(click.Changes, lowest(others).cell())
			}
		}
		d.Clicks = append(d.Clicks, click)
	}
	return d, true
}

func spell(cells []games.Cell, toMove games.Player) string {
	var b board
	if toMove == 2 {
		b.turn = black
	}
	for i, cell := range cells {
		if k := strings.Index(letters[:kinds], cell.Label); cell.State == games.Piece && k >= 0 {
			b.toggle(piece{colour(cell.Owner - 1), kind(k)}, square(i)^56)
		}
	}
	return string(b.position())
}
