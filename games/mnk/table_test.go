package mnk

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{
		"rows=3 cols=3 k=3", "rows=2 cols=3 k=2", "rows=2 cols=2 k=1", "rows=7 cols=1 k=3", "rows=2 cols=2 k=3",
		"rows=4 cols=4 k=4 start=xo.x/.xo./oxx./o.o.",
		"rows=6 cols=6 k=4 start=x.ooxx/ooxx.o/xx.oxx/ooxxoo/.xoo.x/oo.xxo",
	}
	if ruletest.Long() {
		cases = append(cases, "rows=3 cols=4 k=3", "rows=4 cols=3 k=4")
	}
	for _, flags := range cases {
		g := ruletest.Make(t, Specs()[0], flags)
		table := tabletest.Build(t, g, solve.Options{})
		for p, want := range ruletest.Solve(t, g, plain(int(g.Rules().Params.Int("k")))) {
			got, err := table.Value(string(p))
			if err != nil || string(got.Result) != want.Result || got.Remoteness != want.Remoteness || got.Distance != want.Distance {
				t.Fatalf("%s is %+v, %v; want %+v", p, got, err, want)
			}
		}
	}
}

func TestPublished(t *testing.T) {
	table := tabletest.Build(t, ruletest.Make(t, Specs()[1], ""), solve.Options{})
	var positions, finished [10]int
	for v, err := range table.List(tablebase.ListOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		ply := 9 - strings.Count(string(v.Position), ".")
		positions[ply]++
		if v.Distance == 0 {
			finished[ply]++
		}
	}
	for ply, want := range ruletest.Published(t, "tictactoe.tsv") {
		if got := strings.Fields(fmt.Sprint(ply, positions[ply], finished[ply])); !slices.Equal(got, want) {
			t.Errorf("ply, positions and finished are %v; want %v", got, want)
		}
	}
	unreduced := tabletest.Build(t, ruletest.Make(t, Specs()[1], "symmetry=false"), solve.Options{})
	if got := unreduced.Info().Positions; got != 5478 {
		t.Errorf("there are %d positions without symmetry; want 5478", got)
	}
}

func TestEstimate(t *testing.T) {
	for _, flags := range []string{"rows=3 cols=3 k=3", "rows=3 cols=4 k=3"} {
		g := ruletest.Make(t, Specs()[0], flags)
		ruletest.Estimates(t, g, tabletest.Build(t, g, solve.Options{}).Info().Positions)
	}
}
