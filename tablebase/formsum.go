package tablebase

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A formSum is a sum that is worked out in canonical forms. All its work comes
// out of one arena's allowance, so one that is too large is refused quickly.
type formSum struct {
	Evaluation
	arena    *conway.Arena
	readers  map[*Table]*forms.Reader
	summands []summand
	total    conway.Form
	// before[i] is the sum of the terms before term i.
	before []conway.Form
}

// newFormSum values the terms and their sum, and lists no moves.
func newFormSum(arena *conway.Arena, terms []Term) (*formSum, error) {
	s := &formSum{Evaluation: Evaluation{Moves: []EvaluatedMove{}, Notes: []string{}}, arena: arena, readers: map[*Table]*forms.Reader{}, total: arena.Zero()}
	impartial := true
	for i, term := range terms {
		own, err := s.summand(term)
		if err == nil {
			own.GameValue, err = gameValueOf(own.form, own.impartial)
		}
		if err != nil {
			return nil, fmt.Errorf("term %d: %w", i+1, probe.TooLarge(err, "its value"))
		}
		s.summands, s.Terms, s.before = append(s.summands, own), append(s.Terms, own.EvaluatedTerm), append(s.before, s.total)
		if s.total, err = s.total.Add(own.form); err != nil {
			return nil, err
		}
		impartial, s.Notes = impartial && own.impartial, addNotes(s.Notes, term.notes())
		if _, err := strconv.ParseUint(term.Form, 10, 64); err == nil && i > 0 && terms[i-1].Table != nil && s.summands[i-1].impartial && !own.impartial {
			s.Notes = addNotes(s.Notes, []string{fmt.Sprintf("The term %s is a number: so many free moves for Left. A heap needs its game's name, as in nim:%[1]s.", term.Form)})
		}
	}
	if _, err := s.total.Text(); err != nil {
		return nil, err
	}
	var err error
	s.GameValue, err = gameValueOf(s.total, impartial)
	s.Outcome = Outcome(s.total.Outcome())
	return s, err
}

func gameValueOf(f conway.Form, impartial bool) (w GameValue, err error) {
	if grundy, _ := asNimber(f); impartial {
		w.Grundy = &grundy
	}
	shown, err := value.Describe(f)
	w.Canonical = canonicalOf(shown)
	return w, err
}

func evaluateForms(terms []Term, limit int) (*Evaluation, error) {
	limit, err := checkLimit(limit)
	if err != nil {
		return nil, err
	}
	s, err := newFormSum(conway.NewArena(), terms)
	if err != nil {
		return nil, err
	}
	s.explain = func() (*Explanation, error) {
		e, err := s.explanation()
		return e, probe.TooLarge(err, "the working")
	}
	for _, player := range players {
		switch {
		case s.Outcome.ResultFor(player) != Win, s.Grundy != nil && player != 1:
		case limit == 0:
			s.MovesTruncated = true
		default:
			if err := s.listWins(player, limit); err != nil {
				return nil, err
			}
		}
	}
	return &s.Evaluation, nil
}

// rests returns, for each term, the sum of the others.
func (s *formSum) rests() (rests []conway.Form, err error) {
	rests = make([]conway.Form, len(s.summands))
	after := s.arena.Zero()
	for i := range slices.Backward(rests) {
		if rests[i], err = s.before[i].Add(after); err == nil && i > 0 {
			after, err = after.Add(s.summands[i].form)
		}
		if err != nil {
			return nil, err
		}
	}
	return rests, nil
}

// listWins adds a player's winning moves. One wins if it leaves a sum that is 0 or
// better, which takes only a comparison with the negative of the other terms.
func (s *formSum) listWins(player games.Player, limit int) error {
	rests, err := s.rests()
	if err != nil {
		return err
	}
	better, who := [...]conway.Relation{conway.Greater, conway.Less}[player-1], &player
	if s.Grundy != nil {
		who = nil
	}
	for i, term := range s.summands {
		cancelling, isNimber := asNimber(rests[i])
		choices, all, err := term.choices(player, cancelling)
		if err != nil {
			return fmt.Errorf("term %d: %w", i+1, err)
		}
		// Beside a nimber only the move to that nimber wins, and those are all listed.
		s.MovesTruncated = s.MovesTruncated || !all && !isNimber
		for _, c := range choices {
			relation, err := c.form.Compare(rests[i].Neg())
			if err != nil {
				return err
			}
			if relation != better && relation != conway.Equal {
				continue
			}
			if limit--; limit < 0 {
				s.MovesTruncated = true
				return nil
			}
			worth, err := gameValueOf(c.form, term.impartial)
			if err != nil {
				return err
			}
			s.Moves = append(s.Moves, EvaluatedMove{i + 1, referee.MoveName(c.Move), c.To, worth, who})
		}
	}
	return nil
}

// explanation shows what becomes of each option of the whole sum.
func (s *formSum) explanation() (*Explanation, error) {
	s.arena.Allow(conway.DefaultWork)
	rests, err := s.rests()
	if err != nil {
		return nil, err
	}
	var (
		options [2][]choice
		cut     bool
	)
	for side, player := range players {
		for i, term := range s.summands {
			choices, all, err := term.choices(player, 0)
			if err != nil {
				return nil, err
			}
			if !all || term.impartial && len(choices) > manyShown {
				choices, cut = choices[:manyShown], true
			}
			for _, c := range choices {
				if c.form, err = c.form.Add(rests[i]); err != nil {
					return nil, err
				}
				if len(s.summands) > 1 {
					c.Name = fmt.Sprintf("%s in term %d", referee.MoveName(c.Move), i+1)
				}
				options[side] = append(options[side], c)
			}
		}
	}
	step, err := fatesStep(s.total, options)
	step.Truncated = step.Truncated || cut
	return &Explanation{Steps: []Step{step}}, err
}

// manyShown bounds the moves of an impartial term that an explanation looks at.
const manyShown = 5 * maxRows
