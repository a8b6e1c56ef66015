package dense

import (
	"context"
	"errors"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// CheckFrom checks that an old table's slots are the first of the new one's.
func CheckFrom(r *work.Request, old *store.Header, path string) error {
	h, grows := r.Header, r.Shape.Grows
	grown := old.Rules.Extent.With(games.Param{Name: grows, Value: h.Rules.Extent.Get(grows)})
	switch {
	case old.Index != h.Index || !slices.Equal(grown, h.Rules.Extent) || old.Positions > h.Positions:
		return fault.Errorf(fault.ErrOptions, "%s cannot grow into this table: the two may differ only in that its --%s is smaller", path, grows)
	case !old.Columns.Has(h.Columns):
		return fault.Errorf(fault.ErrOptions, "%s stores %v, and this table needs %v; ask for --values %v, or leave out --from",
			path, old.Columns, h.Columns, old.Values)
	}
	return nil
}

// inherited returns how many slots the smaller table supplies. With a period
// that is as many as prove it, so that it is proved here again.
func (s *solver) inherited() uint64 {
	old := s.From.Header()
	if heaps, ok := index.MayRepeat(s.Game); ok && old.Period != nil {
		last, _ := heaps.ProofBound(*old.Period)
		return min(last+1, old.Positions)
	}
	return old.Slots()
}

// inherit makes room for at least so many slots, and fills the columns from the
// smaller table, which under a period supplies more slots than it stores.
func (s *solver) inherit(ctx context.Context, room uint64) error {
	f, cs, end := s.From, s.Columns, s.inherited()
	h := f.Header()
	if err := cs.Reserve(ctx, max(room, end)); err != nil {
		return err
	}
	if err := cs.Unpack(ctx, f.Blocks, min(end, h.Slots()), s.Meter.Counter("loading", "values")); err != nil {
		return err
	}
	batch := make([]uint64, store.BlockValues)
	for first := h.Slots(); first < end; first += store.BlockValues {
		batch = batch[:min(store.BlockValues, end-first)]
		if err := errors.Join(ctx.Err(), f.Read(first, batch)); err != nil {
			return err
		}
		cs.Get(games.Grundy).Store(first, batch)
	}
	s.Restored(end)
	return nil
}
