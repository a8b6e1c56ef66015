package script

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// This file keeps a script from the faults that Go cannot recover from: a stack
// that overflows, and an allocation that the system refuses.

// The interpreter hashes, prints and freezes a value by recursion, which the
// stack holds to a depth of safeNesting. A step adds at most one level, so a
// call is looked at before it can get there, and stopped if it is past maxNesting.
const (
	maxNesting  = 500_000
	safeNesting = 2 * maxNesting
)

var errNesting = fmt.Errorf("a value is nested deeper than the limit of %d; keep long sequences flat", maxNesting)

// Names that no script can spell.
const (
	fuseName   = "<end of freezing>"
	repeatName = "<checked repetition>"
)

// safeguard changes a script's syntax before it is resolved. Each function that
// may be a closure gets a fuse, and each literal's repetition a check of its size.
func safeguard(tree *syntax.File, predeclared starlark.StringDict, memory int64) {
	predeclared[fuseName], predeclared[repeatName] = fuse{}, checkedRepetition(memory)
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			if !slices.Contains(tree.Stmts, syntax.Stmt(n)) {
				n.Params = withFuse(n.Params, n.Def)
			}
		case *syntax.LambdaExpr:
			n.Params = withFuse(n.Params, n.Lambda)
		case *syntax.BinaryExpr:
			if n.Op != syntax.STAR {
				break
			}
			for _, sides := range [][2]*syntax.Expr{{&n.X, &n.Y}, {&n.Y, &n.X}} {
				if bytes := literalBytes(*sides[0]); bytes > 0 {
					*sides[1] = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: n.OpPos, Name: repeatName}, Lparen: n.OpPos, Rparen: n.OpPos,
						Args: []syntax.Expr{*sides[1], &syntax.Literal{Token: syntax.INT, TokenPos: n.OpPos, Value: bytes}}}
				}
			}
		}
		return true
	})
}

// literalBytes returns the memory of a list, tuple or string that is written out, or else 0.
func literalBytes(e syntax.Expr) int64 {
	const valueBytes = 16
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return literalBytes(e.X)
	case *syntax.ListExpr:
		return valueBytes * int64(len(e.List))
	case *syntax.TupleExpr:
		return valueBytes * int64(len(e.List))
	case *syntax.Literal:
		text, _ := e.Value.(string)
		return int64(len(text))
	}
	return 0
}

// checkedRepetition passes on a count, unless that many times some bytes is more than memory.
func checkedRepetition(memory int64) *starlark.Builtin {
	return starlark.NewBuiltin(repeatName, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		const ownSteps = 3 // which are not the script's
		thread.Steps -= min(thread.Steps, ownSteps)
		count, _ := starlark.AsInt32(args[0]) // anything else is for the repetition to refuse
		each, _ := starlark.AsInt32(args[1])
		if bytes := int64(count) * int64(each); bytes > memory {
			return nil, fmt.Errorf("repeating this %d times takes %s, and there are %s of memory; keep less",
				count, humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(memory)))
		}
		return args[0], nil
	})
}

// A fuse stops the interpreter's Freeze, which goes round for ever in a closure
// that refers to itself. It is the default of a hidden parameter, and Freeze
// comes to a function's defaults before its free variables.
type fuse struct{ starlark.NoneType }

func (fuse) Freeze() { panic(fuse{}) }

func withFuse(params []syntax.Expr, at syntax.Position) []syntax.Expr {
	starred := func(op syntax.Token) int {
		return slices.IndexFunc(params, func(e syntax.Expr) bool { u, ok := e.(*syntax.UnaryExpr); return ok && u.Op == op })
	}
	added := []syntax.Expr{&syntax.BinaryExpr{Op: syntax.EQ, OpPos: at, X: &syntax.Ident{NamePos: at, Name: fuseName}, Y: &syntax.Ident{NamePos: at, Name: fuseName}}}
	if starred(syntax.STAR) < 0 {
		added = slices.Insert(added, 0, syntax.Expr(&syntax.UnaryExpr{Op: syntax.STAR, OpPos: at}))
	}
	if last := starred(syntax.STARSTAR); last >= 0 {
		return slices.Insert(params, last, added...)
	}
	return append(params, added...)
}

// freeze freezes all that the globals reach, and returns how deep that is nested.
func freeze(globals starlark.StringDict) (nesting int, err error) {
	var s survey
	for _, v := range globals {
		nesting = max(nesting, s.height(v, 0))
	}
	if nesting > maxNesting {
		return 0, errNesting
	}
	// A container marks itself first, so a fuse within it only skips what has its own turn.
	for _, container := range s.mutable {
		func() {
			defer func() {
				if r := recover(); r != nil && r != (fuse{}) {
					panic(r)
				}
			}()
			container.Freeze()
		}()
	}
	return nesting, nil
}

// nestingOf returns how deep the values of a running call are nested.
func nestingOf(thread *starlark.Thread) (nesting int, err error) {
	var s survey
	for depth := range thread.CallStackDepth() {
		frame := thread.DebugFrame(depth)
		for i := range frame.NumLocals() {
			_, v := frame.Local(i)
			nesting = max(nesting, s.height(v, 0))
		}
		if f, ok := frame.Callable().(*starlark.Function); ok && f.Name() == "<toplevel>" {
			for _, v := range f.Globals() {
				nesting = max(nesting, s.height(v, 0))
			}
		}
	}
	if nesting > maxNesting {
		return 0, errNesting
	}
	return nesting, nil
}

// A survey walks values, each once.
type survey struct {
	heights map[identity]int
	// mutable are the lists, dicts and sets, the inner ones first.
	mutable []starlark.Value
}

// An identity is a value that is a pointer, or a tuple's memory.
type identity struct {
	pointer starlark.Value
	first   *starlark.Value
	length  int
}

// height returns the levels of v, which lies at a depth. Past maxNesting it stops counting.
func (s *survey) height(v starlark.Value, depth int) (height int) {
	id := identity{pointer: v}
	switch v := v.(type) {
	case starlark.Tuple:
		if len(v) == 0 || len(v) <= 16 && !slices.ContainsFunc(v, isCompound) {
			return 1 // quicker to walk again than to remember
		}
		id = identity{first: &v[0], length: len(v)}
	default:
		if !isCompound(v) {
			return 0
		}
	}
	if known, ok := s.heights[id]; ok {
		return known
	}
	if s.heights == nil {
		s.heights = map[identity]int{}
	}
	s.heights[id] = 0
	if depth <= maxNesting {
		for _, inner := range within(v) {
			height = max(height, s.height(inner, depth+1))
		}
	}
	switch s.heights[id] = height + 1; v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		s.mutable = append(s.mutable, v)
	}
	return height + 1
}

func isCompound(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *starlark.Builtin, *move:
		return true
	}
	return false
}

// within returns the values that v holds. Some may be nil.
func within(v starlark.Value) (inner []starlark.Value) {
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case *starlark.List:
		return slices.Collect(v.Elements())
	case *starlark.Set:
		return slices.Collect(v.Elements())
	case *starlark.Dict:
		for key, value := range v.Entries() {
			inner = append(inner, key, value)
		}
	case *starlark.Function:
		for i := range v.NumParams() {
			inner = append(inner, v.ParamDefault(i))
		}
		for i := range v.NumFreeVars() {
			_, value := v.FreeVar(i)
			inner = append(inner, value)
		}
	case *starlark.Builtin:
		return []starlark.Value{v.Receiver()}
	case *move:
		return []starlark.Value{v.to}
	}
	return inner
}
