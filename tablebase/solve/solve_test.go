package solve_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// fataler is what tests and rapid's properties have in common.
type fataler interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// builtIn makes a game from words such as "chomp rows=4 cols=7".
func builtIn(t *testing.T, words string) games.Game {
	t.Helper()
	fields := strings.Fields(words)
	spec, err := catalog.Find(fields[0])
	check(t, err)
	var args games.Args
	for _, field := range fields[1:] {
		name, value, _ := strings.Cut(field, "=")
		args.Params = append(args.Params, games.Param{Name: name, Value: value})
	}
	g, err := spec.Make(args)
	check(t, err)
	return g
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "test.tb") }

func build(t *testing.T, g games.Game, path string, o solve.Options) solve.Report {
	t.Helper()
	report, err := solve.Build(t.Context(), g, path, o)
	check(t, err)
	return report
}

func header(t *testing.T, path string) store.Header {
	t.Helper()
	f, err := store.Open(path)
	check(t, err)
	check(t, f.Close())
	return f.Header()
}

// onlyFile checks that a folder holds nothing but path.
func onlyFile(t *testing.T, path string) {
	t.Helper()
	files, err := os.ReadDir(filepath.Dir(path))
	if err != nil || len(files) != 1 || files[0].Name() != filepath.Base(path) {
		t.Fatalf("the folder holds %v, error %v", files, err)
	}
}

func resolveTo(g games.Game) func(games.Rules) (games.Game, error) {
	return func(games.Rules) (games.Game, error) { return g, nil }
}

// slots returns a function that finds the positions of a dag in its table.
func slots(t fataler, f *store.File, g games.Game) func(p int) uint64 {
	if x, ok := g.(indexedDag); ok {
		return func(p int) uint64 {
			if x.keyBits == 0 {
				return uint64(p)
			}
			slot, found, err := f.Find(x.layers[p], x.key(p))
			if err != nil || !found {
				t.Fatalf("position %d is missing, error %v", p, err)
			}
			return slot
		}
	}
	h := f.Header()
	game, err := recorded.Open(h.Rules, h.Start, h.Positions, f)
	check(t, err)
	return func(p int) uint64 {
		slot, err := game.Slot(name(p))
		check(t, err)
		return slot
	}
}

// compare checks every position of a table against the plain recursion.
func compare(t fataler, g *dag, indexed games.Game, path string) {
	f, err := store.Open(path)
	check(t, err)
	defer func() { check(t, f.Close()) }()
	h, memo := f.Header(), map[int]truth{}
	results, slot := map[int64]uint64{}, slots(t, f, indexed)
	for p := range g.to {
		e, err := f.Entry(slot(p))
		check(t, err)
		want := g.solveByRecursion(p, memo)
		results[want.result]++
		got := truth{int64(e.Result), -1, e.Score, -1, int64(e.Distance)}
		if e.Held.Has(games.Grundy) {
			got.grundy = int64(e.Grundy)
		}
		if e.Held.Has(games.Remoteness) {
			got.remoteness = int64(e.Remoteness)
		}
		if !h.Columns.Has(games.Grundy) {
			want.grundy = -1
		}
		if !h.Columns.Has(games.Remoteness) {
			want.remoteness = -1
		}
		if !h.Columns.Has(games.Distance) {
			want.distance = 0
		}
		if got != want {
			t.Fatalf("position %d holds %+v, want %+v", p, got, want)
		}
	}
	if want := (value.Counts{Win: results[1], Loss: results[-1], Draw: results[0]}); h.Counts != want {
		t.Fatalf("the counts are %+v, want %+v", h.Counts, want)
	}
}

var kinds = []games.Kind{games.Normal, games.Misere, games.Poisoned, games.WinDrawLoss, games.Scoring}

func TestRandomGamesAgreeWithPlainRecursion(t *testing.T) {
	path := newPath(t)
	rapid.Check(t, func(rt *rapid.T) {
		kind := rapid.SampledFrom(kinds).Draw(rt, "kind")
		g := newDag(kind, rapid.IntRange(1, 1500).Draw(rt, "n"), rapid.IntRange(0, 8).Draw(rt, "degree"),
			rapid.IntRange(1, 400).Draw(rt, "reach"), rapid.Int64Range(0, games.MaxPoints).Draw(rt, "points"), rapid.Uint64().Draw(rt, "seed"))
		all := value.Game{Kind: kind}.Applicable()
		o := solve.Options{Force: true, Workers: rapid.IntRange(1, 4).Draw(rt, "workers"), Values: all & games.Values(rapid.Uint8().Draw(rt, "values"))}
		indexed := g.indexes()[rapid.SampledFrom([]string{"recorded", "dense", "discovered", "wide"}).Draw(rt, "index")]
		_, err := solve.Build(t.Context(), indexed, path, o)
		check(rt, err)
		compare(rt, g, indexed, path)
		_, err = solve.Verify(t.Context(), path, solve.VerifyOptions{Deep: true, Resolve: resolveTo(indexed)})
		check(rt, err)
	})
}

func TestLargeValuesWidenTheirColumns(t *testing.T) {
	for what, g := range map[string]*dag{
		"Grundy values past 255":           newDag(games.Normal, 700, 5000, 700, 0, 1),
		"lengths past 65535, many blocks":  newDag(games.Misere, 70_000, 0, 1, 0, 1),
		"scores past 2^32, with no parity": newDag(games.Scoring, 3000, 2, 2, games.MaxPoints, 1),
	} {
		t.Run(what, func(t *testing.T) {
			path := newPath(t)
			build(t, indexedDag{g, 0}, path, solve.Options{})
			compare(t, g, indexedDag{g, 0}, path)
		})
	}
}

