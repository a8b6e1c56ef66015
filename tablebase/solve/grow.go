package solve

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// openFrom opens the table to grow from, if there is one, and checks that its
// slots are the first of the new table's.
func (t *task) openFrom() error {
	path, rules := t.options.From, t.header.Rules
	if path == "" {
		return nil
	}
	if t.shape.Grows == "" {
		return refuse(ErrOptions, "a table of %s cannot be grown from another; leave out --from", rules.Game)
	}
	from, err := store.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(ErrOptions, "there is no table %s to grow from", path)
	} else if err != nil {
		return err
	}
	t.from = from
	old := from.Header()
	grown := old.Rules.Extent.With(games.Param{Name: t.shape.Grows, Value: rules.Extent.Get(t.shape.Grows)})
	switch {
	case !old.Rules.SameGame(rules):
		return refuse(ErrOptions, "%s has other rules; --from needs a smaller table of the same game", path)
	case old.Index != store.Dense || !slices.Equal(grown, rules.Extent) || old.Positions > t.header.Positions:
		return refuse(ErrOptions, "%s cannot grow into this table: the two may differ only in that its --%s is smaller", path, t.shape.Grows)
	case !old.Columns.Has(t.header.Columns):
		return refuse(ErrOptions, "%s stores %v, and this table needs %v; ask for --values %v, or leave out --from",
			path, old.Columns, t.header.Columns, old.Values)
	}
	return nil
}

// inherited returns how many slots the smaller table supplies. With a period
// that is as many as prove it, so that it is proved here again.
func (j *job) inherited() uint64 {
	old := j.from.Header()
	if heaps, ok := mayRepeat(j.game); ok && old.Period != nil {
		last, _ := heaps.ProofBound(*old.Period)
		return min(last+1, old.Positions)
	}
	return old.Slots()
}

// inherit fills the columns from the smaller table, which under a period
// supplies more slots than it stores.
func (j *job) inherit(ctx context.Context, progress func(done, total uint64)) error {
	f, cs, end := j.from, j.columns, j.inherited()
	h := f.Header()
	if err := cs.reserve(ctx, end); err != nil {
		return err
	}
	if err := cs.unpack(ctx, fileSource(f), min(end, h.Slots()), progress); err != nil {
		return err
	}
	batch := make([]uint64, store.BlockValues)
	for first := h.Slots(); first < end; first += store.BlockValues {
		batch = batch[:min(store.BlockValues, end-first)]
		if err := errors.Join(ctx.Err(), f.Read(first, batch)); err != nil {
			return err
		}
		cs.get(games.Grundy).store(first, batch)
	}
	return nil
}
