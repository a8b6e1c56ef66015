package render

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// worth returns a value for a cell.
func worth(grundy *uint64, c *tablebase.Canonical) string {
	switch {
	case grundy != nil:
		return fmt.Sprintf("*%d", *grundy)
	case c != nil:
		return short(c.Value)
	}
	return ""
}

var winners = map[tablebase.Outcome]string{
	tablebase.L: "Left (player 1) wins, whoever begins",
	tablebase.R: "Right (player 2) wins, whoever begins",
	tablebase.N: "the player to move wins",
	tablebase.P: "the player to move loses",
}

func partisanVerdict(c *tablebase.Canonical) string {
	return fmt.Sprintf("The sum is %s, with temperature %v and mean %v. Its outcome is %s: %s.", c.Value, c.Temperature, c.Mean, c.Outcome, winners[c.Outcome])
}

func winningMoves(player *games.Player) string {
	if player == nil {
		return "Winning moves:"
	}
	return conway.Side(*player-1).String() + "'s winning moves:"
}

func partisanRelation(c *tablebase.Comparison) string {
	first, second := c.Sums[0].Canonical.Value, c.Sums[1].Canonical.Value
	if c.Equivalent {
		return "Equivalent: both are " + first + "."
	}
	return fmt.Sprintf("Not equivalent: %s %s %s. %s", first, c.Relation, second, map[conway.Relation]string{
		conway.Less:     "In every sum the second is at least as good for Left.",
		conway.Greater:  "In every sum the first is at least as good for Left.",
		conway.Confused: "They are confused: whoever begins wins their difference.",
	}[c.Relation])
}

func canonicalColumns() []Column {
	column := func(name string, text func(*tablebase.Canonical) string) Column {
		return Column{Name: name, Text: func(v *tablebase.Value) string { return text(v.Canonical) }}
	}
	return []Column{
		column("canonical", func(c *tablebase.Canonical) string { return c.Value }),
		column("temperature", func(c *tablebase.Canonical) string { return c.Temperature.String() }),
		column("mean", func(c *tablebase.Canonical) string { return c.Mean.String() }),
		column("outcome_class", func(c *tablebase.Canonical) string { return string(c.Outcome) }),
	}
}

// appendCanonical appends the member "canonical" of a JSON object.
func appendCanonical(b []byte, c *tablebase.Canonical) []byte {
	if b = append(b, `,"canonical":`...); c == nil {
		return append(b, "null"...)
	}
	object, _ := marshal(c) // texts cannot fail
	return append(b, object...)
}

// quotient writes a misère quotient as the papers do.
func (p *Printer) quotient(q *tablebase.Quotient) {
	const mostHeaps = 500
	p.line("")
	p.Say("The misère quotient has order %d, and its P-portion has %s.", q.Order, count(q.PPortion, "element"))
	p.line("")
	p.Say("Q = %s", q.Presentation())
	p.Say("P = {%s}", strings.Join(q.PElements, ", "))
	p.line("")
	shown, width := q.Heaps[:min(len(q.Heaps), mostHeaps)], 10
	if q.Period != nil && *q.Period <= 16 {
		width = int(*q.Period) * (1 + 5/int(*q.Period))
	}
	header, rows := []string{"heap"}, [][]cell{}
	for i := range min(width, len(shown)) {
		header = append(header, fmt.Sprintf("+%d", i))
	}
	for first := 0; first < len(shown); first += width {
		row := append([]string{fmt.Sprint(first)}, shown[first:min(first+width, len(shown))]...)
		rows = append(rows, cells(plain, append(row, make([]string, len(header)-len(row))...)...))
	}
	p.table(header, rows)
	if len(shown) < len(q.Heaps) {
		p.line(p.paint(faint, "  ... and more heaps, which --json gives"))
	} else if q.Period != nil {
		p.line(p.paint(faint, fmt.Sprintf("  ... and the last %d repeat for ever", *q.Period)))
	}
}
