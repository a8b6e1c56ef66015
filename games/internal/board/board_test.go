package board_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/cram"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, cram.Spec(), "rows=2 cols=2")
	ruletest.Reads(t, g, map[string]games.Position{
		"x.. ..x":            "x../..x",
		" X . . / . . X / ":  "x../..x",
		"x..\r\n\r\n..x\r\n": "x../..x",
		"2 × 3":              ".../...",
		"2X3":                ".../...",
		"x":                  "x",
	})
	ruletest.Refuses(t, g, map[string]string{
		"":                        "no rows",
		"/":                       "no rows",
		".../..":                  "row 1 has 3 and row 2 has 2",
		"../.\x1b":                `row 2 has '\x1b'`,
		"../.\xff":                "row 2 has",
		"0x3":                     "at least one row",
		"30000x30000":             "the limit is 64",
		strings.Repeat(".", 65):   "the limit is 64",
		strings.Repeat(".", 5000): "the limit is 4096",
	})
}

func TestFlags(t *testing.T) {
	usual := ruletest.Make(t, cram.Spec(), "rows=2 cols=3")
	for _, flags := range []string{"start=.../...", "start=2x3", "start=start", "symmetry=true", "misere=false"} {
		if got := ruletest.Make(t, cram.Spec(), "rows=2 cols=3 "+flags).Rules(); !got.Equal(usual.Rules()) || got.Label != "cram-2x3" {
			t.Errorf("%s gives %+v; want the usual rules", flags, got)
		}
	}
	labels := map[string]bool{usual.Rules().Label: true}
	for _, flags := range []string{"start=x../...", "start=.x./...", "symmetry=false"} {
		got := ruletest.Make(t, cram.Spec(), "rows=2 cols=3 "+flags).Rules()
		if got.Equal(usual.Rules()) || !got.SameGame(usual.Rules()) || labels[got.Label] {
			t.Errorf("%s gives %+v; want another extent and label of the same game", flags, got)
		}
		labels[got.Label] = true
	}
	for flags, words := range map[string]string{
		"rows=9 cols=8":           "give smaller --rows or --cols",
		"rows=2 cols=3 start=3x2": "give --rows 3 --cols 2",
		"rows=2 cols=3 start=?":   "--start: row 1 has '?'",
	} {
		if _, err := cram.Spec().Make(ruletest.Args(flags)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gives %v; want %q", flags, err, words)
		}
	}
	if got := ruletest.Make(t, cram.Spec(), "rows=2 cols=3 start=x../...").Shape().Estimate; got != 0 {
		t.Errorf("another start has the estimate %v of the empty board", got)
	}
	if keys, ok := usual.Keys("../../..", nil); ok {
		t.Errorf("a board of another size has the keys %v", keys)
	}
}

func TestNames(t *testing.T) {
	for cell, want := range map[int]string{0: "a1", 25: "z1", 26: "aa1", 52: "ba1", 63: "bl1"} {
		if got := (board.Size{Rows: 1, Cols: 64}).Name(cell); got != want {
			t.Errorf("cell %d is %s; want %s", cell, got, want)
		}
	}
}

func TestImages(t *testing.T) {
	y := board.NewSymmetry(board.Size{Rows: 3, Cols: 3}, nil, true)
	shapes := [...]games.Position{
		"xxx/x../...", "xxx/..x/...", ".../x../xxx", ".../..x/xxx",
		"xx./x../x..", ".xx/..x/..x", "x../x../xx.", "..x/..x/.xx",
	}
	for transforms, image := range y.Images(board.Read(shapes[0]).Bits('x')) {
		if got := board.Blank(board.Size{Rows: 3, Cols: 3}).With('x', image).Position(); got != shapes[transforms] {
			t.Errorf("image %d is %s; want %s", transforms, got, shapes[transforms])
		}
	}
}

func TestPackingRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		highBits, lowBits := rapid.IntRange(0, 64).Draw(t, "high bits"), rapid.IntRange(1, 64).Draw(t, "low bits")
		high, low := rapid.Uint64Max(1<<highBits-1).Draw(t, "high"), rapid.Uint64Max(1<<lowBits-1).Draw(t, "low")
		p := board.NewPacking(highBits, lowBits)
		if gotHigh, gotLow := p.Unpack(p.Pack(high, low)); gotHigh != high || gotLow != low {
			t.Fatalf("the fields come back as %d and %d", gotHigh, gotLow)
		}
	})
}
