package script

import (
	"errors"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

// evaluate returns an expression's value, as Starlark prints it.
func evaluate(expression string) (value string, err error) {
	_, err = Spec().Make(games.Args{Text: "B = 'xo./.x./oox'\nprint(" + expression + ")\n" + countdown, Notice: func(line string) {
		if value == "" {
			value = strings.NewReplacer(`"`, "", ", ", ",").Replace(line)
		}
	}})
	return value, err
}

func TestLibrary(t *testing.T) {
	for expression, want := range map[string]string{
		// These are as in Python.
		"sum([True, 2, False], start = 4), sum([[1], [2]], []), math.prod([2, 3, True])":  "7 [1,2] 6",
		"combinations('abcd', 3), combinations([1], 2), combinations([1], 0)":             "[(a,b,c),(a,b,d),(a,c,d),(b,c,d)] [] [()]",
		"permutations([1, 2, 3], 2), len(permutations(range(5)))":                         "[(1,2),(1,3),(2,1),(2,3),(3,1),(3,2)] 120",
		"product([1, 2], 'ab'), len(product(range(3), repeat = 4)), product([1], [])":     "[(1,a),(1,b),(2,a),(2,b)] 81 []",
		"math.gcd(-12, 18, 8), math.lcm(4, -6), math.isqrt(99), math.floor(math.sqrt(5))": "2 12 9 2",
		"math.comb(52, 5), math.comb(3, 4), math.factorial(21), math.log2(8)":             "2598960 0 51090942171709440000 3.0",
		"pow(-2, 65), pow(-2, 3, 5), divmod(-7, 2)":                                       "-36893488147419103232 2 (-4,1)",
		"bit_count(-11), bit_count((1 << 70) - 1), bit_length(255), bit_length(0)":        "3 70 8 0",
		// The board is  x o .
		//               . x .
		//               o o x
		"cells(B, '.'), len(cells(B)), cells('a/bc', 'ac'), at(B, 'b1')":                                                    "[c1,a2,c2] 9 [a1,b2] o",
		"neighbours(B, 'a1'), neighbours(B, 'b2', 'o', 'all'), neighbours(B, 'b2', steps = 'hex', marks = '.')":             "[b1,a2] [b1,a3,b3] [c1,a2,c2]",
		"rays(B, 'a1', 'x'), rays(B, 'c3', 'xo', '.'), rays(B, 'b1', 'x', to = 'o'), rays(B, 'a3', 'ox', steps = [(0, 1)])": "[b2,c3] [] [b2] [b3,c3]",
		"lines(B, 'x', 3), lines(B, 'o', 2), lines(B, 'o', [('a3', 'b1'), ('a3', 'c3')])":                                   "[[a1,b2,c3]] [[a3,b3]] [(a3,b1)]",
		"regions(B, 'x'), regions(B, 'x', 'corners'), regions(B, '.')":                                                      "[[a1],[b2],[c3]] [[a1,b2,c3]] [[c1,c2],[a2]]",
		"put(B, 'a1', '.', ['c1', 'a2'], '●'), put('●●', set(['b1']), 'x'), B":                                              ".o●/●x./oox ●x xo./.x./oox",
	} {
		if got, err := evaluate(expression); got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", expression, got, err, want)
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	for expression, want := range map[string]string{
		"pow(9, 99999999)":                      "more than 1048576 bits",
		"math.factorial(1 << 40)":               "more than 1048576 bits",
		"pow(2, -1)":                            "math.pow",
		"math.gcd(1.5)":                         "want a whole number",
		"cells(7)":                              "a board is a string",
		"cells(B, colour = 'x')":                "it takes board, marks",
		"at(B, 'd1')":                           "has no cell d1",
		"at(B, (0, 0))":                         "is no cell",
		"rays(B, 'a1', 'x', steps = [(0, 0)])":  "but not (0, 0)",
		"put(B, 'a1', 'xx')":                    "one character",
		"put(B, 'a1', 'x', 'a2')":               "write put(",
		"lines(B, 'x', 1)":                      "from 2",
		"move(1, 'a', cells = ['a1'])":          "named after them",
		"move(1, cells = [])":                   "at least one",
		"move(1, parts = [2])":                  "in place of",
		"move(name = 'a')":                      "write move(position",
		"declare('Hex')":                        "only keywords",
		"declare(), declare()":                  "call it once",
		"declare(symmetric = 'mirror')":         "no such keyword",
		"declare(symmetry = 'flip')":            `no symmetry "flip"`,
		"declare(symmetry = [2, 1, 0])":         "such as [[2, 1, 0]]",
		"declare(symmetry = [[1, 2]])":          "each number from 0 to 1 once",
		"declare(symmetry = [[0], [1, 0]])":     "as many as the board has",
		"declare(board = 'hex')":                `no board "hex"`,
		"declare(name = 'a\\x1b[2J')":           "no control characters",
		"declare(starts = [1, [2]])":            "start 2 is or holds a list",
		"declare(first = 0)":                    "1 or 2",
		"declare(first = 1)":                    "define moves(position, player)",
		"declare(cycles = True)":                "give a string",
		"move(parts = []), move(1, points = 1)": "cannot go with points",
		"move(parts = []), move(1, again = 1)":  "cannot go with extra turns",
	} {
		if _, err := evaluate(expression); !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", expression, err, want)
		}
	}
	if _, err := fromFile(t, from3("return [move(parts = [])]"), "misere true"); !errors.Is(err, games.ErrRules) {
		t.Errorf("parts in misère play give %v", err)
	}
}

func TestAScriptMayKeepTheLibrarysNamesForItself(t *testing.T) {
	g := mustMake(t, "def declare(name): return name\nmath, cells = declare(name = 2), [1]\n"+from3("return [math] + cells"))
	if moves, err := g.Moves("3"); len(moves) != 2 || moves[0].To != "2" || !g.Rules().Declared.IsZero() {
		t.Errorf("the moves are %v (%v), and it declares %v", moves, err, g.Rules().Declared)
	}
}
