package tablebase

import (
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
)

// needsForms reports whether a term can be added only as a canonical form.
func (term Term) needsForms() bool {
	if term.Table == nil {
		return term.Form != ""
	}
	return term.Table.Partisan()
}

// A summand is a term of any kind, as a partisan game.
type summand struct {
	EvaluatedTerm
	form      conway.Form
	impartial bool
	// choices returns a player's moves, and whether that is all of them. Of too many
	// to list, it returns the first and those that leave the nimber wanted.
	choices func(player games.Player, wanted uint64) (_ []choice, all bool, _ error)
}

// manyMoves is as many of an impartial term's moves as are tried one by one.
const manyMoves = 20_000

func (s *formSum) summand(term Term) (summand, error) {
	switch t := term.Table; {
	case t == nil && term.Form != "":
		return s.written(term.Form)
	case term.needsForms():
		return s.partisan(t, term.Position)
	default:
		return s.impartial(term)
	}
}

func (s *formSum) partisan(t *Table, position string) (summand, error) {
	v, err := t.Value(position)
	if err != nil {
		return summand{}, err
	}
	r := s.readers[t]
	if r == nil {
		r = forms.Open(t.probe.File, s.arena)
		s.readers[t] = r
	}
	f, err := t.probe.Form(r, v.Position)
	return summand{EvaluatedTerm: EvaluatedTerm{Table: pointerTo(t.probe.Name), Position: v.Position}, form: f,
		choices: func(player games.Player, _ uint64) ([]choice, bool, error) {
			choices, err := t.choices(r, v.Position, player)
			return choices, true, err
		}}, err
}

// written gives a value the options that its text has, or else those of its canonical form.
func (s *formSum) written(text string) (summand, error) {
	f, options, err := s.arena.ParseOptions(text)
	if err != nil {
		return summand{}, badForm(err)
	}
	grundy, impartial := asNimber(f)
	if options == nil && impartial {
		return s.impartial(Term{Nimber: grundy})
	}
	impartial = impartial && slices.Equal(options[0], options[1]) &&
		!slices.ContainsFunc(options[0], func(o conway.Form) bool { _, ok := asNimber(o); return !ok })
	return summand{EvaluatedTerm: EvaluatedTerm{Position: games.Position(strings.Join(strings.Fields(text), ""))}, form: f, impartial: impartial,
		choices: func(player games.Player, _ uint64) (choices []choice, all bool, err error) {
			var own []conway.Form
			if options != nil {
				own = options[player-1]
			} else if own, err = f.Options(forms.Side(player)); err != nil {
				return nil, false, err
			}
			seen := map[conway.Form]bool{}
			for _, o := range own {
				if seen[o] {
					continue
				}
				text, err := o.Text()
				if err != nil {
					return nil, false, err
				}
				if n, _ := asNimber(o); impartial {
					text = nimber(n)
				}
				seen[o], choices = true, append(choices, choice{games.Move{To: games.Position(text)}, o})
			}
			return choices, true, nil
		}}, nil
}

func badForm(err error) error {
	return fault.Errorf(ErrIllegal, "%w; %s", err, termForm)
}

func asNimber(f conway.Form) (uint64, bool) {
	v, ok := f.NumberUpStar()
	return v.Star, ok && v == conway.NumberUpStar{Star: v.Star}
}

func (s *formSum) nimber(n uint64) conway.Form {
	f, _ := s.arena.NumberUpStar(conway.NumberUpStar{Star: n}) // every nimber is within the limits
	return f
}

func (s *formSum) impartial(term Term) (summand, error) {
	if term.hasCycles() {
		return summand{}, fault.Errorf(ErrUnsupported, "%s has cycles, so it adds only to impartial games and nimbers", term.Table.Name())
	}
	own, err := term.value()
	if err != nil {
		return summand{}, err
	}
	return summand{EvaluatedTerm: EvaluatedTerm{Table: own.Table, Position: own.Position}, form: s.nimber(own.Grundy), impartial: true,
		choices: func(_ games.Player, wanted uint64) ([]choice, bool, error) {
			choices, err := s.firstChoices(term)
			if err != nil || len(choices) < manyMoves {
				return choices, true, err
			}
			moves, err := term.movesTo(wanted, manyMoves)
			choices = slices.DeleteFunc(choices, func(c choice) bool { return c.form == s.nimber(wanted) })
			for _, m := range moves {
				choices = append(choices, choice{m, s.nimber(wanted)})
			}
			return choices, false, err
		}}, nil
}

// firstChoices returns the moves of an impartial term, or if they are many the first manyMoves.
func (s *formSum) firstChoices(term Term) (choices []choice, err error) {
	t := term.Table
	if t == nil {
		for n := range min(term.Nimber, manyMoves) {
			choices = append(choices, choice{games.Move{To: games.Position(nimber(n))}, s.nimber(n)})
		}
		return choices, nil
	}
	v, err := t.Value(term.Position)
	if err != nil {
		return nil, err
	}
	var options []*option
	if t.probe.Heaps != nil {
		options, err = t.appraise(&v, t.probe.Heaps.FirstMoves(v.Position, manyMoves))
	} else {
		options, err = t.allOptions(&v)
	}
	for _, o := range options {
		if o.left.Held.Has(games.Grundy) { // taking a poison is no move in a sum
			choices = append(choices, choice{o.Move, s.nimber(o.left.Grundy)})
		}
	}
	return choices, err
}
