package quick

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An exit is how a statement ends.
type exit int

const (
	finished exit = iota
	continued
	broken
	returned
)

type (
	statement func(*Machine) exit
	// A target is the left side of an assignment.
	target func(*Machine, starlark.Value)
)

func (c compiler) block(list []syntax.Stmt) statement {
	statements := each(list, c.statement)
	if len(statements) == 1 {
		return statements[0]
	}
	return func(m *Machine) exit {
		for _, s := range statements {
			if e := s(m); e != finished {
				return e
			}
		}
		return finished
	}
}

func (c compiler) statement(s syntax.Stmt) statement {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		x := c.expression(s.X)
		return func(m *Machine) exit { x(m); return finished }
	case *syntax.BranchStmt:
		e := map[syntax.Token]exit{syntax.PASS: finished, syntax.CONTINUE: continued, syntax.BREAK: broken}[s.Token]
		return func(*Machine) exit { return e }
	case *syntax.ReturnStmt:
		x := c.expression(s.Result)
		return func(m *Machine) exit { m.result = x(m); return returned }
	case *syntax.IfStmt:
		return branch(c.condition(s.Cond), c.block(s.True), c.block(s.False))
	case *syntax.AssignStmt:
		return c.assignment(s)
	case *syntax.ForStmt:
		return c.loop(s.Vars, s.X, c.block(s.Body), size(s))
	case *syntax.WhileStmt:
		holds, body, cost := c.condition(s.Cond), c.block(s.Body), size(s)
		return func(m *Machine) exit {
			for holds(m) {
				m.charge(cost)
				if e := body(m); e >= broken {
					return afterLoop(e)
				}
			}
			return finished
		}
	}
	return func(*Machine) exit { panic(surrender{}) }
}

func branch(holds condition, then, otherwise statement) statement {
	return func(m *Machine) exit {
		if holds(m) {
			return then(m)
		}
		return otherwise(m)
	}
}

func afterLoop(e exit) exit {
	if e == returned {
		return returned
	}
	return finished
}

func (c compiler) assignment(s *syntax.AssignStmt) statement {
	right := c.expression(s.RHS)
	if s.Op == syntax.EQ {
		set := c.target(s.LHS)
		return func(m *Machine) exit { set(m, right(m)); return finished }
	}
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if left, ok := unparen(s.LHS).(*syntax.IndexExpr); ok {
		whole, place := c.expression(left.X), c.expression(left.Y)
		return func(m *Machine) exit {
			x, i := whole(m), place(m)
			setIndex(x, i, update(op, index(x, i), right(m)))
			return finished
		}
	}
	left, set := c.expression(s.LHS), c.target(s.LHS)
	return func(m *Machine) exit { set(m, update(op, left(m), right(m))); return finished }
}

// update is x op= y, which extends a list in place.
func update(op syntax.Token, x, y starlark.Value) starlark.Value {
	if list, ok := x.(*starlark.List); ok && op == syntax.PLUS {
		must(must(list.Attr("extend")).(*starlark.Builtin).CallInternal(nil, starlark.Tuple{y}, nil))
		return x
	}
	_, isDict := x.(*starlark.Dict)
	require(!isDict) // |= changes one in place
	return must(starlark.Binary(op, x, y))
}

func (c compiler) target(e syntax.Expr) target {
	switch e := unparen(e).(type) {
	case *syntax.Ident:
		slot := e.Binding.(*resolve.Binding).Index
		return func(m *Machine, v starlark.Value) { m.locals[slot] = v }
	case *syntax.IndexExpr:
		whole, place := c.expression(e.X), c.expression(e.Y)
		return func(m *Machine, v starlark.Value) { setIndex(whole(m), place(m), v) }
	case *syntax.TupleExpr:
		return unpack(each(e.List, c.target))
	case *syntax.ListExpr:
		return unpack(each(e.List, c.target))
	}
	return func(*Machine, starlark.Value) { panic(surrender{}) }
}

func unpack(targets []target) target {
	return func(m *Machine, v starlark.Value) {
		items, ok := v.(starlark.Tuple)
		if !ok {
			require(starlark.Len(v) == len(targets))
			items = collect(v)
		}
		require(len(items) == len(targets))
		for i, set := range targets {
			set(m, items[i])
		}
	}
}

