package connect4

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

var plain = ruletest.Plain{
	Moves: func(p games.Position) []games.Move {
		b, _ := ruletest.Split(p)
		if b.HasLine(4) {
			return nil
		}
		var moves []games.Move
		for r, row := range b {
			for c := range row {
				if b.At(r, c) == '.' && b.At(r+1, c) != '.' {
					moves = append(moves, games.Move{Name: strconv.Itoa(c + 1), To: b.Set(r, c, b.NextStone()).Join("")})
				}
			}
		}
		return moves
	},
	Lost: func(p games.Position) bool {
		b, _ := ruletest.Split(p)
		return b.HasLine(4)
	},
}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "rows=1 cols=1", "rows=4 cols=5", "rows=4 cols=4 symmetry=false", "rows=6 cols=7",
		"rows=7 cols=8", "rows=3 cols=16", "rows=16 cols=3", "rows=2 cols=2 start=x./o.")
}

// Random games reach the sizes, and the 128-bit keys, that are too large to solve.
func TestRandomGames(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rows := rapid.IntRange(1, maxSide).Draw(r, "rows")
		cols := rapid.IntRange(1, min(maxSide, 64/(rows+1))).Draw(r, "cols")
		g := ruletest.Make(t, Spec(), "rows="+strconv.Itoa(rows)+" cols="+strconv.Itoa(cols))
		for p := g.Start(); ; {
			moves := plain.Moves(p)
			ruletest.SameMoves(t, g, p, moves)
			keys, _ := g.Keys(p, nil)
			options, end := g.Options(keys[0], nil)
			if len(options) != len(moves) || (end < 0) != plain.Lost(p) {
				r.Fatalf("%s has %d options and the end value %d", p, len(options), end)
			}
			if len(moves) == 0 {
				return
			}
			p = rapid.SampledFrom(moves).Draw(r, "move").To
			if keys, _ = g.Keys(p, nil); !slices.Contains(options, games.Option{Key: keys[0]}) {
				r.Fatalf("%s is not among the options", p)
			}
		}
	})
}

// Stored tables depend on the layout that the package comment draws.
func TestKeyLayout(t *testing.T) {
	keys, _ := ruletest.Make(t, Spec(), "rows=3 cols=3").Keys(".../ox./xxo", nil)
	if want := []games.Key{{Lo: 0b01_10<<9 | 0b1_11_01}}; !slices.Equal(keys, want) {
		t.Errorf("the keys are %b; want %b", keys, want)
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=4 cols=4")
	ruletest.Reads(t, g, map[string]games.Position{
		"2x3":       ".../...",
		"... XO.":   ".../xo.",
		"x./o.":     "x./o.",
		"ooo./xxxx": "ooo./xxxx",
	})
	ruletest.Refuses(t, g, map[string]string{
		"x../...":                       "row 1 of column 1 floats",
		".../xx.":                       "2 x and 0 o",
		".../o..":                       "0 x and 1 o",
		"ooo../xxxxo":                   "after x had made a line",
		"xxx..../oooo.xx":               "after o had made a line",
		"x..../oooo./xxxxo":             "had made a line",
		"o.../x.../x.../x.../xoo./oxox": "after x had made a line",
		"8x8":                           "too large",
		strings.Repeat(".", 17):         "too large",
	})
}

// Of all boards, those that Parse accepts and Cover finds from the empty board
// are exactly the ones that play reaches.
func TestCover(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=2 cols=4")
	reached := ruletest.Solve(t, g, plain)
	for text := range ruletest.Boards(2, 4, ".xo") {
		p, err := g.Parse(text)
		covered := err == nil && !g.(games.Coverer).Cover(p).Has("start")
		if _, want := reached[games.Position(text)]; covered != want {
			t.Errorf("%s: covered is %v (%v), but reached is %v", text, covered, err, want)
		}
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Spec(), "6x7", "ooo./xxxx", "x./o.", "x../...") }
