package chomp

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// solved returns a board with the fast solver's column of one value, or skips
// the test if the board is too large for this run.
func solved(t *testing.T, rows, cols string, value games.Values) (*game, *workspace) {
	g := ruletest.Make(t, Spec(), "rows="+rows+" cols="+cols).(*game)
	switch {
	case g.size() > 2e10:
		t.Skip("too large for memory")
	case g.size() > 1e7 && !ruletest.Long():
		t.Skip("set MEXBASE_LONG=1 to run")
	}
	w := newWorkspace(value, 2)
	if err := g.Solve(w); err != nil {
		t.Fatal(err)
	}
	return g, w
}

func (w *workspace) entry(g *game, p games.Position) uint64 {
	keys, _ := g.Keys(p, nil)
	return get(w.columns[w.values], keys[0].Lo)
}

func TestPublishedGrundyValues(t *testing.T) {
	want := strings.Split(ruletest.Published(t, "chomp_3xn_grundy.tsv")[0][0], ",")
	g, w := solved(t, "3", strconv.Itoa(len(want)), games.Grundy)
	for i, value := range want {
		p := bar{i + 1, i + 1, i + 1}.position()
		if got := strconv.FormatUint(w.entry(g, p)-1, 10); got != value {
			t.Errorf("%s has the value %s, want %s", p, got, value)
		}
	}
}

func TestPublishedCountsOfP(t *testing.T) {
	for _, row := range ruletest.Published(t, "chomp_p_counts.tsv") {
		t.Run(row[0]+"x"+row[1], func(t *testing.T) {
			if _, w := solved(t, row[0], row[1], games.Outcome); strconv.Itoa(countP(w)) != row[2] {
				t.Errorf("%d P-positions, want %s", countP(w), row[2])
			}
		})
	}
}

func TestPublishedWinningBites(t *testing.T) {
	boards := map[[2]string][]games.Position{}
	for _, row := range ruletest.Published(t, "chomp_several_bites.tsv") {
		board := [2]string{row[0], row[1]}
		boards[board] = append(boards[board], games.Position(row[2]))
	}
	for board, want := range boards {
		t.Run(board[0]+"x"+board[1], func(t *testing.T) {
			g, w := solved(t, board[0], board[1], games.Outcome)
			moves, err := g.Moves(g.Start())
			if err != nil {
				t.Fatal(err)
			}
			var got []games.Position
			for _, m := range moves {
				if w.entry(g, m.To) == 1 {
					got = append(got, m.To)
				}
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("the winning bites leave %v, want %v", got, want)
			}
		})
	}
}
