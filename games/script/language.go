package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// Decode returns the value that a script has for one of its positions, without the turn.
func Decode(p games.Position) starlark.Value {
	literal, _ := games.SplitTurn(p)
	return decode(literal)
}

// Encode returns the position that is a script's value v, with player 1 to move.
func Encode(v starlark.Value) (games.Position, error) {
	text, err := appendPosition(nil, v)
	if err != nil {
		return "", fmt.Errorf("the position %w", err)
	}
	return games.Position(text), nil
}

// Builtins returns what scripts have beyond the language that also makes sense outside one.
func Builtins() starlark.StringDict {
	names := library()
	names["LOSS"], names["DRAW"], names["WIN"] = results[0], results[1], results[2]
	return names
}
