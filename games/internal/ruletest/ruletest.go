// Package ruletest helps the tests of the built-in games: it solves a plain
// second statement of a game's rules, reads published figures, and tries a notation.
package ruletest

import (
	"iter"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
)

// Args reads flags written as "rows=3 cols=4".
func Args(flags string) games.Args {
	var args games.Args
	for flag := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(flag, "=")
		args.Params = append(args.Params, games.Param{Name: name, Value: value})
	}
	return args
}

// Make makes a game from flags written as for [Args].
func Make(t testing.TB, spec games.Spec, flags string) games.Indexed {
	t.Helper()
	g, err := spec.Make(Args(flags))
	if err != nil {
		t.Fatalf("%s %s: %v", spec.Name, flags, err)
	}
	indexed, ok := g.(games.Indexed)
	if !ok {
		t.Fatalf("%s has no index", spec.Name)
	}
	return indexed
}

// Conforms puts the game through gametest, and gives it forged keys, with each set of flags.
func Conforms(t *testing.T, spec games.Spec, flagSets ...string) {
	t.Helper()
	for _, flags := range flagSets {
		g := Make(t, spec, flags)
		if err := (gametest.Checker{MaxPositions: 80}).Check(g); err != nil {
			t.Errorf("%s: %v", flags, err)
		}
		// A dense table stores no keys to forge.
		if g.Shape().Size == 0 {
			bearsForgedKeys(t, g)
		}
	}
}

// bearsForgedKeys checks that g does not panic on keys that are no position's,
// which a stranger's table may hold.
func bearsForgedKeys(t *testing.T, g games.Indexed) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		k := games.Key{Hi: random.Uint64() >> random.IntN(128), Lo: random.Uint64() >> random.IntN(64)}
		g.Layer(k)
		g.Options(k, nil)
		p := g.Position(k)
		g.Keys(p, nil)
		if _, err := g.Moves(p); err != nil {
			t.Errorf("Moves(%s): %v", p, err)
		}
	}
}

// Estimates checks that g's estimate is at most the true number of keys, and
// at least a tenth of it.
func Estimates(t *testing.T, g games.Indexed, keys uint64) {
	t.Helper()
	if got := g.Shape().Estimate; got > float64(keys) || got < float64(keys)/10 {
		t.Errorf("%s is estimated at %.0f keys, but has %d", g.Rules().Label, got, keys)
	}
}

// Long reports whether the long checks were asked for.
func Long() bool { return os.Getenv("MEXBASE_LONG") == "1" }

// Published returns the rows of a file of tab-separated figures in testdata.
func Published(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		if row := strings.Fields(line); len(row) > 0 && !strings.HasPrefix(line, "#") {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no figures", name)
	}
	return rows
}

// Reads checks that each text parses to its position.
func Reads(t *testing.T, g games.Game, cases map[string]games.Position) {
	t.Helper()
	for text, want := range cases {
		if got, err := g.Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

// Refuses checks that each text is refused with a message that has the given
// words in it and ends in a right position.
func Refuses(t *testing.T, g games.Game, cases map[string]string) {
	t.Helper()
	for text, words := range cases {
		p, err := g.Parse(text)
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("Parse(%.40q) = %q, %v; want an error with %q", text, p, err, words)
			continue
		}
		shown := err.Error()[strings.LastIndexByte(err.Error(), ' ')+1:]
		if p, err := g.Parse(shown); err != nil || string(p) != shown {
			t.Errorf("the error for %.40q shows %q, which parses to %q, %v", text, shown, p, err)
		}
	}
}

// FuzzParse checks that any text is refused in printable words, or else is a
// position from which the game of spec keeps its contract.
func FuzzParse(f *testing.F, spec games.Spec, seeds ...string) {
	g, err := spec.Make(games.Args{Params: spec.Example})
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range append(seeds, spec.ExamplePosition, "") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := g.Parse(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the error %q has a control character", err)
			}
			return
		}
		if again, err := g.Parse(string(p)); again != p || err != nil {
			t.Fatalf("%q parses to %q, and that to %q, %v", text, p, again, err)
		}
		params := append(g.(games.Coverer).Cover(p), g.Rules().Params...)
		from, err := spec.Make(games.Args{Params: params.With(games.Param{Name: "start", Value: string(p)})})
		if err == nil {
			err = gametest.Checker{MaxPositions: 4}.Check(from)
		}
		if err != nil {
			t.Fatalf("from %q: %v", p, err)
		}
	})
}

// Boards yields every board of that size with these marks, legal or not.
func Boards(rows, cols int, marks string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var extend func(text string, cells int) bool
		extend = func(text string, cells int) bool {
			if cells == rows*cols {
				return yield(text)
			}
			if cells > 0 && cells%cols == 0 {
				text += "/"
			}
			for _, mark := range marks {
				if !extend(text+string(mark), cells+1) {
					return false
				}
			}
			return true
		}
		extend("", 0)
	}
}
