// Package claim tests a Starlark expression against every position of a table.
package claim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
)

// maxSteps bounds the work of the claim at one position.
const maxSteps = 10_000_000

// A Fault is a mistake in a claim, as against a counterexample to it.
type Fault struct{ error }

func faultf(format string, args ...any) error { return Fault{fmt.Errorf(format, args...)} }

// A Claim is an expression that is ready to be tried on one table.
type Claim struct {
	table    *tablebase.Table
	notation games.Syntax
	fields   []field
	// test takes the fields in uses, so that no other is worked out.
	test starlark.Value
	uses []field
}

// Compile reads a claim about t, whose positions have that form.
func Compile(text string, t *tablebase.Table, notation games.Syntax) (*Claim, error) {
	c := &Claim{table: t, notation: notation, fields: fieldsOf(t, notation)}
	options := &syntax.FileOptions{Set: true}
	// The brackets let a claim run over lines.
	body, err := options.ParseExpr("the claim", "(\n"+text+"\n)", 0)
	if err != nil {
		return nil, c.compileFault(err)
	}
	test := &syntax.LambdaExpr{Body: body}
	syntax.Walk(body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Ident:
			if f, ok := find(c.fields, n.Name); ok {
				if _, used := find(c.uses, n.Name); !used {
					c.uses, test.Params = append(c.uses, f), append(test.Params, &syntax.Ident{Name: f.name})
				}
			}
		case *syntax.BinaryExpr:
			if (n.Op == syntax.EQL || n.Op == syntax.NEQ) && isLookup(n.X) != isLookup(n.Y) {
				err = faultf("value(q) is all of a position's fields, and so never equals one; write value(q).grundy, value(q).result or the like")
			}
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	names := script.Builtins()
	names["value"] = starlark.NewBuiltin("value", c.lookUp)
	if c.test, err = starlark.EvalExprOptions(options, &starlark.Thread{}, test, names); err != nil {
		return nil, c.compileFault(err)
	}
	c.test.Freeze()
	return c, nil
}

// isLookup reports whether e is a call of value that can only give a position's fields.
func isLookup(e syntax.Expr) bool {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return false
	}
	name, ok := call.Fn.(*syntax.Ident)
	return ok && name.Name == "value" && len(call.Args) == 1
}

func (c *Claim) compileFault(err error) error {
	var (
		misspelt syntax.Error
		unknown  resolve.ErrorList
	)
	switch {
	case errors.As(err, &misspelt):
		return faultf("the claim is not an expression: %s, at column %d; Starlark is Python without \"**\", \"is\", chained comparisons and generators (a list in [...] does for one)",
			misspelt.Msg, misspelt.Pos.Col)
	case errors.As(err, &unknown):
		return faultf("the claim has a fault: %s; it can use %s, math and value(q), and text needs quotes", unknown[0].Msg, strings.Join(fieldNames(c.fields), ", "))
	}
	return faultf("the claim has a fault: %w", err)
}

// Lacking returns the kinds of value that the claim names and its table does not
// hold. They are None at every position, which is seldom what was meant.
func (c *Claim) Lacking() (names []string) {
	start, err := c.table.Value("")
	for _, f := range c.uses {
		if _, notKind := games.ParseValues(f.name); notKind == nil && err == nil &&
			f.of(&start) == starlark.None && (f.name == "outcome" || !slices.Contains(c.table.Info().Values, f.name)) {
			names = append(names, f.name)
		}
	}
	return names
}

// A trial tries a claim at one position after another, in one goroutine.
type trial struct {
	*Claim
	thread starlark.Thread
	args   starlark.Tuple
	at     tablebase.Value
}

const trialKey = "trial"

func (c *Claim) newTrial(notice func(string)) *trial {
	t := &trial{Claim: c, args: make(starlark.Tuple, len(c.uses))}
	t.thread.Print = func(_ *starlark.Thread, text string) { notice(text) }
	t.thread.SetLocal(trialKey, t)
	t.thread.SetMaxExecutionSteps(maxSteps)
	return t
}

func (t *trial) holds(v tablebase.Value) (bool, error) {
	t.at = v
	for i, f := range t.uses {
		t.args[i] = f.of(&t.at)
	}
	t.thread.Steps = 0
	result, err := starlark.Call(&t.thread, t.test, t.args, nil)
	truth, isBool := result.(starlark.Bool)
	switch {
	case errors.Is(err, tablebase.ErrDamaged):
		return false, err
	case err != nil:
		return false, faultf("the claim has a fault at the position %s: %s", games.Excerpt(v.Position, 100), games.Excerpt(err.Error(), 400))
	case !isBool: // a tuple or a text would pass for true
		return false, faultf("at the position %s the claim gives a value of type %s, not True or False; compare it with something, or put bool(...) around it",
			games.Excerpt(v.Position, 100), result.Type())
	}
	return bool(truth), nil
}
