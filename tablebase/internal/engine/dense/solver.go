// Package dense solves a game that ranks its positions, in rank order: by the
// game's own fast solver if it has one, and otherwise a window of ranks at a time.
// The finished ranks are always a prefix. So a smaller table can be grown, and a
// game on heaps stops as soon as its values prove a period.
package dense

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

type solver struct {
	*work.Build
	// searched is the cursor at the last search for a period.
	searched uint64
}

// Begin returns the solver of a dense game.
func Begin(b *work.Build) work.Solver { return &solver{Build: b} }

// Replay has no records to take: the blocks are the whole checkpoint.
func (*solver) Replay(byte, []byte, journal.Ref) error { return work.ErrRecord }

// errPeriod stops a solver once a period is proved.
var errPeriod = errors.New("the period is proved")

func (s *solver) Solve(ctx context.Context) (err error) {
	if fast, cost, ok := fastSolver(s.Request); ok && cost.Window > 0 {
		err = s.solveSliding(ctx, fast)
	} else {
		err = s.solveWhole(ctx)
	}
	if err != nil && !errors.Is(err, errPeriod) {
		return err
	}
	return s.Finish(ctx)
}

// solveWhole solves into columns that hold every rank.
func (s *solver) solveWhole(ctx context.Context) error {
	if err := s.restore(ctx); err != nil {
		return err
	}
	if err := s.advance(ctx, s.Cursor()); err != nil || s.Cursor() == s.Header.Positions {
		return err
	}
	if fast, _, ok := fastSolver(s.Request); ok {
		ws := &workspace{ctx: ctx, solver: s}
		defer ws.free()
		return fast.Solve(ws)
	}
	return Windows(ctx, s.Game.(games.Indexed), s.Columns, s.Settings, s.Meter, s.Cursor(), func(cursor uint64) error { return s.advance(ctx, cursor) })
}

// restore fills the columns with what the journal, or the table to grow from, has solved.
func (s *solver) restore(ctx context.Context) error {
	solved, room := s.Solved(), s.Header.Positions
	if _, ok := s.Game.(games.Heaps); ok {
		room = solved // the rest may never be needed
	} else if _, _, fast := fastSolver(s.Request); fast && solved == 0 && s.From == nil {
		room = 0 // it asks for its own widths, and there is nothing to copy into them
	}
	if s.From != nil && s.inherited() > solved {
		return s.inherit(ctx, room)
	}
	return s.Restore(ctx, room)
}

// advance declares the slots below cursor final. It looks for a period whenever
// the heaps have grown by an eighth, which costs linear time in all, and at the
// end, so that the table does not depend on when it looked.
func (s *solver) advance(ctx context.Context, cursor uint64) error {
	if err := s.Advance(ctx, cursor); err != nil {
		return err
	}
	heaps, ok := index.MayRepeat(s.Game)
	if !ok || cursor <= s.searched+s.searched/8 && cursor < s.Header.Positions {
		return nil
	}
	s.searched = cursor
	period, err := provePeriod(ctx, heaps, s.Columns.Get(games.Grundy), cursor, s.Arena)
	if period != nil {
		s.Header.Period = period
		return errPeriod
	}
	return err
}
