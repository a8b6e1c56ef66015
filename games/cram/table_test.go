package cram

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{
		"rows=1 cols=1", "rows=1 cols=12", "rows=3 cols=4", "rows=5 cols=2 symmetry=false", "rows=3 cols=3",
		"rows=4 cols=5 start=..x../..x../x.xx./..x..",
	}
	if ruletest.Long() {
		cases = append(cases, "rows=4 cols=5", "rows=6 cols=3")
	}
	for _, flags := range cases {
		for _, play := range []string{"", " misere=true"} {
			g := ruletest.Make(t, Spec(), flags+play)
			table := tabletest.Build(t, g, solve.Options{})
			for p, want := range ruletest.Solve(t, g, plain) {
				got, err := table.Value(string(p))
				right := got.Grundy == want.Grundy
				if g.Rules().Kind == games.Misere {
					right = got.Remoteness == want.Remoteness
				}
				if err != nil || !right || string(got.Result) != want.Result || got.Distance != want.Distance {
					t.Fatalf("%s%s: %s is %+v, %v; want %+v", flags, play, p, got, err, want)
				}
			}
		}
	}
}

func TestPublished(t *testing.T) {
	limit := 2e3 // keys
	if ruletest.Long() {
		limit = 1e6
	}
	for _, row := range ruletest.Published(t, "cram.tsv") {
		g := ruletest.Make(t, Spec(), fmt.Sprintf("rows=%s cols=%s", row[0], row[1]))
		if g.Shape().Estimate > limit {
			continue
		}
		start, err := tabletest.Build(t, g, solve.Options{}).Value("start")
		if err != nil || strconv.FormatUint(start.Grundy, 10) != row[2] {
			t.Errorf("%sx%s is *%d, %v; want *%s", row[0], row[1], start.Grundy, err, row[2])
		}
	}
}

func TestEstimate(t *testing.T) {
	for _, flags := range []string{"rows=4 cols=5", "rows=2 cols=10", "rows=4 cols=4 misere=true"} {
		g := ruletest.Make(t, Spec(), flags)
		ruletest.Estimates(t, g, tabletest.Build(t, g, solve.Options{}).Info().Positions)
	}
}
