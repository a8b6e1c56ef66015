package gametest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
)

// manyMoves is the fewest moves that a game on heaps may refuse to list.
const manyMoves = 1000

// checkPosition makes every check that needs no values.
func (c *check) checkPosition(n *node) {
	c.checkSpelling(n.position)
	if !c.list(n) {
		return
	}
	c.checkMoves(n)
	c.checkPoison(n)
	c.checkTurn(n)
	c.checkTally(n)
	c.checkDrawing(n)
	if cover, ok := c.game.(games.Coverer); ok {
		c.checkCover(cover, n.position)
	}
	if c.index != nil {
		n.keys = c.keysOf(n.position)
		c.checkOptions(n, n.keys)
		for _, k := range n.keys {
			c.checkRepresentative(k, n.position)
		}
	}
	if heaps, ok := c.game.(games.Heaps); ok && n.keys != nil {
		c.checkHeapMoves(heaps, n)
	}
}

// tooLong reports whether a table would have to record text past its limit.
func (c *check) tooLong(text string) bool {
	return c.index == nil && len(text) > games.MaxPositionBytes
}

func (c *check) checkSpelling(p games.Position) {
	if p == "" || !utf8.ValidString(string(p)) || c.tooLong(string(p)) {
		c.fail("the position %s is empty, not UTF-8, or longer than MaxPositionBytes", quote(p))
	}
	if _, ok := c.game.(games.Literal); ok {
		_, sided := c.game.(games.Sided)
		parts := []games.Position{p}
		if sum, _ := games.SplitTurn(p); c.game.Rules().Declared.Parts && sum == games.NoParts {
			parts = nil
		} else if c.game.Rules().Declared.Parts {
			parts = games.SplitParts(p)
		}
		for _, part := range parts {
			if readings, err := games.ReadLiteral(string(part), sided); err != nil || readings[0] != part {
				c.fail("the game is Literal, but %s is not a literal in its one spelling", quote(part))
			}
		}
	}
	switch again, err := c.game.Parse(string(p)); {
	case err != nil:
		c.fail("Parse refuses the game's own position %s: %v", quote(p), err)
	case again != p:
		c.fail("the game writes %s, but Parse spells it %s", quote(p), quote(again))
	}
}

// list asks for n's moves and end value, and reports whether it got them.
func (c *check) list(n *node) bool {
	moves, err := c.game.Moves(n.position)
	if err != nil {
		if heaps, ok := c.game.(games.Heaps); !ok || len(heaps.FirstMoves(n.position, manyMoves)) < manyMoves {
			c.fail("Moves(%s) fails: %v", quote(n.position), err)
		}
		return false
	}
	n.moves = slices.Clone(moves)
	if len(moves) == 0 && !c.rules.Kind.Impartial() {
		if c.rules.Kind == games.WinDrawLoss {
			n.end = -1
		}
		if ender, ok := c.game.(games.Ender); ok {
			if n.end, err = ender.End(n.position); err != nil {
				c.fail("End(%s) fails: %v", quote(n.position), err)
				return false
			}
		}
		if beyond(n.end, games.MaxPoints) || c.rules.Kind == games.WinDrawLoss && beyond(n.end, 1) {
			c.fail("End(%s) is %d, out of range for a %s game", quote(n.position), n.end, c.rules.Kind)
		}
	}
	n.listed = true
	return true
}

func beyond(n, limit int64) bool { return n < -limit || n > limit }

func moveName(m games.Move) string {
	if m.Name == "" {
		return string(m.To)
	}
	return m.Name
}

