package ruletest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
)

// Plain is a game's rules written again, as simply as possible.
type Plain struct {
	Moves func(games.Position) []games.Move
	// Lost says whether the player to move has lost a finished WinDrawLoss game
	// rather than drawn it. Nil means always.
	Lost func(games.Position) bool
}

// A Value holds every kind of value, whether or not it means anything in the game.
type Value struct {
	// Result is "win", "draw" or "loss" for the player to move, points so far aside.
	Result                       string
	Score                        int64
	Grundy, Remoteness, Distance uint64
	// worth is +1, 0 or -1, as Result.
	worth int
}

// Solve values every position that the plain rules reach from g's start and
// roots, by memoised recursion. On the way it checks that g has the same moves.
func Solve(t testing.TB, g games.Game, plain Plain) map[games.Position]Value {
	t.Helper()
	s := solver{t, g, plain, g.Rules().Kind, map[games.Position]Value{}}
	s.value(g.Start())
	if rooted, ok := g.(games.Rooted); ok {
		for _, p := range rooted.Roots() {
			s.value(p)
		}
	}
	return s.values
}

type solver struct {
	t      testing.TB
	game   games.Game
	plain  Plain
	kind   games.Kind
	values map[games.Position]Value
}

func (s *solver) value(p games.Position) Value {
	if v, ok := s.values[p]; ok {
		return v
	}
	moves := s.plain.Moves(p)
	SameMoves(s.t, s.game, p, moves)
	var v Value
	switch {
	case len(moves) > 0:
		v = s.best(moves)
	case s.kind == games.Misere:
		v.worth = 1
	case s.plain.Lost == nil || s.plain.Lost(p):
		v.worth = -1
	}
	if s.kind == games.Scoring {
		v.worth = cmp.Compare(v.Score, 0)
	}
	if s.kind == games.Scoring || v.worth == 0 {
		v.Remoteness = 0
	}
	v.Result = [...]string{"loss", "draw", "win"}[v.worth+1]
	s.values[p] = v
	return v
}

func (s *solver) best(moves []games.Move) Value {
	var v Value
	reached := map[uint64]bool{}
	for i, m := range moves {
		option := s.value(m.To)
		if !m.Again {
			option.worth, option.Score = -option.worth, -option.Score
		}
		if score := m.Points - m.Conceded + option.Score; i == 0 || score > v.Score {
			v.Score = score
		}
		length := option.Remoteness + 1
		switch {
		case i == 0 || option.worth > v.worth:
			v.worth, v.Remoteness = option.worth, length
		case option.worth == v.worth && v.worth > 0:
			v.Remoteness = min(v.Remoteness, length)
		case option.worth == v.worth:
			v.Remoteness = max(v.Remoteness, length)
		}
		v.Distance = max(v.Distance, option.Distance+1)
		reached[option.Grundy] = true
	}
	for reached[v.Grundy] {
		v.Grundy++
	}
	return v
}

// SameMoves checks that g's moves from p are want, in any order.
func SameMoves(t testing.TB, g games.Game, p games.Position, want []games.Move) {
	got, err := g.Moves(p)
	if err != nil || len(got) != len(want) || slices.ContainsFunc(want, func(m games.Move) bool { return !slices.Contains(got, m) }) {
		t.Fatalf("Moves(%s) = %v, %v; the plain rules give %v", p, got, err, want)
	}
}
