package domineering

import (
	"fmt"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{
		"rows=1 cols=4", "rows=3 cols=4", "rows=4 cols=4", "rows=3 cols=3 symmetry=false",
		"rows=4 cols=4 start=x.../..../..x./x...:h",
	}
	if ruletest.Long() {
		cases = append(cases, "rows=5 cols=4", "rows=3 cols=7")
	}
	for _, flags := range cases {
		g := ruletest.Make(t, Spec(), flags)
		table := tabletest.Build(t, g, solve.Options{})
		for p, want := range ruletest.Solve(t, g, plain) {
			got, err := table.Value(string(p))
			if err != nil || string(got.Result) != want.Result || got.Remoteness != want.Remoteness || got.Distance != want.Distance {
				t.Fatalf("%s is %+v, %v; want %+v", p, got, err, want)
			}
		}
	}
}

func TestPublished(t *testing.T) {
	limit := 20
	if ruletest.Long() {
		limit = 30
	}
	// By the winner: the results for v when v begins, and for h when h begins.
	results := map[string][2]tablebase.Result{
		"V": {tablebase.Win, tablebase.Loss}, "H": {tablebase.Loss, tablebase.Win},
		"1": {tablebase.Win, tablebase.Win}, "2": {tablebase.Loss, tablebase.Loss},
	}
	for _, row := range ruletest.Published(t, "domineering.tsv") {
		g := ruletest.Make(t, Spec(), fmt.Sprintf("rows=%s cols=%s", row[0], row[1]))
		if g.(*game).Size.Cells() > limit {
			continue
		}
		table := tabletest.Build(t, g, solve.Options{})
		for i, want := range results[row[2]] {
			p := fmt.Sprintf("%sx%s:%d", row[0], row[1], i+1)
			if got, err := table.Value(p); err != nil || got.Result != want {
				t.Errorf("%s is a %s, %v; want a %s", p, got.Result, err, want)
			}
		}
	}
}

func TestEstimate(t *testing.T) {
	for _, flags := range []string{"rows=4 cols=4", "rows=2 cols=10 symmetry=false"} {
		g := ruletest.Make(t, Spec(), flags)
		ruletest.Estimates(t, g, tabletest.Build(t, g, solve.Options{}).Info().Positions)
	}
}
