package quick

import (
	"math"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

type (
	expression func(*Machine) starlark.Value
	condition  func(*Machine) bool
)

func fixed(v starlark.Value) expression { return func(*Machine) starlark.Value { return v } }

// expression compiles e, or None for nil.
func (c compiler) expression(e syntax.Expr) expression {
	switch e := unparen(e).(type) {
	case nil:
		return fixed(starlark.None)
	case *syntax.Literal:
		return fixed(literal(e))
	case *syntax.Ident:
		if v := c.constant(e); v != nil {
			return fixed(v)
		}
		if binding := e.Binding.(*resolve.Binding); binding.Scope == resolve.Local {
			slot := binding.Index
			return func(m *Machine) starlark.Value {
				v := m.locals[slot]
				require(v != nil)
				return v
			}
		}
	case *syntax.TupleExpr:
		items := each(e.List, c.expression)
		return func(m *Machine) starlark.Value { return evaluate(m, items) }
	case *syntax.ListExpr:
		items := each(e.List, c.expression)
		if len(items) == 0 {
			return func(*Machine) starlark.Value { return newList() }
		}
		return func(m *Machine) starlark.Value { return starlark.NewList(evaluate(m, items)) }
	case *syntax.DictExpr:
		return c.dict(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.CondExpr:
		holds, then, otherwise := c.condition(e.Cond), c.expression(e.True), c.expression(e.False)
		return func(m *Machine) starlark.Value {
			if holds(m) {
				return then(m)
			}
			return otherwise(m)
		}
	case *syntax.IndexExpr:
		whole, place := c.expression(e.X), c.expression(e.Y)
		return func(m *Machine) starlark.Value { return index(whole(m), place(m)) }
	case *syntax.SliceExpr:
		whole, from, to, step := c.expression(e.X), c.expression(e.Lo), c.expression(e.Hi), c.expression(e.Step)
		return func(m *Machine) starlark.Value { return slice(whole(m), from(m), to(m), step(m)) }
	case *syntax.DotExpr:
		whole := c.expression(e.X)
		return func(m *Machine) starlark.Value { return attribute(whole(m), e.Name.Name) }
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return boolean(c.condition(e))
		}
		x := c.expression(e.X)
		return func(m *Machine) starlark.Value { return must(starlark.Unary(e.Op, x(m))) }
	case *syntax.BinaryExpr:
		return c.binary(e)
	}
	return func(*Machine) starlark.Value { panic(surrender{}) }
}

func literal(e *syntax.Literal) starlark.Value {
	switch v := e.Value.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case *big.Int:
		return starlark.MakeBigInt(v)
	case float64:
		return starlark.Float(v)
	}
	if e.Token == syntax.BYTES {
		return starlark.Bytes(e.Value.(string))
	}
	return starlark.String(e.Value.(string))
}

func evaluate(m *Machine, items []expression) starlark.Tuple {
	values := make(starlark.Tuple, len(items))
	for i, item := range items {
		values[i] = item(m)
	}
	return values
}

// newList returns an empty list with room, since it is about to be filled.
func newList() *starlark.List { return starlark.NewList(make([]starlark.Value, 0, 8)) }

func (c compiler) dict(e *syntax.DictExpr) expression {
	entries := each(e.List, func(entry syntax.Expr) [2]expression {
		return [2]expression{c.expression(entry.(*syntax.DictEntry).Key), c.expression(entry.(*syntax.DictEntry).Value)}
	})
	return func(m *Machine) starlark.Value {
		dict := new(starlark.Dict)
		for _, entry := range entries {
			require(dict.SetKey(entry[0](m), entry[1](m)) == nil)
		}
		require(dict.Len() == len(entries))
		return dict
	}
}

func boolean(holds condition) expression {
	return func(m *Machine) starlark.Value { return starlark.Bool(holds(m)) }
}

func isComparison(op syntax.Token) bool {
	return op == syntax.EQL || op == syntax.NEQ || op == syntax.LT || op == syntax.LE || op == syntax.GT || op == syntax.GE
}

func (c compiler) binary(e *syntax.BinaryExpr) expression {
	if isComparison(e.Op) {
		return boolean(c.condition(e))
	}
	op, left, right := e.Op, c.expression(e.X), c.expression(e.Y)
	if op == syntax.AND || op == syntax.OR {
		return func(m *Machine) starlark.Value {
			if x := left(m); bool(x.Truth()) == (op == syntax.OR) {
				return x
			}
			return right(m)
		}
	}
	return func(m *Machine) starlark.Value { return must(starlark.Binary(op, left(m), right(m))) }
}

