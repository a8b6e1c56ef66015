package solve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/solve"
)

var deep = solve.VerifyOptions{Deep: true, Resolve: catalog.Resolve}

func toadsAndFrogs(t *testing.T, strip string) games.Game {
	g, err := script.Spec().Make(games.Args{Params: games.Params{{Name: "file", Value: "../../data/rules/toads-and-frogs-parts.star"}, {Name: "param", Value: "strip=" + strip}}})
	check(t, err)
	return g
}

// A build is stopped at its nth write, and loses the last bytes of its journal.
func TestFormsAndQuotientsResumeToTheSameDigest(t *testing.T) {
	for _, c := range []struct {
		game   games.Game
		values games.Values
	}{
		{builtIn(t, "domineering rows=3 cols=6"), games.Canonical},
		{toadsAndFrogs(t, "TTT...FFF"), games.Canonical},
		{builtIn(t, "kayles misere=true max=200"), 0},
	} {
		want := build(t, c.game, newPath(t), solve.Options{Values: c.values, Workers: 1})
		resumed := 0
		for n := 2; ; n += 1 + n/2 {
			path, writes := newPath(t), 0
			ctx, cancel := context.WithCancel(t.Context())
			o := solve.Options{Values: c.values, Workers: 1 + n%3, CheckpointEvery: time.Nanosecond}
			_, err := solve.Build(ctx, c.game, path, o.WithFault(func(string) error {
				if writes++; writes == n {
					cancel()
				}
				return nil
			}))
			if cancel(); err == nil {
				break
			} else if !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			if info, err := os.Stat(path + ".partial"); err == nil {
				check(t, os.Truncate(path+".partial", info.Size()-int64(n%2)))
			}
			got := build(t, c.game, path, solve.Options{Values: c.values})
			if resumed += min(int(got.Resumed), 1); got.Digest != want.Digest {
				t.Errorf("%s, stopped at write %d, has the digest %s, want %s", c.game.Rules().Label, n, got.Digest, want.Digest)
			}
		}
		if resumed < 2 {
			t.Errorf("%s resumed %d times", c.game.Rules().Label, resumed)
		}
	}
}

// forgeBlob copies a table, with good checksums and digest, but with one blob changed.
func forgeBlob(t *testing.T, path string, series byte, change func([]byte) []byte) string {
	t.Helper()
	f, err := store.Open(path)
	check(t, err)
	defer func() { check(t, f.Close()) }()
	h, forged := f.Header(), newPath(t)
	check(t, store.Write(t.Context(), forged, &h, store.Source{
		Column: func(first uint64, dst []uint64) error { return f.Column(games.Outcome, first, dst) }, Progress: func(_, _ uint64) {}, Fault: func(string) error { return nil },
		Block: func(s store.Series, number uint64) (store.Block, error) {
			b, err := f.Block(s, number)
			check(t, err)
			if s != store.BlobsOf(byte(s.Sub)) {
				return recode(t, func(store.Series, []uint64) {}, func(int, []games.Key) {})(&h, b), nil
			}
			data, err := b.Blob()
			if check(t, err); s == store.BlobsOf(series) && number == 0 {
				data = change(bytes.Clone(data))
			}
			return store.BlobBlock(byte(s.Sub), number, data)
		}}))
	return forged
}

// Every byte of the dictionary and of the quotient matters, so each change must be
// found by the proof, and must not make a reader fail in any other way.
func TestDeepFindsEveryForgedFormAndProduct(t *testing.T) {
	for _, c := range []struct {
		game   games.Game
		values games.Values
		series byte
		step   int
	}{
		{builtIn(t, "domineering rows=2 cols=3"), games.Canonical, forms.Series, 1},
		{toadsAndFrogs(t, "TT.FF"), games.Canonical, forms.Series, 1},
		{builtIn(t, "octal code=0.75 misere=true max=30"), 0, monoid.Series, 2},
	} {
		path, size := newPath(t), 0
		build(t, c.game, path, solve.Options{Values: c.values})
		_, err := solve.Verify(t.Context(), forgeBlob(t, path, c.series, func(b []byte) []byte { size = len(b); return b }), deep)
		check(t, err)
		for at := 0; at < size; at += c.step {
			forged := forgeBlob(t, path, c.series, func(b []byte) []byte { b[at] ^= 1; return b })
			wantDamage(t, forged, deep, "")
			table, err := tablebase.Open(forged, catalog.Resolve)
			if err == nil {
				_, err = table.Explain(tablebase.Query{})
				check(t, table.Close())
			}
			if err != nil && !errors.Is(err, tablebase.ErrDamaged) {
				t.Errorf("%s with byte %d changed: %v", c.game.Rules().Label, at, err)
			}
		}
	}
}

func TestDeepNamesARegionWithAnotherForm(t *testing.T) {
	path := newPath(t)
	build(t, builtIn(t, "domineering rows=3 cols=3"), path, solve.Options{Values: games.Canonical})
	for column, words := range map[games.Values]string{games.Canonical: ".../.../...:v holds the value", games.Outcome: ".../.../...:v holds another outcome"} {
		wantDamage(t, forge(t, path, func(*store.Header) {}, recode(t, func(s store.Series, entries []uint64) {
			if s == store.ColumnSeries(column) {
				entries[len(entries)-1] = 1
			}
		}, func(int, []games.Key) {})), deep, words)
	}
}

func TestAQuotientStopsAtItsLimit(t *testing.T) {
	// The budget sets a low limit. MisereSolver gives 0.3122 the order 52 at heap 6.
	o, outgrown := solve.Options{Memory: 16 << 20}, (*solve.OutgrownError)(nil)
	_, err := solve.Build(t.Context(), builtIn(t, "octal code=0.3122 misere=true max=9"), newPath(t), o)
	if !errors.As(err, &outgrown) || outgrown.Reached != 6 || outgrown.Order != 52 {
		t.Fatalf("got %v", err)
	}
	build(t, builtIn(t, fmt.Sprint("octal code=0.3122 misere=true max=", outgrown.Reached)), newPath(t), o)
}

func TestAQuotientGrowsFromASmallerOne(t *testing.T) {
	want := build(t, builtIn(t, "kayles misere=true max=500"), newPath(t), solve.Options{})
	for _, smaller := range []int{20, 200} {
		from := newPath(t)
		build(t, builtIn(t, fmt.Sprint("kayles misere=true max=", smaller)), from, solve.Options{})
		if got := build(t, builtIn(t, "kayles misere=true max=500"), newPath(t), solve.Options{From: from}); got.Digest != want.Digest || got.Resumed <= 20 {
			t.Errorf("from %d: got %+v, want %+v", smaller, got, want)
		}
	}
}
