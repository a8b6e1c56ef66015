package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

const maxTerms = 100

// A sumView is all that the page shows of a sum.
type sumView struct {
	*tablebase.SumAnswer
	Explanation *tablebase.Explanation `json:"explanation"`
	ToMove      games.Player           `json:"to_move"`
	Result      tablebase.Result       `json:"result"`
	// Options are the moves of the player to move, best first.
	Options          []sumOption `json:"options"`
	OptionsTruncated bool        `json:"options_truncated"`
	Played           []sumMove   `json:"played"`
	Seen             []string    `json:"seen"`
}

// A sumMove is a move in one term, counted from 1.
type sumMove struct {
	Term int            `json:"term"`
	Name string         `json:"move"`
	To   games.Position `json:"to"`
}

type sumOption struct {
	sumMove
	// Play spells the move for move=.
	Play   string           `json:"play"`
	Result tablebase.Result `json:"result"`
	Best   bool             `json:"best"`
	// Leaves is the value of the whole sum after the move.
	Leaves struct {
		Grundy uint64 `json:"grundy"`
	} `json:"leaves"`
}

// sum values the terms after the moves of move=, each a term's number, a colon and
// a move in that term. Player 1 moved first, unless first=2.
func (h *handler) sum(out *bytes.Buffer, params url.Values) error {
	limit, err := limitParam(params)
	if err != nil {
		return err
	}
	terms, release, err := h.Library.Terms(tablebase.Selector{}, params["term"]...)
	if err != nil {
		return err
	}
	defer release()
	if len(terms) > maxTerms {
		return badRequest(fmt.Sprintf("a sum has at most %d terms here; use query sum for more", maxTerms))
	}
	v := sumView{ToMove: 1, Played: []sumMove{}, Seen: stamps(terms)}
	if params.Get("first") == "2" {
		v.ToMove = 2
	}
	for _, text := range params["move"] {
		m, err := readSumMove(terms, text)
		if err != nil {
			return err
		}
		terms, v.Played, v.ToMove = m.apply(terms), append(v.Played, m), v.ToMove.Other()
	}
	limit = tablebase.LimitWithin(terms, limit, maxMoveText)
	if v.SumAnswer, err = tablebase.Sum(terms, limit); err != nil {
		return err
	}
	v.Explanation, v.Result = v.Explain(), resultOf(v.SumAnswer)
	if err := v.listOptions(terms, limit); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(v)
}

func stamps(terms []tablebase.Term) []string {
	seen := []string{}
	for _, term := range terms {
		if term.Table != nil {
			seen = append(seen, stamp(term.Table.Info()))
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

func resultOf(a *tablebase.SumAnswer) tablebase.Result {
	if a.Outcome == tablebase.N {
		return tablebase.Win
	}
	return tablebase.Loss
}

// listOptions lists the winning moves, in the order of the answer, and then the
// others. Each term gets its share of the limit, so that a huge one hides no other.
func (v *sumView) listOptions(terms []tablebase.Term, limit int) error {
	var moves []sumMove
	for _, m := range v.Moves {
		moves = append(moves, sumMove{m.Term, m.Name, m.To})
	}
	for i, term := range terms {
		own, truncated, err := termMoves(term, i+1, max(limit/len(terms), 1))
		if err != nil {
			return err
		}
		moves, v.OptionsTruncated = append(moves, own...), v.OptionsTruncated || truncated
	}
	v.Options = []sumOption{}
	listed := map[sumMove]bool{}
	for _, m := range moves {
		if listed[m] {
			continue
		}
		listed[m] = true
		left, err := tablebase.Sum(m.apply(terms), tablebase.NoMoves)
		if err != nil {
			return err
		}
		o := sumOption{sumMove: m, Play: fmt.Sprintf("%d:%s", m.Term, m.Name)}
		o.Result = [...]tablebase.Result{tablebase.Win, tablebase.Draw, tablebase.Loss}[resultOf(left).Sign()+1]
		o.Best, o.Leaves.Grundy = o.Result == v.Result, left.Grundy
		v.Options = append(v.Options, o)
	}
	slices.SortStableFunc(v.Options, func(a, b sumOption) int { return cmp.Compare(b.Result.Sign(), a.Result.Sign()) })
	return nil
}

// termMoves returns at most limit moves of term number n, and whether it has more.
func termMoves(term tablebase.Term, n, limit int) (moves []sumMove, truncated bool, err error) {
	if term.Table == nil {
		for i := range min(term.Nimber, uint64(limit)) {
			moves = append(moves, nimberMove(n, term.Nimber-1-i))
		}
		return moves, term.Nimber > uint64(limit), nil
	}
	a, err := term.Table.Lookup(tablebase.Query{Position: term.Position, Limit: limit})
	if err != nil {
		return nil, false, err
	}
	for _, m := range a.Moves {
		if m.After.Grundy != nil { // taking a poison has no value, and is no move in a sum
			moves = append(moves, sumMove{n, m.Name, m.To})
		}
	}
	return moves, a.MovesTruncated, nil
}

func nimberMove(n int, to uint64) sumMove {
	name := "*" + strconv.FormatUint(to, 10)
	return sumMove{n, name, games.Position(name)}
}

func readSumMove(terms []tablebase.Term, text string) (sumMove, error) {
	number, name, _ := strings.Cut(text, ":")
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(terms) {
		return sumMove{}, badRequest(fmt.Sprintf("the move %.40q does not start with a term's number and a colon", text))
	}
	term := terms[n-1]
	if term.Table == nil {
		to, err := strconv.ParseUint(strings.TrimPrefix(name, "*"), 10, 64)
		if err != nil || to >= term.Nimber {
			return sumMove{}, badRequest(fmt.Sprintf("illegal move %.40q in *%d: a nimber goes to a smaller one", name, term.Nimber))
		}
		return nimberMove(n, to), nil
	}
	a, err := term.Table.Lookup(tablebase.Query{Position: term.Position, After: tablebase.QuoteMove(name), Limit: tablebase.NoMoves})
	if err != nil {
		return sumMove{}, err
	}
	return sumMove{n, a.Played[0], a.Position}, nil
}

// apply returns the terms after the move.
func (m sumMove) apply(terms []tablebase.Term) []tablebase.Term {
	terms = slices.Clone(terms)
	if term := &terms[m.Term-1]; term.Table != nil {
		term.Position = string(m.To)
	} else {
		term.Nimber, _ = strconv.ParseUint(string(m.To[1:]), 10, 64) // as nimberMove spelt it
	}
	return terms
}
