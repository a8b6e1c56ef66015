package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/gametest"
)

// examples calls f with the example of every game that needs no file.
func examples(t *testing.T, f func(t *testing.T, spec games.Spec, g games.Game)) {
	for _, spec := range catalog.All() {
		if slices.ContainsFunc(spec.Example, func(p games.Param) bool {
			flag, _ := spec.Flag(p.Name)
			return flag.Type == games.FileFlag
		}) {
			continue
		}
		t.Run(spec.Name, func(t *testing.T) {
			g, err := spec.Make(games.Args{Params: spec.Example})
			if err != nil {
				t.Fatal(err)
			}
			f(t, spec, g)
		})
	}
}

func TestExamplesKeepTheContract(t *testing.T) {
	examples(t, func(t *testing.T, _ games.Spec, g games.Game) {
		if err := (gametest.Checker{MaxPositions: 60}).Check(g); err != nil {
			t.Error(err)
		}
	})
}

func TestStoredRulesResolve(t *testing.T) {
	examples(t, func(t *testing.T, _ games.Spec, g games.Game) {
		again, err := catalog.Resolve(g.Rules())
		if err != nil {
			t.Fatal(err)
		}
		if again.Start() != g.Start() {
			t.Errorf("the start was %q and is now %q", g.Start(), again.Start())
		}
	})
}

func TestCoverNamesATableThatHoldsThePosition(t *testing.T) {
	examples(t, func(t *testing.T, spec games.Spec, g games.Game) {
		p, err := g.Parse(spec.ExamplePosition)
		if err != nil {
			t.Fatal(err)
		}
		coverer, ok := g.(games.Coverer)
		if !ok {
			return
		}
		r := g.Rules()
		r.Extent = coverer.Cover(p)
		cover, err := catalog.Resolve(r)
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range []games.Game{g, cover} {
			if index, ok := g.(games.Indexed); ok {
				if _, held := index.Keys(p, nil); !held {
					t.Errorf("%q is beyond the extent %v", p, g.Rules().Extent)
				}
			}
		}
	})
}

func TestSpecsAreCompleteAndAgree(t *testing.T) {
	names := map[string]bool{}
	types := map[string]games.FlagType{}
	for _, spec := range catalog.All() {
		if names[spec.Name] || spec.Name != strings.ToLower(spec.Name) {
			t.Errorf("the name %q is repeated or not in lower case", spec.Name)
		}
		names[spec.Name] = true
		for _, text := range []string{spec.Summary, spec.About, spec.Notation} {
			if text == "" || strings.Contains(text, "\n") {
				t.Errorf("%s: %q is not one paragraph", spec.Name, text)
			}
		}
		for _, f := range spec.Flags {
			if other, ok := types[f.Name]; ok && other != f.Type {
				t.Errorf("%s: --%s has another type in another game", spec.Name, f.Name)
			}
			types[f.Name] = f.Type
		}
	}
}

func TestFind(t *testing.T) {
	if spec, err := catalog.Find("ChOmP"); err != nil || spec.Name != "chomp" {
		t.Errorf("Find(ChOmP) = %q, %v", spec.Name, err)
	}
	_, err := catalog.Find("shogi")
	for _, spec := range catalog.All() {
		if err == nil || !strings.Contains(err.Error(), spec.Name) {
			t.Errorf("the error for an unknown game does not list %s: %v", spec.Name, err)
		}
	}
}

func TestResolveRefusesForeignRules(t *testing.T) {
	rows, cols := games.IntParam("rows", 4), games.IntParam("cols", 7)
	chomp := func(extent ...games.Param) games.Rules {
		return games.Rules{Game: "chomp", Kind: games.Poisoned, Extent: extent}
	}
	cases := []struct {
		rules games.Rules
		want  string
	}{
		{games.Rules{Game: "shogi"}, "unknown game"},
		{chomp(rows), "needs --cols"},
		{chomp(rows, games.IntParam("cols", -1)), "out of range"},
		{chomp(cols, rows), "not as this version writes them"},
		{games.Rules{Game: "chomp", Kind: games.Normal, Extent: games.Params{rows, cols}}, "not as this version writes them"},
	}
	for _, spec := range catalog.All() {
		for _, f := range spec.Flags {
			if f.Type == games.FileFlag {
				c := cases[0]
				c.rules, c.want = games.Rules{Game: spec.Name, Params: games.Params{{Name: f.Name, Value: "catalog.go"}}}, "name a file"
				cases = append(cases, c)
			}
		}
	}
	for _, c := range cases {
		if _, err := catalog.Resolve(c.rules); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Resolve(%+v) = %v, want %q", c.rules, err, c.want)
		}
	}
}
