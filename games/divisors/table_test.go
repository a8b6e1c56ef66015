package divisors

import (
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{"n=1", "n=2", "n=3", "n=12", "n=21", "n=128 start=1,2,4,7,14,21,42,63,64,126-128"}
	if ruletest.Long() {
		cases = append(cases, "n=30")
	}
	for _, flags := range cases {
		g := ruletest.Make(t, Spec(), flags)
		table := tabletest.Build(t, g, solve.Options{})
		solved := ruletest.Solve(t, g, plain)
		for p, want := range solved {
			got, err := table.Value(string(p))
			if err != nil || got.Score != want.Score || string(got.Result) != want.Result || got.Distance != want.Distance {
				t.Fatalf("%s is %+v, %v; want %+v", p, got, err, want)
			}
		}
		if flags == "n=30" && len(solved) != 102_522 {
			t.Errorf("n = 30 has %d positions before idle numbers are dropped; want 102,522", len(solved))
		}
	}
}

// The figures come from the statement of the rules, not from this code.
func TestKnownFigures(t *testing.T) {
	margins := map[int]int64{6: 3, 10: 3, 20: 15, 30: 17}
	for n, want := range margins {
		start, err := tabletest.Build(t, ruletest.Make(t, Spec(), "n="+strconv.Itoa(n)), solve.Options{}).Value("start")
		if err != nil || start.FinalMargin() != want {
			t.Errorf("n = %d has the margin %d, %v; want %d", n, start.FinalMargin(), err, want)
		}
	}
	counts := map[int]uint64{30: 1105}
	if ruletest.Long() {
		counts[60] = 873_257
	}
	for n, want := range counts {
		if got := tabletest.Build(t, ruletest.Make(t, Spec(), "n="+strconv.Itoa(n)), solve.Options{}).Info().Positions; got != want {
			t.Errorf("n = %d has %d positions; want %d", n, got, want)
		}
	}
}

func TestEstimate(t *testing.T) {
	for _, flags := range []string{"n=23", "n=40"} {
		g := ruletest.Make(t, Spec(), flags)
		ruletest.Estimates(t, g, tabletest.Build(t, g, solve.Options{}).Info().Positions)
	}
}
