package domineering

import (
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

var plain = ruletest.Plain{Moves: func(p games.Position) []games.Move {
	b, turn := ruletest.Split(p)
	if turn == "v" {
		return b.Dominoes('v', ":h")
	}
	return b.Dominoes('h', ":v")
}}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "rows=1 cols=1", "rows=3 cols=5", "rows=4 cols=4", "rows=4 cols=4 symmetry=false",
		"rows=8 cols=8", "rows=4 cols=16", "rows=1 cols=64", "rows=64 cols=1", "rows=3 cols=3 start=x../.../...:h")
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=2 cols=2")
	ruletest.Reads(t, g, map[string]games.Position{
		"2x2":       "../..:v",
		"2x2:H":     "../..:h",
		"../.. : 2": "../..:h",
		"v./v.":     "v./v.:h",
		"v./v.:v":   "v./v.:v",
		"vhh/v..":   "vhh/v..:v",
	})
	ruletest.Refuses(t, g, map[string]string{"../..:x": `is v or h, not "x"`, "../..:": "is v or h", "v./..": "half a domino"})

	sided := g.(games.Sided)
	if p, err := sided.WithToMove("../..:v", 2); err != nil || p != "../..:h" || sided.ToMove(p) != 2 {
		t.Errorf("with player 2 to move the start is %q, %v", p, err)
	}
}

func TestCover(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=3 cols=4")
	reached := map[string]bool{}
	for p := range ruletest.Solve(t, g, plain) {
		rows, turn, _ := strings.Cut(string(p), ":")
		reached[strings.NewReplacer("v", "x", "h", "x").Replace(rows)+":"+turn] = true
	}
	for rows := range ruletest.Boards(3, 4, ".x") {
		for _, text := range []string{rows + ":v", rows + ":h"} {
			if extent := g.(games.Coverer).Cover(games.Position(text)); extent.Has("start") == reached[text] {
				t.Errorf("Cover(%s) = %v, but reached is %v", text, extent, reached[text])
			}
		}
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Spec(), "8x8:2", "vhh/vx.", "x./..:h") }
