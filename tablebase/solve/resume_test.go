package solve_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// interrupt runs a build until the game's nth visit, and reports whether that stopped it.
func interrupt(t *testing.T, g *dag, indexed games.Game, path string, n int64, o solve.Options) bool {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g.from(n, cancel)
	defer g.visit.Store(nil)
	_, err := solve.Build(ctx, indexed, path, o)
	if !errors.Is(err, context.Canceled) {
		check(t, err)
	}
	return err != nil
}

// wideDag has layers of several blocks.
func wideDag(kind games.Kind) *dag {
	const n, width = 60_000, 20_000
	g := newDag(kind, n, 3, n, 50, 7)
	for p := range g.to {
		keep := 0
		for i, to := range g.to[p] {
			if to/width < p/width {
				g.to[p][keep], g.moves[p][keep] = to, g.moves[p][i]
				keep++
			}
		}
		g.to[p], g.moves[p], g.layers[p] = g.to[p][:keep], g.moves[p][:keep], uint64(p/width)
	}
	g.to, g.moves, g.ends, g.layers = append(g.to, nil), append(g.moves, nil), append(g.ends, 0), append(g.layers, n/width)
	for to := n - width; to < n; to++ {
		g.to[n], g.moves[n] = append(g.to[n], to), append(g.moves[n], games.Move{To: name(to)})
	}
	return g
}

func TestInterruptedBuildsGoOnToTheSameDigest(t *testing.T) {
	g := wideDag(games.Scoring)
	for index, indexed := range g.indexes() {
		t.Run(index, func(t *testing.T) {
			want := build(t, indexed, newPath(t), solve.Options{})
			path, stops := newPath(t), 0
			// Were any interruption to lose its work, the build would never end.
			for interrupt(t, g, indexed, path, 14_000, solve.Options{Workers: 1 + stops%3, Memory: int64(16+stops%2*100) << 20, CheckpointEvery: time.Millisecond}) {
				if _, err := tablebase.Open(path+".partial", nil); !errors.Is(err, tablebase.ErrDamaged) {
					t.Fatalf("opening the unfinished build gave %v", err)
				}
				if stops++; stops > 40 {
					t.Fatal("the build makes no headway")
				}
			}
			if got := header(t, path).Digest; got != want.Digest || stops < 2 {
				t.Errorf("after %d stops the digest is %s, want %s", stops, got, want.Digest)
			}
			onlyFile(t, path)
		})
	}
}

// A power cut leaves any prefix of the journal, perhaps with rubbish in it.
func TestAnyRemnantOfAJournalLeadsToTheSameDigest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	cases := wideDag(games.WinDrawLoss).indexes()
	cases["fast"], cases["period"] = builtIn(t, "chomp rows=9 cols=9"), builtIn(t, "octal code=0.156 max=1000000")
	for index, g := range cases {
		t.Run(index, func(t *testing.T) {
			path, stop := newPath(t), errors.New("stop")
			o := solve.Options{Force: true, CheckpointEvery: time.Millisecond}
			if index == "fast" {
				o.Values = games.Grundy
			}
			_, err := solve.Build(t.Context(), g, path, o.WithFault(func(operation string) error {
				if operation == "create table" {
					return stop
				}
				return nil
			}))
			if !errors.Is(err, stop) {
				t.Fatal(err)
			}
			whole, err := os.ReadFile(path + ".partial")
			check(t, err)
			o.CheckpointEvery = 0
			if resumed := build(t, g, path, o).Resumed; resumed == 0 {
				t.Error("a whole journal was not used")
			}
			want := build(t, g, newPath(t), o).Digest
			for i := range 6 {
				remnant := slices.Clone(whole[:1+r.IntN(len(whole))])
				if i%2 == 1 {
					remnant[r.IntN(len(remnant))] ^= 1 << r.IntN(8)
				}
				check(t, os.WriteFile(path+".partial", remnant, 0o600))
				if got := build(t, g, path, o).Digest; got != want {
					t.Fatalf("from %d of %d bytes the digest is %s, want %s", len(remnant), len(whole), got, want)
				}
			}
		})
	}
}

func TestWorkOnOtherRulesIsNeverMixedIn(t *testing.T) {
	path := newPath(t)
	first, second := newDag(games.Normal, 3000, 3, 50, 0, 1), newDag(games.Normal, 3000, 3, 50, 0, 2)
	if !interrupt(t, first, indexedDag{first, 0}, path, 2500, solve.Options{}) {
		t.Fatal("the first build was not stopped")
	}
	notices := 0
	report := build(t, indexedDag{second, 0}, path, solve.Options{Notice: func(string) { notices++ }})
	if report.Resumed != 0 || notices != 1 {
		t.Errorf("resumed %d positions, with %d notices", report.Resumed, notices)
	}
	compare(t, second, indexedDag{second, 0}, path)
}

