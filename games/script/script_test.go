package script

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
)

// flags reads "name value" pairs.
func flags(list ...string) (ps games.Params) {
	for _, flag := range list {
		name, value, _ := strings.Cut(flag, " ")
		ps = append(ps, games.Param{Name: name, Value: value})
	}
	return ps
}

// fromFile makes a game from text saved as rules.star.
func fromFile(t *testing.T, text string, list ...string) (games.Game, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rules.star")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Spec().Make(games.Args{Params: flags(append(list, "file "+path)...)})
}

func mustMake(t *testing.T, text string, list ...string) games.Game {
	t.Helper()
	g, err := fromFile(t, text, list...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// from3 starts at 3, and its moves(n) has the body given, on line 3.
func from3(body string) string { return "def start(): return 3\ndef moves(n):\n    " + body + "\n" }

const (
	countdown      = "def start(): return 3\ndef moves(n): return range(n)\n"
	sidedCountdown = "def start(): return 3\ndef moves(n, player): return [move(k, again = k == player) for k in range(n)]\n"
)

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		text string
		want games.Kind
	}{
		{countdown, games.Normal},
		{countdown + "misere = True", games.Misere},
		{countdown + "def end_result(n): return DRAW", games.WinDrawLoss},
		{countdown + "def end_points(n): return 5", games.Scoring},
		{sidedCountdown, games.WinDrawLoss},
		{sidedCountdown + "def end_points(n, player): return player", games.Scoring},
		{from3("return [move(k, name = 'to %d' % k) for k in range(n)]"), games.Normal},
		{from3("return [move(k, again = True) for k in range(n)]"), games.WinDrawLoss},
		{from3("return [move(k, conceded = 1) for k in range(n)]"), games.Scoring},
		{from3("return [move(k, points = 1) for k in range(n)]") + "def move(k, points): return k", games.Normal},
		{"def start(): return 3\ndef moves(n, step = 1, *rest): return range(0, n, step)", games.Normal},
		{"def start(): return 3\ndef moves(n, player = 1): return range(n)", games.WinDrawLoss},
	} {
		g := mustMake(t, c.text)
		if g.Rules().Kind != c.want {
			t.Errorf("%s\nis %s, want %s", c.text, g.Rules().Kind, c.want)
		}
		if err := gametest.Check(g); err != nil {
			t.Errorf("%s\n%v", c.text, err)
		}
	}
}

