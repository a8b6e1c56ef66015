package claim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
)

// A field is something that a claim can see of a position. It is None where it does not apply.
type field struct {
	name string
	of   func(*tablebase.Value) starlark.Value
}

// fieldsOf returns p, and the fields that a listing has as JSON.
func fieldsOf(t *tablebase.Table, notation games.Syntax) []field {
	info := t.Info()
	return []field{
		{"p", positionReader(t, notation)},
		{"position", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Position) }},
		{"result", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Result) }},
		{"outcome", func(v *tablebase.Value) starlark.Value {
			if v.Outcome == "" {
				return starlark.None
			}
			return starlark.String(v.Outcome)
		}},
		held("grundy", games.Grundy, func(v *tablebase.Value) starlark.Value { return starlark.MakeUint64(v.Grundy) }),
		{"infinite_grundy", func(v *tablebase.Value) starlark.Value {
			if v.Infinite == nil {
				return starlark.None
			}
			var set starlark.Tuple
			for _, n := range *v.Infinite {
				set = append(set, starlark.MakeUint64(n))
			}
			return set
		}},
		held("score", games.Score, func(v *tablebase.Value) starlark.Value { return starlark.MakeInt64(v.Score) }),
		held("distance", games.Distance, func(v *tablebase.Value) starlark.Value { return starlark.MakeUint64(v.Distance) }),
		held("remoteness", games.Remoteness, func(v *tablebase.Value) starlark.Value { return starlark.MakeUint64(v.Remoteness) }),
		{"to_move", func(v *tablebase.Value) starlark.Value { return starlark.MakeInt(int(v.ToMove)) }},
		held("points", games.Score, func(v *tablebase.Value) starlark.Value {
			return starlark.Tuple{starlark.MakeInt64(v.Points[0]), starlark.MakeInt64(v.Points[1])}
		}),
		{"minimax", func(v *tablebase.Value) starlark.Value { return starlark.MakeInt(v.Minimax()) }},
		held("final_margin", games.Score, func(v *tablebase.Value) starlark.Value { return starlark.MakeInt64(v.FinalMargin()) }),
		held("canonical", games.Canonical, func(v *tablebase.Value) starlark.Value { return &record{*v, canonicalFields} }),
		held("temperature", games.Canonical, func(v *tablebase.Value) starlark.Value { return starlark.Float(v.Canonical.Temperature.Float64()) }),
		held("mean", games.Canonical, func(v *tablebase.Value) starlark.Value { return starlark.Float(v.Canonical.Mean.Float64()) }),
		{"table", func(*tablebase.Value) starlark.Value { return starlark.String(info.Table) }},
		{"game", func(*tablebase.Value) starlark.Value { return starlark.String(info.Game) }},
	}
}

// canonicalFields are text, as in JSON. For arithmetic there are temperature and mean beside them.
var canonicalFields = []field{
	{"value", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Canonical.Value) }},
	{"temperature", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Canonical.Temperature.String()) }},
	{"mean", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Canonical.Mean.String()) }},
	{"outcome", func(v *tablebase.Value) starlark.Value { return starlark.String(v.Canonical.Outcome) }},
}

func held(name string, kind games.Values, of func(*tablebase.Value) starlark.Value) field {
	return field{name, func(v *tablebase.Value) starlark.Value {
		if !v.Held.Has(kind) {
			return starlark.None
		}
		return of(v)
	}}
}

func find(fields []field, name string) (field, bool) {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
		return fields[i], true
	}
	return field{}, false
}

func fieldNames(fields []field) (names []string) {
	for _, f := range fields {
		names = append(names, f.name)
	}
	return names
}

