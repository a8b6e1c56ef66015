package solve_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func TestEstimatesAreNearTheBuild(t *testing.T) {
	for _, g := range []games.Game{builtIn(t, "chomp rows=9 cols=10"), builtIn(t, "divisors n=30"),
		builtIn(t, "connect4 rows=4 cols=4"), newDag(games.Normal, 100, 3, 20, 0, 1)} {
		path := newPath(t)
		cost, err := solve.Estimate(t.Context(), g, path, solve.Options{})
		check(t, err)
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 0 || cost.Refusal != nil || cost.Exists {
			t.Errorf("%s: wrote %v, and gave %+v", g.Rules().Game, files, cost)
		}
		// How long a survey may look depends on the machine; how it labels what it saw does not.
		got := build(t, g, path, solve.Options{})
		if cost.Certainty == solve.Counted && (cost.Positions != got.Positions || cost.FileBytes > 3*got.Bytes || cost.FileBytes < got.Bytes/3) ||
			cost.Positions > 3*got.Positions {
			t.Errorf("%s: forecast %+v, built %+v", g.Rules().Game, cost, got)
		}
	}
}

func TestAnEstimateFindsAnEarlyPeriod(t *testing.T) {
	cost, err := solve.Estimate(t.Context(), builtIn(t, "kayles max=1000000000000"), newPath(t), solve.Options{})
	check(t, err)
	if cost.FileBytes > 1<<24 || cost.Positions != 1_000_000_000_001 {
		t.Errorf("Kayles repeats from heap 71, but its forecast is %+v", cost)
	}
}

func TestAJobThatCannotFitIsRefusedBeforeItStarts(t *testing.T) {
	for _, words := range []string{"chomp rows=30 cols=30", "nim max=1000000000000000000", "grundy max=1000000000000000"} {
		g, path := builtIn(t, words), newPath(t)
		_, err := solve.Build(t.Context(), g, path, solve.Options{})
		if files, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, solve.ErrNoSpace) || len(files) != 0 || solve.Fits(g, path, solve.Options{}) {
			t.Errorf("%s: got %v, and wrote %v", words, err, files)
		}
	}
	if _, err := solve.Build(t.Context(), builtIn(t, "nim max=3"), newPath(t), solve.Options{Memory: 1 << 20}); !errors.Is(err, solve.ErrMemory) {
		t.Errorf("a budget of 1 MiB gave %v", err)
	}
}

func TestAHeapGameThatMayRepeatStartsAnyway(t *testing.T) {
	notices := 0
	build(t, builtIn(t, "kayles max=1000000000000000000"), newPath(t), solve.Options{Notice: func(string) { notices++ }})
	if notices != 1 {
		t.Errorf("%d notices", notices)
	}
}
