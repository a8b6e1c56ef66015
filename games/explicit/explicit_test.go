package explicit_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/explicit"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

var misere = games.Param{Name: "misere", Value: "true"}

func save(t testing.TB, text string) games.Params {
	t.Helper()
	path := filepath.Join(t.TempDir(), "moves.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return games.Params{{Name: "file", Value: path}}
}

func newGame(t *testing.T, text string, params ...games.Param) games.Game {
	t.Helper()
	g, err := explicit.Spec().Make(games.Args{Params: append(save(t, text), params...)})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestSamplesKeepTheContract(t *testing.T) {
	for _, name := range []string{"take-away.csv", "coins.csv"} {
		g, err := explicit.Spec().Make(games.Args{Params: games.Params{{Name: "file", Value: "../../data/graphs/" + name}}})
		if err == nil {
			err = gametest.Check(g)
		}
		if err != nil {
			t.Error(name, err)
		}
	}
}

// The moves are random, so some repeat, some differ only in their points, and
// the start reaches only some of the positions.
func TestEveryNamedPositionAgainstPlainInduction(t *testing.T) {
	const n = 60
	random := rand.New(rand.NewPCG(3, 4))
	var rows []string
	var grundy [n]uint64
	var misereWin [n]bool
	var score [n]int64
	for from := range n {
		var seen []uint64
		best := int64(math.MinInt64)
		rows = append(rows, fmt.Sprintf("at %d,,\n", from))
		for range min(from, random.IntN(6)) {
			to, points := from-1-random.IntN(min(from, 5)), int64(random.IntN(4)-1)
			rows = append(rows, fmt.Sprintf("at %d,at %d,%d\n", from, to, points))
			seen, best, misereWin[from] = append(seen, grundy[to]), max(best, points-score[to]), misereWin[from] || !misereWin[to]
		}
		for slices.Contains(seen, grundy[from]) {
			grundy[from]++
		}
		if score[from] = best; seen == nil {
			score[from], misereWin[from] = 0, true
		}
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	text, plain := "from,to,points\n"+strings.Join(rows, ""), games.Param{Name: "columns", Value: "from,to"}
	normalTable := tabletest.Build(t, newGame(t, text, plain), solve.Options{})
	misereTable := tabletest.Build(t, newGame(t, text, plain, misere), solve.Options{})
	scoreTable := tabletest.Build(t, newGame(t, text), solve.Options{})
	for i := range n {
		name := fmt.Sprint("at ", i)
		a, errA := normalTable.Value(name)
		b, errB := misereTable.Value(name)
		c, errC := scoreTable.Value(name)
		if err := errors.Join(errA, errB, errC); err != nil || a.Grundy != grundy[i] || (b.Outcome == tablebase.N) != misereWin[i] || c.Score != score[i] {
			t.Errorf("%s: *%d, %s, %d, %v; want *%d, %v, %d", name, a.Grundy, b.Outcome, c.Score, err, grundy[i], misereWin[i], score[i])
		}
	}
}

func TestRulesDependOnTheGameAndNotOnTheFile(t *testing.T) {
	want := newGame(t, "a,b\na,c\nb,c\n").Rules()
	start := games.Param{Name: "start", Value: "a"}
	for text, same := range map[string]bool{
		"Moves\r\nto;from\r\nc;b\r\nc;a\r\nb;a\r\nb;a\r\n": true,
		"digraph { c; a -> {c b}; b -> c }":                true,
		"from,to,move\na,b,b\na,c,\nb,c,c\n":               true,
		"a,b\na,c\nc,b\n":                                  false,
		"a,b\na,c\nb,c\nd\n":                               false,
		"from,to,move\na,b,x\na,c,\nb,c,\n":                false,
		"from,to,points\na,b,0\na,c,0\nb,c,0\n":            false,
	} {
		if got := newGame(t, text, start).Rules(); got.Equal(want) != same || got.Text != "" {
			t.Errorf("%q gives %+v; equal should be %v", text, got, same)
		}
	}
	if other := newGame(t, "b,c\na,b\na,c\n").Rules(); other.Equal(want) || !other.SameGame(want) {
		t.Errorf("another start gives %+v", other)
	}
}

// The hash is part of every digest. This one is that of the bytes in its recipe:
//
//	printf '\2a\2\2\6\2x\2b\0' | sha256sum
func TestHashRecipe(t *testing.T) {
	const want = "21acdb950cffbc075d26105b85a4499be1c7942b3fa68b9691c64feef1b96578"
	if got := newGame(t, "from,to,points,move\na,b,3,x\n").Rules().Params.Get("sha256"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestStart(t *testing.T) {
	for _, c := range [][3]string{
		{"z,a\na,b\n", "", "z"}, {"to,from\na,z\n", "", "z"}, {"digraph { m; a -> m }", "", "m"}, {"from,to\nq,\na,q\n", "", "q"},
		{"z,a\na,b\n", " a ", "a"}, {"z,a\na,b\n", "start", "z"}, {"z,start\nstart,b\n", "start", "start"},
	} {
		var params games.Params
		if c[1] != "" {
			params = games.Params{{Name: "start", Value: c[1]}}
		}
		if got := newGame(t, c[0], params...).Start(); string(got) != c[2] {
			t.Errorf("%q from %q starts at %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestMovesThatDifferOnlyInPointsAreBothKept(t *testing.T) {
	moves, err := newGame(t, "from,to,points\na,b,5\na,c,1\na,b,-2\na,b,5\n").Moves("a")
	want := []games.Move{{Name: "b:-2", To: "b", Points: -2}, {Name: "b:5", To: "b", Points: 5}, {To: "c", Points: 1}}
	if err != nil || !slices.Equal(moves, want) {
		t.Errorf("got %+v, %v", moves, err)
	}
}

func TestCyclesAreRefusedWhereverTheyAre(t *testing.T) {
	for _, text := range []string{"a,b\nb,b\n", "a,b\nx,y\ny,x\n"} {
		_, err := solve.Build(context.Background(), newGame(t, text), filepath.Join(t.TempDir(), "t.tb"), solve.Options{})
		if !errors.Is(err, games.ErrRules) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestBadInput(t *testing.T) {
	for want, params := range map[string]games.Params{
		"needs --file":    nil,
		"no misère form":  append(save(t, "from,to,points\na,b,1\n"), misere),
		`no position "A"`: append(save(t, "a,b\n"), games.Param{Name: "start", Value: "A"}),
		`are called "go"`: save(t, "from,to,move\na,b,go\na,c,go\n"),
		`are called "c"`:  save(t, "from,to,move\na,b,c\na,c,\n"),
	} {
		if _, err := explicit.Spec().Make(games.Args{Params: params}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkLoadAMillionMoves(b *testing.B) {
	for name, form := range map[string][3]string{"csv": {"from,to\n", "p%d,p%d\n", ""}, "dot": {"digraph {\n", "p%d -> p%d;\n", "}"}} {
		var text strings.Builder
		for i := range 1_000_000 {
			fmt.Fprintf(&text, form[1], i/2, i/2+1+i%2*(i%1000))
		}
		params := save(b, form[0]+text.String()+form[2])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := explicit.Spec().Make(games.Args{Params: params}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
