package dense

import (
	"context"
	"errors"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// CheckFrom checks that an old table's slots are the first of the new one's.
func CheckFrom(r *work.Request, old *store.Header, path string) error {
	h, grows := r.Header, r.Shape.Grows
	grown := old.Rules.Extent.With(games.Param{Name: grows, Value: h.Rules.Extent.Get(grows)})
	switch {
	case old.Index != h.Index || !slices.Equal(grown, h.Rules.Extent) || old.Positions > h.Positions:
		return fault.Errorf(fault.ErrOptions, "%s cannot grow into this table: the two may differ only in that its --%s is smaller", path, grows)
	case !old.Columns.Has(h.Columns &^ games.Outcome): // any other value says who wins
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
	if err := cs.Unpack(ctx, s.inheritedBlock, min(end, h.Slots()), s.Meter.Counter("loading", "values")); err != nil {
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

// inheritedBlock returns a block of the smaller table. Where that has other values
// in place of a column of outcomes, it makes the block from them.
func (s *solver) inheritedBlock(p *store.Scratch, series store.Series, number uint64) (store.Block, error) {
	old, h := s.From.Header(), s.Columns.Header
	if series != store.ColumnSeries(games.Outcome) || old.Columns.Has(games.Outcome) {
		return s.From.Block(series, number)
	}
	first := number * h.Span(series)
	entries := make([]value.Entry, min(h.Span(series), old.Slots()-first))
	if err := s.From.Entries(first, entries); err != nil {
		return store.Block{}, err
	}
	var stored []uint64
	for i, e := range entries {
		if !h.IsBits(series) {
			stored = append(stored, [...]uint64{value.Lost, value.Drawn, value.Won}[e.Result+1])
			continue
		}
		if i%64 == 0 {
			stored = append(stored, 0)
		}
		if e.Result < 0 {
			stored[i/64] |= 1 << (i % 64)
		}
	}
	return p.Encoder.Column(h, series, number, len(entries), stored), nil
}
