// Package quick runs a script's plain functions several times faster than the
// interpreter, by compiling their syntax into Go closures once the globals are
// frozen. Values, operators and builtins are still the interpreter's own.
//
// It is only ever a short cut. A function with a nested function, or with * or **
// among its arguments, is left to the interpreter. And a call that fails, or runs
// long, just gives up: frozen globals make it pure, so the caller repeats it in
// the interpreter, which alone words the errors and applies the limits.
package quick

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// maxCost bounds a call, in nodes of syntax. The interpreter takes fewer than
	// 20 steps a node, so a call that ends here is within its limits too.
	maxCost    = 500_000
	maxDepth   = 200
	stackSlots = 4096
)

// A Program holds the compiled functions of a script. It is safe for goroutines.
type Program struct {
	functions map[*starlark.Function]*function
}

type function struct {
	source *starlark.Function
	syntax *resolve.Function
	cost   uint64
	body   statement
}

// Compile compiles the top level's functions. The tree is the resolved one that
// made the globals, which must be frozen.
func Compile(tree *syntax.File, globals, predeclared starlark.StringDict) *Program {
	p := &Program{functions: map[*starlark.Function]*function{}}
	if !pure(tree) {
		return p
	}
	for _, s := range tree.Stmts {
		def, ok := s.(*syntax.DefStmt)
		if !ok || !plain(def) {
			continue
		}
		if source, ok := globals[def.Name.Name].(*starlark.Function); ok && source.Position() == def.Def {
			p.functions[source] = &function{source: source, syntax: def.Function.(*resolve.Function), cost: size(def)}
		}
	}
	c := compiler{p, globals, predeclared}
	for _, f := range p.functions {
		f.body = c.block(f.syntax.Body)
	}
	return p
}

// pure reports whether a call can be repeated unseen.
func pure(tree *syntax.File) bool {
	return !contains(tree, func(n syntax.Node) bool {
		id, ok := n.(*syntax.Ident)
		return ok && id.Name == "print"
	})
}

// plain reports whether a function keeps to the syntax that this package compiles.
func plain(def *syntax.DefStmt) bool {
	return !contains(def, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			return n != def
		case *syntax.LambdaExpr:
			return true
		case *syntax.UnaryExpr:
			return n.Op == syntax.STAR || n.Op == syntax.STARSTAR
		case *syntax.BinaryExpr:
			// The interpreter joins the lists of x + [a] + [b] first, so b may yet change x.
			left, ok := unparen(n.X).(*syntax.BinaryExpr)
			return ok && n.Op == syntax.PLUS && left.Op == syntax.PLUS && is[*syntax.ListExpr](unparen(left.Y)) && is[*syntax.ListExpr](unparen(n.Y))
		}
		return false
	})
}

func contains(root syntax.Node, match func(syntax.Node) bool) (found bool) {
	syntax.Walk(root, func(n syntax.Node) bool {
		found = found || n != nil && match(n)
		return !found
	})
	return found
}

func size(root syntax.Node) (nodes uint64) {
	contains(root, func(syntax.Node) bool { nodes++; return false })
	return nodes
}

func unparen(e syntax.Expr) syntax.Expr {
	for is[*syntax.ParenExpr](e) {
		e = e.(*syntax.ParenExpr).X
	}
	return e
}

func is[T syntax.Node](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

// A Machine is the state of one goroutine's calls. Its zero value is ready for use.
type Machine struct {
	thread *starlark.Thread
	// locals are those of the running function. They, and the arguments of the
	// calls under way, lie in the stack below top.
	locals   []starlark.Value
	stack    []starlark.Value
	top      int
	keywords []starlark.Tuple
	depth    int
	// result is what the last return statement gave, and building the list or
	// dict of the innermost comprehension.
	result, building starlark.Value
}

// surrender is the panic with which a call gives up.
type surrender struct{}

func require(ok bool) {
	if !ok {
		panic(surrender{})
	}
}

func must[T any](v T, err error) T {
	require(err == nil)
	return v
}

// Call returns what fn would, or false if it gives up. It counts in thread.Steps.
func (p *Program) Call(m *Machine, thread *starlark.Thread, fn *starlark.Function, args starlark.Tuple) (result starlark.Value, ok bool) {
	f := p.functions[fn]
	if f == nil || len(args) > fn.NumParams() {
		return nil, false
	}
	defer func() {
		if r := recover(); r != nil && r != (surrender{}) {
			panic(r)
		}
	}()
	if m.stack == nil {
		m.stack = make([]starlark.Value, stackSlots)
	}
	m.thread, m.top, m.depth, m.keywords = thread, 0, 0, m.keywords[:0]
	frame := m.push(len(f.syntax.Locals))
	for i := copy(frame, args); i < fn.NumParams(); i++ {
		frame[i] = fn.ParamDefault(i)
	}
	require(!slices.Contains(frame[len(args):fn.NumParams()], nil))
	result = m.run(f, frame)
	m.charge(0) // builtins count steps too
	return result, true
}

// push returns n empty slots, which are the caller's until it pops them.
func (m *Machine) push(n int) []starlark.Value {
	require(m.top+n <= len(m.stack))
	slots := m.stack[m.top : m.top+n : m.top+n]
	m.top += n
	clear(slots)
	return slots
}

func (m *Machine) pop(slots []starlark.Value) { m.top -= len(slots) }

func (m *Machine) charge(cost uint64) {
	m.thread.Steps += cost
	require(m.thread.Steps <= maxCost)
}

// run runs a function in a frame that holds its arguments, and pops that.
func (m *Machine) run(f *function, frame []starlark.Value) starlark.Value {
	m.charge(f.cost)
	m.depth++
	require(m.depth <= maxDepth)
	outer, result := m.locals, starlark.Value(starlark.None)
	if m.locals = frame; f.body(m) == returned {
		result = m.result
	}
	m.locals = outer
	m.depth--
	m.pop(frame)
	return result
}

type compiler struct {
	*Program
	globals, predeclared starlark.StringDict
}

// constant returns the value of a name that is not local, or else nil.
func (c compiler) constant(e syntax.Expr) starlark.Value {
	id, ok := e.(*syntax.Ident)
	if !ok {
		return nil
	}
	switch id.Binding.(*resolve.Binding).Scope {
	case resolve.Global:
		return c.globals[id.Name]
	case resolve.Predeclared:
		return c.predeclared[id.Name]
	case resolve.Universal:
		return starlark.Universe[id.Name]
	}
	return nil
}

// builtinCall returns the name of the builtin that e calls with one to three
// arguments and no keyword, and the arguments; or else "".
func (c compiler) builtinCall(e syntax.Expr) (string, []syntax.Expr) {
	if call, ok := unparen(e).(*syntax.CallExpr); ok && len(call.Args) > 0 && len(call.Args) <= 3 {
		if b, ok := c.constant(call.Fn).(*starlark.Builtin); ok && b.Receiver() == nil && !slices.ContainsFunc(call.Args, isKeyword) {
			return b.Name(), call.Args
		}
	}
	return "", nil
}

func isKeyword(arg syntax.Expr) bool {
	b, ok := arg.(*syntax.BinaryExpr)
	return ok && b.Op == syntax.EQ
}

func each[From, To any](list []From, compile func(From) To) []To {
	compiled := make([]To, len(list))
	for i, item := range list {
		compiled[i] = compile(item)
	}
	return compiled
}
