package forms

import (
	"errors"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
)

func TestAnOptionNeedsItsMover(t *testing.T) {
	arena := conway.NewArena()
	for mover, want := range map[int32]string{1: "1", 2: "-1", 0: "", 3: "", -1: ""} {
		f, err := new(Deriver).Derive(arena, []games.Option{{Points: mover}}, func(uint64) conway.Form { return arena.Zero() })
		if want == "" && !errors.Is(err, games.ErrRules) || want != "" && (err != nil || f.String() != want) {
			t.Errorf("a move to 0 by player %d gives the error %v, or a value other than %q", mover, err, want)
		}
	}
}
