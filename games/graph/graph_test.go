package graph_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/graph"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

// try makes the game from flags, each a name and then its value.
func try(flags ...string) (games.Game, error) {
	var args games.Args
	for pair := range slices.Chunk(flags, 2) {
		args.Params = append(args.Params, games.Param{Name: pair[0], Value: pair[1]})
	}
	return graph.Spec().Make(args)
}

func newGame(t testing.TB, flags ...string) games.Game {
	t.Helper()
	g, err := try(flags...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "g.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// randomGraph returns edges among the vertices 1..n, and a file of them.
func randomGraph(t *testing.T, seed uint64, n int) (edges [][2]int, path string) {
	random := rand.New(rand.NewPCG(seed, 0))
	var lines string
	for u := 1; u <= n; u++ {
		for v := 1; v < u; v++ {
			if random.IntN(2) == 0 {
				edges, lines = append(edges, [2]int{u, v}), lines+fmt.Sprintf("e %d %d\n", u, v)
			}
		}
	}
	return edges, save(t, fmt.Sprintf("p edge %d %d\n%s", n, len(edges), lines))
}

func TestContract(t *testing.T) {
	for _, cover := range []string{"any", "first"} {
		for _, source := range [][]string{{"family", "path:1"}, {"family", "grid:2x3"}, {"family", "complete:40"}, {"file", "../../data/graphs/australia.csv"}} {
			if err := (gametest.Checker{MaxPositions: 60}).Check(newGame(t, append(source, "cover", cover)...)); err != nil {
				t.Error(source, cover, err)
			}
		}
	}
}

// covered counts each player's edges, straight from the rules, after the
// vertices in played were coloured in turn.
func covered(edges [][2]int, played []int, cover string) (points [2]int64) {
	for _, e := range edges {
		var holds [2]bool
		for turn, v := range played {
			if (v == e[0] || v == e[1]) && (cover == "any" || holds == [2]bool{}) {
				holds[turn%2] = true
			}
		}
		for player, held := range holds {
			if held {
				points[player]++
			}
		}
	}
	return points
}

// Every order of play is tried, which passes through every colouring.
func TestEveryColouringAgainstPlainMinimax(t *testing.T) {
	for seed, n := range []int{3, 5, 6, 6} {
		edges, path := randomGraph(t, uint64(seed), n)
		for _, cover := range []string{"any", "first"} {
			table := tabletest.Build(t, newGame(t, "file", path, "cover", cover), solve.Options{})
			var minimax func(played []int) int64
			minimax = func(played []int) int64 {
				points, sign := covered(edges, played, cover), int64(1-2*(len(played)%2))
				best := int64(math.MinInt64)
				for v := 1; v <= n; v++ {
					if !slices.Contains(played, v) {
						best = max(best, sign*minimax(append(slices.Clip(played), v)))
					}
				}
				final := sign * best
				if len(played) == n {
					final = points[0] - points[1]
				}
				var lists [2]string
				for turn, v := range played {
					lists[turn%2] += " " + strconv.Itoa(v)
				}
				got, err := table.Value(lists[0] + "/" + lists[1])
				if err != nil || got.FinalMargin() != final || got.Points != points || got.Minimax() != cmp.Compare(final, 0) ||
					got.Score != sign*(final-points[0]+points[1]) || int(got.ToMove) != 1+len(played)%2 || int(got.Distance) != n-len(played) {
					t.Fatalf("%v, %s, after %v: %+v, %v; want the points %v and the final margin %d", edges, cover, played, got, err, points, final)
				}
				return final
			}
			minimax(nil)
		}
	}
}

func TestTheHighestDegreeIsBestUnderAny(t *testing.T) {
	const n = 13
	edges, path := randomGraph(t, 7, n)
	degree := map[string]int{}
	for _, e := range edges {
		degree[strconv.Itoa(e[0])]++
		degree[strconv.Itoa(e[1])]++
	}
	table := tabletest.Build(t, newGame(t, "file", path), solve.Options{})
	var played []int
	var after string
	var promised int64
	for len(played) < n {
		answer, err := table.Lookup(tablebase.Query{After: after})
		if err != nil {
			t.Fatal(err)
		}
		if played == nil {
			promised = *answer.FinalMargin
		}
		greedy := slices.MaxFunc(answer.Moves, func(a, b tablebase.Move) int { return degree[a.Name] - degree[b.Name] })
		if points := covered(edges, played, "any"); !greedy.Best || *answer.Points != points {
			t.Fatalf("after%s: %+v is not best, or the points %v are not %v", after, greedy, *answer.Points, points)
		}
		v, _ := strconv.Atoi(greedy.Name)
		played, after = append(played, v), after+" "+greedy.Name
	}
	if points := covered(edges, played, "any"); points[0]-points[1] != promised {
		t.Errorf("greedy play ends at %v, but the table promised a margin of %d", points, promised)
	}
}

func TestRulesDoNotDependOnHowTheFileWasSaved(t *testing.T) {
	want := newGame(t, "file", "../../data/graphs/house.txt").Rules()
	for _, text := range []string{
		"\xef\xbb\xbfHouse\r\nsource;target\r\n5;4\r\n5;3\r\n1;4\r\n4;3\r\n3;2\r\n2;1\r\n1;2\r\n",
		"graph { 5 -- 3 -- 2 -- 1 -- 4 -- {3 5} }",
		"p edge 5 6\ne 1 2\ne 1 4\ne 2 3\ne 3 4\ne 3 5\ne 4 5\n",
	} {
		if got := newGame(t, "file", save(t, text)).Rules(); !got.Equal(want) {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
	if again, err := graph.Spec().Make(games.Args{Params: want.Params, Text: want.Text}); err != nil || !again.Rules().Equal(want) {
		t.Errorf("the stored rules do not give the game again: %v", err)
	}
	if label := newGame(t, "family", "grid:3x4", "cover", "First").Rules().Label; label != "graph-first-grid3x4" {
		t.Errorf("the label is %s", label)
	}
}

func TestOrderOfPlayIsKeptOnlyUnderFirst(t *testing.T) {
	for cover, want := range map[string]games.Position{"any": "1-3/4,5", "first": "3,1,2/5,4"} {
		if got, err := newGame(t, "family", "path:5", "cover", cover).Parse("3 1 2 / 5,4"); got != want {
			t.Errorf("%s: got %s, %v; want %s", cover, got, err, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	g := newGame(t, "family", "path:5")
	for text, want := range map[string]string{"1,2": "no slash", "1/2/3": "one slash", "/1": "moves first", "1-3/4": "moves first", "1/1": "twice", "6/": "among 1-5"} {
		if _, err := g.Parse(text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "such as 1,3/2") {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
	if _, err := g.(games.Sided).WithToMove("1/none", 1); err == nil {
		t.Error("player 1 may move twice")
	}
	if _, err := tabletest.Build(t, g, solve.Options{}).Lookup(tablebase.Query{After: "2 2"}); err == nil || !strings.Contains(err.Error(), "already coloured") {
		t.Errorf("colouring a vertex twice: %v", err)
	}
	for want, flags := range map[string][]string{"any or first": {"family", "petersen", "cover", "all"}, "limit for this game is 40": {"family", "path:41"}} {
		if _, err := try(flags...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v, want %q", flags, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A1-a3/b1 c2")
	g := newGame(f, "family", "grid:3x3", "cover", "first")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := g.Parse(text); err == nil {
			if again, err := g.Parse(string(p)); again != p {
				t.Errorf("%q reads back as %q, %v", p, again, err)
			}
		}
	})
}
