package chomp

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

// misere is Chomp by its outcomes alone: whoever moves last loses.
type misere struct{ games.Game }

func (misere) Rules() games.Rules { return games.Rules{Game: "chomp", Kind: games.Misere} }

func TestTablesAgainstPlainRecursion(t *testing.T) {
	for _, shape := range [][2]int{{1, 1}, {2, 3}, {5, 6}, {8, 3}, {2, 14}} {
		g := newGame(t, shape[0], shape[1])
		plain := ruletest.Solve(t, misere{g}, ruletest.Plain{Moves: plainMoves})
		grundy := map[games.Position]uint64{}
		if uint64(len(plain)) != g.size() {
			t.Errorf("%v has %d positions, want %d", shape, g.size(), len(plain))
		}
		for _, general := range []bool{false, true} {
			table := tabletest.Build(t, g, solve.Options{General: general})
			for p, want := range plain {
				got, err := table.Value(string(p))
				if err != nil {
					t.Fatal(err)
				}
				if string(got.Result) != want.Result || got.Remoteness != want.Remoteness || got.Distance != want.Distance ||
					got.Held.Has(games.Grundy) != (p != "0") || p != "0" && got.Grundy != plainGrundy(p, grundy) {
					t.Fatalf("general %t: %s is %+v, want %+v and *%d", general, p, got, want, grundy[p])
				}
			}
		}
	}
}

// plainGrundy values the normal game in which the poison may not be taken.
func plainGrundy(p games.Position, known map[games.Position]uint64) uint64 {
	value, ok := known[p]
	if ok {
		return value
	}
	seen := map[uint64]bool{}
	for _, m := range plainMoves(p) {
		if m.Name != "r1c1" {
			seen[plainGrundy(m.To, known)] = true
		}
	}
	for seen[value] {
		value++
	}
	known[p] = value
	return value
}

func digest(t *testing.T, g games.Game, o solve.Options) string {
	t.Helper()
	report, err := solve.Build(t.Context(), g, filepath.Join(t.TempDir(), "chomp.tb"), o)
	if err != nil {
		t.Fatal(err)
	}
	return report.Digest
}

func TestFastDigestIsTheGeneralSolvers(t *testing.T) {
	shapes := [][2]int{{1, 1}, {1, 300}, {300, 1}, {2, 180}, {3, 30}, {18, 4}, {8, 9}}
	if ruletest.Long() {
		shapes = append(shapes, [][2]int{{12, 12}, {3, 130}, {130, 3}, {5, 40}, {42, 5}, {2, 500}, {1, 3000}}...)
	}
	for _, shape := range shapes {
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			g := newGame(t, shape[0], shape[1])
			for i, values := range []games.Values{games.Outcome, games.Grundy, games.Remoteness, 0} {
				want := digest(t, g, solve.Options{Values: values, General: true})
				if got := digest(t, g, solve.Options{Values: values, Workers: 1 + (i+shape[0])%4}); got != want {
					t.Errorf("values %q: the digests differ", values)
				}
			}
		})
	}
}

func TestGrownTableIsAFreshOne(t *testing.T) {
	// Between these widths, Grundy values and remotenesses both outgrow a byte.
	for _, values := range []games.Values{games.Outcome, 0} {
		narrow := filepath.Join(t.TempDir(), "narrow.tb")
		if _, err := solve.Build(t.Context(), newGame(t, 2, 50), narrow, solve.Options{Values: values}); err != nil {
			t.Fatal(err)
		}
		wide := newGame(t, 2, 200)
		if digest(t, wide, solve.Options{Values: values, From: narrow}) != digest(t, wide, solve.Options{Values: values}) {
			t.Errorf("values %q: the digests differ", values)
		}
	}
}
