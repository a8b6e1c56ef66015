package script_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func fromText(t *testing.T, text string) games.Game {
	t.Helper()
	g, err := script.Spec().Make(games.Args{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(examples + name + ".star")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// answer spells all that a lookup says, but for the order of equal moves.
func answer(t *testing.T, table *tablebase.Table, p games.Position) []string {
	t.Helper()
	v, err := table.Value(string(p))
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprint(v)}
	for _, m := range lookup(t, table, tablebase.Query{Position: string(p)}).Moves {
		lines = append(lines, fmt.Sprint(m.Name, " ", m.To, m.Result, m.Best, m.Margin))
	}
	return slices.Sorted(slices.Values(lines))
}

// Each position of a table that stores every image must get the same answer from one that folds them.
func TestASymmetryChangesNoAnswer(t *testing.T) {
	declared := regexp.MustCompile(`symmetry = ("[a-z-]+"|\[\[.*\]\])`)
	for name, c := range map[string]struct {
		text    string
		classes uint64 // by Burnside's lemma, or 0 if not worked out
	}{
		"hexapawn": {example(t, "hexapawn"), 0},
		"square, in a tuple": {`declare(board = "grid", symmetry = "square")
def start(): return (".../.../...", 1)
def moves(p):
    b, passes = p
    return [move((put(b, c, "●"), passes), cells = c) for c in cells(b, ".")] + [move((b, 0), "pass")] * passes`, 2 * 102},
		"rectangle, with points": {`declare(symmetry = "rectangle")
def start(): return "###/###"
def moves(b): return [move(put(b, c, " "), points = len(neighbours(b, c, "#")), again = c[0] == "b") for c in cells(b, "#")]`, 24},
		"half-turn, on rows of several lengths": {`declare(symmetry = "half-turn")
def start(): return "../.../.."
def moves(b, player): return [put(b, c, "x") for c in cells(b, ".") if player == 1 or c != "b2"]`, 0},
		"digits, which only some images quote": {`declare(symmetry = "mirror")
def start(): return "11111"
def moves(b): return [put(b, c, "0") for c in cells(b, "1")]`, 20},
		"a necklace of a tuple's items": {`declare(symmetry = [[1, 2, 3, 0]])
def start(): return (10,) * 4
def moves(p): return [move(p[:i] + (n - 4,) + p[i + 1:], cells = "abcd"[i] + "1") for i, n in enumerate(p) if n > 4]`, 24},
		"sorted": {`declare(symmetry = "sorted")
def start(): return (11, 11, 11)
def moves(p): return [p[:i] + (n - k,) + p[i + 1:] for i, n in enumerate(p) for k in (3, 6) if k <= n] + [tuple([n - 3 for n in p])] * int(min(p) > 2)`, 20},
	} {
		t.Run(name, func(t *testing.T) {
			game := fromText(t, c.text)
			if err := (gametest.Checker{MaxPositions: 30}).Check(game); err != nil {
				t.Fatal(err)
			}
			folded := tabletest.Build(t, game, solve.Options{})
			whole := tabletest.Build(t, fromText(t, declared.ReplaceAllString(c.text, "symmetry = None")), solve.Options{})
			if got := folded.Info().Positions; got >= whole.Info().Positions || c.classes != 0 && got != c.classes {
				t.Errorf("%d classes of %d positions, want %d", got, whole.Info().Positions, c.classes)
			}
			for _, v := range list(t, whole) {
				if got, want := answer(t, folded, v.Position), answer(t, whole, v.Position); !slices.Equal(got, want) {
					t.Fatalf("%s:\n got %q\nwant %q", v.Position, got, want)
				}
			}
		})
	}
}

func TestAFalseDeclarationIsAFault(t *testing.T) {
	const fill = "def start(): return '../..'\ndef moves(b): return [MOVE for c in cells(b, '.') if TEST]\n"
	filling := func(symmetry, move, test string) string {
		return "declare(board = 'grid', symmetry = '" + symmetry + "')\n" + strings.NewReplacer("MOVE", move, "TEST", test).Replace(fill)
	}
	const place = "put(b, c, 'x')"
	for text, want := range map[string]string{
		// Only both mirrors together lead from the stored ../.x to the position that is wrong.
		filling("rectangle", place, "b != 'x./..'"):                                                                                  "at position ../.x: the declared symmetry \"rectangle\" does not hold: its image x./.. should have a move",
		filling("mirror", place, "b != '../..' or c != 'a1'"):                                                                        "its image ../.. should have a move to x./..",
		filling("mirror", "min("+place+", put(b, c, 'x')[::-1])", "True"):                                                            "do not fold images in the rules too",
		filling("mirror", "move("+place+", name = c)", "True"):                                                                       "only moves with no name, or with cells, can turn",
		filling("mirror", "move("+place+", points = int(c[0] == 'a'))", "True"):                                                      "other points",
		filling("mirror", "move("+place+", cells = 'c1')", "c == 'a1'"):                                                              "no cell c1",
		filling("mirror", place, "not 'x' in b") + "def end_points(b): return b.find('x')":                                           "ends with the value",
		filling("mirror", place, "b != 'x./..' or 1 // 0"):                                                                           "makes an image of .x/..",
		filling("square", "b + '/..'", "len(b) < 6"):                                                                                 "does not have the shape",
		"declare(symmetry = [[1, 0]])\ndef start(): return 'abc'\ndef moves(b): return []":                                           "it has 3 cells, and the permutations have 2",
		"declare(symmetry = 'mirror')\ndef start(): return 3\ndef moves(n): return []":                                               "cannot change the start",
		"declare(board = 'grid')\ndef start(): return 3\ndef moves(n): return range(n)":                                              "it is no board",
		"declare(symmetry = 'sorted')\ndef start(): return (1, 2, 3)\ndef moves(p): return [(0, 0, 0)] if p == (2, 1, 3) else []":    "its image (2,1,3) has a move to (0,0,0)",
		"declare(symmetry = 'sorted')\ndef start(): return tuple(range(9))\ndef moves(p): return [p[1:]] if p else []":               "does not hold",
		"declare(symmetry = [[1, 0, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 0]])\ndef start(): return 'abcdefg'\ndef moves(b): return []": "more than 1024 symmetries",
		"def start(): return 3\ndef moves(n, player): return [move(parts = [k, k]) for k in range(n)]":                               "canonical",
	} {
		_, err := solve.Build(t.Context(), fromText(t, text), filepath.Join(t.TempDir(), "t.tb"), solve.Options{})
		if !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v\nwant a fault with %q", text, err, want)
		}
	}
}

// The value of (a,b) is the whole part of |a/b - b/a| (Nivasch, "The Sprague-Grundy function of the game Euclid").
func TestEuclid(t *testing.T) {
	const most = 40
	table := build(t, fmt.Sprint("script --file "+examples+"euclid.star --param most=", most))
	if got := table.Info().Positions; got != most*(most+1)/2 {
		t.Errorf("%d positions", got)
	}
	for a := 1; a <= most; a++ {
		for b := 1; b <= most; b++ {
			if v, err := table.Value(fmt.Sprint(a, b)); err != nil || int(v.Grundy) != max(a*a-b*b, b*b-a*a)/(a*b) {
				t.Fatalf("(%d,%d) is %+v (%v)", a, b, v, err)
			}
		}
	}
}

// Parts must give what the same game does with all its paths in one position.
func TestPartsAgreeWithWholePositions(t *testing.T) {
	whole := tabletest.Build(t, fromText(t, `def start(): return (17,)
def moves(p): return [tuple(sorted(p[:i] + p[i + 1:] + (k, n - 2 - k))) for i, n in enumerate(p) for k in range(n - 1)]`), solve.Options{})
	for _, text := range []string{
		example(t, "arc-kayles"),
		// Here a path is a string, a part with no edge is left out, and moves have names.
		`declare(symmetry = "mirror", starts = ["o" * n for n in range(1, 18)])
def start(): return "o" * 17
def moves(s): return [move(parts = [t for t in (s[:i], s[i + 2:]) if len(t) > 1], cells = cells(s)[i:i + 2][::d]) for i in range(len(s) - 1) for d in (1, -1)]`,
	} {
		g := fromText(t, text)
		if err := (gametest.Checker{MaxPositions: 30}).Check(g); err != nil {
			t.Fatal(err)
		}
		parts := tabletest.Build(t, g, solve.Options{})
		for _, want := range list(t, whole) {
			terms := strings.Split(numbers(want.Position), ",")
			for i := 0; i < len(terms) && g.Start()[0] == 'o'; i++ {
				var n int
				_, _ = fmt.Sscan(terms[i], &n)
				terms[i] = strings.Repeat("o", max(n, 1))
			}
			// A lookup also checks that the value follows from those of the moves.
			got := lookup(t, parts, tablebase.Query{Position: strings.Join(terms, " + ")})
			if *got.Grundy != want.Grundy || *got.Distance != want.Distance || got.Remoteness != nil {
				t.Fatalf("%s is *%d at the distance %d; want %+v", got.Position, *got.Grundy, *got.Distance, want)
			}
		}
	}
}

// Tic-tac-toe has 765 positions up to symmetry, and 5,478 in all.
func TestTheBoardHelpersPlayTicTacToe(t *testing.T) {
	table := tabletest.Build(t, fromText(t, `declare(board = "grid", symmetry = "square", first = 2)
def start(): return ".../.../..."
def moves(b, player): return [] if lines(b, " ox"[player], 3) else [put(b, c, " xo"[player]) for c in cells(b, ".")]
def end_result(b, player): return LOSS if lines(b, " ox"[player], 3) else DRAW`), solve.Options{})
	if got, want := table.Info(), build(t, "tictactoe").Info(); got.Positions != 765 || got.Counts != want.Counts || got.Start != ".../.../...@2" {
		t.Errorf("%d positions from %s with %+v, want 765 with %+v", got.Positions, got.Start, got.Counts, want.Counts)
	}
	d, _ := table.Draw("o../.../...")
	if len(d.Clicks) != 8 || d.Cells[0] != (games.Cell{State: games.Piece, Owner: 2, Label: "o"}) {
		t.Fatalf("the drawing is %+v", d)
	}
	for _, click := range d.Clicks {
		if cell := click.Cells[0]; click.Move[cell+cell/3] != 'x' {
			t.Errorf("a click on cell %d plays %s", cell, click.Move)
		}
	}
}

func TestHex(t *testing.T) {
	// On 3 x 3 the winning first stones are those of the middle row and of the short diagonal.
	var wins []string
	for _, m := range lookup(t, build(t, "script --file "+examples+"hex.star"), tablebase.Query{}).Moves {
		if m.Result == tablebase.Win {
			wins = append(wins, m.Name)
		}
	}
	if slices.Sort(wins); !slices.Equal(wins, []string{"a2", "a3", "b2", "c1", "c2"}) {
		t.Errorf("the winning moves are %v", wins)
	}
}

// The plain script uses no helper and declares nothing.
func TestOthelloAgreesWithAPlainScript(t *testing.T) {
	start := " --start x.o./.xo./.ox./...x"
	if ruletest.Long() {
		start = ""
	}
	helped, plain := build(t, "script --file "+examples+"othello.star"+start), build(t, "script --file testdata/othello.star"+start)
	compared := uint64(0)
	for _, v := range list(t, plain) {
		if _, err := helped.Value(string(v.Position)); errors.Is(err, tablebase.ErrNotCovered) {
			continue // the plain table has player 2 begin too
		}
		if got, want := answer(t, helped, v.Position), answer(t, plain, v.Position); !slices.Equal(got, want) {
			t.Fatalf("%s:\n got %q\nwant %q", v.Position, got, want)
		}
		compared++
	}
	if stored := helped.Info().Positions; compared < max(stored, 200) {
		t.Errorf("only %d positions were compared, for %d stored", compared, stored)
	}
}

func TestWhatIsNotCoveredGetsANearPosition(t *testing.T) {
	const sorting = "def start(): return (1, 3, 15)\ndef moves(p): return [tuple(sorted(p[:i] + (k,) + p[i + 1:])) for i in range(3) for k in range(p[i])]"
	tables := map[string]*tablebase.Table{
		"nim":      tabletest.Build(t, fromText(t, sorting), solve.Options{}),
		"hexapawn": tabletest.Build(t, fromText(t, example(t, "hexapawn")), solve.Options{}),
	}
	for question, want := range map[string]string{
		"nim 5,3,1":              `it holds (1,3,5), and would answer for every order if the script had declare(symmetry = "sorted")`,
		"nim 1,3,21":             "holds is (1,3,15)",
		"nim 3,14":               "holds is (0,3,14)",
		"hexapawn ooo/x../.xx":   "only with --to-move 2",
		"hexapawn ooo/x../.x@2":  "holds is ooo/x../.xx@2",
		"hexapawn ooo/..x/xxo@2": "holds is ooo/..x/xx.@2",
	} {
		name, position, _ := strings.Cut(question, " ")
		if _, err := tables[name].Value(position); !errors.Is(err, tablebase.ErrNotCovered) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", question, err, want)
		}
	}
}
