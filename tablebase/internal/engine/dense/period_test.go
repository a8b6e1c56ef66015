package dense

import (
	"math/rand/v2"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// splitting has the proof bound of an octal game.
type splitting struct{ games.Heaps }

func (splitting) ProofBound(p games.Period) (uint64, bool) {
	return 2*p.Preperiod + 2*p.Period + 3, true
}

// The heaps are enough for the search to skip shifts.
func TestPlantedPeriodsAreFound(t *testing.T) {
	for _, period := range []uint64{1, 255, 256, 257, 65536, 65537, 70_001, 199_000} {
		planted[uint8](t, games.Period{Period: period, Preperiod: 200_000 - period})
		planted[uint16](t, games.Period{Period: period, Preperiod: 200_000 - period})
	}
}

func planted[T value.Width](t *testing.T, want games.Period) {
	t.Helper()
	last, _ := splitting{}.ProofBound(want)
	values, random := make([]T, last+1), rand.New(rand.NewPCG(want.Period, 0))
	for i := range uint64(len(values)) {
		if values[i] = T(random.IntN(3)); i >= want.Preperiod+want.Period {
			values[i] = values[i-want.Period]
		}
	}
	values[want.Preperiod-1] = 9
	arena := memory.NewArena(t.TempDir()+"/", 1<<30)
	if got, err := LeastPeriod(t.Context(), splitting{}, values, arena); err != nil || got == nil || *got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if got, err := LeastPeriod(t.Context(), splitting{}, values[:last], arena); err != nil || got != nil {
		t.Errorf("one heap short of the proof of %v: got %v, %v", want, got, err)
	}
}