func positionReader(t *tablebase.Table, notation games.Syntax) func(*tablebase.Value) starlark.Value {
	single := t.Info().SearchedTo != nil
	return func(v *tablebase.Value) starlark.Value {
		switch p := string(v.Position); {
		case notation == games.LiteralSyntax:
			return script.Decode(v.Position)
		case notation == games.TextSyntax:
			return starlark.String(p)
		case single && !strings.Contains(p, ","):
			return number(p)
		case p == "0":
			return starlark.Tuple{}
		default:
			members := make(starlark.Tuple, 0, strings.Count(p, ",")+1)
			for word := range strings.SplitSeq(p, ",") {
				members = append(members, number(word))
			}
			return members
		}
	}
}

func number(digits string) starlark.Value {
	n, _ := strconv.Atoi(digits) // its game has spelt it
	return starlark.MakeInt(n)
}

// lookUp is value(q, default, to_move=). A script's q has the turn of the position on trial unless told.
func (c *Claim) lookUp(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var (
		q, otherwise starlark.Value
		turn         int
	)
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "q", &q, "default?", &otherwise, "to_move?", &turn); err != nil {
		return nil, err
	}
	p, err := c.spell(q)
	switch {
	case err != nil:
		return nil, fmt.Errorf("value: %w", err)
	case turn != 0 && (c.notation != games.LiteralSyntax || turn != 1 && turn != 2):
		return nil, errors.New("value: to_move is 1 or 2, and only for a script; other games spell the turn in the position")
	case turn != 0:
		p = games.JoinTurn(p, games.Player(turn))
	case c.notation == games.LiteralSyntax:
		p = games.JoinTurn(p, thread.Local(trialKey).(*trial).at.ToMove)
	}
	v, err := c.table.Value(string(p))
	switch absent := errors.Is(err, tablebase.ErrNotCovered) || errors.Is(err, tablebase.ErrIllegal); {
	case absent && otherwise != nil:
		return otherwise, nil
	case absent:
		return nil, fmt.Errorf("value: %w; value(q, None) gives None for such a position", err)
	case err != nil:
		return nil, err
	}
	return &record{v, c.fields}, nil
}

// spell writes a position as its game does.
func (c *Claim) spell(q starlark.Value) (games.Position, error) {
	if c.notation == games.LiteralSyntax {
		return script.Encode(q)
	}
	if text, ok := q.(starlark.String); ok && text != "" {
		return games.Position(text), nil
	}
	if c.notation == games.TextSyntax {
		return "", fmt.Errorf("a position of this game is text, not %s", games.Excerpt(q.String(), 40))
	}
	members, ok := q.(starlark.Iterable)
	if !ok {
		members = starlark.Tuple{q}
	}
	var words []string
	for member := range starlark.Elements(members) {
		if _, whole := member.(starlark.Int); !whole {
			return "", fmt.Errorf("a position of this game is whole numbers, not %s", games.Excerpt(q.String(), 40))
		}
		words = append(words, member.String())
	}
	return games.Position(cmp.Or(strings.Join(words, ","), "0")), nil
}

// A record is what value returns. Its fields are read as r.grundy or r["grundy"].
type record struct {
	value  tablebase.Value
	fields []field
}

func (r *record) String() string      { return "value(" + string(r.value.Position) + ")" }
func (*record) Type() string          { return "value" }
func (*record) Freeze()               {}
func (*record) Truth() starlark.Bool  { return true }
func (*record) Hash() (uint32, error) { return 0, errors.New("unhashable type: value") }
func (r *record) AttrNames() []string { return fieldNames(r.fields) }

// CompareSameType refuses, since Starlark would go by identity and call equal values different.
func (*record) CompareSameType(syntax.Token, starlark.Value, int) (bool, error) {
	return false, errors.New("compare one field of the two values, as in value(a).grundy == value(b).grundy")
}

func (r *record) Attr(name string) (starlark.Value, error) {
	if f, ok := find(r.fields, name); ok {
		return f.of(&r.value), nil
	}
	return nil, nil
}

func (r *record) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, _ := starlark.AsString(key)
	v, err := r.Attr(name)
	return v, v != nil, err
}