func (c compiler) condition(e syntax.Expr) condition {
	switch e := unparen(e).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			holds := c.condition(e.X)
			return func(m *Machine) bool { return !holds(m) }
		}
	case *syntax.BinaryExpr:
		switch op := e.Op; {
		case op == syntax.AND:
			left, right := c.condition(e.X), c.condition(e.Y)
			return func(m *Machine) bool { return left(m) && right(m) }
		case op == syntax.OR:
			left, right := c.condition(e.X), c.condition(e.Y)
			return func(m *Machine) bool { return left(m) || right(m) }
		case isComparison(op):
			left, right := c.expression(e.X), c.expression(e.Y)
			return func(m *Machine) bool { return compare(op, left(m), right(m)) }
		}
	}
	x := c.expression(e)
	return func(m *Machine) bool { return bool(x(m).Truth()) }
}

func compare(op syntax.Token, x, y starlark.Value) bool {
	switch x := x.(type) {
	case starlark.String:
		if y, ok := y.(starlark.String); ok && (op == syntax.EQL || op == syntax.NEQ) {
			return (x == y) == (op == syntax.EQL)
		}
	case starlark.Int:
		if _, ok := y.(starlark.Int); ok {
			switch order := must(x.Cmp(y, 0)); {
			case order < 0:
				return op == syntax.LT || op == syntax.LE || op == syntax.NEQ
			case order > 0:
				return op == syntax.GT || op == syntax.GE || op == syntax.NEQ
			default:
				return op == syntax.EQL || op == syntax.LE || op == syntax.GE
			}
		}
	}
	return must(starlark.Compare(op, x, y))
}

// small returns an int of 32 bits, as the interpreter takes for an index.
func small(v starlark.Value) int64 {
	i, ok := v.(starlark.Int)
	require(ok)
	n, ok := i.Int64()
	require(ok && math.MinInt32 <= n && n <= math.MaxInt32)
	return n
}

// offset turns an index, which may count from the end, into a place among n.
func offset(v starlark.Value, n int) int {
	i := int(small(v))
	if i < 0 {
		i += n
	}
	require(0 <= i && i < n)
	return i
}

// letters are the strings of one byte, which would each take an allocation to become a Value.
var letters = func() (table [256]starlark.Value) {
	for i := range table {
		table[i] = starlark.String([]byte{byte(i)})
	}
	return table
}()

func index(x, i starlark.Value) starlark.Value {
	switch x := x.(type) {
	case starlark.Tuple:
		return x[offset(i, len(x))]
	case starlark.String:
		return letters[x[offset(i, len(x))]]
	case *starlark.Dict:
		v, found, err := x.Get(i)
		require(found && err == nil)
		return v
	case starlark.Indexable:
		return x.Index(offset(i, x.Len()))
	}
	panic(surrender{})
}

func setIndex(x, i, v starlark.Value) {
	switch x := x.(type) {
	case *starlark.List:
		require(x.SetIndex(offset(i, x.Len()), v) == nil)
	case *starlark.Dict:
		require(x.SetKey(i, v) == nil)
	default:
		panic(surrender{})
	}
}

func slice(x, from, to, by starlark.Value) starlark.Value {
	whole, ok := x.(starlark.Sliceable)
	require(ok)
	n, step := whole.Len(), 1
	if by != starlark.None {
		step = int(small(by))
	}
	// Walking backwards, the ends are one lower.
	low, high := 0, n
	if step < 0 {
		low, high = -1, n-1
	}
	bound := func(v starlark.Value, usual int) int {
		if v == starlark.None {
			return usual
		}
		i := int(small(v))
		if i < 0 {
			i += n
		}
		return min(max(i, low), high)
	}
	if require(step != 0); step > 0 {
		first := bound(from, low)
		return whole.Slice(first, max(first, bound(to, high)), step)
	}
	end := bound(to, low)
	return whole.Slice(max(end, bound(from, high)), end, step)
}

func attribute(x starlark.Value, name string) starlark.Value {
	owner, ok := x.(starlark.HasAttrs)
	require(ok)
	v := must(owner.Attr(name))
	require(v != nil)
	return v
}
