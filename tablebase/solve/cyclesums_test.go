package solve_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// A mazeSum is two positions of a maze and a nimber, as one game.
type mazeSum struct {
	maze
	part  maze
	table *tablebase.Table
}

const sumHeaps = 4

func newMazeSum(t *testing.T, seed uint64) mazeSum {
	part := newMaze(games.Normal, 3, 4, 3, seed)
	n := len(part.to)
	s := mazeSum{newMaze(games.Normal, 1, n*n*sumHeaps, 0, 0), part, solveMaze(t, part, part, solve.Options{Workers: 1})}
	for p := range s.to {
		at := s.split(p)
		for term, options := range [][]int{part.to[at[0]], part.to[at[1]], []int{0, 1, 2}[:at[2]]} {
			for _, to := range options {
				s.link(p, s.after(p, term, to))
			}
		}
	}
	return s
}

func (s mazeSum) split(p int) [3]int {
	return [3]int{p / sumHeaps / len(s.part.to), p / sumHeaps % len(s.part.to), p % sumHeaps}
}

func (s mazeSum) after(p, term, to int) int {
	at := s.split(p)
	at[term] = to
	return (at[0]*len(s.part.to)+at[1])*sumHeaps + at[2]
}

func (s mazeSum) terms(p int) []tablebase.Term {
	at := s.split(p)
	return []tablebase.Term{{Table: s.table, Position: strconv.Itoa(at[0])}, {Table: s.table, Position: strconv.Itoa(at[1])}, {Nimber: uint64(at[2])}}
}

// The whole sum is solved by the plain recursion. Then the winner is held to the
// moves that are offered, but the loser picks among them: every won sum must still be won.
func TestSumsWithCyclesAgreeWithPlainRecursionAndMakeProgress(t *testing.T) {
	withheld := 0
	for seed := range uint64(8) {
		s := newMazeSum(t, seed)
		want, labels := s.plainVerdicts(), s.plainGrundy()
		offered := slices.Clone(s.to)
		for p := range s.to {
			e, err := tablebase.Evaluate(s.terms(p), 0)
			check(t, err)
			if e.Outcome != [...]tablebase.Outcome{tablebase.P, tablebase.D, tablebase.N}[want[p].margin+1] ||
				(e.Grundy == nil) != (labels[p] < 0) || e.Grundy != nil && int(*e.Grundy) != labels[p] || (len(e.Moves) > 0) != (e.Outcome == tablebase.N) {
				t.Fatalf("seed %d: the sum %v is %+v, want %v and the value %d", seed, s.split(p), e, want[p], labels[p])
			}
			if _, err := tablebase.Sum(s.terms(p), 0); errors.Is(err, tablebase.ErrUnsupported) != (e.Infinite != nil) {
				t.Fatalf("seed %d: Sum of %v gives %v", seed, s.split(p), err)
			}
			offered[p] = s.offered(t, p, e, want)
			if e.Outcome == tablebase.N && slices.ContainsFunc(s.to[p], func(to int) bool { return want[to].margin < 0 && !slices.Contains(offered[p], to) }) {
				withheld++
			}
		}
		if stuck := endless(offered); stuck >= 0 {
			t.Fatalf("seed %d: the moves that are offered can go round from %v", seed, s.split(stuck))
		}
	}
	if withheld == 0 {
		t.Error("no winning move was ever withheld, so progress was not tried")
	}
}

// offered returns the moves that a winner is offered, all those of a loser, and none in a draw.
func (s mazeSum) offered(t *testing.T, p int, e *tablebase.Evaluation, want []verdict) (moves []int) {
	if e.Outcome == tablebase.P {
		return s.to[p]
	}
	for _, m := range e.Moves {
		to := number(m.To)
		if m.Term == 3 {
			to = int(*m.Grundy)
		}
		if to = s.after(p, m.Term-1, to); !slices.Contains(s.to[p], to) || want[to].margin >= 0 {
			t.Fatalf("%+v is no winning move of %v", m, s.split(p))
		}
		moves = append(moves, to)
	}
	return moves
}

// endless returns a position from which these moves can go on for ever, or -1.
func endless(moves [][]int) int {
	ends := make([]bool, len(moves))
	for changed := true; changed; {
		changed = false
		for p := range moves {
			if !ends[p] && !slices.ContainsFunc(moves[p], func(to int) bool { return !ends[to] }) {
				ends[p], changed = true, true
			}
		}
	}
	return slices.Index(ends, false)
}
