package retro

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// CheckFrom checks that an old table has a group that the new one has too.
func CheckFrom(r *work.Request, old *store.Header, path string) error {
	shared := func(t games.Tier) bool { _, _, ok := old.Group(t.Group); return ok }
	if old.Columns != r.Header.Columns || !slices.ContainsFunc(r.Game.(games.Tiered).Tiers(), shared) {
		return fault.Errorf(fault.ErrOptions, "%s holds no part of this table; leave out --from", path)
	}
	return nil
}

// inherit takes over each group that the old table has, unless work on it has begun.
func (s *solver) inherit(ctx context.Context) error {
	if s.From == nil {
		return nil
	}
	old := s.From.Header()
	for f := (finished{}); f.End < len(s.tiers); {
		name := s.tiers[f.End].Group
		for f.First = f.End; f.End < len(s.tiers) && s.tiers[f.End].Group == name; {
			f.End++
		}
		facts, firstSlot, ok := old.Group(name)
		if !ok || slices.Contains(s.done[f.First:f.End], true) {
			continue
		}
		if f.Facts = facts; facts.Slots != s.slots(f) {
			return s.From.Damaged("its %s has %d slots where the rules have %d", name, facts.Slots, s.slots(f))
		}
		if err := s.copyBlocks(ctx, firstSlot/games.TierAlign, f); err != nil {
			return err
		}
		if err := s.journal(f); err != nil {
			return err
		}
		s.records = append(s.records, f)
		s.retire(f)
		s.Meter.Counter("loading", "slots")(s.solved.Load(), s.Shape.Size)
	}
	return nil
}

func (s *solver) copyBlocks(ctx context.Context, from uint64, f finished) error {
	return parallel.Each(ctx, s.Workers, int(s.slots(f)/games.TierAlign), func(worker, i int) (err error) {
		p := &s.Blocks.Scratch[worker]
		for k := range value.Each(s.Header.Columns) {
			if p.Entries, err = s.entries(p, s.From.Blocks, k.Value, from+uint64(i), p.Entries); err != nil {
				return err
			}
			b := p.Encoder.Column(s.Header, store.ColumnSeries(k.Value), s.firstBlock[f.First]+uint64(i), store.BlockValues, p.Entries)
			if err := s.Blocks.Put(p, b); err != nil {
				return err
			}
		}
		return nil
	})
}
