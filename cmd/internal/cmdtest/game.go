// Package cmdtest helps the tests of the commands: it makes built-in games, and
// runs the scripts in a command's testdata.
package cmdtest

import (
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
)

// Game makes a built-in game from flags written as name=value.
func Game(t testing.TB, game string, flags ...string) games.Game {
	t.Helper()
	spec, err := catalog.Find(game)
	if err != nil {
		t.Fatal(err)
	}
	var args games.Args
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		args.Params = append(args.Params, games.Param{Name: name, Value: value})
	}
	g, err := spec.Make(args)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
