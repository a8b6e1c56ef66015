package dots

import (
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

var plain = ruletest.Plain{Moves: func(p games.Position) []games.Move {
	b, turn := ruletest.Split(p)
	var moves []games.Move
	for r, row := range b {
		for c, mark := range row {
			switch {
			case mark != '.':
			case r%2 == 0:
				moves = append(moves, claim(b.Set(r, c, '-'), turn, ruletest.CellName(r/2, c/2)+"-"+ruletest.CellName(r/2, c/2+1)))
			case c%2 == 0:
				moves = append(moves, claim(b.Set(r, c, 'i'), turn, ruletest.CellName(r/2, c/2)+"-"+ruletest.CellName(r/2+1, c/2)))
			}
		}
	}
	return moves
}}

// claim gives the mover every closed box that has no owner.
func claim(b ruletest.Rows, turn, name string) games.Move {
	m := games.Move{Name: name}
	for r := 1; r < len(b); r += 2 {
		for c := 1; c < len(b[r]); c += 2 {
			if string([]byte{b.At(r-1, c), b.At(r, c-1), b.At(r, c), b.At(r, c+1), b.At(r+1, c)}) == "-i.i-" {
				b = b.Set(r, c, turn[0])
				m.Points++
				m.Again = true
			}
		}
	}
	if !m.Again {
		turn = map[string]string{"1": "2", "2": "1"}[turn]
	}
	m.To = b.Join(":" + turn)
	return m
}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "rows=1 cols=1", "rows=2 cols=2", "rows=2 cols=3 symmetry=false", "rows=3 cols=2",
		"rows=1 cols=21", "rows=1 cols=2 start=+-+.+/i2i../+-+.+:2")
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "rows=1 cols=1")
	ruletest.Reads(t, g, map[string]games.Position{
		"1x2":             "+.+.+/...../+.+.+:1",
		"+-+\n|2|\n+-+:2": "+-+/i2i/+-+:2",
		"+-+ I.I +-+":     "+-+/i.i/+-+:1",
	})
	ruletest.Refuses(t, g, map[string]string{
		"+-+/i1i/+.+":   "until all four sides are drawn",
		"+i+/.../+.+":   "character 2 of row 1 is i, but a line there is - or .",
		"+.+/-../+.+":   "a line there is i or .",
		"+.+/.+./+.+":   "a box is 1, 2 or .",
		".../.../...":   "a dot is +",
		"+.+/...":       "odd number of rows",
		"+":             "at least 3",
		"+.+/.../+.+:3": "is 1 or 2",
		"5x6":           "71 lines",
	})
}

func TestDrawing(t *testing.T) {
	d, _ := ruletest.Make(t, Spec(), "rows=1 cols=2").(games.Drawer).Draw("+-+-+/i...i/+-+-+:1")
	if got := strings.Join(d.ColLabels, ",") + " " + strings.Join(d.RowLabels, ","); got != "a,,b,,c 1,,2" {
		t.Errorf("the labels are %s", got)
	}
	if len(d.Clicks) != 1 || d.Clicks[0].Move != "b1-b2" || !slices.Equal(d.Clicks[0].Changes, []int{6, 8, 7}) {
		t.Errorf("the clicks are %v; want the middle line, which takes both boxes", d.Clicks)
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Spec(), "5x5:2", "+-+/|2|/+-+", "+i+/.../+.+") }
