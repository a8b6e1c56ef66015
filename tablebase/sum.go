package tablebase

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// A Term is one part of a sum: a position of a table, or with no table the
// value that Form writes, or if that is empty the nimber *Nimber.
type Term struct {
	Table    *Table
	Position string
	Nimber   uint64
	// Form is in the notation of package conway, such as 3/4 or {2|0}. Only [Evaluate] and [Compare] take it.
	Form string
}

// A SumAnswer is the value of a sum and its winning moves.
type SumAnswer struct {
	Grundy  uint64      `json:"grundy"`
	Outcome Outcome     `json:"outcome"`
	Terms   []TermValue `json:"terms"`
	// Moves are the winning moves, term by term.
	Moves          []SumMove `json:"moves"`
	MovesTruncated bool      `json:"moves_truncated"`
	// Notes say where a term is not played quite as it is alone, or may be misread.
	Notes []string `json:"notes"`
}

// A TermValue is a term with its Grundy value.
type TermValue struct {
	// Table is the name of the file that answered, and nil for a nimber.
	Table    *string        `json:"table"`
	Position games.Position `json:"position"`
	Grundy   uint64         `json:"grundy"`
}

// A SumMove is a winning move of a sum.
type SumMove struct {
	// Term counts from 1.
	Term int    `json:"term"`
	Name string `json:"move"`
	// To and Grundy are that term's new position and value.
	To     games.Position `json:"to"`
	Grundy uint64         `json:"grundy"`
}

// An Equivalence compares two sums.
type Equivalence struct {
	Equivalent bool `json:"equivalent"`
	// Left and Right are the sums' Grundy values.
	Left  uint64 `json:"left"`
	Right uint64 `json:"right"`
	// Witness, for sums that differ, is a nimber whose addition makes the left
	// one P and the right one N.
	Witness *uint64  `json:"witness"`
	Notes   []string `json:"notes"`
}

// Sum values the game in which each move is made in just one of the terms, and
// finds its winning moves, those that raise a term's value too. It lists at most
// limit of them, with the meaning of [Query.Limit].
//
// The terms must be impartial and in normal play. A term of a [games.Poisoned]
// game is played without the move that takes the poison. With cycles it lists only
// the moves that make progress, and an infinite value is an error: see [Evaluate].
func Sum(terms []Term, limit int) (a *SumAnswer, err error) {
	defer fault.GuardReading(&err)
	if limit, err = checkLimit(limit); err != nil {
		return nil, err
	}
	a = &SumAnswer{Outcome: P, Terms: make([]TermValue, len(terms)), Moves: []SumMove{}, Notes: []string{}}
	for i, term := range terms {
		if a.Terms[i], err = term.value(); err != nil {
			return nil, fmt.Errorf("term %d: %w", i+1, err)
		}
		a.Grundy ^= a.Terms[i].Grundy
		a.Notes = addNotes(a.Notes, term.notes())
	}
	if a.Grundy == 0 {
		return a, nil
	}
	a.Outcome = N
	if a.Moves, err = a.winningMoves(terms, limit); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(terms, Term.hasCycles) {
		a.Notes = addNotes(a.Notes, []string{progressNote})
	}
	a.Moves, a.MovesTruncated = a.Moves[:min(limit, len(a.Moves))], len(a.Moves) > limit
	return a, nil
}

// Equiv reports whether one sum can stand for the other in every larger sum.
func Equiv(left, right []Term) (*Equivalence, error) {
	l, err := Sum(left, NoMoves)
	if err != nil {
		return nil, fmt.Errorf("the first sum: %w", err)
	}
	r, err := Sum(right, NoMoves)
	if err != nil {
		return nil, fmt.Errorf("the second sum: %w", err)
	}
	e := &Equivalence{Equivalent: l.Grundy == r.Grundy, Left: l.Grundy, Right: r.Grundy, Notes: addNotes(l.Notes, r.Notes)}
	if !e.Equivalent {
		e.Witness = pointerTo(l.Grundy)
	}
	return e, nil
}

func addNotes(notes, more []string) []string {
	const most = 10
	for _, note := range more {
		if note != "" && len(notes) < most && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func nimber(n uint64) string { return "*" + strconv.FormatUint(n, 10) }

func (term Term) value() (TermValue, error) {
	t := term.Table
	if t == nil && term.Form != "" {
		return TermValue{}, fault.Errorf(ErrUnsupported, "%s is written as a canonical form, not as a nimber; Evaluate and Compare take it", fault.Brief(term.Form))
	}
	if t == nil {
		return TermValue{Position: games.Position(nimber(term.Nimber)), Grundy: term.Nimber}, nil
	}
	if err := choose.Summable(t.probe.Header.Rules); err != nil {
		return TermValue{}, err
	}
	v, err := t.Value(term.Position)
	switch {
	case err != nil:
		return TermValue{}, err
	case !t.probe.Header.Values.Has(games.Grundy):
		return TermValue{}, notCovered(choose.Lacks(t.probe, games.Grundy, v.Position))
	case v.Infinite != nil:
		return TermValue{}, &infiniteError{v.Position, *v.Infinite}
	case !v.Held.Has(games.Grundy):
		return TermValue{}, fault.Errorf(ErrIllegal, "%s has no Grundy value: in a sum %s is played without taking the poison, so that position never arises", v.Position, t.probe.Header.Rules.Game)
	}
	return TermValue{Table: pointerTo(t.probe.Name), Position: v.Position, Grundy: v.Grundy}, nil
}

func (term Term) notes() []string {
	t := term.Table
	if t == nil {
		return nil
	}
	notes := []string{t.probe.Notice(term.Position)}
	if t.probe.Kind == games.Poisoned {
		notes = append(notes, fmt.Sprintf("In a sum, %s is played without its poison: the poison may not be taken, and whoever cannot move loses.", t.probe.Header.Rules.Game))
	}
	return notes
}

func (term Term) movesTo(target uint64, limit int) ([]games.Move, error) {
	if term.Table == nil {
		if target >= term.Nimber {
			return nil, nil
		}
		return []games.Move{{To: games.Position(nimber(target))}}, nil
	}
	v, err := term.Table.Value(term.Position)
	if err != nil {
		return nil, err
	}
	options, err := term.Table.optionsTo(&v, target, limit)
	moves := make([]games.Move, len(options))
	for i, o := range options {
		moves[i] = o.Move
	}
	return moves, err
}

// winningMoves returns more than limit of the moves that leave *0 and make the most progress, or all of them.
func (a *SumAnswer) winningMoves(terms []Term, limit int) ([]SumMove, error) {
	best, least := []SumMove{}, int64(math.MaxInt64)
	for i, term := range terms {
		if !term.hasCycles() && (least < 0 || least == 0 && len(best) > limit) {
			continue
		}
		target := a.Terms[i].Grundy ^ a.Grundy
		moves, change, err := term.quickestTo(target, limit+1)
		if err != nil {
			return nil, fmt.Errorf("term %d: %w", i+1, err)
		}
		if len(moves) == 0 || change > least {
			continue
		}
		if change < least {
			best, least = best[:0], change
		}
		for _, m := range moves[:min(len(moves), limit+1-len(best))] {
			best = append(best, SumMove{Term: i + 1, Name: referee.MoveName(m), To: m.To, Grundy: target})
		}
	}
	return best, nil
}
