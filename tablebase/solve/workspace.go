package solve

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// A workspace is a job as a game's fast solver sees it.
type workspace struct {
	ctx     context.Context
	job     *job
	scratch []*memory.Buffer
}

// fastHeap is the Go heap that a fast solver may take from a budget.
func fastHeap(budget int64) int64 { return heapShare(budget) / 2 }

// fastSolver returns the game's own solver, if it has one that takes this task.
func (t *task) fastSolver() (games.FastSolver, games.Cost, bool) {
	fast, ok := t.game.(games.FastSolver)
	if !ok || t.options.General || t.shape.Size == 0 {
		return nil, games.Cost{}, false
	}
	cost, ok := fast.FastCost(t.header.Columns, fastHeap(t.options.Memory))
	return fast, cost, ok
}

func (w *workspace) Values() games.Values        { return w.job.header.Columns }
func (w *workspace) Workers() int                { return w.job.options.Workers }
func (w *workspace) Memory() int64               { return fastHeap(w.job.options.Memory) }
func (w *workspace) Cursor() uint64              { return w.job.cursor }
func (w *workspace) Advance(cursor uint64) error { return w.job.advance(w.ctx, cursor) }

func (w *workspace) Column(v games.Values, bits int, keys uint64) (games.Array, error) {
	c := w.job.columns.get(v)
	if c == nil {
		return games.Array{}, fmt.Errorf("%w: a solver asked for %v values, which this table does not store", games.ErrRules, v)
	}
	err := w.job.columns.fit(w.ctx, c, bits, keys)
	return c.Array, err
}

func (w *workspace) Scratch(size int64) (games.Array, error) {
	const spare = 64
	b, err := w.job.arena.Alloc(size + spare)
	if err != nil {
		return games.Array{}, err
	}
	w.scratch = append(w.scratch, b)
	return games.Array{Data: b.Bytes, Bits: 8}, nil
}

func (w *workspace) free() {
	for _, b := range w.scratch {
		b.Free()
	}
}
