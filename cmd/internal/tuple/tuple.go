// Package tuple takes apart the positions that are tuples.
package tuple

import (
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// SyntaxOf returns the syntax of t's positions, which is text unless specs know its game.
func SyntaxOf(t *tablebase.Table, specs []games.Spec) games.Syntax {
	game := t.Info().Game
	for _, spec := range specs {
		if spec.Name == game {
			return spec.Syntax
		}
	}
	return games.TextSyntax
}

// Members returns the members of p, with strings out of their quotes. A position
// that is no tuple is its own one member.
func Members(syntax games.Syntax, p games.Position) []string {
	switch {
	case syntax == games.NumbersSyntax && p == "0":
		return nil
	case syntax == games.NumbersSyntax:
		return strings.Split(string(p), ",")
	case syntax == games.LiteralSyntax:
		literal, _ := games.SplitTurn(p)
		return literalMembers(string(literal))
	}
	return []string{string(p)}
}

func literalMembers(text string) (members []string) {
	if !strings.HasPrefix(text, "(") {
		return []string{unquoted(text)}
	}
	members, _ = games.SplitTuple(nil, games.Position(text))
	for i, member := range members {
		members[i] = unquoted(member)
	}
	return members
}

func unquoted(literal string) string {
	if s, err := strconv.Unquote(literal); err == nil {
		return s
	}
	return literal
}
