package dense

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A workspace is a build as a game's fast solver sees it.
type workspace struct {
	ctx     context.Context
	solver  *solver
	scratch []*memory.Buffer
}

// fastHeap is the Go heap that a fast solver may take from a budget.
func fastHeap(budget int64) int64 { return work.HeapShare(budget) / 2 }

// fastSolver returns the game's own solver, if it has one that takes this request.
func fastSolver(r *work.Request) (games.FastSolver, games.Cost, bool) {
	fast, ok := r.Game.(games.FastSolver)
	if !ok || r.General {
		return nil, games.Cost{}, false
	}
	cost, ok := fast.FastCost(r.Header.Columns, fastHeap(r.Memory))
	return fast, cost, ok
}

func (w *workspace) Values() games.Values        { return w.solver.Header.Columns }
func (w *workspace) Workers() int                { return w.solver.Workers }
func (w *workspace) Memory() int64               { return fastHeap(w.solver.Memory) }
func (w *workspace) Cursor() uint64              { return w.solver.Cursor() }
func (w *workspace) Advance(cursor uint64) error { return w.solver.advance(w.ctx, cursor) }

func (w *workspace) Column(v games.Values, bits int, keys uint64) (games.Array, error) {
	c := w.solver.Columns.Get(v)
	if c == nil {
		return games.Array{}, fmt.Errorf("%w: a solver asked for %v values, which this table does not store", games.ErrRules, v)
	}
	err := w.solver.Columns.Fit(w.ctx, c, bits, keys)
	return c.Array, err
}

func (w *workspace) Scratch(size int64) (games.Array, error) {
	const spare = 64
	b, err := w.solver.Arena.Alloc(size + spare)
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
