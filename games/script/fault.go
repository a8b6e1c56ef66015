package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
)

const (
	// maxMessage bounds each piece of a script's own text in a message.
	maxMessage = 500
	maxCallers = 5
)

const noImports = "there are no imports, and math, combinations, permutations and product are there already"

// hints answer the interpreter's messages that surprise people who know Python.
var hints = [...]struct{ message, hint string }{
	{"string value is not iterable", "loop over s.elems()"},
	{"got string, want iterable", "pass s.elems()"},
	{"frozen", "globals cannot change once the script has loaded, and no memo is needed: each position is asked about once"},
	{"does not support item assignment", "copy it with list(...), change that, and turn it back"},
	{"got '**'", "there is no ** operator; write pow(a, b)"},
	{"got for,", "there are no generator expressions; put [ ] around it"},
	{"got import,", noImports},
	{"got from,", noImports},
	{"undefined: itertools", noImports},
	{"undefined: functools", noImports},
	{"has no .bit_count", "write bit_count(n)"},
	{"has no .bit_length", "write bit_length(n)"},
	{"undefined: popcount", "write bit_count(n)"},
	{"undefined: bin", `write "%x" % n for its digits in base 16, or bit_count(n) for its ones`},
	{"undefined: neighbors", "it is spelt neighbours"},
	{"undefined: frozenset", "write tuple(sorted(...))"},
	{"undefined: map", "write [f(x) for x in items]"},
	{"undefined: filter", "write [x for x in items if f(x)]"},
	{"got yield,", "there are no generators; append to a list and return it"},
	{"got string literal,", `if that is an f-string, write "%d" % n`},
	{"got ':', want ')'", "parameters take no types"},
	{"got ',', want ':'", "if that is a set, write set([a, b])"},
	{"without else clause", "if the condition has an is, write == or !="},
	{"does not associate with", "write a < b and b < c"},
}

// fault returns an error in the script, at a place and a position if they are known.
func (p *program) fault(at syntax.Position, position games.Position, message string, callers ...string) error {
	var text strings.Builder
	text.WriteString(p.file)
	if at.Line > 0 {
		fmt.Fprintf(&text, ":%d:%d", at.Line, at.Col)
	}
	text.WriteString(": " + games.Excerpt(message, maxMessage))
	for _, h := range hints {
		if strings.Contains(message, h.message) {
			text.WriteString("; " + h.hint)
		}
	}
	if lines := strings.Split(p.text, "\n"); at.Line > 0 && int(at.Line) <= len(lines) {
		if line := strings.TrimSpace(lines[at.Line-1]); line != "" {
			fmt.Fprintf(&text, "\n  line %d: %s", at.Line, games.Excerpt(line, maxMessage))
		}
	}
	for _, caller := range callers {
		text.WriteString("\n  " + caller)
	}
	if position != "" {
		text.WriteString("\n  at position " + games.Excerpt(string(position), maxMessage))
	}
	return fmt.Errorf("%w: %s", games.ErrRules, text.String())
}

func (p *program) compileFault(err error) error {
	var parse syntax.Error
	var names resolve.ErrorList
	switch {
	case errors.As(err, &parse):
		return p.fault(parse.Pos, "", parse.Msg)
	case errors.As(err, &names):
		message := names[0].Msg
		if name, ok := strings.CutPrefix(message, "undefined: "); ok {
			if name, _, _ = strings.Cut(name, " "); mathModule.Members.Has(name) && len(name) > 1 {
				message = "undefined: " + name + "; write math." + name
			}
		}
		return p.fault(names[0].Pos, "", message)
	default:
		return p.fault(syntax.Position{}, "", err.Error())
	}
}

// runFault places an error at the script's innermost line, and lists that line's callers.
func (p *program) runFault(err error, position games.Position) error {
	var usage usageError
	if errors.As(err, &usage) {
		return usage.error
	}
	var at syntax.Position
	var callers []string
	if eval := new(starlark.EvalError); errors.As(err, &eval) {
		for i := range eval.CallStack {
			switch frame := eval.CallStack.At(i); {
			case frame.Pos.Line == 0: // a builtin
			case at.Line == 0:
				at = frame.Pos
			case len(callers) < maxCallers:
				callers = append(callers, fmt.Sprintf("called from line %d, in %s", frame.Pos.Line, frame.Name))
			}
		}
	}
	return p.fault(at, position, err.Error(), callers...)
}
