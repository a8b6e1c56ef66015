package render

import (
	"fmt"
	"iter"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Line writes best play as it is found, for at most limit moves.
func (p *Printer) Line(line iter.Seq2[tablebase.Move, error], limit int) error {
	// Rows are aligned a page at a time, so that a long line needs no memory.
	const page = 200
	var rows [][]cell
	flush := func() error {
		if len(rows) > 0 {
			p.table(nil, rows)
		}
		rows = nil
		return p.Flush()
	}
	p.line("")
	p.line("Best play:")
	n, last := 0, tablebase.Move{}
	for m, err := range line {
		if err == nil && len(rows) == page {
			err = flush()
		}
		if err != nil {
			return err
		}
		if n == limit {
			err := flush()
			p.line(p.paint(faint, "  ... and the game goes on; --plies N follows it for N moves"))
			return err
		}
		n, last = n+1, m
		points := ""
		if m.After.Points != nil && *m.After.Points != [2]int64{} {
			points = fmt.Sprintf("%d to %d", m.After.Points[0], m.After.Points[1])
		}
		rows = append(rows, []cell{{fmt.Sprintf("%d.", n), faint}, {fmt.Sprintf("player %d", m.Player), ownerInk(m.Player)},
			sanCell(m), {moveName(m.Name), bold}, {leaves(m), plain}, {points, plain}})
	}
	err := flush()
	if last.Repeats {
		p.line("  That position has come before, and endless play " + Endless(last.After.Points) + ".")
		return err
	}
	p.endPoints("  ", last.After.Score, last.After.ToMove)
	p.line("  The game is over.")
	return err
}

// Transcript writes a game as its programs read it, with no indent, so that it can be pasted.
func (p *Printer) Transcript(r games.Transcript) {
	p.line("")
	for _, tag := range r.Tags {
		p.line(tag)
	}
	p.line("")
	p.Say("%s", r.Movetext)
}

// Endless says what endless play comes to, given the points so far. It is no draw for a player with a lead.
func Endless(points *[2]int64) string {
	if points != nil && points[0] != points[1] {
		return "adds no points"
	}
	return "is a draw"
}
