package mnk

import (
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func plain(k int) ruletest.Plain {
	lost := func(p games.Position) bool {
		b, _ := ruletest.Split(p)
		return b.HasLine(k)
	}
	return ruletest.Plain{Lost: lost, Moves: func(p games.Position) []games.Move {
		if lost(p) {
			return nil
		}
		var moves []games.Move
		b, _ := ruletest.Split(p)
		for r, row := range b {
			for c, mark := range row {
				if mark == '.' {
					moves = append(moves, games.Move{Name: ruletest.CellName(r, c), To: b.Set(r, c, b.NextStone()).Join("")})
				}
			}
		}
		return moves
	}}
}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Specs()[0], "rows=1 cols=1 k=1", "rows=3 cols=4 k=3", "rows=4 cols=4 k=4 symmetry=false",
		"rows=2 cols=2 k=64", "rows=8 cols=8 k=5", "rows=1 cols=64 k=2")
	ruletest.Conforms(t, Specs()[1], "", "start=x../.o./...")
}

func TestTicTacToeIsThreeThreeThree(t *testing.T) {
	named, general := ruletest.Make(t, Specs()[1], "").Rules(), ruletest.Make(t, Specs()[0], "rows=3 cols=3 k=3").Rules()
	if !named.Equal(general) || named.Game != "tictactoe" || named.Label != "tictactoe" || general.Label != "tictactoe" {
		t.Errorf("the rules are %+v and %+v", named, general)
	}
	if other := ruletest.Make(t, Specs()[0], "rows=3 cols=3 k=2").Rules(); other.SameGame(named) || other.Label != "mnk-3x3-k2" {
		t.Errorf("two in a line has the rules %+v", other)
	}
	if wider := ruletest.Make(t, Specs()[1], "cols=4").Rules(); wider.Game != "mnk" || wider.Label != "mnk-3x4-k3" {
		t.Errorf("a wider board has the rules %+v", wider)
	}
	if _, err := Specs()[1].Make(ruletest.Args("k=4")); err == nil || !strings.Contains(err.Error(), "mnk --k 4") {
		t.Errorf("four in a line: got %v", err)
	}
}

func TestParseAcceptsWhatPlayReaches(t *testing.T) {
	g := ruletest.Make(t, Specs()[1], "")
	reached := ruletest.Solve(t, g, plain(3))
	for text := range ruletest.Boards(3, 3, ".xo") {
		_, err := g.Parse(text)
		if _, want := reached[games.Position(text)]; (err == nil) != want {
			t.Errorf("Parse(%s) gives %v, but reached is %v", text, err, want)
		}
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Specs()[1], "")
	ruletest.Reads(t, g, map[string]games.Position{"X-- -O- ---": "x../.o./...", "1x4": "...."})
	ruletest.Refuses(t, g, map[string]string{
		"xx./.../...":          "2 x and 0 o",
		"xxx/oo./o..":          "after x had made a line",
		"xxx.oo/o.o.o./xxx...": "after x had made a line",
		"x0./.../...":          `row 1 has '0'`,
		"9x8":                  "the limit is 64",
	})
	ruletest.Refuses(t, ruletest.Make(t, Specs()[0], "rows=2 cols=2 k=1"), map[string]string{"xo/..": "after x had made a line"})

	sided := g.(games.Sided)
	if _, err := sided.WithToMove("x../.../...", 1); err == nil || sided.ToMove("x../.../...") != 2 {
		t.Errorf("after one mark the turn is not settled as player 2's")
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Specs()[0], "8x8", "xxx/oo./...", "x o .\n. . .") }
