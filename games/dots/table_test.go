package dots

import (
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{"rows=1 cols=1", "rows=2 cols=1 symmetry=false", "rows=1 cols=3", "rows=2 cols=2"}
	if ruletest.Long() {
		cases = append(cases, "rows=2 cols=3")
	}
	for _, flags := range cases {
		g := ruletest.Make(t, Spec(), flags)
		table := tabletest.Build(t, g, solve.Options{})
		for p, want := range ruletest.Solve(t, g, plain) {
			picture, turn, _ := strings.Cut(string(p), ":")
			margin := int64(strings.Count(picture, "1")-strings.Count(picture, "2")) + map[string]int64{"1": want.Score, "2": -want.Score}[turn]
			got, err := table.Value(string(p))
			if err != nil || got.Score != want.Score || got.Distance != want.Distance || got.FinalMargin() != margin {
				t.Fatalf("%s is %+v, %v; want %+v and the final margin %d", p, got, err, want, margin)
			}
		}
	}
}

func TestEverySetOfLinesIsStored(t *testing.T) {
	table := tabletest.Build(t, ruletest.Make(t, Spec(), "rows=2 cols=2 symmetry=false"), solve.Options{})
	if got := table.Info().Positions; got != 1<<12 {
		t.Errorf("12 lines give %d positions", got)
	}
}

func TestEstimate(t *testing.T) {
	for _, flags := range []string{"rows=2 cols=2", "rows=1 cols=4"} {
		g := ruletest.Make(t, Spec(), flags)
		ruletest.Estimates(t, g, tabletest.Build(t, g, solve.Options{}).Info().Positions)
	}
}