func TestEveryWriteAndSyncMayFail(t *testing.T) {
	broken := errors.New("the disk is broken")
	for index, g := range newDag(games.Normal, 6, 2, 4, 0, 1).indexes() {
		t.Run(index, func(t *testing.T) {
			want := build(t, g, newPath(t), solve.Options{}).Digest
			seen := map[string]bool{}
			for nth := 1; ; nth++ {
				path := newPath(t)
				old := build(t, builtIn(t, "nim max=3"), path, solve.Options{}).Digest
				calls, failed := 0, ""
				o := solve.Options{Force: true, Workers: 1, CheckpointEvery: 1}
				_, err := solve.Build(t.Context(), g, path, o.WithFault(func(operation string) error {
					if calls++; calls != nth {
						return nil
					}
					failed = operation
					return broken
				}))
				if failed == "" {
					check(t, err)
					break
				}
				seen[failed] = true
				if got := header(t, path).Digest; !errors.Is(err, broken) || got != old && failed != "sync folder" {
					t.Fatalf("failing call %d (%s) gave %v, and the old table is kept: %t", nth, failed, err, got == old)
				}
				if got := build(t, g, path, solve.Options{Force: true}).Digest; got != want {
					t.Fatalf("after failing call %d (%s) the digest is %s, want %s", nth, failed, got, want)
				}
				onlyFile(t, path)
			}
			if len(seen) != 8 {
				t.Errorf("only these were failed: %v", seen)
			}
		})
	}
}

func TestGrowingGivesTheDigestOfAFreshBuild(t *testing.T) {
	for _, c := range []struct {
		small, large string
		values       games.Values
		inherited    uint64
	}{
		{"chomp rows=5 cols=6", "chomp rows=5 cols=19", 0, 462},
		{"chomp rows=5 cols=6", "chomp rows=5 cols=19", games.Outcome, 462},
		{"chomp rows=5 cols=16", "chomp rows=5 cols=19", games.Grundy, 20349},
		{"nim max=300", "nim max=400", 0, 301},
		{"kayles max=100", "kayles max=5000", 0, 101},
		{"kayles max=1000", "kayles max=5000", 0, 169},
		{"kayles total=10 misere=true", "kayles total=14 misere=true", 0, 139},
	} {
		for _, general := range []bool{false, true} {
			from := newPath(t)
			o := solve.Options{Values: c.values, General: general}
			build(t, builtIn(t, c.small), from, o)
			want := build(t, builtIn(t, c.large), newPath(t), o).Digest
			o.From, o.Force = from, true
			if got := build(t, builtIn(t, c.large), from, o); got.Digest != want || got.Resumed != c.inherited {
				t.Errorf("%s from %s: %+v, want %s and %d inherited", c.large, c.small, got, want, c.inherited)
			}
		}
	}
}

func TestGrowingFromTheWrongTableIsRefused(t *testing.T) {
	from := newPath(t)
	build(t, builtIn(t, "chomp rows=3 cols=5"), from, solve.Options{Values: games.Outcome})
	for words, values := range map[string]games.Values{
		"chomp rows=4 cols=6": games.Outcome, "chomp rows=3 cols=4": games.Outcome, "chomp rows=3 cols=6": games.Grundy,
		"nim max=100": 0, "divisors n=9": 0,
	} {
		if _, err := solve.Build(t.Context(), builtIn(t, words), newPath(t), solve.Options{From: from, Values: values}); !errors.Is(err, solve.ErrOptions) {
			t.Errorf("%s: got %v", words, err)
		}
	}
}

func TestAskingForTheOldTableKeepsTheWorkOnItsReplacement(t *testing.T) {
	path, old, next := newPath(t), builtIn(t, "nim max=3"), newDag(games.Normal, 3000, 3, 50, 0, 1)
	build(t, old, path, solve.Options{})
	if !interrupt(t, next, indexedDag{next, 0}, path, 2500, solve.Options{Force: true}) {
		t.Fatal("the replacement was not stopped")
	}
	work, err := os.ReadFile(path + ".partial")
	check(t, err)
	build(t, old, path, solve.Options{})
	if build(t, indexedDag{next, 0}, path, solve.Options{Force: true}).Resumed == 0 {
		t.Error("the work was lost")
	}
	// A table's own journal, as after a crash just past the rename, does go.
	check(t, os.WriteFile(path+".partial", work, 0o600))
	build(t, indexedDag{next, 0}, path, solve.Options{})
	onlyFile(t, path)
}