func TestMoves(t *testing.T) {
	for text, want := range map[string][]games.Move{
		from3("return [2, 1, 2, 'x', (1,), 1]"):          {{To: "2"}, {To: "1"}, {To: "x"}, {To: "(1,)"}},
		from3("return [k % 2 for k in range(99)]"):       {{To: "0"}, {To: "1"}},
		from3("return set([1 << 70, None, True, '1'])"):  {{To: "1180591620717411303424"}, {To: "None"}, {To: "True"}, {To: `"1"`}},
		from3("return {'take all': 0, 7: 1, (1, 2): 1}"): {{Name: "take all", To: "0"}, {Name: "7", To: "1"}, {Name: "(1,2)", To: "1"}},
		from3("return {'a': move(0, points = sum([1, 2]), conceded = -4, again = True)}"): {
			{Name: "a", To: "0", Points: 3, Conceded: -4, Again: true},
		},
		from3("a = [1]; t = tuple(a); a[0] = 2; b = list(t); b[0] = 3; c = list(a); c[0] = 4\n    return [t, tuple(a), tuple(b), tuple()]"): {
			{To: "(1,)"}, {To: "(2,)"}, {To: "(3,)"}, {To: "()"},
		},
		sidedCountdown: {{Name: "0", To: "0@2"}, {Name: "1", To: "1", Again: true}, {Name: "2", To: "2@2"}},
	} {
		if got, err := mustMake(t, text).Moves("3"); !slices.Equal(got, want) {
			t.Errorf("%s\ngives %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestEnds(t *testing.T) {
	for text, want := range map[string]int64{
		sidedCountdown: -1,
		sidedCountdown + "def end_result(n): return 'win'":                                1,
		sidedCountdown + "def end_result(n, player): return DRAW if player == 2 else WIN": 0,
		sidedCountdown + "def end_points(n, player): return -7 * player":                  -14,
	} {
		if got, err := mustMake(t, text).(games.Ender).End("0@2"); got != want || err != nil {
			t.Errorf("%s\ngives %d (%v), want %d", text, got, err, want)
		}
	}
}

// firstError loads a script, and asks for its start's moves and end value.
func firstError(g games.Game, err error) error {
	if err == nil {
		_, err = g.Moves(g.Start())
	}
	if err == nil {
		_, err = g.(games.Ender).End(g.Start())
	}
	return err
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "rules.star: there is no function start",
		"def start(): return 3":              "there is no function moves",
		"def start(n): return n":             "rules.star:1:1: start has 1 parameters",
		"def start():\n  return 3 +\n":       "rules.star:2:13: got newline",
		"x = 1\ny = z":                       "rules.star:2:5: undefined: z",
		"load('other.star', 'x')":            "rules.star:1:6: a script cannot load",
		"open('rules.star')":                 "undefined: open",
		"time.now()":                         "undefined: time",
		"x = 2 ** 3":                         "there is no ** operator",
		"x = sum(k for k in [1])":            "put [ ] around it",
		"x = 1 < 2 < 3":                      "write a < b and b < c",
		"import math":                        "no imports",
		"x = gcd(4, 6)":                      "write math.gcd",
		"x = (5).bit_count()":                "write bit_count(n)",
		"x = itertools.product()":            "are there already",
		"from math import gcd":               "no imports",
		"def f(): yield 1":                   "no generators",
		"x = [f'{1}']":                       "f-string",
		"def f(n: int): pass":                "no types",
		"x = {1, 2}":                         "set([a, b])",
		"x = 1 if 2 is None else 3":          "write ==",
		"x = list('abc')":                    "s.elems()",
		"while True: pass":                   "limit of 10000000 steps",
		"x = " + strings.Repeat("(", 200000): "rules.star:1:",
		"def start(): return [3]\ndef moves(n): return []": "start returned a position that is or holds a list",

		from3("return [half(n)]") + "def half(n): return n // 0": "rules.star:4:23: floored division by zero\n  line 4: def half(n): return n // 0\n  called from line 3, in moves\n  at position 3",
		from3("fail('no', n)"):                                       "rules.star:3:9: fail: no 3",
		from3("while True: pass"):                                    "limit of 10000000 steps",
		from3("return moves(n)"):                                     "deeper than the limit of 1000",
		from3("return [max(range(1 << 60))]"):                        "longer than the limit",
		from3("seen[n] = 1") + "seen = {}":                           "globals cannot change",
		from3("return [c for c in 'abc']"):                           "loop over s.elems()",
		from3("(1, 2)[0] = 3"):                                       "copy it with list",
		from3("pass"):                                                "rules.star:2:1: moves returned None",
		from3("return n - 1"):                                        "type int; return a list",
		from3("return 'ab'"):                                         "type string; return a list",
		from3("return [(1, [2])]"):                                   "write tuple(...)",
		from3("return [n / 2]"):                                      "divide with //",
		from3("return [set([1])]"):                                   "tuple(sorted(...))",
		from3("return [len]"):                                        "type builtin_function_or_method",
		from3("return ['x' * 5000]"):                                 "limit of 4094 bytes",
		from3("for _ in range(99): n = (n, n)\n    return [n]"):      "limit of 4094 bytes",
		from3("for _ in range(99999): n = (n,)\n    return [n]"):     "limit of 4094 bytes",
		from3("return ['x' * 4000] * 5000"):                          "bytes in all",
		from3("return [move(0, 'a'), move(1, 'a')]"):                 `two different moves that go by the name "a"`,
		from3("return [move(0, points = k) for k in range(30)]"):     `two different moves that go by the name "0"`,
		from3("return [move(0, '\\x1b[2J')]"):                        "cannot be typed",
		from3("return [move(0, [1])]"):                               "a name is a string",
		from3("return {'a': move(0, 'b')}"):                          "twice",
		from3("return [move(0, 'a', 5)]"):                            "write move(position",
		from3("return [move(0, score = 5)]"):                         "no such keyword",
		from3("return [move(0, points = 0.5)]"):                      "0.5, but points are whole numbers",
		from3("return [move(0, points = 1 << 40)]"):                  "within ±1000000000",
		from3("return [move(0, points = 999999999, conceded = -2)]"): "points less conceded",
		from3("return [move(0, **{'points': 1})]"):                   "in a plain call to move",
		from3("return [move(0, **{'again': True})]"):                 "in a plain call to move",
		from3("return [param('k', 1)]"):                              "call it at the top",

		countdown + "def end_result(n): return 1":                                "end_result returned 1; return WIN, DRAW or LOSS",
		countdown + "def end_points(n): return WIN":                              "end_points returned win, but",
		countdown + "def end_result(n, player): return WIN":                      "only if moves has one",
		countdown + "def end_result(n): return WIN\ndef end_points(n): return 0": "won on points",
		countdown + "misere = 'yes'":                                             "misere is True or False",
		sidedCountdown + "misere = True":                                         "only for impartial games",
		countdown + "a, b = param('k', 1), param('k', 2)":                        "different defaults",
		countdown + "a = param('a=b', 1)":                                        "use a plain word",
	} {
		if err := firstError(fromFile(t, text)); !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngives %.600v\nwant a fault with %q", text, err, want)
		}
	}
}

func TestLimitsAreForOneCall(t *testing.T) {
	g := mustMake(t, from3("return moves(n) if n == 3 else [len([0 for _ in range(500000)])]"))
	if _, err := g.Moves("3"); err == nil {
		t.Fatal("endless recursion passed")
	}
	for range 4 {
		if _, err := g.Moves("2"); err != nil {
			t.Fatal(err)
		}
	}
}

const withParams = `
def start(): return (param("n", 3), param("word", "ab"), param("on", False), param("set", (1, 2)))
def moves(p): return []
`

func TestParams(t *testing.T) {
	for _, c := range []struct {
		flags []string
		start games.Position
		label string
	}{
		{nil, "(3,ab,False,(1,2))", "rules"},
		{[]string{"param n=+03", "param set=1 2", "param word='ab'"}, "(3,ab,False,(1,2))", "rules"},
		{[]string{"param word=12", "param n = -4"}, `(-4,"12",False,(1,2))`, "rules-n-4-word-12"},
		{[]string{"param word=", "param on=TRUE"}, `(3,"",True,(1,2))`, "rules-onTrue-word"},
		{[]string{"param word=(a=b"}, `(3,"(a=b",False,(1,2))`, "rules-word-a-b"},
		{[]string{"param set=5", "misere true"}, "(3,ab,False,(5,))", "rules-set-5-misere"},
	} {
		g := mustMake(t, withParams, c.flags...)
		if g.Start() != c.start || g.Rules().Label != c.label+"-"+g.Rules().Fingerprint()[:8] {
			t.Errorf("%v gives %s labelled %s, want %s and %s", c.flags, g.Start(), g.Rules().Label, c.start, c.label)
		}
		checkRemade(t, g)
	}
}

// checkRemade makes g again from what a table keeps.
func checkRemade(t *testing.T, g games.Game) {
	t.Helper()
	r := g.Rules()
	again, err := Spec().Make(games.Args{Params: slices.Concat(r.Params, r.Extent), Text: r.Text})
	if err != nil || !again.Rules().Equal(r) || again.Start() != g.Start() {
		t.Errorf("%v is not made again from its rules: %v", r, err)
	}
}

func TestStart(t *testing.T) {
	from := func(start string) string { return "def start(): return " + start + "\ndef moves(p): return []" }
	for _, c := range []struct {
		text, flag string
		want       games.Position
	}{
		{from("(3, 4)"), "5 6", "(5,6)"},
		{from("(3, 4)"), "5", "(5,)"},
		{from("(3, 4)"), "(5)", "5"},
		{from("(3, 4)"), "3, 4", "(3,4)"},
		{from("(3, 4)"), "start", "(3,4)"},
		{from("'11'"), "1010", `"1010"`},
		{from("'a'"), "(1, 2)", "(1,2)"},
		{sidedCountdown, "7@2", "7@2"},
	} {
		g := mustMake(t, c.text, "start "+c.flag)
		if g.Start() != c.want || g.Rules().Extent.Has("start") != (c.want != "(3,4)") {
			t.Errorf("--start %s gives %s with the extent %v, want %s", c.flag, g.Start(), g.Rules().Extent, c.want)
		}
		checkRemade(t, g)
	}
}

func TestBadUsageIsNoFaultOfTheRules(t *testing.T) {
	for _, c := range []struct{ text, flag, want string }{
		{withParams, "param n", "is not name=value"},
		{withParams, "param n=x", "give a whole number"},
		{withParams, "param on=2", "true or false"},
		{withParams, "param set=(1", "closing )"},
		{withParams, "param m=1", `no parameter "m"; it has n, on, set, word`},
		{countdown, "param m=1", "has no parameters"},
		{countdown + "k = param('k')", "misere true", "needs --param k=VALUE"},
		{countdown, "start (1", "--start: "},
		{sidedCountdown, "misere true", "--misere is for impartial games"},
		{countdown + "misere = True", "misere false", "remove that line"},
		{countdown + "\x00", "misere true", "not text"},
		{countdown + strings.Repeat("#", 256<<10), "misere true", "the limit is"},
	} {
		if _, err := fromFile(t, c.text, c.flag); err == nil || errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("--%s gives %v, want bad usage with %q", c.flag, err, c.want)
		}
	}
	if _, err := fromFile(t, withParams, "param n=1", "param n=2"); err == nil {
		t.Error("a parameter was taken twice")
	}
	if _, err := Spec().Make(games.Args{}); err == nil || !strings.Contains(err.Error(), "--file") {
		t.Errorf("no file gives %v", err)
	}
}

