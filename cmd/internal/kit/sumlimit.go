package kit

import "github.com/mexbase/mexbase/tablebase"

// LimitWithin lowers the limit on a sum's moves, so that their positions take at
// most about maxText bytes.
func LimitWithin(terms []tablebase.Term, limit, maxText int) int {
	text := 21 // what a move may add: one more heap, with its comma
	for _, term := range terms {
		if term.Table != nil {
			v, _ := term.Table.Value(term.Position) // the sum itself will report a failure
			text += len(v.Position)
		}
	}
	return min(limit, max(maxText/text, 1))
}
