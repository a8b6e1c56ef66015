package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// results are the values of LOSS, DRAW and WIN.
var results = [...]starlark.String{"loss", "draw", "win"}

// predeclared returns what a script has beyond the language itself. A script may
// define any of these names again, so adding one changes no script's meaning.
func (p *program) predeclared(params *parameters) starlark.StringDict {
	names := Builtins()
	names["move"] = starlark.NewBuiltin("move", p.newMove)
	names["param"] = starlark.NewBuiltin("param", params.read)
	names["declare"] = starlark.NewBuiltin("declare", p.declared.read)
	return names
}

// A move is what the builtin of that name returns.
type move struct {
	// to is a position, or with parts a tuple of them.
	to                  starlark.Value
	name                string
	points, conceded    int32
	again, cells, parts bool
}

func (m *move) String() string      { return "move(" + brief(m.to) + ")" }
func (*move) Type() string          { return "move" }
func (m *move) Freeze()             { m.to.Freeze() }
func (*move) Truth() starlark.Bool  { return true }
func (*move) Hash() (uint32, error) { return 0, errors.New("unhashable type: move") }

var errMoveForm = errors.New("move: write move(position, name=..., points=..., conceded=..., again=..., cells=...), leaving out what you do not need, or parts=[...] in place of the position")

// newMove is move(position, name=None, *, points=0, conceded=0, again=False, cells=None, parts=None).
func (p *program) newMove(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	m := new(move)
	switch len(args) {
	case 2:
		if m.name, err = moveName(args[1]); err != nil {
			return nil, fmt.Errorf("move: %w", err)
		}
		fallthrough
	case 1:
		m.to = args[0]
	case 0:
	default:
		return nil, errMoveForm
	}
	for _, pair := range kwargs {
		keyword := string(pair[0].(starlark.String))
		if err := p.setKeyword(m, keyword, pair[1]); err != nil {
			return nil, fmt.Errorf("move: %s: %w", keyword, err)
		}
	}
	if m.to == nil {
		return nil, errMoveForm
	}
	if margin := int64(m.points) - int64(m.conceded); max(margin, -margin) > games.MaxPoints {
		return nil, fmt.Errorf("move: points less conceded is %d, and must lie within ±%d", margin, games.MaxPoints)
	}
	return m, nil
}

func (p *program) setKeyword(m *move, keyword string, value starlark.Value) (err error) {
	switch naming := keyword == "name" || keyword == "cells"; {
	case naming && value == starlark.None:
	case naming && m.name != "":
		err = errors.New("the name is given twice; a move with cells is named after them")
	case keyword == "name":
		m.name, err = moveName(value)
	case keyword == "cells":
		m.name, err = joinCells(value)
		m.cells = true
	case keyword == "points" && p.kind == games.Scoring:
		m.points, err = points(value)
	case keyword == "conceded" && p.kind == games.Scoring:
		m.conceded, err = points(value)
	case keyword == "again" && p.kind != games.Normal:
		m.again = bool(value.Truth())
	case keyword == "parts" && p.declared.Parts:
		parts, ok := value.(starlark.Iterable)
		if !ok || m.to != nil {
			return errors.New("give a list of positions, in place of the one position")
		}
		m.to, m.parts = starlark.Tuple(slices.Collect(starlark.Elements(parts))), true
	case keyword == "points", keyword == "conceded", keyword == "again", keyword == "parts":
		err = fmt.Errorf("write %s= in a plain call to move(...), since that decides the kind of game", keyword)
	default:
		err = errors.New("no such keyword; there are name, points, conceded, again, cells and parts")
	}
	return err
}

// joinCells names a move after its cells.
func joinCells(cells starlark.Value) (name string, err error) {
	var few [32]byte
	joined, count := few[:0], 0
	err = eachCell(cells, func(cell string, _, _ int) error {
		name, joined, count = cell, append(append(joined, '-'), cell...), count+1
		return nil
	})
	switch {
	case err != nil || count == 1:
		return name, err
	case count == 0 || len(joined) > maxLiteral:
		return "", fmt.Errorf(`give the cells to click, as in ["a1", "b2"]: at least one, and at most %d bytes of them`, maxLiteral)
	}
	return string(joined[1:]), nil
}

// moveName takes a string as it is, and spells any other value as a position.
func moveName(v starlark.Value) (string, error) {
	if v == starlark.None {
		return "", nil
	}
	if s, ok := v.(starlark.String); ok {
		name := string(s)
		if len(name) > maxLiteral || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || strings.TrimSpace(name) != name {
			return "", fmt.Errorf("the name %.60q cannot be typed; use at most %d bytes of UTF-8, with no control characters and no space at either end", name, maxLiteral)
		}
		return name, nil
	}
	var short [32]byte
	text, err := appendPosition(short[:0], v)
	if err != nil {
		return "", fmt.Errorf("a name is a string, an int or a tuple, not %s", brief(v))
	}
	return string(text), nil
}

func points(v starlark.Value) (int32, error) {
	if i, ok := v.(starlark.Int); ok {
		if n, ok := i.Int64(); ok && -games.MaxPoints <= n && n <= games.MaxPoints {
			return int32(n), nil
		}
	}
	return 0, fmt.Errorf("%s, but points are whole numbers within ±%d", brief(v), games.MaxPoints)
}
