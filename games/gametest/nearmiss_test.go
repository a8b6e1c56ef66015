package gametest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
)

type (
	endWithoutError struct{ countdown }
	endByPointer    struct{ countdown }
	endMisspelt     struct{ countdown }
	halfSided       struct{ countdown }
	shapeAlone      struct{ countdown }
	ownMethods      struct{ countdown }
)

func (endWithoutError) End(games.Position) int64        { return 0 }
func (*endByPointer) End(games.Position) (int64, error) { return 0, nil }
func (endMisspelt) Ends(games.Position) (int64, error)  { return 0, nil }
func (halfSided) ToMove(games.Position) games.Player    { return 1 }
func (shapeAlone) Shape() games.Shape                   { return games.Shape{} }
func (ownMethods) Ended(games.Position) bool            { return false }
func (ownMethods) Root() int                            { return 0 }

func TestNearMissesOfOptionalInterfaces(t *testing.T) {
	base := countdown{kind: games.WinDrawLoss, start: 4}
	for _, c := range []struct {
		game games.Game
		want string
	}{
		{endWithoutError{base}, "games.Ender, so those methods would be ignored: it has End(games.Position) int64 for End(games.Position) (int64, error)"},
		{endByPointer{base}, "End has a pointer receiver"},
		{endMisspelt{base}, "it has Ends for End"},
		{halfSided{base}, "games.Sided, so those methods would be ignored: it lacks WithToMove("},
		{shapeAlone{base}, "games.Indexed, so those methods would be ignored: it lacks Keys("},
	} {
		err := gametest.Check(c.game)
		if text := fmt.Sprint(err); !errors.Is(err, games.ErrRules) || !strings.Contains(text, c.want) || strings.Count(text, "nearly") != 1 {
			t.Errorf("%T: got %v, want one near miss that says %q", c.game, err, c.want)
		}
	}
	for _, g := range []games.Game{ownMethods{base}, &endByPointer{base}} {
		if err := gametest.Check(g); err != nil {
			t.Errorf("%T: %v", g, err)
		}
	}
}
