package render

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/tablebase"
)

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
