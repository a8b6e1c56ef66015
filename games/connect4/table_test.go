package connect4

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestTablesAgreeWithPlainRecursion(t *testing.T) {
	cases := []string{
		"rows=1 cols=8", "rows=2 cols=5", "rows=4 cols=2 symmetry=false",
		"rows=4 cols=4 start=..../..../oxo./xoxx",
		"rows=7 cols=8 start=......../xxooxxoo/ooxxooxx/xxooxxoo/ooxxooxx/xxooxxoo/ooxxooxx",
	}
	if ruletest.Long() {
		cases = append(cases, "rows=4 cols=4", "rows=3 cols=5")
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
	limit := uint64(200_000)
	if ruletest.Long() {
		limit = 100_000_000
	}
	for _, row := range ruletest.Published(t, "connect4.tsv") {
		flags := fmt.Sprintf("cols=%s rows=%s symmetry=false", row[0], row[1])
		g := ruletest.Make(t, Spec(), flags)
		positions, _ := strconv.ParseUint(row[2], 10, 64)
		ruletest.Estimates(t, g, positions)
		if positions > limit {
			continue
		}
		table := tabletest.Build(t, g, solve.Options{})
		start, err := table.Value("start")
		// A drawn game has no remoteness, and lasts until the board is full.
		length := start.Remoteness
		if start.Minimax() == 0 {
			length = start.Distance
		}
		if got := fmt.Sprint([]any{table.Info().Positions, start.Minimax(), length}); err != nil || got != fmt.Sprint(row[2:]) {
			t.Errorf("%s: positions, minimax and length are %s, %v; want %s", flags, got, err, row[2:])
		}
	}
}
