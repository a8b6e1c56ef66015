package discover

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Solve finds the keys, going down the layers, and then solves them going up.
func (d *discovery) Solve(ctx context.Context) error {
	if err := d.findKeys(ctx); err != nil {
		return err
	}
	if err := d.Restore(ctx, d.Header.Positions); err != nil {
		return err
	}
	if err := d.ascend(ctx); err != nil {
		return err
	}
	return d.Finish(ctx)
}

// ascend solves the slots from the cursor on, layer by layer.
func (d *discovery) ascend(ctx context.Context) error {
	layers := index.NewLayers(d.game, d.Header.Layers, d.Arena, d.Blocks.Block, d.Blocks.Scratch)
	evaluators, solvers := d.Columns.Evaluators(d.game.Shape(), d.Workers), make([]batchSolver, d.Workers)
	pace := work.NewPacer(1<<20, d.CheckpointEvery)
	for layer := range d.Header.Layers {
		start, end := layers.Span(layer)
		if d.Cursor() >= end {
			continue
		}
		d.Meter.Layer(uint64(layer))
		if err := layers.Focus(ctx, layer, int(d.reach)); err != nil {
			return err
		}
		kept := d.memo.whole(uint64(layer), end-start)
		err := pace.Walk(d.Cursor(), end, func(from, to uint64) error {
			err := d.Columns.Widening(ctx, func() error {
				return parallel.Ranges(ctx, d.Workers, from, to, func(worker int, first, end uint64) error {
					return solvers[worker].solve(replay(d.game, kept, first-start), layers, &evaluators[worker], first, end)
				})
			})
			if err != nil {
				return err
			}
			return d.Advance(ctx, to)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A batchSolver is one worker's state. It takes many positions' options through
// each step together, so that their cache misses overlap.
type batchSolver struct {
	positions []value.Pending
	finder    index.Finder
	_         [64]byte // keeps neighbours in a slice off this cache line
}

// solve solves the slots from first to end, which are in the layer in focus.
func (s *batchSolver) solve(g games.Indexed, layers *index.Layers, e *value.Evaluator, first, end uint64) error {
	for first < end {
		s.positions, e.Options = s.positions[:0], e.Options[:0]
		for slot := first; slot < end && len(e.Options) < index.Batch; {
			for lot := len(e.Options) + index.Lot; slot < end && len(e.Options) < lot; slot++ {
				var worth int32
				e.Options, worth = g.Options(layers.KeyAt(slot), e.Options)
				s.positions = append(s.positions, value.Pending{Options: len(e.Options), End: worth})
			}
			s.finder.Expect(layers, e.Options)
		}
		if found := s.finder.Slots(layers, e.Options); found < len(e.Options) {
			at := slices.IndexFunc(s.positions, func(p value.Pending) bool { return p.Options > found })
			return notLowered(g, layers.KeyAt(first+uint64(at)))
		}
		if err := e.SolveAll(first, s.positions); err != nil {
			return err
		}
		first += uint64(len(s.positions))
	}
	return nil
}
