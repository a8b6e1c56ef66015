package solve_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestPeekLendsTheTableThatBuildWrites(t *testing.T) {
	for name, params := range map[string]games.Params{
		"kayles":    {games.IntParam("max", 1000)},
		"tictactoe": nil,
		"explicit":  {{Name: "file", Value: "../../data/graphs/coins.csv"}},
		"wythoff":   {games.IntParam("max", 1100)}, // its journal outgrows the buffer
	} {
		spec, _ := catalog.Find(name)
		g, err := spec.Make(games.Args{Params: params})
		if err != nil {
			t.Fatal(err)
		}
		built, dir := tabletest.Build(t, g, solve.Options{}), t.TempDir()
		want, _ := built.Value("")
		done := errors.New("the caller's own error")
		err = solve.Peek(t.Context(), g, filepath.Join(dir, "t"), solve.Options{}, func(lent *tablebase.Table) error {
			if got, err := lent.Value(""); err != nil || got != want || lent.Info().Digest != built.Info().Digest {
				t.Errorf("%s: the start is %+v (%v), want %+v and the same digest", name, got, err, want)
			}
			if files, _ := os.ReadDir(dir); (len(files) > 0) != (name == "wythoff") {
				t.Errorf("%s works with the files %v", name, files)
			}
			return done
		})
		if files, _ := os.ReadDir(dir); !errors.Is(err, done) || len(files) > 0 {
			t.Errorf("%s gives %v, and leaves %v", name, err, files)
		}
	}
}
