package cram

import (
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

var plain = ruletest.Plain{Moves: func(p games.Position) []games.Move {
	b, _ := ruletest.Split(p)
	return append(b.Dominoes('v', ""), b.Dominoes('h', "")...)
}}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "rows=1 cols=1", "rows=3 cols=5", "rows=5 cols=3 symmetry=false", "rows=4 cols=4 misere=true",
		"rows=8 cols=8", "rows=1 cols=64", "rows=64 cols=1", "rows=3 cols=4 start=.x../xxx./..xx")
}

func TestPartsAreStoredOnce(t *testing.T) {
	const ell = ".xxx/.xxx/..xx"
	turned := []games.Position{"xxx./xxx./xx..", "xxxx/x.../x.xx", ".x../xxx./hhx.", "xx.x/...x/xxx."}
	g, apart := ruletest.Make(t, Spec(), "rows=3 cols=4"), ruletest.Make(t, Spec(), "rows=3 cols=4 symmetry=false")
	keys := func(g games.Indexed, p games.Position) []games.Key {
		keys, _ := g.Keys(p, nil)
		return keys
	}
	for _, p := range turned {
		if !slices.Equal(keys(g, p), keys(g, ell)) || slices.Equal(keys(apart, p), keys(apart, ell)) {
			t.Errorf("%s should share a key with %s just when symmetry is on", p, ell)
		}
	}
	if moved := games.Position("xx.x/xx.x/xx.."); !slices.Equal(keys(apart, moved), keys(apart, ell)) {
		t.Errorf("%s should always share a key with %s", moved, ell)
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=2 cols=2")
	ruletest.Reads(t, g, map[string]games.Position{"VHH/V#_": "vhh/vx.", "hhhh": "hhhh"})
	ruletest.Refuses(t, g, map[string]string{
		"hhh/...": "the h at c1 is half a domino",
		".h/h.":   "the h at b1 is half a domino",
		"v/v/v":   "the v at a3 is half a domino",
		"../..:v": "no colon",
		"5x13":    "65 cells",
	})
	for _, name := range []string{"a1-b1", "B1-A1", "b1a1"} {
		if m, err := g.(*parted).ParseMove("../..", name); err != nil || m.To != "hh/.." {
			t.Errorf("the move %s is %v, %v", name, m, err)
		}
	}
	if m, err := g.(*parted).ParseMove("../..", "a1-b2"); err == nil {
		t.Errorf("a diagonal domino is the move %v", m)
	}
}

func TestCover(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=3 cols=4")
	reached := map[string]bool{}
	for p := range ruletest.Solve(t, g, plain) {
		reached[strings.NewReplacer("v", "x", "h", "x").Replace(string(p))] = true
	}
	for text := range ruletest.Boards(3, 4, ".x") {
		if extent := g.(games.Coverer).Cover(games.Position(text)); extent.Has("start") == reached[text] {
			t.Errorf("Cover(%s) = %v, but reached is %v", text, extent, reached[text])
		}
	}
}

func TestDrawingJoinsHalves(t *testing.T) {
	d, _ := ruletest.Make(t, Spec(), "rows=2 cols=2").(games.Drawer).Draw("vhhhh/vxx..")
	if want := [][2]int{{0, 5}, {1, 2}, {3, 4}}; !slices.Equal(d.Edges, want) {
		t.Errorf("the dominoes are %v; want %v", d.Edges, want)
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Spec(), "8x8", "vhh/vx.", "h/h") }
