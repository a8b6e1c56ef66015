// Package origin serves the games whose positions are found from a start: it
// reads and records --start, and searches for the play that leads to a position.
package origin

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Start returns the position that --start names, or else the usual one.
func Start(args games.Args, usual games.Position, parse func(string) (games.Position, error)) (games.Position, error) {
	text, given := args.Lookup(games.StartFlag().Name)
	if !given || strings.EqualFold(strings.TrimSpace(text), "start") {
		return usual, nil
	}
	start, err := parse(text)
	if err != nil {
		return "", fmt.Errorf("--start: %w", err)
	}
	return start, nil
}

// Param returns the flag that starts a table at p.
func Param(p games.Position) games.Param {
	return games.Param{Name: games.StartFlag().Name, Value: string(p)}
}

// Record adds an unusual start to the rules' extent, and a hash of it to their label.
func Record(rules games.Rules, start, usual games.Position) games.Rules {
	if start == usual {
		return rules
	}
	rules.Extent = rules.Extent.With(Param(start))
	rules.Label += "-from"
	return rules.Stamped()
}

// Unusual reports whether Record has added a start to the rules.
func Unusual(rules games.Rules) bool { return rules.Extent.Has(games.StartFlag().Name) }

// searchLimit bounds the states that one search visits, so that a lookup which
// no table covers still answers at once.
const searchLimit = 1 << 16

// A Search looks depth first for a way to clear a state, which stands for the
// moves still to be accounted for. Its zero value is ready for use.
type Search[S comparable] struct {
	failed map[S]bool
}

// Clears reports whether steps lead from state to the zero state. The function
// steps calls try on each next state, until that returns true. False may also
// mean that the search, over all its calls, has used up its effort.
func (s *Search[S]) Clears(state S, steps func(state S, try func(S) bool) bool) bool {
	if s.failed == nil {
		s.failed = map[S]bool{}
	}
	var try func(S) bool
	try = func(state S) bool {
		var cleared S
		if state == cleared {
			return true
		}
		if s.failed[state] || len(s.failed) >= searchLimit {
			return false
		}
		if steps(state, try) {
			return true
		}
		s.failed[state] = true
		return false
	}
	return try(state)
}
