// Package prove checks a table's content: that each position's options are in
// the table, and that its values follow from theirs by their definitions. It
// shares no arithmetic with the engines, so that it can catch their faults.
package prove

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Table is a sound file whose content is to be proved.
type Table struct {
	work.Settings
	File  *store.File
	Kind  *index.Kind
	Meter *work.Meter
	// Game is nil if the kind of index is SelfContained.
	Game games.Game

	header store.Header
	cycles bool
	index  index.Index
	arena  *memory.Arena
	// end bounds the slots to prove. Under a period, the theorem proves the rest.
	end uint64
	// columns, once unpacked, stand in for the file's.
	columns *work.Columns
}

// Prove proves so many positions chosen at random, or with 0 all of them, and returns their number.
func (t *Table) Prove(ctx context.Context, sample uint64) (proved uint64, err error) {
	t.header = t.File.Header()
	t.cycles = t.header.Game().Cycles
	if err := t.checkExtent(); err != nil {
		return 0, err
	}
	if err := t.fitBudget(); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, t.arena.Close()) }()
	if sample >= min(t.end, t.header.Positions) {
		sample = 0
	}
	switch q, err := t.Kind.Quotient(t.File); {
	case err != nil:
		return 0, err
	case q != nil:
		return t.header.Positions, t.quotient(ctx, q)
	case t.header.Values.Has(games.Canonical):
		return cmp.Or(sample, t.header.Positions), t.canonical(ctx, sample)
	case sample > 0:
		return sample, t.sample(ctx, sample)
	}
	return t.header.Positions, t.all(ctx)
}

// checkExtent checks that the table has the positions that its game says.
func (t *Table) checkExtent() (err error) {
	defer fault.Guard(&err)
	f, h := t.File, &t.header
	if t.index, err = t.Kind.Open(f, t.Game); err != nil {
		return err
	}
	if g := t.Game; g != nil && (g.Start() != h.Start || index.Describe(g).Columns(h.Values) != h.Columns) {
		return f.Damaged("it does not have the positions that its rules give")
	}
	if t.end = h.End(); h.Period != nil {
		heaps, ok := index.MayRepeat(t.Game)
		if ok {
			t.end, ok = heaps.ProofBound(*h.Period)
		}
		if !ok || t.end >= h.Positions {
			return f.Damaged("no theorem proves its period from %d heaps", h.Positions)
		}
		t.end++
	}
	return t.index.CheckRoots()
}

// unpack makes the values come from arrays. It loads only what the file stores,
// so that the bound of a period, which may be false, claims no space.
func (t *Table) unpack(ctx context.Context) error {
	t.columns = work.NewColumns(&t.header, t.arena)
	if err := t.columns.Reserve(ctx, t.header.Slots()); err != nil {
		return err
	}
	return t.columns.Unpack(ctx, t.File.Blocks, t.header.Slots(), t.Meter.Counter("loading", "values"))
}

// entries fills dst with one column's entry for each option.
func (t *Table) entries(column games.Values, options []games.Option, dst []uint64) error {
	if t.columns == nil {
		for i, o := range options {
			if err := t.File.Column(column, o.Key.Lo, dst[i:i+1]); err != nil {
				return err
			}
		}
		return nil
	}
	c, stored, period := t.columns.Get(column), t.header.Slots(), t.header.Period
	if c.Bits == 8 && period == nil {
		for i, bytes := 0, c.Data; i < len(options); i++ {
			dst[i] = uint64(bytes[options[i].Key.Lo])
		}
		return nil
	}
	for i := range options {
		slot := options[i].Key.Lo
		if slot >= stored && period != nil {
			slot = period.Reduce(slot)
		}
		dst[i] = c.At(slot)
	}
	return nil
}

// sample proves n slots chosen at random, reading only what they need.
func (t *Table) sample(ctx context.Context, n uint64) error {
	// A single heap may need every smaller one.
	if _, ok := t.Game.(games.Heaps); ok {
		if err := t.unpack(ctx); err != nil {
			return err
		}
	}
	return t.proveEach(ctx, t.index, 0, n, n, func(uint64) uint64 {
		// A table that claims positions where its game has none must not hold this up for ever.
		slot := rand.Uint64N(t.end)
		for tries := 0; t.index.Void(slot/64)>>(slot%64)&1 != 0 && tries < 1<<16; tries++ {
			slot = rand.Uint64N(t.end)
		}
		return slot
	})
}

// all unpacks the table and proves every slot, from the end positions up.
func (t *Table) all(ctx context.Context) error {
	if err := t.unpack(ctx); err != nil {
		return err
	}
	err := t.index.Sweep(ctx, t.arena, t.Workers, func(x index.Index, first, end uint64) error {
		return t.proveEach(ctx, x, first, min(end, t.end), t.end, func(slot uint64) uint64 { return slot })
	})
	if err != nil {
		return err
	}
	return t.proveGroups(ctx)
}

// proveEach proves the slots that the numbers from first to end stand for. A
// wrong value makes its parents look wrong too, so it reports the first.
func (t *Table) proveEach(ctx context.Context, x index.Index, first, end, total uint64, slotOf func(uint64) uint64) error {
	provers := make([]prover, t.Workers)
	progress := t.Meter.Counter("proving", "positions")
	pace := work.NewPacer(1<<20, t.CheckpointEvery)
	return pace.Walk(first, end, func(from, to uint64) error {
		var (
			mu      sync.Mutex
			wrong   error
			wrongAt uint64
		)
		err := parallel.Ranges(ctx, t.Workers, from, to, func(worker int, first, end uint64) error {
			for i := first; i < end; i++ {
				// One position may have millions of options.
				if err := ctx.Err(); err != nil {
					return err
				}
				slot := slotOf(i)
				if err := provers[worker].prove(t, x, slot); err != nil {
					mu.Lock()
					defer mu.Unlock()
					if wrong == nil || slot < wrongAt {
						wrong, wrongAt = err, slot
					}
					break
				}
			}
			return nil
		})
		progress(to, total)
		return errors.Join(wrong, err)
	})
}