func collect(v starlark.Value) (items starlark.Tuple) {
	iterable, ok := v.(starlark.Iterable)
	require(ok)
	for item := range starlark.Elements(iterable) {
		items = append(items, item)
	}
	return items
}

// loop compiles a for statement or clause, of which each round costs so much.
func (c compiler) loop(variables, over syntax.Expr, body statement, cost uint64) statement {
	set := c.target(variables)
	round := func(m *Machine, item starlark.Value) exit {
		m.charge(cost)
		set(m, item)
		return body(m)
	}
	name, args := c.builtinCall(over)
	if name == "range" {
		return count(each(args, c.expression), round)
	}
	if pair, ok := unparen(variables).(*syntax.TupleExpr); ok && len(pair.List) == 2 && name == "enumerate" && len(args) == 1 {
		return enumerate(c.expression(args[0]), c.target(pair.List[0]), c.target(pair.List[1]), body, cost)
	}
	whole := c.expression(over)
	return func(m *Machine) exit {
		x := whole(m)
		if tuple, ok := x.(starlark.Tuple); ok {
			for _, item := range tuple {
				if e := round(m, item); e >= broken {
					return afterLoop(e)
				}
			}
			return finished
		}
		// The iterator also keeps the body from changing what it walks.
		iterator := starlark.Iterate(x)
		require(iterator != nil)
		item, e := m.push(1), finished
		for e < broken && iterator.Next(&item[0]) {
			e = round(m, item[0])
		}
		iterator.Done()
		m.pop(item)
		return afterLoop(e)
	}
}

// count is a loop over a range, which it does not make.
func count(args []expression, round func(*Machine, starlark.Value) exit) statement {
	return func(m *Machine) exit {
		first, end, step := int64(0), small(args[0](m)), int64(1)
		if len(args) > 1 {
			first, end = end, small(args[1](m))
		}
		if len(args) > 2 {
			step = small(args[2](m))
		}
		require(step != 0 && (end-first)/step <= maxCost)
		for i := first; step > 0 && i < end || step < 0 && i > end; i += step {
			if e := round(m, starlark.MakeInt64(i)); e >= broken {
				return afterLoop(e)
			}
		}
		return finished
	}
}

// enumerate is a loop over what the builtin of that name would make.
func enumerate(whole expression, setNumber, setItem target, body statement, cost uint64) statement {
	return func(m *Machine) exit {
		x := whole(m)
		items, ok := x.(starlark.Tuple)
		if !ok {
			items = collect(x)
		}
		for i, item := range items {
			m.charge(cost)
			setNumber(m, starlark.MakeInt(i))
			setItem(m, item)
			if e := body(m); e >= broken {
				return afterLoop(e)
			}
		}
		return finished
	}
}

// comprehension runs the clauses as nested statements. What they build is kept
// in Machine.building, which an inner comprehension puts back.
func (c compiler) comprehension(e *syntax.Comprehension) expression {
	var body statement
	if entry, ok := e.Body.(*syntax.DictEntry); ok {
		key, value := c.expression(entry.Key), c.expression(entry.Value)
		body = func(m *Machine) exit {
			k, v := key(m), value(m)
			require(m.building.(*starlark.Dict).SetKey(k, v) == nil)
			return finished
		}
	} else {
		item := c.expression(e.Body)
		body = func(m *Machine) exit {
			v := item(m)
			require(m.building.(*starlark.List).Append(v) == nil)
			return finished
		}
	}
	for i := len(e.Clauses) - 1; i >= 0; i-- {
		switch clause := e.Clauses[i].(type) {
		case *syntax.IfClause:
			body = branch(c.condition(clause.Cond), body, c.block(nil))
		case *syntax.ForClause:
			body = c.loop(clause.Vars, clause.X, body, size(e))
		}
	}
	return func(m *Machine) starlark.Value {
		outer := m.building
		if e.Curly {
			m.building = new(starlark.Dict)
		} else {
			m.building = newList()
		}
		body(m)
		built := m.building
		m.building = outer
		return built
	}
}
