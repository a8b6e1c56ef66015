package network

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// load reads text from a file of that name, and returns the notices too.
func load(dir, name, text string, params ...games.Param) (*Graph, string, error) {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return nil, "", err
	}
	var notices strings.Builder
	g, err := Load(games.Args{
		Params: append(params, games.Param{Name: "file", Value: path}),
		Notice: func(s string) { fmt.Fprintln(&notices, strings.TrimPrefix(s, path+": ")) },
	}, MaxVertices)
	return g, notices.String(), err
}

func TestNoticesSayWhatWasDropped(t *testing.T) {
	g, notices, err := load(t.TempDir(), "My Roads (2).txt", "\xef\xbb\xbfa -> b\r\nb -> a\r\nc -> c\r\nA -> b\r\n")
	const want = `"a" and "A" are different vertices; spell them alike if they are one
dropped the directions of the edges; this game is played on an undirected graph
dropped the loop at c
merged 1 repeated edge
read 4 vertices and 2 edges
`
	if err != nil || notices != want {
		t.Fatalf("got %s%v", notices, err)
	}
	if r := g.Rules("game", games.Normal, "misere"); r.Text != "A: b\na: b\nb:\nc:\n" || r.Label != "game-misere-my-roads-2-"+r.Fingerprint()[:8] || r.Params != nil {
		t.Errorf("got %+v", r)
	}
}

func TestFlagsWinOverStoredRules(t *testing.T) {
	family, file := games.Param{Name: "family", Value: "path:2"}, games.Param{Name: "file", Value: "../../../data/graphs/house.txt"}
	const stored = "a:\n"
	for _, c := range []struct {
		args games.Args
		// vertices is 0 for an error.
		vertices int
	}{
		{games.Args{Text: stored}, 1},
		{games.Args{Text: stored, Params: games.Params{family}}, 2},
		{games.Args{Text: stored, Params: games.Params{family, file}}, 5},
		{games.Args{Params: games.Params{family, file}}, 0},
		{games.Args{Params: games.Params{family, {Name: "graph", Value: "2"}}}, 0},
		{games.Args{}, 0},
	} {
		c.args.Notice = func(string) {}
		if g, err := Load(c.args, MaxVertices); (err != nil) != (c.vertices == 0) || err == nil && g.Len() != c.vertices {
			t.Errorf("%v with %q: %v", c.args.Params, c.args.Text, err)
		}
	}
}

// However a graph is written down, it is read as that graph or the user is
// told which flag to give.
func TestAGraphIsNeverMisread(t *testing.T) {
	dir := t.TempDir()
	pools := [][]string{
		strings.Fields("0 1 2 3 4 5 6 7"), strings.Fields("1 2 3 4 5 10 20 30"), strings.Fields("a b c d e f g h"),
		strings.Fields("s t 1 2 3 x1 x2 p"), {"New York", "York", "Rio de Janeiro", "St. John's", "Aix-en-Provence", "Köln", "Area 51", "Bath"},
	}
	rapid.Check(t, func(t *rapid.T) {
		pool := rapid.SampledFrom(pools).Draw(t, "labels")
		pairs := rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.SampledFrom(pool), 2, 2, rapid.ID), 4, 12).Draw(t, "edges")
		separator := rapid.SampledFrom([]string{",", ", ", ";", "\t", " ", " -- "}).Draw(t, "separator")
		text := rapid.SampledFrom([]string{"", "# made in May, 2024\n", "\n\n"}).Draw(t, "top")
		weighted := rapid.Bool().Draw(t, "weighted")
		if rapid.Bool().Draw(t, "headed") {
			text += "source" + separator + "target" + map[bool]string{true: separator + "weight"}[weighted] + "\n"
		}
		for _, pair := range pairs {
			fields := slices.Clone(pair)
			if separator == " " && pool[0] == "New York" {
				fields = []string{`"` + pair[0] + `"`, `"` + pair[1] + `"`}
			}
			if weighted {
				fields = append(fields, rapid.SampledFrom([]string{"1", "2", "0.5", "17"}).Draw(t, "weight"))
			}
			text += strings.Join(fields, separator) + "\n"
		}
		want := sortedGraph(slices.Compact(slices.Sorted(slices.Values(slices.Concat(pairs...)))))
		for _, pair := range pairs {
			want.join(want.index[pair[0]], want.index[pair[1]])
		}
		// Each doubt that the reader voices is settled with the flag that it names.
		var flags games.Params
		g, notices, err := load(dir, "g.txt", text)
		for _, doubt := range []struct{ words, flag, value string }{
			{"say which with --separator", "separator", separator[:1]},
			{"as an adjacency matrix", "file-format", "edges"},
			{"for a header", "first-line", "data"},
			{"--first-line counts or", "first-line", "data"},
			{"may be a chain", "columns", "from,to"},
			{"--file-format edges if each row", "file-format", "edges"},
		} {
			if strings.Contains(notices, doubt.words) || err != nil && strings.Contains(err.Error(), doubt.words) {
				flags = flags.With(games.Param{Name: doubt.flag, Value: doubt.value})
				g, notices, err = load(dir, "g.txt", text, flags...)
			}
		}
		if err != nil || g.text() != want.text() {
			t.Fatalf("%q is misread: %v", text, err)
		}
	})
}

// These files are other people's, so they lie outside the repository. The counts
// are those in their headers, or of the well-known graphs; this copy of
// the karate club has one of its 78 lines twice.
func TestFilesFromElsewhere(t *testing.T) {
	const dir = "../../../../shared/graphs"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the collection of graph files is absent")
	}
	for name, want := range map[string][2]int{
		"Heawood.gv": {14, 21}, "Petersen.gv": {10, 15}, "process.gv": {10, 13}, "K10.g6": {10, 45}, "nauty_example.g6": {5, 4},
		"karate.edgelist": {34, 77}, "myciel3.col": {11, 20}, "myciel4.col": {23, 71}, "queen5_5.col": {25, 160},
		"snap_cncom_unpower.txt": {30, 29}, "snap_ungraph1.txt": {30, 40}, "snap_directed.txt": {10, 8},
	} {
		g, err := Load(games.Args{Params: games.Params{{Name: "file", Value: filepath.Join(dir, name)}}, Notice: func(string) {}}, MaxVertices)
		if err != nil {
			t.Error(err)
		} else if got := [2]int{g.Len(), len(g.edges())}; got != want {
			t.Errorf("%s has %v vertices and edges, want %v", name, got, want)
		}
	}
}