func (c *check) checkMoves(n *node) {
	names := make(map[string]bool, len(n.moves))
	for _, m := range n.moves {
		name := moveName(m)
		if names[name] {
			c.fail("%s has two moves named %q", quote(n.position), name)
		}
		names[name] = true
		if !utf8.ValidString(m.Name) || strings.ContainsFunc(m.Name, unicode.IsControl) || strings.TrimSpace(m.Name) != m.Name || c.tooLong(m.Name) {
			c.fail("move %.200q of %s has a name that cannot be typed, or is longer than MaxPositionBytes", name, quote(n.position))
		}
		if parser, ok := c.game.(games.MoveParser); ok {
			if parsed, err := parser.ParseMove(n.position, name); err != nil || parsed != m {
				c.fail("ParseMove(%s, %q) does not give that move: %v, %v", quote(n.position), name, parsed, err)
			}
		}
		if m.Again && c.rules.Kind.Impartial() {
			c.fail("move %q of %s keeps the turn in an impartial game", name, quote(n.position))
		}
		switch {
		case m.Points == 0 && m.Conceded == 0:
		case c.cyclic:
			c.fail("move %q of %s has points in a game with cycles", name, quote(n.position))
		case c.rules.Kind != games.Scoring:
			c.fail("move %q of %s has points in a %s game", name, quote(n.position), c.rules.Kind)
		case beyond(m.Points, games.MaxPoints) || beyond(m.Conceded, games.MaxPoints) || beyond(m.Points-m.Conceded, games.MaxPoints):
			c.fail("move %q of %s has points beyond MaxPoints", name, quote(n.position))
		}
	}
}

// checkPoison checks that a Poisoned game has one end, a move away from everywhere.
func (c *check) checkPoison(n *node) {
	if c.rules.Kind != games.Poisoned {
		return
	}
	end := n.position
	if len(n.moves) > 0 {
		at := slices.IndexFunc(n.moves, func(m games.Move) bool { return m.To == c.end })
		if at < 0 {
			at = slices.IndexFunc(n.moves, func(m games.Move) bool {
				moves, err := c.game.Moves(m.To)
				return err == nil && len(moves) == 0
			})
		}
		if at < 0 {
			c.fail("%s has no move to the end position of this poisoned game", quote(n.position))
			return
		}
		end = n.moves[at].To
	}
	if c.end == "" {
		c.end = end
	}
	if end != c.end {
		c.fail("a poisoned game has one end position, not both %s and %s", quote(c.end), quote(end))
	}
}

// toMove returns 0 where positions do not say whose turn it is.
func (c *check) toMove(p games.Position) games.Player {
	if sided, ok := c.game.(games.Sided); ok {
		return sided.ToMove(p)
	}
	return 0
}

func (c *check) checkTurn(n *node) {
	p, mover := n.position, c.toMove(n.position)
	if mover == 0 {
		return
	}
	if mover != 1 && mover != 2 {
		c.fail("ToMove(%s) is %d, which is no player", quote(p), mover)
		return
	}
	for _, m := range n.moves {
		want := mover.Other()
		if m.Again {
			want = mover
		}
		if got := c.toMove(m.To); got != want {
			c.fail("after move %q of %s it is player %d's turn, but ToMove says %d", moveName(m), quote(p), want, got)
		}
	}
	sided := c.game.(games.Sided)
	if same, err := sided.WithToMove(p, mover); err != nil || same != p {
		c.fail("WithToMove changes or refuses %s for player %d, who is already to move", quote(p), mover)
	}
	if other, err := sided.WithToMove(p, mover.Other()); err == nil {
		c.checkSpelling(other)
		if sided.ToMove(other) != mover.Other() {
			c.fail("WithToMove(%s, %d) gives %s, where it is not that player's turn", quote(p), mover.Other(), quote(other))
		}
	}
}

// tally returns the game as a Tallied one, or nil.
func (c *check) tally() games.Tallied {
	if t, ok := c.game.(games.Tallied); ok && c.rules.Kind == games.Scoring {
		return t
	}
	return nil
}

func (c *check) checkTally(n *node) {
	t := c.tally()
	if t == nil {
		return
	}
	before, mover := t.Points(n.position), c.toMove(n.position)
	for _, m := range n.moves {
		after := t.Points(m.To)
		gains := [2]int64{after[0] - before[0], after[1] - before[1]}
		byFirst := mover != 2 && gains == [2]int64{m.Points, m.Conceded}
		bySecond := mover != 1 && gains == [2]int64{m.Conceded, m.Points}
		if !byFirst && !bySecond {
			c.fail("move %q of %s gains %d and concedes %d, but Points goes from %v to %v", moveName(m), quote(n.position), m.Points, m.Conceded, before, after)
		}
	}
}

func (c *check) checkCover(cover games.Coverer, p games.Position) {
	extent := cover.Cover(p)
	if extent == nil {
		c.fail("Cover says that no table holds %s, but this one does", quote(p))
	}
	for _, param := range extent {
		if c.rules.Params.Has(param.Name) {
			c.fail("Cover(%s) names %q, which is a rule and not an extent", quote(p), param.Name)
		}
	}
}
