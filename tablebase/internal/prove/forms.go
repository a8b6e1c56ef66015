package prove

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A formProver proves canonical values. Unlike the rest of the proof it does share
// the engine's arithmetic, package conway, which has tests of its own against play.
type formProver struct {
	*Table
	forms.Deriver
	reader  *forms.Reader
	options []games.Option
	// writer, in a proof of every slot, makes the dictionary again from the slots' forms.
	writer *forms.Writer
}

// canonical proves n slots chosen at random, or with 0 all of them and the dictionary.
func (t *Table) canonical(ctx context.Context, n uint64) (err error) {
	defer fault.GuardReading(&err)
	p := &formProver{Table: t, reader: forms.Open(t.File, conway.NewArena())}
	if n > 0 {
		return p.each(ctx, t.index, 0, n, n, func(uint64) uint64 { return rand.Uint64N(t.end) })
	}
	if err := errors.Join(t.checkRegions(ctx), t.unpack(ctx)); err != nil {
		return err
	}
	p.writer = forms.NewWriter(func(number uint64, want []byte) error {
		if blob, err := t.File.Blob(forms.Series, number); err != nil || bytes.Equal(blob, want) {
			return err
		}
		return p.misnumbered()
	})
	err = t.index.Sweep(ctx, t.arena, t.Workers, func(x index.Index, first, end uint64) error {
		return p.each(ctx, x, first, end, t.end, func(slot uint64) uint64 { return slot })
	})
	if err == nil {
		err = p.writer.Flush()
	}
	if err == nil && p.writer.Blobs() != t.header.BlobCount(forms.Series) {
		return p.misnumbered()
	}
	return err
}

func (p *formProver) misnumbered() error {
	return p.File.Damaged("its dictionary is not the canonical forms of its positions, in their order")
}

// checkRegions checks that the keys are all those that the game lists, if it lists them.
func (t *Table) checkRegions(ctx context.Context) error {
	regions, ok := t.Game.(games.Regions)
	if !ok {
		return nil
	}
	var count uint64
	for k := range regions.Each {
		if _, err := t.index.Slot(k); errors.Is(err, index.ErrAbsent) {
			return t.File.Damaged("the position %s is missing", regions.Position(k))
		} else if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		count++
	}
	if count != t.end {
		return t.File.Damaged("it holds keys that are not its game's")
	}
	return nil
}

func (p *formProver) each(ctx context.Context, x index.Index, first, end, total uint64, slotOf func(uint64) uint64) error {
	progress := p.Meter.Counter("proving", "positions")
	for i := first; i < end; i++ {
		progress(i, total)
		if p.reader.Bytes() > p.Memory {
			return fault.Errorf(fault.ErrMemory, "the file %s is sound, but its canonical forms take more than %s of memory; allow more with --memory", p.File.Path(), work.Size(p.Memory))
		}
		if err := errors.Join(ctx.Err(), p.prove(x, slotOf(i))); err != nil {
			return err
		}
	}
	return nil
}

// stored returns a slot's entry in one column.
func (p *formProver) stored(column games.Values, slot uint64) (uint64, error) {
	var entry [1]uint64
	err := p.entries(column, []games.Option{{Key: games.Key{Lo: slot}}}, entry[:])
	return entry[0], err
}

func (p *formProver) formAt(slot uint64) (conway.Form, uint64, error) {
	number, err := p.stored(games.Canonical, slot)
	if err != nil {
		return conway.Form{}, 0, err
	}
	f, err := p.reader.Form(number)
	return f, number, err
}

func (p *formProver) prove(x index.Index, slot uint64) error {
	toMove, err := p.list(x, slot)
	if err != nil {
		return err
	}
	var unread error
	want, err := p.Derive(p.reader.Arena, p.options, func(slot uint64) conway.Form {
		f, _, err := p.formAt(slot)
		if err != nil {
			f, unread = p.reader.Arena.Zero(), err
		}
		return f
	})
	if unread != nil {
		err = unread
	}
	if err != nil {
		return err
	}
	has, number, err := p.formAt(slot)
	if err != nil {
		return err
	}
	if has != want {
		return p.File.Damaged("the position %s holds the value %s, but by the rules its options give it %s", name(x, slot), fault.Brief(has.String()), fault.Brief(want.String()))
	}
	if outcome, err := p.stored(games.Outcome, slot); err != nil {
		return err
	} else if wins := want.Outcome().Wins(toMove); wins && outcome != value.Won || !wins && outcome != value.Lost {
		return p.File.Damaged("the position %s holds another outcome than its value gives it", name(x, slot))
	}
	if p.writer == nil {
		return nil
	}
	if again, err := p.writer.Number(has); err != nil || uint64(again) == number {
		return err
	}
	return p.misnumbered()
}

// list finds both players' options, and says who is to move in the slot.
func (p *formProver) list(x index.Index, slot uint64) (toMove conway.Side, err error) {
	if _, turnless := x.Game().(games.Regions); turnless {
		p.options, _, err = x.Options(slot, p.options[:0])
		return conway.Left, err
	}
	sided, ok := x.Game().(games.Sided)
	if !ok {
		return 0, p.File.Damaged("it has canonical values, but its positions have no turn")
	}
	record := forms.Twinned{Sided: sided, Options: x.Options,
		Position: func(slot uint64) (games.Position, error) { return index.PositionAt(x, slot) },
		Slot: func(at games.Position) (uint64, error) {
			keys, err := x.Keys(at, nil)
			if err != nil {
				return 0, err
			}
			return keys[0].Lo, nil
		}}
	twins, err := record.Twins(slot)
	if err == nil {
		p.options, err = record.BothOptions(twins, p.options[:0])
	}
	if err != nil && !fault.IsDamage(err) {
		err = p.File.Damaged("its position %s has no canonical value: %v", name(x, slot), err)
	}
	if twins[0] != slot {
		return conway.Right, err
	}
	return conway.Left, err
}
