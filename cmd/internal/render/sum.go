package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// sumVerdict returns one sentence on who wins a sum.
func sumVerdict(a *tablebase.Evaluation) string {
	if a.Infinite != nil {
		return fmt.Sprintf("The sum is %v, %s.", a.Infinite, classes[a.Outcome])
	}
	if a.Grundy == nil {
		return partisanVerdict(a.Canonical)
	}
	return fmt.Sprintf("The sum is *%d, %s.", *a.Grundy, classes[a.Outcome])
}

var classes = map[tablebase.Outcome]string{
	tablebase.P: "a P-position: the player to move loses",
	tablebase.N: "an N-position: the player to move wins",
	tablebase.D: "a D-position: neither player can force a win",
}

// Sum writes the terms of a sum, who wins it, and the winning moves.
func (p *Printer) Sum(a *tablebase.Evaluation) {
	const mostTerms = 40
	var rows [][]cell
	for i, term := range a.Terms[:min(len(a.Terms), mostTerms)] {
		table := ""
		if term.Table != nil {
			table = *term.Table
		}
		rows = append(rows, cells(plain, strconv.Itoa(i+1), table, short(term.Position), shortValue(term.GameValue)))
	}
	p.table([]string{"term", "table", "position", "value"}, rows)
	if more := len(a.Terms) - len(rows); more > 0 {
		p.line(p.paint(faint, "  ... and "+count(more, "more term")))
	}
	p.line("")
	p.line(p.paint(bold, kit.Wrap("", sumVerdict(a))))
	p.notes(a.Notes)
	for moves := a.Moves; len(moves) > 0; {
		heading := winningMoves(moves[0].Player)
		for rows = nil; len(moves) > 0 && winningMoves(moves[0].Player) == heading; moves = moves[1:] {
			m := moves[0]
			from := a.Terms[m.Term-1]
			name := moveName(m.Name)
			if m.Name == string(m.To) {
				name = ""
			}
			change := shortValue(from.GameValue) + " to " + shortValue(m.GameValue)
			if m.Grundy != nil && from.Grundy != nil && *m.Grundy > *from.Grundy {
				change += " (up)"
			}
			rows = append(rows, []cell{{strconv.Itoa(m.Term), plain}, {name, bold}, {short(m.To), plain}, {change, plain}})
		}
		p.line("")
		p.line(heading)
		p.table([]string{"term", "move", "leaves", "value"}, rows)
	}
	if a.MovesTruncated {
		p.line(p.paint(faint, "  ... and more winning moves; --limit N shows N of them"))
	}
}

// Equivalence writes whether two sums are equivalent, and if not what tells them apart.
func (p *Printer) Equivalence(e *tablebase.Comparison) {
	if e.Sums[0].Infinite != nil || e.Sums[1].Infinite != nil {
		p.infiniteEquivalence(e)
	} else if e.Left == nil {
		p.line(p.paint(bold, kit.Wrap("", partisanRelation(e))))
	} else if e.Equivalent {
		p.line(p.paint(bold, fmt.Sprintf("Equivalent: both are *%d.", *e.Left)))
	} else {
		p.line(p.paint(bold, fmt.Sprintf("Not equivalent: the first is *%d and the second is *%d.", *e.Left, *e.Right)))
		p.Say("Add *%d to each: the first becomes *0, a P-position, and the second *%d, an N-position.", *e.Witness, *e.Right^*e.Witness)
	}
	p.notes(e.Notes)
}

func (p *Printer) infiniteEquivalence(e *tablebase.Comparison) {
	first, second := e.Sums[0], e.Sums[1]
	if e.Equivalent {
		p.line(p.paint(bold, kit.Wrap("", fmt.Sprintf("Equivalent: both are %s.", shortValue(first)))))
		return
	}
	p.line(p.paint(bold, kit.Wrap("", fmt.Sprintf("Not equivalent: the first is %s and the second is %s.", shortValue(first), shortValue(second)))))
	if finite := cmp.Or(first.Grundy, second.Grundy); finite != nil {
		p.Say("Add *%d to each: the finite one becomes a P-position, which no infinite value is.", *finite)
		return
	}
	for _, n := range slices.Concat(*first.Infinite, *second.Infinite) {
		if slices.Contains(*first.Infinite, n) != slices.Contains(*second.Infinite, n) {
			p.Say("Add *%d to each: the one that can move to *%[1]d becomes an N-position, and the other a D-position.", n)
			return
		}
	}
}

func (p *Printer) notes(notes []string) {
	for _, note := range notes {
		p.line(kit.Wrap("Note: ", kit.Safe(note)))
	}
}
