package quick

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"pgregory.net/rapid"
)

const preamble = `
TABLE = {1: [2], "a": (3, 4)}
def double(x, by = 2, plus = 0): return x * by + plus
def touch(items, v):
    items.append(v)
    return v
def closure(x): return (lambda: x)()
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def f():
    a, b, l, d, s = 3, -2, [1, 2, 3], {1: 2}, "abc"
`

type failer interface{ Fatalf(string, ...any) }

// agree runs a body both ways, and reports whether the quick way gave a result.
// If it did, that must be the interpreter's.
func agree(t failer, body string) (quick, interpreted bool) {
	text := preamble + "    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
	options := syntax.FileOptions{Set: true, While: true, Recursion: true}
	tree, program, err := starlark.SourceProgramOptions(&options, "test", text, starlark.StringDict{}.Has)
	if err != nil {
		t.Fatalf("%s\n%v", body, err)
	}
	globals, err := program.Init(new(starlark.Thread), nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	globals.Freeze()
	f := globals["f"].(*starlark.Function)
	var fast, slow starlark.Thread
	slow.SetMaxExecutionSteps(1 << 20)
	got, ok := Compile(tree, globals, nil).Call(new(Machine), &fast, f, nil)
	want, err := starlark.Call(&slow, f, nil, nil)
	if ok && (err != nil || got.String() != want.String() || slow.Steps > 20*fast.Steps) {
		t.Fatalf("%s\ngives %v at a cost of %d; the interpreter %v (%v) in %d steps", body, got, fast.Steps, want, err, slow.Steps)
	}
	return ok, err == nil
}

func TestPlainCodeRunsHere(t *testing.T) {
	for _, body := range []string{
		"pass",
		"return fib(9), double(1, plus = 5), double(by = 3, x = double(2)), closure(7)",
		"m = l\nl += (4,)\nl[touch(l, 0)] += touch(l, 9)\nd[5] = l[-1]\nd[5] |= 64\nreturn m, d",
		"a, (b, [l[0], s]) = b, (a, l[1:])\nreturn a, b, l, s",
		"for i in range(9, 0, -2):\n  if i == 7: continue\n  if i < 4: break\n  l.append(i)\nreturn l, i",
		"for i, x in enumerate(l): l.append(i * x)\nreturn l",
		"for x in l:\n  for y in d:\n    if x == 2: break\n    if x == 3: return x, y",
		"for x in l: break\nl.append(1)\nwhile True:\n  a += 1\n  if a > 9: break\nreturn l, a",
		"return {x: [y * x for y in l if y != x] for x in range(3) if x}, [[] for _ in s.elems()]",
		"return sorted(l, key = double, reverse = True), max(a, b, key = abs), dict(k = max(1, 2), j = dict(i = 1))",
		"return s[::-1], s[-9:2], l[2:0:-1], l[9:], s[0], b'ab'[1], 1 << 70, 99999999999999999999, 1.5 < a, '%d' % a",
		"return a and l, 0 or None, not s, a in l, a not in d, TABLE['a'][-1], s.upper()",
	} {
		if quick, _ := agree(t, body); !quick {
			t.Errorf("it gives up on\n%s", body)
		}
	}
}

func TestItGivesUpWhereTheInterpreterMustJudge(t *testing.T) {
	for _, body := range []string{
		"TABLE[1].append(3)", "TABLE[2] = 1", "m = TABLE[1]\nm += [1]", "for x in l: l.append(x)", "for k in d: d[k + 1] = 0",
		"if not a: c = 1\nreturn c", "return {1: 2, 1: 3}", "a, b = l", "a, b, c = s", "return l[3]", "return l[True]", "return l[::0]",
		"double()", "double(1, 2, 3, 4)", "double(1, x = 1)", "double(1, times = 1)", "a()", "s.append(1)", "s.x = 1", "return d[7]",
		"while True: pass", "return f()", "for i in range(1 << 30): break", "for i in range(1, 2, 0): pass",
		"e = d\ne |= {3: 4}\nreturn d", "return l + [1] + [l.pop()]", "return max(*l)", "print",
	} {
		if quick, _ := agree(t, body); quick {
			t.Errorf("it does not give up on\n%s", body)
		}
	}
}

// fill makes random text of a grammar: E stands for an expression.
func fill(t *rapid.T, form string, depth int) string {
	leaves := []string{"a", "b", "l", "d", "s", "0", "1", "2", "-1", "None", "(1, 2)"}
	forms := []string{
		"(E + E)", "(E - E)", "(E * 2)", "(E // E)", "(E < E)", "(E >= E)", "(E == E)", "(E != E)", "(E in E)", "(E and E)", "(E or E)", "(not E)",
		"(E if E else E)", "l[E]", "E[E]", "l[E:E]", "s[E:E:E]", "(1, 2, 3, 4)[E:E:-1]", "[E, E]", "(E, E)", "{E: E}", "[E for a in E if E]",
		"[E for b in range(E, E)]", "len(E)", "touch(l, E)", "double(E, plus = E)", "l.pop()", "d.get(E, E)",
	}
	for strings.Contains(form, "E") {
		part := rapid.SampledFrom(leaves).Draw(t, "leaf")
		if depth > 0 && rapid.Bool().Draw(t, "deeper") {
			part = fill(t, rapid.SampledFrom(forms).Draw(t, "form"), depth-1)
		}
		form = strings.Replace(form, "E", "("+part+")", 1)
	}
	return form
}

func TestRandomCodeAgrees(t *testing.T) {
	statements := []string{"a = E", "b += E", "l += E", "l[E] = E", "d[E] = E", "a, b = E, E", "if E: s = E", "for b in E: a = E", "for a, b in enumerate(E): l.append(E)"}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			body := fmt.Sprintf("%s\nreturn %s, a, b, l, d, s", fill(t, rapid.SampledFrom(statements).Draw(t, "statement"), 1), fill(t, "E", 2))
			if quick, interpreted := agree(t, body); quick != interpreted && !strings.Contains(body, "]) + ([") {
				t.Fatalf("it gives up on\n%s", body)
			}
		}
	})
}