func TestSavedOnWindows(t *testing.T) {
	saved := "\ufeff" + strings.ReplaceAll(countdown, "\n", "\r\n") + "\r\n"
	if got := mustMake(t, saved).Rules(); !got.Equal(mustMake(t, countdown).Rules()) || got.Text != countdown {
		t.Errorf("the text is kept as %q", got.Text)
	}
}

func TestAMisspeltEndFunctionGetsANotice(t *testing.T) {
	for extra, want := range map[string]bool{
		"def end_results(n): return WIN":                           true,
		"def end_result(n): return who(n)\ndef who(n): return WIN": false,
	} {
		var notices string
		_, err := Spec().Make(games.Args{Text: countdown + extra, Notice: func(s string) { notices += s }})
		if err != nil || strings.Contains(notices, "nothing calls") != want {
			t.Errorf("%s: %v, with the notices %q", extra, err, notices)
		}
	}
}

func TestPrintIsBounded(t *testing.T) {
	var lines []string
	_, err := Spec().Make(games.Args{Text: countdown + "for i in range(999): print('line', i)", Notice: func(s string) { lines = append(lines, s) }})
	if err != nil || len(lines) != maxPrinted+2 || lines[1] != "line 1" {
		t.Errorf("%d lines: %v", len(lines), err)
	}
}

