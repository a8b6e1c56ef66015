package prove

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// decode returns all the values of each option, in dst.
func (p *prover) decode(t *Table, options []games.Option, dst []value.Entry) ([]value.Entry, error) {
	n := len(options)
	dst, p.stored = slices.Grow(dst[:0], n)[:n], slices.Grow(p.stored[:0], n)[:n]
	clear(dst)
	for set := t.header.Columns; set != 0; set &= set - 1 {
		k := value.Of(set)
		if err := t.entries(k.Value, options, p.stored); err != nil {
			return nil, err
		}
		for i, stored := range p.stored {
			dst[i] = k.Decode(dst[i], t.header.Rules.Kind, stored)
		}
	}
	return dst, nil
}

// proveCyclic proves a slot of a game with cycles, whose kinds of value depend on
// each other. The slot itself is the last of p.options.
func (p *prover) proveCyclic(t *Table, x index.Index, slot uint64, end int32) (err error) {
	if p.after, err = p.decode(t, p.options, p.after); err != nil {
		return err
	}
	n := len(p.options) - 1
	has, want := p.after[n], value.DeriveCyclic(t.header.Rules.Kind, p.options[:n], p.after[:n], end)
	if t.header.Columns.Has(value.Rounds) {
		want, err = value.DeriveRound(want, p.after[:n], func(option int) (_ []value.Entry, err error) {
			if p.replies, _, err = x.Options(p.options[option].Key.Lo, p.replies[:0]); err == nil {
				p.further, err = p.decode(t, p.replies, p.further)
			}
			return p.further, err
		})
		if err != nil {
			return err
		}
	}
	if has != want {
		return t.File.Damaged("the position %s holds %s, but by the rules its options give it %s", name(x, slot), value.ClaimCyclic(has), value.ClaimCyclic(want))
	}
	return nil
}

// isVoid reports whether a slot is no position. Slots mostly come in order, so it keeps a word.
func (p *prover) isVoid(x index.Index, slot uint64) bool {
	if p.voidEnd != slot/64+1 {
		p.voidEnd, p.void = slot/64+1, x.Void(slot/64)
	}
	return p.void>>(slot%64)&1 != 0
}

// proveGroups checks each group's counts, and that each void slot repeats the one before it.
func (t *Table) proveGroups(ctx context.Context) error {
	var first uint64
	progress := t.Meter.Counter("counting", "slots")
	for _, claimed := range t.header.Groups {
		found := make([]store.Group, t.Workers)
		err := parallel.Each(ctx, t.Workers, int(claimed.Slots/store.BlockValues), func(worker, block int) error {
			facts, err := t.proveBlock(first + uint64(block)*store.BlockValues)
			found[worker].Merge(facts)
			return err
		})
		if err != nil {
			return err
		}
		all := store.Group{Name: claimed.Name, Slots: claimed.Slots}
		for _, part := range found {
			all.Merge(part)
		}
		if all != claimed {
			return t.File.Damaged("its counts of %s are not those of its values", claimed.Name)
		}
		first += claimed.Slots
		progress(first, t.end)
	}
	return nil
}

func (t *Table) proveBlock(first uint64) (facts store.Group, err error) {
	remoteness, decode := t.columns.Get(games.Remoteness), value.Of(games.Remoteness).Decode
	var void uint64
	for slot := first; slot < first+store.BlockValues; slot++ {
		if slot%64 == 0 {
			void = t.index.Void(slot / 64)
		}
		if void>>(slot%64)&1 == 0 {
			e := decode(value.Entry{}, t.header.Rules.Kind, remoteness.At(slot))
			facts.Count(e.Result, e.Remoteness, 1)
			continue
		}
		for _, c := range t.columns.List {
			if slot == first && c.At(slot) != 0 || slot > first && c.At(slot) != c.At(slot-1) {
				return facts, t.File.Damaged("its slot %d is no position, but does not repeat the slot before it", slot)
			}
		}
	}
	return facts, nil
}
