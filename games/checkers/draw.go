package checkers

import "github.com/mexbase/mexbase/games"

// cell returns a square's place among the 64 of a drawing.
func (s square) cell() int { return int(2*s + 1 - s/4%2) }

func (k kind) cell() games.Cell {
	cell := games.Cell{State: games.Piece, Owner: games.Player(k.colour()) + 1}
	if k.crowned() {
		cell.Label = "K"
	}
	return cell
}

func (*game) Draw(p games.Position) (games.Drawing, bool) {
	b := read(p)
	d := games.Drawing{Style: games.StyleCheckers, Cells: make([]games.Cell, 64), Setup: &games.Setup{Spell: spell}}
	for i := range d.Cells {
		d.Cells[i].State = games.Empty
	}
	for k := range kinds {
		d.Setup.Pieces = append(d.Setup.Pieces, k.cell())
		for rest := b.of[k]; rest != 0; rest &= rest - 1 {
			d.Cells[lowest(rest).cell()] = k.cell()
		}
	}
	for i := range d.Cells {
		d.Cells[i].Row, d.Cells[i].Col = i/8, i%8
	}
	for s := range square(32) {
		d.Cells[s.cell()].Name = string(s.append(nil))
	}
	for _, m := range b.moves(nil) {
		click := games.Click{Move: m.String()}
		for _, s := range m.squares() {
			click.Cells = append(click.Cells, s.cell())
		}
		if m.taken != 0 {
			click.Changes = append(click.Changes, click.Cells...)
		}
		for rest := m.taken; rest != 0; rest &= rest - 1 {
			click.Changes = append(click.Changes, lowest(rest).cell())
		}
		d.Clicks = append(d.Clicks, click)
	}
	return d, true
}

func spell(cells []games.Cell, toMove games.Player) string {
	var b board
	if toMove == 2 {
		b.turn = white
	}
	for s := range square(32) {
		switch cell := cells[s.cell()]; {
		case cell.State != games.Piece:
		case cell.Label == "":
			b.of[colour(cell.Owner-1).men()] |= s.bit()
		default:
			b.of[colour(cell.Owner-1).kings()] |= s.bit()
		}
	}
	return string(b.position())
}
