package tablebase

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// A GameValue is the value of a sum, or of one of its terms. What does not apply is nil.
type GameValue struct {
	// Grundy is for an impartial game.
	Grundy *uint64 `json:"grundy"`
	// Infinite takes its place where a game with cycles has an infinite value.
	Infinite *Infinite `json:"infinite_grundy"`
	// Canonical is for a sum with a partisan term, or with none but written values.
	Canonical *Canonical `json:"canonical"`
}

// An Evaluation is the value of a sum of any terms, and its winning moves.
type Evaluation struct {
	GameValue
	Outcome Outcome         `json:"outcome"`
	Terms   []EvaluatedTerm `json:"terms"`
	// Moves are the winning moves, term by term: Left's and then Right's, if the players' differ.
	Moves          []EvaluatedMove `json:"moves"`
	MovesTruncated bool            `json:"moves_truncated"`
	// Notes say where a term is not played quite as it is alone, or may be misread.
	Notes []string `json:"notes"`

	explain func() (*Explanation, error)
}

// Explain shows the working. The terms' tables must still be open.
func (e *Evaluation) Explain() (_ *Explanation, err error) {
	defer fault.GuardReading(&err)
	return e.explain()
}

// An EvaluatedTerm is a term with its value.
type EvaluatedTerm struct {
	// Table is the name of the file that answered, and nil for a written value.
	Table    *string        `json:"table"`
	Position games.Position `json:"position"`
	GameValue
}

// An EvaluatedMove is a winning move of a sum.
type EvaluatedMove struct {
	// Term counts from 1.
	Term int    `json:"term"`
	Name string `json:"move"`
	// To and GameValue are that term's new position and value.
	To games.Position `json:"to"`
	GameValue
	// Player is 1 for Left and 2 for Right, and nil in an impartial sum, where the move is open to both.
	Player *games.Player `json:"player"`
}

// Evaluate is [Sum] for terms of any kind: impartial positions, infinite ones too, positions of tables
// of canonical values, and written values. In a partisan sum the limit is on each
// player's moves. One whose canonical form grows too large fails with [ErrUnsupported].
func Evaluate(terms []Term, limit int) (e *Evaluation, err error) {
	defer fault.GuardReading(&err)
	if slices.ContainsFunc(terms, Term.needsForms) {
		e, err = evaluateForms(terms, limit)
		return e, probe.TooLarge(err, "the sum")
	}
	a, err := Sum(terms, limit)
	if errors.As(err, new(*infiniteError)) {
		return evaluateInfinite(terms, limit)
	}
	if err != nil {
		return nil, err
	}
	written := !slices.ContainsFunc(terms, func(term Term) bool { return term.Table != nil })
	worth := func(grundy uint64) GameValue {
		if written {
			return GameValue{Grundy: &grundy, Canonical: nimberValue(grundy)}
		}
		return GameValue{Grundy: &grundy}
	}
	e = &Evaluation{GameValue: worth(a.Grundy), Outcome: a.Outcome, Terms: []EvaluatedTerm{}, Moves: []EvaluatedMove{}, MovesTruncated: a.MovesTruncated, Notes: a.Notes,
		explain: func() (*Explanation, error) { return a.Explain(), nil }}
	for _, term := range a.Terms {
		e.Terms = append(e.Terms, EvaluatedTerm{term.Table, term.Position, worth(term.Grundy)})
	}
	for _, m := range a.Moves {
		e.Moves = append(e.Moves, EvaluatedMove{Term: m.Term, Name: m.Name, To: m.To, GameValue: worth(m.Grundy)})
	}
	return e, nil
}

func nimberValue(n uint64) *Canonical {
	switch n {
	case 0:
		return &Canonical{Value: "0", Temperature: conway.Integer(-1), Outcome: P}
	case 1:
		return &Canonical{Value: "*", Outcome: N}
	}
	return &Canonical{Value: nimber(n), Outcome: N}
}

// A Comparison orders two sums of any terms.
type Comparison struct {
	Equivalent bool `json:"equivalent"`
	// Left, Right and Witness are as in [Equivalence], and nil unless both sums have finite Grundy values.
	Left    *uint64  `json:"left"`
	Right   *uint64  `json:"right"`
	Witness *uint64  `json:"witness"`
	Notes   []string `json:"notes"`
	// Relation is how the first sum compares with the second. The greater is the better for Left.
	Relation conway.Relation `json:"relation"`
	Sums     [2]GameValue    `json:"sums"`
}

// Compare is [Equiv] for terms of any kind.
func Compare(left, right []Term) (c *Comparison, err error) {
	defer fault.GuardReading(&err)
	c = &Comparison{Notes: []string{}}
	var (
		arena  *conway.Arena
		totals [2]conway.Form
	)
	if slices.ContainsFunc(slices.Concat(left, right), Term.needsForms) {
		arena = conway.NewArena()
	}
	for i, terms := range [...][]Term{left, right} {
		var e *Evaluation
		if arena == nil {
			e, err = Evaluate(terms, NoMoves)
		} else if s, failed := newFormSum(arena, terms); failed != nil {
			err = probe.TooLarge(failed, "it")
		} else {
			e, totals[i] = &s.Evaluation, s.total
		}
		if err != nil {
			return nil, fmt.Errorf("the %s sum: %w", [...]string{"first", "second"}[i], err)
		}
		c.Sums[i], c.Notes = e.GameValue, addNotes(c.Notes, e.Notes)
	}
	switch l, r := c.Sums[0].Grundy, c.Sums[1].Grundy; {
	case c.Sums[0].Infinite != nil || c.Sums[1].Infinite != nil:
		if c.Relation = conway.Confused; l == nil && r == nil && slices.Equal(*c.Sums[0].Infinite, *c.Sums[1].Infinite) {
			c.Relation = conway.Equal
		}
	case l == nil || r == nil:
		if c.Relation, err = totals[0].Compare(totals[1]); err != nil {
			return nil, probe.TooLarge(err, "the comparison")
		}
	case *l == *r:
		c.Left, c.Right, c.Relation = l, r, conway.Equal
	default:
		c.Left, c.Right, c.Witness, c.Relation = l, r, l, conway.Confused
	}
	c.Equivalent = c.Relation == conway.Equal
	return c, nil
}
