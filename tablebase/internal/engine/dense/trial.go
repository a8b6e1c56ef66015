package dense

import (
	"context"
	"errors"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A trial runs the fast solver of a game on heaps for a moment. A heap may cost the
// same throughout, or in proportion to its size, and only solving shows which.
type trial struct {
	workspace
	began  time.Time
	effort forecast.Effort
	marks  []mark
}

// trialHeaps bounds the memory of a trial.
const trialHeaps = 1 << 22

// A mark is how long the heaps below a cursor took.
type mark struct{ heaps, seconds float64 }

func (t *trial) Advance(cursor uint64) error {
	took := time.Since(t.began)
	if t.marks = append(t.marks, mark{float64(cursor), took.Seconds()}); took > 2*time.Duration(t.effort) || cursor > trialHeaps {
		return errEnough
	}
	return t.ctx.Err()
}

// tryFast returns the heaps that the fast solver will have to solve, and the time that it will take.
func tryFast(ctx context.Context, r *work.Request, fast games.FastSolver, e forecast.Effort) (heaps, seconds float64, err error) {
	arena := memory.NewArena("", 1<<30)
	defer func() { err = errors.Join(err, arena.Close()) }()
	b := &work.Build{Request: r, Arena: arena, Columns: work.NewColumns(r.Header, arena)}
	t := &trial{workspace: workspace{ctx: ctx, solver: &solver{Build: b}}, began: time.Now(), effort: e, marks: []mark{{}}}
	if err := fast.Solve(t); err != nil && !errors.Is(err, errEnough) {
		return 0, 0, err
	}
	heaps, last := float64(r.Shape.Size), t.marks[len(t.marks)-1]
	if g, ok := index.MayRepeat(r.Game); ok {
		if period, err := provePeriod(ctx, g, b.Columns.Get(games.Grundy), uint64(last.heaps), arena); period != nil || err != nil {
			return last.heaps, last.seconds, err
		}
	}
	return heaps, extrapolate(t.marks, heaps), nil
}

// extrapolate compares the cost of a heap in the last half of the marks with that in
// the quarter before. In proportion to size it doubles, and otherwise stays or falls.
func extrapolate(marks []mark, heaps float64) float64 {
	last := marks[len(marks)-1]
	if last.heaps == 0 {
		return last.seconds
	}
	secondsAt := func(heaps float64) float64 {
		i := 1
		for marks[i].heaps < heaps {
			i++
		}
		a, b := marks[i-1], marks[i]
		return a.seconds + (b.seconds-a.seconds)*(heaps-a.heaps)/(b.heaps-a.heaps)
	}
	half, quarter := secondsAt(last.heaps/2), secondsAt(last.heaps/4)
	late, early, times := last.seconds-half, half-quarter, heaps/last.heaps
	if late > 3*early {
		return last.seconds + late*(times*times-1)*4/3
	}
	return last.seconds + late*(times-1)*2
}
