package tablebase

import (
	"fmt"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// The outcome classes that only a partisan game has. Player 1 is Left.
const (
	// L means that Left wins, whoever begins.
	L Outcome = "L"
	// R means that Right wins, whoever begins.
	R Outcome = "R"
)

// A Canonical is the value of a partisan game, whoever is to move.
type Canonical struct {
	// Value is the canonical form as [conway.Form.String] writes it, and as package conway reads it.
	Value       string        `json:"value"`
	Temperature conway.Number `json:"temperature"`
	Mean        conway.Number `json:"mean"`
	Outcome     Outcome       `json:"outcome"`
}

// String returns the value alone.
func (c *Canonical) String() string { return c.Value }

func canonicalOf(f *value.Form) *Canonical {
	if f == nil {
		return nil
	}
	return &Canonical{f.Text, f.Temperature, f.Mean, Outcome(f.Outcome)}
}

func (c *Canonical) form() *value.Form {
	if c == nil {
		return nil
	}
	return &value.Form{Text: c.Value, Temperature: c.Temperature, Mean: c.Mean, Outcome: conway.Outcome(c.Outcome)}
}

// ResultFor returns how a game of this class ends for a player who moves first
// in it. The outcome must not be empty.
func (o Outcome) ResultFor(p games.Player) Result {
	if o == D {
		return Draw
	}
	if conway.Outcome(o).Wins(forms.Side(p)) {
		return Win
	}
	return Loss
}

// Partisan reports whether the table holds canonical values.
func (t *Table) Partisan() bool { return t.probe.Header.Values.Has(games.Canonical) }

var players = [...]games.Player{1, 2}

// A choice is a move in a partisan game, with the form of the position that it leaves.
type choice struct {
	games.Move
	form conway.Form
}

// choices returns a player's moves in a position of a table of canonical values, whoever it has to move.
func (t *Table) choices(r *forms.Reader, p games.Position, player games.Player) ([]choice, error) {
	at, err := t.probe.Begin(referee.Query{Position: string(p), ToMove: player})
	if err != nil {
		return nil, err
	}
	moves, err := t.probe.Game.Moves(at.Position)
	if err != nil {
		return nil, err
	}
	choices := make([]choice, len(moves))
	for i, m := range moves {
		choices[i].Move = m
		if choices[i].form, err = t.probe.Form(r, m.To); err != nil {
			return nil, err
		}
	}
	return choices, nil
}

// canonicalSteps works out a position's canonical form: from its parts if it has several, and from its options.
func (t *Table) canonicalSteps(v *Value) (steps []Step, err error) {
	defer func() { err = probe.TooLarge(err, "the working") }()
	r := forms.Open(t.probe.File, conway.NewArena())
	keys, err := t.probe.Index.Keys(v.Position, nil)
	if err != nil {
		return nil, err
	}
	if len(keys) > 1 {
		s := newStep(StepSum, "A move is made in just one part, so the value is the sum of the parts' values.", "part", "value")
		s.Conclusion = "They add up to " + fault.Brief(v.Canonical.Value) + "."
		for _, k := range keys {
			part, err := t.probe.Index.Position(k)
			if err != nil {
				return nil, err
			}
			f, err := t.probe.Form(r, part)
			if err != nil {
				return nil, err
			}
			s.add(fault.Brief(part), brief(f))
		}
		steps = append(steps, s)
	}
	f, err := t.probe.Form(r, v.Position)
	if err != nil {
		return nil, err
	}
	var choices [2][]choice
	for s, player := range players {
		if choices[s], err = t.choices(r, v.Position, player); err != nil {
			return nil, err
		}
	}
	if derived, err := r.Arena.Make(formsOf(choices[0]), formsOf(choices[1])); err != nil {
		return nil, err
	} else if derived != f {
		return nil, t.contradiction(v)
	}
	step, err := fatesStep(f, choices)
	return append(steps, step), err
}

func formsOf(choices []choice) []conway.Form {
	list := make([]conway.Form, len(choices))
	for i, c := range choices {
		list[i] = c.form
	}
	return list
}

func brief(f conway.Form) string { return fault.Brief(f.String()) }

// fatesStep shows how both players' options come down to the canonical form f.
// Moves to the same value share a row.
func fatesStep(f conway.Form, choices [2][]choice) (Step, error) {
	s := newStep(StepCanonical, "An option is dominated if the same player has a better one. It is reversed if the opponent has a reply "+
		"that leaves the mover no better off than now; the mover's options from that reply then take its place.", "player", "move", "leaves", "which is")
	for side, own := range choices {
		fates, err := f.Fates(conway.Side(side), formsOf(own))
		if err != nil {
			return s, err
		}
		alike := map[conway.Form]int{}
		for _, c := range own {
			alike[c.form]++
		}
		for i, c := range own {
			name, fate := fault.Brief(referee.MoveName(c.Move)), "kept"
			if alike[c.form] == 0 {
				continue
			} else if more := alike[c.form] - 1; more > 0 {
				name += " and " + strconv.Itoa(more) + " more"
			}
			alike[c.form] = 0
			switch fates[i].Reason {
			case conway.Dominated:
				fate = "dominated by " + brief(fates[i].By)
			case conway.Reversed:
				fate = "reversed through " + brief(fates[i].By)
			}
			s.add(conway.Side(side).String(), name, brief(c.form), fate)
		}
	}
	s.Conclusion = fmt.Sprintf("What remains is the canonical form %s.", brief(f))
	return s, nil
}
