package render

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func printed(t *testing.T, write func(*Printer) error) string {
	t.Helper()
	var b strings.Builder
	p := New(&b)
	if err := errors.Join(write(p), p.Flush()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestDrawings(t *testing.T) {
	for _, c := range []struct {
		game           games.Game
		position, want string
	}{
		{cmdtest.Game(t, "chomp", "rows=2", "cols=3"), "3,1", `
  r2   ■  ·  ·
  r1   P  ■  ■
      c1 c2 c3`},
		{cmdtest.Game(t, "nim", "max=9"), "3,100", `
    3  ● ● ●
  100  ● ● ● ... 100 in all`},
		{cmdtest.Game(t, "divisors", "n=5"), "2,4,5", `
    ·   2   ·   4 (5)`},
		{cmdtest.Game(t, "tictactoe"), "x../.o./...", `
     a b c
  1  X · ·
  2  · O ·
  3  · · ·`},
		{cmdtest.Game(t, "connect4", "rows=2", "cols=4"), "..../xo..", `
  · · · ·
  X O · ·
  1 2 3 4`},
		{cmdtest.Game(t, "cram", "rows=2", "cols=3"), "vhh/v..", `
     a b c
  1  ^ < >
  2  v · ·`},
		{cmdtest.Game(t, "dots-and-boxes", "rows=1", "cols=2"), "+-+.+/i2i../+-+.+:2", `
     a   b   c
  1  ·───·   ·
     │ 2 │
  2  ·───·   ·`},
		{cmdtest.Game(t, "graph", "family=path:4"), "1/3", `
  player 1  1
  player 2  3
  free      2, 4
  edges     1─2, 2─3, 3─4`},
	} {
		p, err := c.game.Parse(c.position)
		if err != nil {
			t.Fatal(err)
		}
		d, _ := c.game.(games.Drawer).Draw(p)
		if got := printed(t, func(p *Printer) error { p.Drawing(d); return nil }); "\n"+got != c.want+"\n\n" {
			t.Errorf("%s is drawn as\n%swant%s", c.position, got, c.want)
		}
	}
}

func TestColourLeavesTheLayoutAlone(t *testing.T) {
	rows := [][]cell{{{"界", red}, {"a", plain}}, {{"\x1b", green}, {"b", plain}}}
	got := printed(t, func(p *Printer) error { p.colour = true; p.table(nil, rows); return nil })
	if want := "  \x1b[31m界\x1b[0m    a\n  \x1b[32m\\x1b\x1b[0m  b\n"; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestCellsAreNeverFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"=A1": "'=A1", "+x": "'+x", "@x": "'@x", "-1-1": "'-1-1", " =x": `"' =x"`, "＝x": "'＝x", "\t=x": `\t=x`,
		"-3": "-3", "3,2": `"3,2"`, `a"b`: `"a""b"`, "a;=b": `"a;=b"`,
	} {
		if got := string(appendCell(nil, text)); got != want {
			t.Errorf("%q is written as %s; want %s", text, got, want)
		}
	}
}

// The lines that are appended by hand say just what encoding/json says of a lookup.
func TestJSONLinesAgreeWithLookups(t *testing.T) {
	for _, g := range []games.Game{
		cmdtest.Game(t, "chomp", "rows=2", "cols=2"), cmdtest.Game(t, "graph", "family=path:3"), cmdtest.Game(t, "mnk", "rows=1", "cols=3", "k=2"),
	} {
		table := tabletest.Build(t, g, solve.Options{})
		listing := printed(t, func(p *Printer) error {
			return p.JSONLines(table.Name(), g.Rules().Game, table.List(tablebase.ListOptions{}))
		})
		if got := uint64(strings.Count(listing, "\n")); got != table.Info().Positions {
			t.Errorf("%d lines for %d positions", got, table.Info().Positions)
		}
		for line := range strings.Lines(listing) {
			var row struct{ Position string }
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			a, err := table.Lookup(tablebase.Query{Position: row.Position})
			if err != nil {
				t.Fatal(err)
			}
			if want, _, _ := strings.Cut(printed(t, func(p *Printer) error { return p.JSON(a) }), `,"moves":`); line != want+"}\n" {
				t.Errorf("listed as %slooked up as %s", line, want)
			}
		}
	}
}

func TestLongLookupsAreTheSameJSON(t *testing.T) {
	long := games.Position(strings.Repeat(`"moves":[`, 50_000))
	a := &tablebase.Answer{Position: long, Moves: []tablebase.Move{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	if printed(t, func(p *Printer) error { return p.Lookup(a, a) }) != printed(t, func(p *Printer) error { return p.JSON(a) }) {
		t.Error("the moves that are streamed differ")
	}
}
