package quick

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// arguments are those of a call: the positional ones, and then one for each name.
type arguments struct {
	values []expression
	names  []starlark.Value
}

func (a arguments) positional() int { return len(a.values) - len(a.names) }

func (c compiler) call(e *syntax.CallExpr) expression {
	var args arguments
	for _, arg := range e.Args {
		if isKeyword(arg) {
			keyword := arg.(*syntax.BinaryExpr)
			args.names, arg = append(args.names, starlark.String(keyword.X.(*syntax.Ident).Name)), keyword.Y
		}
		args.values = append(args.values, c.expression(arg))
	}
	if source, ok := c.constant(e.Fn).(*starlark.Function); ok && c.functions[source] != nil {
		return c.functions[source].call(args)
	}
	if method, ok := e.Fn.(*syntax.DotExpr); ok && method.Name.Name == "append" && len(e.Args) == 1 && args.names == nil {
		whole, item := c.expression(method.X), args.values[0]
		return func(m *Machine) starlark.Value {
			list, ok := whole(m).(*starlark.List)
			require(ok && list.Append(item(m)) == nil)
			return starlark.None
		}
	}
	callee := c.expression(e.Fn)
	return func(m *Machine) starlark.Value { return m.call(callee(m), &args) }
}

// call compiles a call to f, whose arguments go straight into its frame.
func (f *function) call(args arguments) expression {
	defaults := make([]starlark.Value, f.source.NumParams())
	names := make([]starlark.Value, len(defaults))
	for i := range defaults {
		name, _ := f.source.Param(i)
		defaults[i], names[i] = f.source.ParamDefault(i), starlark.String(name)
	}
	slots, fits := make([]int, len(args.values)), args.positional() <= len(defaults)
	for i := range slots {
		if slots[i] = i; i >= args.positional() {
			slots[i] = slices.Index(names, args.names[i-args.positional()])
			fits = fits && slots[i] >= args.positional()
		}
	}
	for i, v := range defaults {
		fits = fits && (v != nil || slices.Contains(slots, i))
	}
	return func(m *Machine) starlark.Value {
		require(fits)
		frame := m.push(len(f.syntax.Locals))
		if len(slots) < len(defaults) {
			copy(frame, defaults)
		}
		for i, value := range args.values {
			frame[slots[i]] = value(m)
		}
		return m.run(f, frame)
	}
}

// call calls anything else. The arguments are lent from the stack: no builtin,
// of the language or of a script's library, keeps the slices that it is given.
func (m *Machine) call(callee starlark.Value, args *arguments) (result starlark.Value) {
	positional := args.positional()
	slots, outer := m.push(positional+2*len(args.names)), len(m.keywords)
	for i, value := range args.values[:positional] {
		slots[i] = value(m)
	}
	for i, name := range args.names {
		pair := slots[positional+2*i:][:2:2]
		pair[0], pair[1] = name, args.values[positional+i](m)
		m.keywords = append(m.keywords, pair)
	}
	if builtin, ok := callee.(*starlark.Builtin); ok {
		result = must(builtin.CallInternal(m.thread, slots[:positional:positional], m.keywords[outer:]))
	} else {
		result = must(starlark.Call(m.thread, callee, slots[:positional:positional], m.keywords[outer:]))
	}
	m.keywords = m.keywords[:outer]
	m.pop(slots)
	return result
}
