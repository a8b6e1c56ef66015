package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

const (
	maxTerms = 100
	// optionsTime bounds the valuing of a sum's options, each of which is a sum of its own.
	optionsTime = 5 * time.Second
)

// A sumView is all that the page shows of a sum.
type sumView struct {
	*tablebase.Evaluation
	Explanation *tablebase.Explanation `json:"explanation"`
	Thermograph *conway.Thermograph    `json:"thermograph"`
	// Partisan means that the players were Left and Right when play began.
	Partisan bool             `json:"partisan"`
	ToMove   games.Player     `json:"to_move"`
	Result   tablebase.Result `json:"result"`
	// Options are the moves of the player to move, best first.
	Options          []sumOption `json:"options"`
	OptionsTruncated bool        `json:"options_truncated"`
	Played           []sumMove   `json:"played"`
	// Repeats means that the same terms have stood before, with the same player to move.
	Repeats bool     `json:"repeats"`
	Seen    []string `json:"seen"`
}

type sumOption struct {
	sumMove
	// Play spells the move for move=.
	Play   string           `json:"play"`
	Result tablebase.Result `json:"result"`
	Best   bool             `json:"best"`
	// Leaves is the value of the whole sum after the move.
	Leaves tablebase.GameValue `json:"leaves"`
}

// An adder values sums of one kind of term.
type adder struct {
	evaluate func(terms []tablebase.Term, limit int) (*tablebase.Evaluation, error)
	explain  func(terms []tablebase.Term, e *tablebase.Evaluation) (*tablebase.Explanation, error)
}

var normalAdder = adder{tablebase.Evaluate, func(_ []tablebase.Term, e *tablebase.Evaluation) (*tablebase.Explanation, error) { return e.Explain() }}

// sum values the terms after the moves of move=, each a term's number, a colon and
// a move in that term. Player 1 moved first, unless first=2.
func (h *handler) sum(out *bytes.Buffer, params url.Values) error {
	limit, err := limitParam(params)
	if err != nil {
		return err
	}
	add := misereAdder
	terms, release, err := h.misereTerms(params["term"])
	if terms == nil && err == nil {
		add = normalAdder
		terms, release, err = h.Library.Terms(tablebase.Selector{}, params["term"]...)
	}
	if err != nil {
		return err
	}
	defer release()
	if len(terms) > maxTerms {
		return badRequest(fmt.Sprintf("a sum has at most %d terms here; use query sum for more", maxTerms))
	}
	v := sumView{ToMove: 1, Played: []sumMove{}, Seen: stamps(terms), Partisan: slices.ContainsFunc(terms, isPartisan)}
	if params.Get("first") == "2" {
		v.ToMove = 2
	}
	if terms, err = v.play(terms, params["move"]); err != nil {
		return err
	}
	limit = kit.LimitWithin(terms, limit, maxMoveText)
	if v.Evaluation, err = add.evaluate(terms, limit); err != nil {
		return err
	}
	if v.Explanation, err = add.explain(terms, v.Evaluation); err != nil {
		return err
	}
	if v.Result = v.Outcome.ResultFor(v.ToMove); v.Partisan {
		v.Thermograph = thermograph(v.Canonical)
	}
	if err := v.listOptions(add, terms, limit); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(v)
}

func isPartisan(term tablebase.Term) bool {
	return term.Form != "" || term.Table != nil && term.Table.Partisan()
}

// play returns the terms after the moves.
func (v *sumView) play(terms []tablebase.Term, moves []string) ([]tablebase.Term, error) {
	for i, term := range terms {
		if term.Table != nil { // only one spelling can be seen to repeat
			value, err := term.Table.Value(term.Position)
			if err != nil {
				return nil, err
			}
			terms[i].Position = string(value.Position)
		}
	}
	stood := [][]tablebase.Term{terms}
	for _, text := range moves {
		m, err := readSumMove(terms, text, v.ToMove)
		if err != nil {
			return nil, err
		}
		terms, v.Played, v.ToMove = m.apply(terms), append(v.Played, m), v.ToMove.Other()
		stood = append(stood, terms)
	}
	for i := len(moves) - 2; i >= 0; i -= 2 {
		v.Repeats = v.Repeats || slices.Equal(stood[i], terms)
	}
	return terms, nil
}

// listOptions lists the winning moves of the evaluation, which in a game with cycles
// are those that make progress, and then the others. Each term gets its share of the
// limit, so that a huge one hides no other.
func (v *sumView) listOptions(add adder, terms []tablebase.Term, limit int) error {
	var moves []sumMove
	for _, m := range v.Moves {
		if m.Player == nil || *m.Player == v.ToMove {
			moves = append(moves, sumMove{m.Term, m.Name, m.To}.respelt(terms))
		}
	}
	winning := len(moves)
	for i, term := range terms {
		own, truncated, err := termMoves(term, i+1, v.ToMove, max(limit/len(terms), 1))
		if err != nil {
			return err
		}
		moves, v.OptionsTruncated = append(moves, own...), v.OptionsTruncated || truncated
	}
	v.Options = []sumOption{}
	listed, start := map[sumMove]bool{}, time.Now()
	for i, m := range moves {
		if listed[m] {
			continue
		}
		// However long it takes, the first option must be a best one.
		if time.Since(start) > optionsTime && slices.ContainsFunc(v.Options, func(o sumOption) bool { return o.Best }) {
			v.OptionsTruncated = true
			break
		}
		listed[m] = true
		left, err := add.evaluate(m.apply(terms), tablebase.NoMoves)
		if err != nil {
			return err
		}
		o := sumOption{sumMove: m, Play: fmt.Sprintf("%d:%s", m.Term, m.Name), Leaves: left.GameValue}
		o.Result = [...]tablebase.Result{tablebase.Win, tablebase.Draw, tablebase.Loss}[left.Outcome.ResultFor(v.ToMove.Other()).Sign()+1]
		o.Best = o.Result == v.Result && (o.Result != tablebase.Win || i < winning)
		v.Options = append(v.Options, o)
	}
	slices.SortStableFunc(v.Options, func(a, b sumOption) int { return cmp.Compare(b.Result.Sign(), a.Result.Sign()) })
	return nil
}
