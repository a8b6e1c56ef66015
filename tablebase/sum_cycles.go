package tablebase

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

func (term Term) hasCycles() bool { return term.Table != nil && term.Table.Cyclic() }

// An infiniteError is what [Term.value] says of an infinite value, which the calls with plain numbers cannot hold.
type infiniteError struct {
	position games.Position
	value    Infinite
}

func (e *infiniteError) Error() string {
	return fmt.Sprintf("%s has the infinite value %v, which is no nimber; Evaluate and Compare take it", fault.Brief(e.position), e.value)
}

func (*infiniteError) Unwrap() error { return ErrUnsupported }

// evaluateInfinite values an impartial sum that has an infinite term.
func evaluateInfinite(terms []Term, limit int) (_ *Evaluation, err error) {
	if limit, err = checkLimit(limit); err != nil {
		return nil, err
	}
	e := &Evaluation{Terms: make([]EvaluatedTerm, len(terms)), Moves: []EvaluatedMove{}, Notes: []string{}}
	var (
		rest     uint64
		infinite []int
	)
	for i, term := range terms {
		v, err := term.value()
		if own := (*infiniteError)(nil); errors.As(err, &own) {
			e.Terms[i] = EvaluatedTerm{pointerTo(term.Table.Name()), own.position, GameValue{Infinite: &own.value}}
			infinite = append(infinite, i)
		} else if err != nil {
			return nil, fmt.Errorf("term %d: %w", i+1, err)
		} else {
			e.Terms[i] = EvaluatedTerm{v.Table, v.Position, GameValue{Grundy: &v.Grundy}}
			rest ^= v.Grundy
		}
		e.Notes = addNotes(e.Notes, term.notes())
	}
	first, total := infinite[0], Infinite{}
	if len(infinite) == 1 {
		total = e.Terms[first].Infinite.plus(rest)
	}
	e.Infinite, e.Outcome = &total, total.outcome()
	e.explain = func() (*Explanation, error) {
		return &Explanation{Steps: []Step{infiniteSumStep(e, infinite, rest)}}, nil
	}
	if e.Outcome != N {
		return e, nil
	}
	// Any other move would leave the infinite term, and so no P-position.
	moves, _, err := terms[first].quickestTo(rest, limit+1)
	if err != nil {
		return nil, fmt.Errorf("term %d: %w", first+1, err)
	}
	for _, m := range moves[:min(limit, len(moves))] {
		e.Moves = append(e.Moves, EvaluatedMove{Term: first + 1, Name: referee.MoveName(m), To: m.To, GameValue: GameValue{Grundy: &rest}})
	}
	e.MovesTruncated, e.Notes = len(moves) > limit, addNotes(e.Notes, []string{progressNote})
	return e, nil
}

const progressNote = "With cycles, a move that leaves *0 may only go round. The winning moves that are listed make progress."

// quickestTo returns up to limit moves that leave the value target, and by how
// much they change the term's round. In a game with cycles they are only those
// that leave the lowest round; in any other, every round counts as 0.
//
// A winner who always leaves *0 can go round for ever. One who also leaves the
// least total of rounds cannot. Whatever the loser does in a game with cycles, it
// either lowers that term's round, or can be answered there with the old value
// and a lower round. And a lower value is always there at a lower round.
func (term Term) quickestTo(target uint64, limit int) (moves []games.Move, change int64, err error) {
	if !term.hasCycles() {
		moves, err = term.movesTo(target, limit)
		return moves, 0, err
	}
	v, err := term.Table.Value(term.Position)
	if err != nil {
		return nil, 0, err
	}
	options, err := term.Table.optionsTo(&v, target, math.MaxInt)
	if err != nil || len(options) == 0 {
		return nil, 0, err
	}
	least := slices.MinFunc(options, func(a, b *option) int { return cmp.Compare(a.left.round, b.left.round) }).left.round
	for _, o := range options {
		if o.left.round == least && len(moves) < limit {
			moves = append(moves, o.Move)
		}
	}
	return moves, int64(least) - int64(v.round), nil
}

func infiniteSumStep(e *Evaluation, infinite []int, rest uint64) Step {
	s := newStep(StepXor, "Finite values add by xor. Adding *n to ∞(K) takes the xor of n with each member of K, and two infinite values add up to ∞().", "term", "value")
	for _, term := range e.Terms {
		if term.Infinite != nil {
			s.add(termName(term.Table, term.Position), term.Infinite.String())
		} else {
			s.add(termName(term.Table, term.Position), nimber(*term.Grundy))
		}
	}
	if len(infinite) > 1 {
		s.Conclusion = "Any move leaves a term that is infinite, so the sum is ∞() and neither player can force a win."
		return s
	}
	s.Conclusion = fmt.Sprintf("The finite terms add up to %s, and %v + %[1]s = %[3]v. ", nimber(rest), e.Terms[infinite[0]].Infinite, e.Infinite)
	if e.Outcome == N {
		s.Conclusion += fmt.Sprintf("That holds 0, so the player to move wins, by taking term %d to %s.", infinite[0]+1, nimber(rest))
	} else {
		s.Conclusion += "That does not hold 0, so neither player can force a win."
	}
	return s
}