func values(depth int) *rapid.Generator[starlark.Value] {
	return rapid.Custom(func(t *rapid.T) starlark.Value {
		switch rapid.IntRange(0, 4+min(depth, 2)).Draw(t, "type") {
		case 0:
			return starlark.MakeInt64(rapid.Int64().Draw(t, "int")).Lsh(rapid.UintRange(0, 9).Draw(t, "shift"))
		case 1:
			return starlark.String(rapid.SliceOfN(rapid.Byte(), 0, 4).Draw(t, "bytes"))
		case 2:
			return starlark.String(rapid.StringMatching(`[-01a.,()"'\\@2 é]{0,4}|True|None|start`).Draw(t, "string"))
		case 3:
			return starlark.Bool(rapid.Bool().Draw(t, "bool"))
		case 4:
			return starlark.None
		default:
			return starlark.Tuple(rapid.SliceOfN(values(depth-1), 0, 3).Draw(t, "tuple"))
		}
	})
}

func TestSpellingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := values(3).Draw(t, "value")
		text, err := appendPosition(nil, v)
		if back := decode(games.Position(text)); err != nil || back.String() != v.String() {
			t.Fatalf("%s is spelt %s and comes back as %s (%v)", v, text, back, err)
		}
		// The spelling, and the way Starlark itself prints the value, both read as that spelling.
		for _, typed := range []string{string(text), v.String()} {
			if readings, err := games.ReadLiteral(typed, true); err != nil || string(readings[0]) != string(text) {
				t.Fatalf("%s is read as %v (%v), want %s", typed, readings, err, text)
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(`(1, ('a b', -7,), 0110, None)`)
	f.Fuzz(func(t *testing.T, text string) {
		readings, err := games.ReadLiteral(text, false)
		if err != nil {
			return
		}
		decode(games.Position(text))
		for _, p := range readings {
			if again, err := appendPosition(nil, decode(p)); string(again) != string(p) && len(p) <= maxLiteral {
				t.Fatalf("%q comes back as %q (%v)", p, again, err)
			}
		}
	})
}

func BenchmarkMoves(b *testing.B) {
	g, err := Spec().Make(games.Args{Params: flags("file ../../data/rules/silver-dollar.star", "param coins=10", "param squares=23")})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := g.Moves("(2,4,5,8,11,12,15,18,20,22)"); err != nil {
			b.Fatal(err)
		}
	}
}
