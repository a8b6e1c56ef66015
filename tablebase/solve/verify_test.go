package solve_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// forge copies a table, with good checksums, counts and digest, after changing its header and blocks.
func forge(t *testing.T, path string, changeHeader func(*store.Header), change func(*store.Header, store.Block) store.Block) string {
	t.Helper()
	f, err := store.Open(path)
	check(t, err)
	defer func() { check(t, f.Close()) }()
	h, forged := f.Header(), newPath(t)
	changeHeader(&h)
	check(t, store.Write(t.Context(), forged, &h, store.Source{
		Column: f.Read, Progress: func(_, _ uint64) {}, Fault: func(string) error { return nil },
		Block: func(s store.Series, number uint64) (store.Block, error) {
			if s == store.BlobsOf(byte(s.Sub)) {
				data, err := f.Blob(byte(s.Sub), number)
				check(t, err)
				return store.BlobBlock(byte(s.Sub), number, data)
			}
			b, err := f.Block(s, number)
			check(t, err)
			return change(&h, b), nil
		}}))
	_, err = solve.Verify(t.Context(), forged, solve.VerifyOptions{})
	check(t, err)
	return forged
}

// recode encodes a block again, with its entries or keys changed.
func recode(t *testing.T, entries func(store.Series, []uint64), keys func(layer int, keys []games.Key)) func(*store.Header, store.Block) store.Block {
	return func(h *store.Header, b store.Block) store.Block {
		var e store.Encoder
		if layer := int(b.Series.Sub); b.Series == store.KeySeries(layer) {
			list, err := b.Keys(nil)
			check(t, err)
			keys(layer, list)
			return e.Keys(layer, b.Number, list)
		}
		list, err := b.Entries(h, nil)
		check(t, err)
		entries(b.Series, list)
		return e.Column(h, b.Series, b.Number, b.Count, list)
	}
}

func wantDamage(t *testing.T, path string, o solve.VerifyOptions, words string) {
	t.Helper()
	if _, err := solve.Verify(t.Context(), path, o); !errors.Is(err, tablebase.ErrDamaged) || !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got %v, want damage that says %q", err, words)
	}
}

func TestDeepNamesThePositionWithAWrongValue(t *testing.T) {
	const victim = 33
	for _, kind := range kinds {
		g := newDag(kind, 60, 3, 15, 9, 3)
		for index, indexed := range g.indexes() {
			for _, values := range []games.Values{0, games.Distance} {
				path := newPath(t)
				build(t, indexed, path, solve.Options{Values: values})
				f, err := store.Open(path)
				check(t, err)
				slot := slots(t, f, indexed)(victim)
				check(t, f.Close())
				for k := range value.Each(header(t, path).Columns) {
					column := k.Value
					t.Run(fmt.Sprint(kind, index, column), func(t *testing.T) {
						forged := forge(t, path, func(*store.Header) {}, recode(t, func(s store.Series, entries []uint64) {
							switch {
							case s != store.ColumnSeries(column):
							case column == games.Outcome && kind.Impartial():
								entries[0] ^= 1 << slot
							case column == games.Outcome:
								entries[slot] = (entries[slot] + 1) % 3
							default:
								entries[slot] += 2
							}
						}, func(int, []games.Key) {}))
						wantDamage(t, forged, solve.VerifyOptions{Deep: true, Resolve: resolveTo(indexed)}, fmt.Sprint("position ", victim, " holds"))
					})
				}
			}
		}
	}
}

func TestDeepFindsAMissingPosition(t *testing.T) {
	g := indexedDag{newDag(games.Normal, 60, 3, 15, 0, 3), 64}
	path := newPath(t)
	build(t, g, path, solve.Options{})
	// The spare position ends the game, as the one whose place it takes does.
	g.to, g.moves, g.ends, g.layers = append(g.to, nil), append(g.moves, nil), append(g.ends, 0), append(g.layers, 0)
	forged := forge(t, path, func(*store.Header) {}, recode(t, func(store.Series, []uint64) {}, func(layer int, keys []games.Key) {
		if layer == 0 {
			keys[slices.Index(keys, g.key(0))] = g.key(60)
			slices.SortFunc(keys, games.Key.Compare)
		}
	}))
	wantDamage(t, forged, solve.VerifyOptions{Deep: true, Resolve: resolveTo(startingAt{g, "59"})}, "position 0 is missing")
}

