package solve_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/solve"
)

var cyclicKinds = []games.Kind{games.Normal, games.Misere, games.WinDrawLoss, games.Scoring}

func openTable(t *testing.T, g games.Game, path string) *tablebase.Table {
	t.Helper()
	table, err := tablebase.Open(path, resolveTo(g))
	check(t, err)
	t.Cleanup(func() { check(t, table.Close()) })
	return table
}

// solveMaze builds and proves g, which is m with or without tiers, and holds every position against the plain recursion.
func solveMaze(t *testing.T, m maze, g games.Game, o solve.Options) *tablebase.Table {
	t.Helper()
	path := newPath(t)
	build(t, g, path, o)
	_, err := solve.Verify(t.Context(), path, solve.VerifyOptions{Deep: true, Workers: 1, Resolve: resolveTo(g)})
	check(t, err)
	table, want, listed := openTable(t, g, path), m.plainVerdicts(), 0
	for v, err := range table.List(tablebase.ListOptions{}) {
		check(t, err)
		got := verdict{int64(v.Result.Sign()), -1}
		if v.Held.Has(games.Score) {
			got.margin = v.Score
		}
		if v.Held.Has(games.Remoteness) {
			got.remoteness = int64(v.Remoteness)
		}
		if listed++; got != want[number(v.Position)] {
			t.Fatalf("%v: position %s is %v, want %v", m.rules, v.Position, got, want[number(v.Position)])
		}
	}
	if listed != len(want) {
		t.Fatalf("%v: %d positions are listed, want %d", m.rules, listed, len(want))
	}
	return table
}

func TestGamesWithCyclesAgreeWithPlainRecursion(t *testing.T) {
	for seed := range uint64(6) {
		for _, kind := range cyclicKinds {
			m := newMaze(kind, 1+int(seed), 40, 2+int(seed%3), seed)
			solveMaze(t, m, m.tiered(1+int(seed%2)*4), solve.Options{Workers: 1 + int(seed%3)})
			if !kind.Impartial() {
				m = m.withExtraTurns()
			}
			solveMaze(t, m, m, solve.Options{Workers: 1})
		}
	}
}

func TestWorkersShareALargeTier(t *testing.T) {
	m := newMaze(games.Scoring, 2, 3000, 4, 1)
	solveMaze(t, m, m.tiered(50), solve.Options{Workers: 3})
}

func TestManyValuesWidenATier(t *testing.T) {
	// Two long chains, the second of which ends in the first; and as many scores as positions.
	chains, scores := newMaze(games.Normal, 2, 300, 0, 1), newMaze(games.Scoring, 2, 900, 2, 1)
	for p := 1; p < len(chains.to); p++ {
		chains.link(p, p-1)
	}
	for p := range scores.ends {
		scores.ends[p] = (games.MaxPoints - int64(p)) * int64(1-p%2*2)
	}
	solveMaze(t, chains, chains.tiered(1), solve.Options{})
	solveMaze(t, scores, scores.tiered(1), solve.Options{})
	solveMaze(t, scores, scores, solve.Options{})
}

func TestGeneralisedGrundyValuesFollowTheDefinition(t *testing.T) {
	infinite := 0
	for seed := range uint64(12) {
		m := newMaze(games.Normal, 4, 12, 2+int(seed%5), seed)
		table, labels := solveMaze(t, m, m, solve.Options{Workers: 1}), m.plainGrundy()
		for p, label := range labels {
			a, err := table.Lookup(tablebase.Query{Position: string(name(p))})
			check(t, err)
			want := fmt.Sprint("Grundy value *", label)
			if label < 0 {
				set := tablebase.Infinite{}
				for n := range labels {
					if slices.ContainsFunc(m.to[p], func(to int) bool { return labels[to] == n }) {
						set = append(set, uint64(n))
					}
				}
				want, infinite = "Grundy value "+set.String(), infinite+1
			}
			if got := a.Phrases()[0]; got != want || (a.Grundy == nil) == (a.Infinite == nil) {
				t.Fatalf("seed %d: position %d has the %s, want the %s", seed, p, got, want)
			}
		}
	}
	if infinite < 50 {
		t.Errorf("only %d of the values were infinite", infinite)
	}
}

func TestALineWinsInTimeOrRepeats(t *testing.T) {
	for _, kind := range cyclicKinds {
		m := newMaze(kind, 2, 30, 3, 5)
		if kind == games.Scoring {
			m = m.withExtraTurns()
		}
		table := solveMaze(t, m, m, solve.Options{Workers: 1})
		for p, want := range m.plainVerdicts() {
			line, repeats, q := []games.Position{name(p)}, false, tablebase.Query{Position: string(name(p))}
			if kind == games.Scoring { // the points so far change who wins, and never the play
				q.Points = &[2]int64{int64(p%3-1) * 1000, 0}
			}
			for move, err := range table.Line(q) {
				check(t, err)
				if repeats || move.Repeats != slices.Contains(line, move.To) {
					t.Fatalf("%s: the line %v goes on with %+v", kind, line, move)
				}
				line, repeats = append(line, move.To), move.Repeats
			}
			over := len(m.to[number(line[len(line)-1])]) == 0
			if over == repeats || want.margin != 0 && int64(len(line)-1) != want.remoteness {
				t.Errorf("%s: position %d is %v, but its line is %v", kind, p, want, line)
			}
		}
	}
}

