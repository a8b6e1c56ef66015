package value

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
)

// An entry is the number of a form in the table's dictionary; see package forms.
// Arithmetic on forms needs an arena, so they have no Follow, Add or Define: the
// engine is package canonical, and probe and prove each have a file for them.
var canonical = Kind{
	Value:     games.Canonical,
	Since:     2,
	Applies:   func(g Game) bool { return g.Partisan },
	OnRequest: true,
	Alone:     true,

	Tag: 'c',
	Decode: func(e Entry, _ games.Kind, stored uint64) Entry {
		e.Held, e.FormNumber = e.Held|games.Canonical, uint32(min(stored, 1<<32-1))
		return e
	},

	Number: func(dst []byte, e Entry) []byte { return append(dst, e.Form.Text...) },
	Phrase: func(e Entry) string {
		return fmt.Sprintf("value %s, outcome %s, temperature %v, mean %v", e.Form.Text, e.Form.Outcome, e.Form.Temperature, e.Form.Mean)
	},
}

// A Form is what is shown of a canonical form, apart from any arena.
type Form struct {
	Text              string
	Temperature, Mean conway.Number
	Outcome           conway.Outcome
}

// Describe works out what is shown of f.
func Describe(f conway.Form) (*Form, error) {
	graph, err := f.Thermograph()
	if err != nil {
		return nil, err
	}
	return &Form{f.String(), graph.Temperature, graph.Mean, f.Outcome()}, nil
}
