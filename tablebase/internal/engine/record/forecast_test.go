package record_test

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// A slowFan's start shows all its positions at once, and each of those takes a while.
type slowFan struct{}

const fanSize, fanCall = 5000, 10 * time.Millisecond

func (slowFan) Rules() games.Rules                        { return games.Rules{Game: "fan", Kind: games.Normal} }
func (slowFan) Start() games.Position                     { return "top" }
func (slowFan) Parse(text string) (games.Position, error) { return games.Position(text), nil }

func (slowFan) Moves(p games.Position) (moves []games.Move, _ error) {
	for i := 0; i < fanSize && p == "top"; i++ {
		moves = append(moves, games.Move{To: games.Position(strconv.Itoa(i))})
	}
	time.Sleep(fanCall)
	return moves, nil
}

// A busy machine can only raise the figure, so only its floor is tested.
func TestAForecastTimesTheCallsThatAreStillToCome(t *testing.T) {
	cost, err := solve.Estimate(t.Context(), slowFan{}, filepath.Join(t.TempDir(), "fan.tb"), solve.Options{Workers: 1})
	if err != nil || cost.Positions != fanSize+1 || cost.Certainty != solve.Unknown || cost.Seconds < 0.9*fanSize*fanCall.Seconds() {
		t.Errorf("the forecast is %+v (%v)", cost, err)
	}
}