func TestTiersResumeAndGrowToTheSameDigest(t *testing.T) {
	g := newMaze(games.Scoring, 6, 400, 3, 2).tiered(3)
	want := build(t, g, newPath(t), solve.Options{Workers: 1})

	path, o := newPath(t), solve.Options{Workers: 2, CheckpointEvery: time.Nanosecond}
	for range 3 {
		if !interrupt(t, g.dag, g, path, 600, o) {
			t.Fatal("the build was not interrupted")
		}
	}
	if got := build(t, g, path, o); got.Digest != want.Digest || got.Resumed != 3*400 {
		t.Errorf("resuming gave %+v, want the digest %s and 1200 positions kept", got, want.Digest)
	}

	o.From = newPath(t)
	build(t, newMaze(games.Scoring, 4, 400, 3, 2).tiered(3), o.From, solve.Options{})
	if got := build(t, g, newPath(t), o); got.Digest != want.Digest || got.Resumed != 4*400 {
		t.Errorf("growing gave %+v, want the digest %s and 1600 positions taken over", got, want.Digest)
	}
}

func TestDeepCatchesForgedCycles(t *testing.T) {
	// 0 is an end, and 1 can move there or to itself. 2 and 3 go round for ever.
	m := newMaze(games.WinDrawLoss, 1, 4, 0, 1)
	m.ends[0] = -1
	for _, move := range [][2]int{{1, 0}, {1, 1}, {2, 3}, {3, 2}} {
		m.link(move[0], move[1])
	}
	for _, g := range []games.Game{m, m.tiered(1)} {
		path := newPath(t)
		build(t, g, path, solve.Options{})
		for claim, entries := range map[string][]uint64{
			"2 holds a win in 1 moves": {1, 4, 4, 5},
			"3 holds a loss in 2":      {1, 4, 8, 5},
			"1 holds a draw":           {1, 0, 0, 0},
		} {
			forged := forge(t, path, func(*store.Header) {}, recode(t, func(_ store.Series, stored []uint64) { copy(stored, entries) }, nil))
			wantDamage(t, forged, solve.VerifyOptions{Deep: true, Resolve: resolveTo(g)}, "position "+claim)
		}
	}
}

func TestDeepCatchesEveryChangedEntryOfAGameWithCycles(t *testing.T) {
	impartial, scoring := newMaze(games.Normal, 1, 9, 3, 3), newMaze(games.Scoring, 1, 4, 2, 1).tiered(2)
	for _, g := range []games.Game{impartial, scoring} {
		path := newPath(t)
		build(t, g, path, solve.Options{})
		for _, column := range []games.Values{games.Grundy, value.Rounds, games.Score, games.Remoteness} {
			for slot := 0; slot < 9 && header(t, path).Columns.Has(column); slot++ {
				forged := forge(t, path, func(*store.Header) {}, recode(t, func(s store.Series, entries []uint64) {
					if s == store.ColumnSeries(column) {
						entries[slot]++
					}
				}, nil))
				wantDamage(t, forged, solve.VerifyOptions{Deep: true, Workers: 1, Resolve: resolveTo(g)}, "position")
			}
		}
	}
	path := newPath(t)
	build(t, scoring, path, solve.Options{})
	forged := forge(t, path, func(h *store.Header) { h.Groups[0].LongestWin++ }, recode(t, func(store.Series, []uint64) {}, nil))
	wantDamage(t, forged, solve.VerifyOptions{Deep: true, Resolve: resolveTo(scoring)}, "counts of floor 0")
}

func TestPointsAreAFaultWithCycles(t *testing.T) {
	m := newMaze(games.Scoring, 1, 2, 0, 1)
	m.link(1, 0)
	m.moves[1][0].Points = 1
	if _, err := solve.Build(t.Context(), m, newPath(t), solve.Options{}); !errors.Is(err, games.ErrRules) || !strings.Contains(err.Error(), "give it at the end") {
		t.Errorf("got %v, want a fault in the rules", err)
	}
}

// forgetful loses its un-moves to odd words.
type forgetful struct{ tieredMaze }

func (f forgetful) Unmoves(tier int, word uint32, set uint64, dst []games.SlotSet) []games.SlotSet {
	return slices.DeleteFunc(f.tieredMaze.Unmoves(tier, word, set, dst), func(s games.SlotSet) bool { return s.Word%2 == 1 })
}

// circular has tiers that need each other.
type circular struct{ tieredMaze }

func (c circular) Tiers() []games.Tier {
	tiers := c.tieredMaze.Tiers()
	tiers[1].Needs = []int{0}
	return tiers
}

func TestFaultyTiersAreFound(t *testing.T) {
	g := newMaze(games.WinDrawLoss, 2, 100, 3, 1).tiered(1)
	check(t, gametest.Check(g))
	for want, faulty := range map[string]games.Game{"Unmoves finds it: false": forgetful{g}, "in a circle": circular{g}} {
		if err := gametest.Check(faulty); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("gametest says %v, want %q", err, want)
		}
	}
	if _, err := solve.Build(t.Context(), circular{g}, newPath(t), solve.Options{}); !errors.Is(err, games.ErrRules) {
		t.Errorf("building tiers that need each other gave %v", err)
	}
}
