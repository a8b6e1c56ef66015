package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
)

// results are the values of LOSS, DRAW and WIN.
var results = [...]starlark.String{"loss", "draw", "win"}

// predeclared returns what a script has beyond the language itself.
func (p *program) predeclared(params *parameters) starlark.StringDict {
	return starlark.StringDict{
		"move":  starlark.NewBuiltin("move", p.newMove),
		"param": starlark.NewBuiltin("param", params.read),
		"sum":   starlark.NewBuiltin("sum", sum),
		"range": starlark.NewBuiltin("range", boundedRange),
		"tuple": starlark.NewBuiltin("tuple", quickTuple),
		"list":  starlark.NewBuiltin("list", quickList),
		"LOSS":  results[0],
		"DRAW":  results[1],
		"WIN":   results[2],
	}
}

// A move is what the builtin of that name returns. Its To is still a value.
type move struct {
	games.Move
	to starlark.Value
}

func (m *move) String() string      { return "move(" + brief(m.to) + ")" }
func (*move) Type() string          { return "move" }
func (m *move) Freeze()             { m.to.Freeze() }
func (*move) Truth() starlark.Bool  { return true }
func (*move) Hash() (uint32, error) { return 0, errors.New("unhashable type: move") }

// newMove is move(position, name=None, *, points=0, conceded=0, again=False).
// The last three are keywords only, because their use decides the game's kind.
func (p *program) newMove(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	if len(args) == 0 || len(args) > 2 {
		return nil, errors.New("move: write move(position, name=..., points=..., conceded=..., again=...), leaving out what you do not need")
	}
	m := &move{to: args[0]}
	if len(args) == 2 {
		if m.Name, err = moveName(args[1]); err != nil {
			return nil, fmt.Errorf("move: %w", err)
		}
	}
	for _, pair := range kwargs {
		keyword, value := string(pair[0].(starlark.String)), pair[1]
		switch {
		case keyword == "name" && len(args) == 2:
			err = errors.New("the name is given twice")
		case keyword == "name":
			m.Name, err = moveName(value)
		case keyword == "points" && p.kind == games.Scoring:
			m.Points, err = points(value)
		case keyword == "conceded" && p.kind == games.Scoring:
			m.Conceded, err = points(value)
		case keyword == "again" && p.kind != games.Normal:
			m.Again = bool(value.Truth())
		case keyword == "points", keyword == "conceded", keyword == "again":
			err = fmt.Errorf("write %s= in a plain call to move(...), since that decides the kind of game", keyword)
		default:
			err = errors.New("no such keyword; there are name, points, conceded and again")
		}
		if err != nil {
			return nil, fmt.Errorf("move: %s: %w", keyword, err)
		}
	}
	if margin := m.Points - m.Conceded; max(margin, -margin) > games.MaxPoints {
		return nil, fmt.Errorf("move: points less conceded is %d, and must lie within ±%d", margin, games.MaxPoints)
	}
	return m, nil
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

func points(v starlark.Value) (int64, error) {
	if i, ok := v.(starlark.Int); ok {
		if n, ok := i.Int64(); ok && -games.MaxPoints <= n && n <= games.MaxPoints {
			return n, nil
		}
	}
	return 0, fmt.Errorf("%s, but points are whole numbers within ±%d", brief(v), games.MaxPoints)
}

// sum is Python's, which Starlark lacks.
func sum(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &items, &total); err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
		thread.Steps++
	}
	return total, nil
}

// The language's own builtins, which those below stand in front of.
var (
	plainRange = starlark.Universe["range"].(*starlark.Builtin)
	plainTuple = starlark.Universe["tuple"].(*starlark.Builtin)
	plainList  = starlark.Universe["list"].(*starlark.Builtin)
)

// quickTuple copies a list without an iterator. With quickList it is how most
// scripts make every position.
func quickTuple(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if list, ok := args[0].(*starlark.List); ok {
			tuple := make(starlark.Tuple, list.Len())
			for i := range tuple {
				tuple[i] = list.Index(i)
			}
			return tuple, nil
		}
	}
	return plainTuple.CallInternal(thread, args, kwargs)
}

func quickList(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if tuple, ok := args[0].(starlark.Tuple); ok {
			return starlark.NewList(slices.Clone(tuple)), nil
		}
	}
	return plainList.CallInternal(thread, args, kwargs)
}

// boundedRange refuses a range longer than the limit on steps, since a builtin
// such as max or list would walk all of it in one step.
func boundedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	r, err := plainRange.CallInternal(thread, args, kwargs)
	if err == nil && uint(starlark.Len(r)) > maxSteps {
		return nil, fmt.Errorf("%s is longer than the limit of %d steps a call", r, maxSteps)
	}
	return r, err
}
