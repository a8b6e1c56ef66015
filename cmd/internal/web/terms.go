package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// A sumMove is a move in one term, counted from 1. In a nimber or a written value,
// its name is the value that it leaves.
type sumMove struct {
	Term int            `json:"term"`
	Name string         `json:"move"`
	To   games.Position `json:"to"`
}

func moveTo(n int, value string) sumMove { return sumMove{n, value, games.Position(value)} }

func nimber(n uint64) string { return "*" + strconv.FormatUint(n, 10) }

// respelt gives a move in a written value the spelling that termMoves would.
func (m sumMove) respelt(terms []tablebase.Term) sumMove {
	if terms[m.Term-1].Form != "" {
		if form, err := conway.NewArena().Parse(string(m.To)); err == nil {
			return moveTo(m.Term, form.String())
		}
	}
	return m
}

// termQuery asks about a term's position, for the player to move in the sum.
func termQuery(term tablebase.Term, player games.Player, limit int) tablebase.Query {
	q := tablebase.Query{Position: term.Position, Limit: limit}
	if term.Table.Partisan() {
		q.ToMove = player
	}
	return q
}

// termMoves returns at most limit moves of a player in term number n, and whether there are more.
func termMoves(term tablebase.Term, n int, player games.Player, limit int) (moves []sumMove, truncated bool, err error) {
	switch {
	case term.Form != "":
		moves, err = formMoves(term.Form, n, player)
		return moves[:min(limit, len(moves))], len(moves) > limit, err
	case term.Table == nil:
		for i := range min(term.Nimber, uint64(limit)) {
			moves = append(moves, moveTo(n, nimber(term.Nimber-1-i)))
		}
		return moves, term.Nimber > uint64(limit), nil
	}
	a, err := term.Table.Lookup(termQuery(term, player, limit))
	if err != nil {
		return nil, false, err
	}
	poisoned := term.Table.Info().Kind == games.Poisoned
	for _, m := range a.Moves {
		if !poisoned || m.After.Grundy != nil { // taking the poison is no move in a sum
			moves = append(moves, sumMove{n, m.Name, m.To})
		}
	}
	return moves, a.MovesTruncated, nil
}

// formMoves returns a player's options as they were written, or else those of the canonical form.
func formMoves(text string, n int, player games.Player) (moves []sumMove, err error) {
	var options []conway.Form
	form, written, err := conway.NewArena().ParseOptions(text)
	if written != nil {
		options = written[player-1]
	} else if err == nil {
		options, err = form.Options(conway.Side(player - 1))
	}
	if err != nil {
		return nil, badRequest(fmt.Sprintf("term %d: %v", n, err))
	}
	for _, option := range options {
		moves = append(moves, moveTo(n, option.String()))
	}
	return moves, nil
}

// readSumMove reads a term's number, a colon and a move of the player in that term.
func readSumMove(terms []tablebase.Term, text string, player games.Player) (sumMove, error) {
	number, name, _ := strings.Cut(text, ":")
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(terms) {
		return sumMove{}, badRequest(fmt.Sprintf("the move %.40q does not start with a term's number and a colon", text))
	}
	term := terms[n-1]
	switch {
	case term.Form != "":
		moves, err := formMoves(term.Form, n, player)
		if err == nil && !slices.Contains(moves, moveTo(n, name)) {
			err = badRequest(fmt.Sprintf("illegal move %.40q: it is no option of player %d in %.40s", name, player, term.Form))
		}
		return moveTo(n, name), err
	case term.Table == nil:
		to, err := strconv.ParseUint(strings.TrimPrefix(name, "*"), 10, 64)
		if err != nil || to >= term.Nimber {
			return sumMove{}, badRequest(fmt.Sprintf("illegal move %.40q in *%d: a nimber goes to a smaller one", name, term.Nimber))
		}
		return moveTo(n, nimber(to)), nil
	}
	q := termQuery(term, player, tablebase.NoMoves)
	q.After = tablebase.QuoteMove(name)
	a, err := term.Table.Lookup(q)
	if err != nil {
		return sumMove{}, err
	}
	return sumMove{n, a.Played[0], a.Position}, nil
}

// apply returns the terms after the move.
func (m sumMove) apply(terms []tablebase.Term) []tablebase.Term {
	terms = slices.Clone(terms)
	switch term := &terms[m.Term-1]; {
	case term.Form != "":
		term.Form = string(m.To)
	case term.Table == nil:
		term.Nimber, _ = strconv.ParseUint(string(m.To[1:]), 10, 64) // as nimber spelt it
	default:
		term.Position = string(m.To)
	}
	return terms
}
