package dense

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A slidingWorkspace serves a fast solver that has a games.Cost.Window. Its column
// holds only the keys in hand. Those that were solved before pass through it too.
type slidingWorkspace struct {
	workspace
	// source has the entries below solved.
	source store.BlockSource
	solved uint64
}

func (s *solver) solveSliding(ctx context.Context, fast games.FastSolver) error {
	w := &slidingWorkspace{workspace{ctx: ctx, solver: s}, s.Blocks.Block, s.Solved()}
	defer w.free()
	if w.solved == s.Header.Positions {
		s.Restored(w.solved)
		return nil
	}
	if s.From != nil && s.inherited() > w.solved {
		w.source, w.solved = s.inheritedBlock, s.inherited()
	}
	return fast.Solve(w)
}

func (w *slidingWorkspace) Cursor() uint64 { return max(w.solved, w.solver.Cursor()) }

func (w *slidingWorkspace) Column(v games.Values, bits int, keys uint64) (games.Array, error) {
	s := w.solver
	c := s.Columns.Get(v)
	if c == nil || len(s.Columns.List) > 1 || c.Bits != 1 || bits != 1 || keys < s.Cursor() {
		return games.Array{}, fmt.Errorf("%w: a solver with a window may ask only for outcomes, and never for fewer keys", games.ErrRules)
	}
	if err := s.Slide(w.ctx, c, keys); err != nil {
		return games.Array{}, err
	}
	if known := min(keys, w.solved); known > s.Cursor() {
		s.Meter.Counter("loading", "values")(s.Cursor(), w.solved)
		if err := s.Columns.Unpack(w.ctx, w.source, known, func(_, _ uint64) {}); err != nil {
			return games.Array{}, err
		}
		s.Restored(known)
	}
	return c.Array, nil
}
