package edgefile

import (
	"fmt"
	"slices"
	"strings"
)

var (
	// wholeEdge is a field such as 1-2 or (a, b), and drawnMove one with a -> b in it.
	wholeEdge = pattern(`^(?:[\pL\pN]+ *--? *[\pL\pN]+|[(\[{] *[^,()]+,[^,()]+[)\]}])$`)
	drawnMove = pattern(`[\pL\pN] *(?:->|→) *[\pL\pN]`)
)

// checkCrowded looks for rows that hold more than the one edge which was read
// from each, since the rest would be lost or taken for part of a name.
func (r *reader) checkCrowded(t *table, c columns) error {
	rows := t.rows[:min(len(t.rows), sampleRows)]
	refuse := func(w row, what string) error {
		return atLine(w.line, fmt.Errorf("%s %s; write one %s on each line, or say what the columns hold, as in --columns from,to",
			w, what, r.term("edge", "move")))
	}
	// In "1-2, 2-3" and [(1, 2), (2, 3)], no name is ever used twice.
	if len(rows) > 0 && len(r.Names) == 2*len(t.rows) && !slices.ContainsFunc(r.Names, func(name string) bool { return !wholeEdge().MatchString(name) }) {
		return refuse(rows[0], "may be a list of pairs")
	}
	commasInNames := slices.ContainsFunc(rows, func(w row) bool { return strings.Contains(cell(w.fields, c.from), ",") })
	for _, w := range rows {
		to := strings.Split(cell(w.fields, c.to), ",")
		switch {
		case t.separator.isDrawn() && len(w.fields) > 2:
			return refuse(w, "may be a chain")
		case t.separator == arrow && !commasInNames && len(to) > 1 && slices.ContainsFunc(to, r.knows),
			drawnMove().MatchString(cell(w.fields, c.from)):
			return refuse(w, "may lead to several names")
		}
		for i, field := range w.fields {
			if !c.uses(i) && !isNumber(field) && r.knows(field) {
				return refuse(w, fmt.Sprintf("has one of the %s in column %d, which would be dropped", r.term("vertices", "positions"), i+1))
			}
		}
	}
	return nil
}