func TestFileBytesDoNotDependOnWorkersOrMemory(t *testing.T) {
	// At 16 MiB the layers are merged from many runs, and are searched without a hash table.
	for _, words := range []string{"connect4 rows=4 cols=4", "divisors n=48", "chomp rows=8 cols=9", "kayles total=30 misere=true"} {
		g := builtIn(t, words)
		var first []byte
		for _, o := range []solve.Options{{Workers: 1}, {Workers: 3, Memory: 16 << 20, CheckpointEvery: 5e6}} {
			path := newPath(t)
			build(t, g, path, o)
			onlyFile(t, path)
			data, err := os.ReadFile(path)
			check(t, err)
			if first == nil {
				first = data
			} else if string(data) != string(first) {
				t.Errorf("%s: the files differ", words)
			}
		}
	}
}

func TestAGameThatBreaksTheContractIsRefused(t *testing.T) {
	for index, g := range newDag(games.Normal, 200, 3, 20, 0, 1).indexes() {
		x, ok := g.(indexedDag)
		if !ok {
			continue
		}
		x.dag = newDag(games.Normal, 200, 3, 20, 0, 1)
		x.layers[150] = x.layers[x.to[150][0]]
		path := newPath(t)
		if _, err := solve.Build(t.Context(), x, path, solve.Options{}); !errors.Is(err, games.ErrRules) {
			t.Errorf("%s: a move that keeps its layer gave %v", index, err)
		}
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 0 {
			t.Errorf("%s: %v were left", index, files)
		}
	}
}

func TestAPanicInAGameIsAnError(t *testing.T) {
	g := newDag(games.Normal, 200, 3, 20, 0, 1)
	g.from(1, func() { panic("oops") })
	for index, g := range g.indexes() {
		if _, err := solve.Build(t.Context(), g, newPath(t), solve.Options{}); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Errorf("%s: got %v", index, err)
		}
	}
}

func TestAnExistingFileIsReplacedOnlyByForce(t *testing.T) {
	path := newPath(t)
	small, large := builtIn(t, "chomp rows=2 cols=3"), builtIn(t, "chomp rows=3 cols=3")
	first := build(t, small, path, solve.Options{})
	if again := build(t, small, path, solve.Options{}); first.Existed || !again.Existed || again.Digest != first.Digest {
		t.Errorf("first %+v, again %+v", first, again)
	}
	for g, values := range map[games.Game]games.Values{large: 0, small: games.Outcome} {
		if _, err := solve.Build(t.Context(), g, path, solve.Options{Values: values}); !errors.Is(err, solve.ErrExists) {
			t.Errorf("got %v", err)
		}
	}
	if got := build(t, large, path, solve.Options{Force: true}); got.Positions != 20 {
		t.Errorf("the forced table has %d positions, want C(6,3)", got.Positions)
	}
	check(t, os.WriteFile(path, []byte("my thesis"), 0o600))
	_, err := solve.Build(t.Context(), small, path, solve.Options{})
	if data, _ := os.ReadFile(path); !errors.Is(err, solve.ErrExists) || string(data) != "my thesis" {
		t.Errorf("got %v, and the file holds %q", err, data)
	}
}

func TestASecondBuildOfOneFileIsRefused(t *testing.T) {
	path := newPath(t)
	var second error
	o := solve.Options{}.WithFault(func(operation string) error {
		if operation == "write table" {
			_, second = solve.Build(t.Context(), builtIn(t, "nim max=5"), path, solve.Options{})
		}
		return nil
	})
	build(t, builtIn(t, "nim max=9"), path, o)
	if !errors.Is(second, solve.ErrLocked) {
		t.Errorf("the second build gave %v", second)
	}
	onlyFile(t, path)
}

func TestFileNames(t *testing.T) {
	labelled := func(label string) games.Game {
		g := newDag(games.Normal, 1, 0, 1, 0, 0)
		g.rules.Label = label
		return g
	}
	stamp := labelled("").Rules().Fingerprint()[:8]
	for _, c := range []struct {
		game   games.Game
		values games.Values
		want   string
	}{
		{builtIn(t, "chomp rows=4 cols=7"), 0, "chomp-4x7.tb"},
		{builtIn(t, "chomp rows=4 cols=7"), games.Grundy, "chomp-4x7-outcome-grundy.tb"},
		{labelled(""), 0, "dag-" + stamp + ".tb"},
		{labelled("../a b"), 0, "_a_b-" + stamp + ".tb"},
	} {
		if got, err := solve.FileName(c.game, c.values); got != c.want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
	if _, err := solve.FileName(builtIn(t, "divisors n=6"), games.Grundy); !errors.Is(err, solve.ErrOptions) {
		t.Errorf("Grundy values of a scoring game gave %v", err)
	}
}

func TestADamagedTableIsNotAlreadyThere(t *testing.T) {
	path, g := newPath(t), builtIn(t, "chomp rows=6 cols=6")
	build(t, g, path, solve.Options{})
	f, err := store.Open(path)
	check(t, err)
	b, err := f.Block(store.ColumnSeries(games.Remoteness), 0)
	check(t, errors.Join(err, f.Close()))
	data, err := os.ReadFile(path)
	check(t, err)
	data[bytes.Index(data, b.Payload)] ^= 1
	check(t, os.WriteFile(path, data, 0o600))
	if _, err := solve.Build(t.Context(), g, path, solve.Options{}); !errors.Is(err, solve.ErrExists) || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v", err)
	}
}
