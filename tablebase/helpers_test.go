package tablebase_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// describe reads a game as these tests write it: "chomp rows=3 cols=4".
func describe(description string) (name string, flags games.Params) {
	words := strings.Fields(description)
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		flags = append(flags, games.Param{Name: name, Value: value})
	}
	return words[0], flags
}

func makeGame(name string, flags games.Params) games.Game {
	spec := script.Spec()
	if name != spec.Name {
		spec = must(catalog.Find(name))
	}
	return must(spec.Make(games.Args{Params: flags}))
}

func game(description string) games.Game { return makeGame(describe(description)) }

// write builds a table at path, in place of any that is there.
func write(path string, g games.Game, values games.Values) string {
	must(solve.Build(context.Background(), g, path, solve.Options{Values: values, Workers: 1, Force: true, General: true}))
	return path
}

func openGame(t testing.TB, g games.Game, values games.Values, resolve tablebase.Resolver) *tablebase.Table {
	t.Helper()
	table := must(tablebase.Open(write(filepath.Join(t.TempDir(), "t.tb"), g, values), resolve))
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func open(t testing.TB, description string) *tablebase.Table {
	t.Helper()
	return openGame(t, game(description), 0, catalog.Resolve)
}

// wantError checks that err is of one kind and no other, and mentions some text.
func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	for _, k := range []error{tablebase.ErrIllegal, tablebase.ErrNotCovered, tablebase.ErrAmbiguous, tablebase.ErrNotFound,
		tablebase.ErrUnsupported, tablebase.ErrUnknownGame, tablebase.ErrDamaged} {
		if errors.Is(err, k) != errors.Is(kind, k) {
			t.Errorf("got error %v; want one of the kind %q and no other", err, kind)
			return
		}
	}
	if !strings.Contains(err.Error(), text) {
		t.Errorf("error %q does not mention %q", err, text)
	}
}

func names(moves []tablebase.Move) string {
	var words []string
	for _, m := range moves {
		words = append(words, m.Name)
	}
	return strings.Join(words, " ")
}
