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
ROW, MARKS, MAP = [5, 6], set([1]), {1: [2]}
def kept(x, into = []):
    into.append(x)
    return into
def double(x, by = 2, plus = 0): return x * by + plus
def touch(items, v):
    items.append(v)
    return v
def closure(x): return (lambda: x)()
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def f():
    a, b, l, d, s = 3, -2, [1, 2, 3], {1: 2}, "abc"
`

// work(n) counts n steps, as the builtins of a script's library do.
var predeclared = starlark.StringDict{"work": starlark.NewBuiltin("work", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	thread.Steps += uint64(small(args[0]))
	return starlark.None, nil
})}

type failer interface{ Fatalf(string, ...any) }

// agree runs a body both ways, and reports whether the quick way gave a result.
// If it did, that must be the interpreter's.
func agree(t failer, body string) (quick, interpreted bool) {
	text := preamble + "    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
	options := syntax.FileOptions{Set: true, While: true, Recursion: true}
	tree, program, err := starlark.SourceProgramOptions(&options, "test", text, predeclared.Has)
	if err != nil {
		t.Fatalf("%s\n%v", body, err)
	}
	globals, err := program.Init(new(starlark.Thread), predeclared)
	if err != nil {
		t.Fatalf("%v", err)
	}
	globals.Freeze()
	f := globals["f"].(*starlark.Function)
	var fast, slow starlark.Thread
	slow.SetMaxExecutionSteps(1 << 20)
	got, ok := Compile(tree, globals, predeclared).Call(new(Machine), &fast, f, nil)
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
		"return -7 // 2, 7 // -2, -7 % 2, 7 % -2, -7 >> 1, ~a, -7.5 // 2, 1 / 2",
		"a = 0x7fffffff\na += 1\nb = -a\nb -= 1\nc = a * a * a\nreturn a, b, c, c // b, c % b, a > b, c > a, -c < b, c == c + 0, 1 == 1.0",
		"return [i for i in range(0x7ffffffd, 0x7fffffff, 3)], [i for i in range(-0x7ffffffe, -0x80000000, -3)], list(range(9))[7:1:-2], range(9)[::-2][1]",
		"m = ROW + ROW[:]\nm.append(1)\nfor x in ROW: m += ROW\nt = MARKS\nt |= set([2])\nreturn m, ROW, t, MARKS, kept(1, [])",
		"m = []\nn = m + [1]\no = m[:]\nm.append(2)\no.append(3)\nreturn m, n, o, max((1,), (2,), key = len)",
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
		"kept(1)", "ROW[0] = 1", "ROW[0] += 1", "MARKS.add(2)", "for x in l: l += [1]", "for x in l: l[0] = 1", "[l.pop() for x in l]", "for x in l: touch(l, 1)",
		"return a // 0", "return a % 0", "return a << -1", "return l[1 << 32]", "return l[:1 << 32]", "return a < s", "fail()", "for x in s: pass",
		"for i in range(800):\n  for j in range(800): pass", "return work(1 << 20)", "return [closure(i) for i in range(90000)]",
	} {
		if quick, _ := agree(t, body); quick {
			t.Errorf("it does not give up on\n%s", body)
		}
	}
}

// A grammar makes random text. In its forms E stands for an expression.
type grammar struct{ leaves, forms, statements []string }

// grammars has one that mixes all types, and so mostly fails, and two that mostly run.
var grammars = map[string]grammar{
	"mixed": {
		[]string{"a", "b", "l", "d", "s", "0", "1", "2", "-1", "None", "(1, 2)", "ROW", "MAP", "True", "1.0"},
		[]string{
			"E + E", "E - E", "E * 2", "E // E", "E < E", "E >= E", "E == E", "E != E", "E in E", "E not in E", "E and E", "E or E", "not E",
			"E if E else E", "l[E]", "E[E]", "l[E:E]", "s[E:E:E]", "(1, 2, 3, 4)[E:E:-1]", "[E, E]", "(E, E)", "{E: E}", "[E for a in E if E]",
			"[E for b in range(E, E)]", "{E: E for a in E}", "len(E)", "touch(l, E)", "touch(E, 1)", "double(E, plus = E)", "l.pop()", "d.get(E, E)",
		},
		[]string{
			"a = E", "b += E", "l += E", "l[E] = E", "d[E] = E", "E[E] += E", "a, b = E, E", "a, b = E", "if E: s = E", "for b in E: a = E",
			"for a, b in enumerate(E): l.append(E)",
		},
	},
	"numbers": {
		[]string{"a", "b", "1", "7", "-3", "0x7fffffff", "-0x80000000", "0x80000000", "0x7fffffffffffffff", "-0x8000000000000000", "1 << 64", "2.5"},
		[]string{
			"E + E", "E - E", "E * E", "E // E", "E % E", "E / E", "E & E", "E | E", "E ^ E", "E << 31", "E >> 2", "-E", "~E", "abs(E)", "min(E, E)",
			"int(E < E)", "int(E <= E)", "int(E > E)", "int(E >= E)", "int(E == E)", "int(E != E)", "E if E < E else E", "closure(E)",
		},
		[]string{
			"a += E", "a -= E", "a *= E", "a /= E", "a //= E", "a %= E", "a &= E", "a |= E", "a ^= E", "a <<= 33", "b >>= 1", "l[-1] -= E", "d[1] *= E",
			"while a < 6:\n  a += 1\n  if E < E: continue\n  b = E\n  if E < E: break",
		},
	},
	"places": {
		[]string{"a", "b", "0", "1", "2", "-1", "-3", "-4", "4", "9", "-9"},
		[]string{"-E", "E + 1", "E - E", "E // 2", "len(l[E:E])", "len(l[E::E or 1])", "l[E % 3]", "touch(l, E)"},
		[]string{
			"s = s[E:E:E]", "s = 'abcde'[E::E], 'abcde'[:E:E], 'abcde'[E]", "l += l[E:E:E]", "s = (1, 2, 3, 4)[E:E:E], tuple(range(5)[E:E:E])", "l[E] = E",
			"s = [(a, i) for a in range(E, E, E) for i in range(E) if E]", "for a in range(E, E, E):\n  if E < E: break\n  l.append(a)",
			"for a in l:\n  if E < E: return l\n  b = E", "for a, b in enumerate(l[E:]): d[a] = E",
		},
	},
}

func (g grammar) fill(t *rapid.T, form string, depth int) string {
	pieces := strings.Split(form, "E")
	for i := range pieces[1:] {
		part := rapid.SampledFrom(g.leaves).Draw(t, "leaf")
		if depth > 0 && rapid.Bool().Draw(t, "deeper") {
			part = g.fill(t, rapid.SampledFrom(g.forms).Draw(t, "form"), depth-1)
		}
		pieces[i] += "(" + part + ")"
	}
	return strings.Join(pieces, "")
}

func TestRandomCodeAgrees(t *testing.T) {
	for name, g := range grammars {
		t.Run(name, func(t *testing.T) {
			results := 0
			rapid.Check(t, func(t *rapid.T) {
				for range 20 {
					body := fmt.Sprintf("%s\nreturn %s, a, b, l, d, s", g.fill(t, rapid.SampledFrom(g.statements).Draw(t, "statement"), 1), g.fill(t, "E", 2))
					if quick, interpreted := agree(t, body); quick {
						results++
					} else if interpreted && !strings.Contains(body, "]) + ([") {
						t.Fatalf("it gives up on\n%s", body)
					}
				}
			})
			if results < 100 {
				t.Errorf("only %d bodies ran to the end", results)
			}
		})
	}
}