type startingAt struct {
	indexedDag
	start games.Position
}

func (g startingAt) Start() games.Position { return g.start }

func TestDeepRefusesAFalsePeriod(t *testing.T) {
	o := solve.VerifyOptions{Deep: true, Resolve: catalog.Resolve}
	path := newPath(t)
	build(t, builtIn(t, "kayles max=160"), path, solve.Options{})
	claim := func(p games.Period) string {
		return forge(t, path, func(h *store.Header) { h.Period = &p }, func(h *store.Header, b store.Block) store.Block {
			entries, err := b.Entries(h, nil)
			check(t, err)
			return new(store.Encoder).Column(h, b.Series, 0, int(h.Slots()), entries[:h.Slots()])
		})
	}
	// The true period, but with too few heaps to prove it.
	wantDamage(t, claim(games.Period{Period: 12, Preperiod: 71}), o, "no theorem proves")
	// Heap 70 is the last exception, so this is wrong first at 82.
	wantDamage(t, claim(games.Period{Period: 12, Preperiod: 59}), o, "position 82 holds")
}

func TestSampleFindsWidespreadDamageAndPassesASoundTable(t *testing.T) {
	o := solve.VerifyOptions{Sample: 200, Resolve: catalog.Resolve}
	for _, words := range []string{"chomp rows=6 cols=7", "divisors n=30"} {
		path := newPath(t)
		build(t, builtIn(t, words), path, solve.Options{})
		if report, err := solve.Verify(t.Context(), path, o); err != nil || report.Proved != 200 {
			t.Errorf("%s: %+v, %v", words, report, err)
		}
		forged := forge(t, path, func(*store.Header) {}, recode(t, func(_ store.Series, entries []uint64) {
			slices.Reverse(entries)
		}, func(int, []games.Key) {}))
		wantDamage(t, forged, o, "by the rules")
	}
}

func TestDeepOnAnUnknownGameSaysSoAndIsNoDamage(t *testing.T) {
	path := newPath(t)
	build(t, indexedDag{newDag(games.Normal, 9, 2, 3, 0, 1), 0}, path, solve.Options{})
	if _, err := solve.Verify(t.Context(), path, solve.VerifyOptions{Deep: true, Resolve: catalog.Resolve}); err == nil || errors.Is(err, tablebase.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAFalsePeriodWithAHugeBoundClaimsNoSpace(t *testing.T) {
	path := newPath(t)
	build(t, builtIn(t, "subtract set=1 max=100"), path, solve.Options{})
	claimed := builtIn(t, "subtract set=2,1000000000000000 max=1000000000000000000")
	forged := forge(t, path, func(h *store.Header) {
		h.Rules, h.Start, h.Positions = claimed.Rules(), claimed.Start(), 1e18+1
	}, recode(t, func(store.Series, []uint64) {}, nil))
	wantDamage(t, forged, solve.VerifyOptions{Deep: true, Resolve: catalog.Resolve}, "position 1 holds")
}

func TestHeapsWhoseMovesPassTheBudgetAreNotProved(t *testing.T) {
	o := solve.VerifyOptions{Sample: 3, Memory: 16 << 20, Resolve: catalog.Resolve}
	for words, want := range map[string]error{"nim max=100000": solve.ErrMemory, "subtract-square max=100000": nil} {
		path := newPath(t)
		build(t, builtIn(t, words), path, solve.Options{})
		if _, err := solve.Verify(t.Context(), path, o); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", words, err, want)
		}
	}
}

func TestAProofStopsAtTheNextPosition(t *testing.T) {
	g, path := newDag(games.Normal, 3000, 3, 50, 0, 1), newPath(t)
	build(t, indexedDag{g, 0}, path, solve.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	g.from(1, func() { visits++; cancel() })
	_, err := solve.Verify(ctx, path, solve.VerifyOptions{Deep: true, Workers: 1, Resolve: resolveTo(indexedDag{g, 0})})
	if !errors.Is(err, context.Canceled) || visits != 1 {
		t.Errorf("got %v after %d positions", err, visits)
	}
}
