package prove

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine/quotient"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

// quotient proves a misère quotient for every sum of its heaps at once, so no
// sample would be quicker. The engine's repairs have no part in this.
func (t *Table) quotient(ctx context.Context, q *monoid.Quotient) error {
	if t.end > monoid.MaxHeap+1 {
		return t.File.Damaged("its period takes more heaps to prove than a quotient can have")
	}
	t.Meter.Counter("proving", "heaps")(0, t.end)
	if err := quotient.Prove(ctx, t.Game.(games.Heaps), q.Through(t.end-1)); errors.Is(err, quotient.ErrWrong) {
		return t.File.Damaged("%v", err)
	} else if err != nil {
		return err
	}
	lost := make([]uint64, len(q.Phi))
	if err := t.File.Column(games.Outcome, 0, lost); err != nil {
		return err
	}
	for heap, x := range q.Phi {
		if q.P[x] != (lost[heap] == 1) {
			return t.File.Damaged("the heap %d holds another outcome than its quotient gives it", heap)
		}
	}
	return nil
}
