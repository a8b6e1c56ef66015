// Package tabletest builds tables for tests of games.
package tabletest

import (
	"path/filepath"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// Build solves g into a temporary folder and opens the table, which is closed
// when the test ends. Any failure ends the test.
func Build(t testing.TB, g games.Game, o solve.Options) *tablebase.Table {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.tb")
	if _, err := solve.Build(t.Context(), g, path, o); err != nil {
		t.Fatalf("building %s: %v", g.Rules().Game, err)
	}
	table, err := tablebase.Open(path, func(games.Rules) (games.Game, error) { return g, nil })
	if err != nil {
		t.Fatalf("opening %s: %v", g.Rules().Game, err)
	}
	t.Cleanup(func() {
		if err := table.Close(); err != nil {
			t.Error(err)
		}
	})
	return table
}
