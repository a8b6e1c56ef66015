package solve_test

import (
	"errors"
	"os"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func TestGrowingFromATableWithMoreValues(t *testing.T) {
	for _, sizes := range [][2]string{{"chomp rows=3 cols=9", "chomp rows=3 cols=14"}, {"kayles total=9 misere=true", "kayles total=12 misere=true"}} {
		from := newPath(t)
		small := build(t, builtIn(t, sizes[0]), from, solve.Options{})
		for _, values := range []games.Values{games.Outcome, games.Outcome | games.Remoteness} {
			want := build(t, builtIn(t, sizes[1]), newPath(t), solve.Options{Values: values})
			if got := build(t, builtIn(t, sizes[1]), newPath(t), solve.Options{Values: values, From: from}); got.Digest != want.Digest || got.Resumed != small.Positions {
				t.Errorf("%s with %v: got %+v, want %+v", sizes[1], values, got, want)
			}
		}
	}
}

func TestARefusalHasTheSizeOfTheEstimate(t *testing.T) {
	if os.Getenv("MEXBASE_LONG") == "" {
		t.Skip("a survey that is starved of time stops short; set MEXBASE_LONG")
	}
	for _, words := range []string{"chomp rows=30 cols=30", "connect4 rows=7 cols=8"} {
		g, path := builtIn(t, words), newPath(t)
		cost, err := solve.Estimate(t.Context(), g, path, solve.Options{})
		if err != nil || !errors.Is(cost.Refusal, solve.ErrNoSpace) {
			t.Fatalf("%s: %v, %v", words, cost.Refusal, err)
		}
		_, err = solve.Build(t.Context(), g, path, solve.Options{})
		if needs := func(err error) string { return err.Error()[:40] }; err == nil || needs(err) != needs(cost.Refusal) {
			t.Errorf("%s: the build says %v, and the estimate %v", words, err, cost.Refusal)
		}
	}
}
