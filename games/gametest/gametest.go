// Package gametest checks a game against the contract of package games.
//
// It plays the game through its own methods and holds each against the others:
// notation against moves, keys against positions, and an index, a drawing or a
// fast solver against the plain rules. It cannot know whether those rules are
// the ones that were meant. Typical use:
//
//	if err := gametest.Check(myGame); err != nil {
//		t.Fatal(err)
//	}
package gametest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

const (
	defaultPositions = 2000
	// movesPerPosition bounds the work on games whose positions have very many moves.
	movesPerPosition = 64
	// examplesPerRule is how many violations of one rule are spelt out.
	examplesPerRule = 3
)

// Check checks g with the zero [Checker].
func Check(g games.Game) error { return Checker{}.Check(g) }

// A Checker holds the limits of a check.
type Checker struct {
	// MaxPositions bounds the positions visited; zero means 2000. A game within
	// the bound is checked whole, unless its positions average over 64 moves. Of
	// a larger one, the same sample is checked every time.
	MaxPositions int
}

// Check returns nil if it finds no fault in g. Otherwise its error wraps
// [games.ErrRules] and lists every rule broken, a line for each example. A panic
// in g is reported likewise. Under the race detector it also shows whether g is
// safe for many goroutines.
func (ck Checker) Check(g games.Game) error {
	c := &check{
		game:   g,
		limit:  ck.MaxPositions,
		nodes:  map[games.Position]*node{},
		keys:   map[games.Key]*keyNode{},
		broken: map[string]int{},
	}
	if c.limit <= 0 {
		c.limit = defaultPositions
	}
	c.checkNearMisses()
	var sound bool
	c.guard("the rules", func() { sound = c.checkRules() })
	if sound {
		c.guard("the walk", c.walk)
		c.guard("the proof bounds", c.checkProofBound)
		c.checkRepeatable()
		c.guard("the fast solver", c.checkFastSolver)
	}
	return c.verdict()
}

// A check is the state of one run.
type check struct {
	game  games.Game
	rules games.Rules
	index games.Indexed // nil if the game has none
	shape games.Shape
	limit int
	// tiered is nil unless the game has tiers. Then, or if its rules say so, it is cyclic.
	tiered games.Tiered
	cyclic bool

	nodes   map[games.Position]*node
	visited []*node
	moves   int // in all of visited
	keys    map[games.Key]*keyNode
	end     games.Position // the first end position seen
	ranks   []value        // the values of a dense index's first keys

	faults []string
	broken map[string]int // violations by rule
}

// fail records that a rule is broken. Messages of one format are one rule.
func (c *check) fail(format string, args ...any) {
	if c.broken[format]++; c.broken[format] <= examplesPerRule {
		c.faults = append(c.faults, fmt.Sprintf(format, args...))
	}
}

// guard runs f, and turns a panic in the game into a fault.
func (c *check) guard(subject string, f func()) {
	defer func() {
		if r := recover(); r != nil {
			c.fail("panic while checking %s: %v", subject, r)
		}
	}()
	f()
}

func (c *check) verdict() error {
	if len(c.faults) == 0 {
		return nil
	}
	more := 0
	for _, n := range c.broken {
		more += max(n-examplesPerRule, 0)
	}
	if more > 0 {
		c.faults = append(c.faults, fmt.Sprintf("and %d more of these kinds", more))
	}
	return fmt.Errorf("%w of %q:\n%w", games.ErrRules, c.rules.Game, errors.New(strings.Join(c.faults, "\n")))
}

// checkRules reports whether the game can be walked at all.
func (c *check) checkRules() bool {
	c.rules = c.game.Rules()
	if !c.game.Rules().Equal(c.rules) {
		c.fail("Rules differs from call to call")
	}
	if name := c.rules.Game; name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		c.fail("Rules.Game %q is not a name in lower case with hyphens", name)
	}
	if !c.rules.Kind.Valid() {
		c.fail("Rules.Kind %q is not a kind of game", c.rules.Kind)
		return false
	}
	for _, p := range c.rules.Extent {
		if c.rules.Params.Has(p.Name) {
			c.fail("%q is in both Rules.Params and Rules.Extent", p.Name)
		}
	}
	if c.game.Start() != c.game.Start() { //nolint:staticcheck // the two calls are the test
		c.fail("Start differs from call to call")
	}
	c.tiered, _ = c.game.(games.Tiered)
	c.cyclic = c.tiered != nil || c.rules.Cyclic()
	if index, ok := c.game.(games.Indexed); ok {
		c.index, c.shape = index, index.Shape()
		c.checkShape()
	} else if _, ok := c.game.(games.Tallied); ok {
		c.fail("only an Indexed game can be Tallied")
	}
	return true
}
