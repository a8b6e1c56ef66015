package canonical

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A walk values a recorded game depth first. Its slots are in order only for
// alternate moves, and a form needs each player's moves from every position.
type walk struct {
	*table
	record forms.Twinned
	// values holds the slots' forms, as they are found.
	values []conway.Form
	// open marks the slots whose options have been stacked: those that are not yet known are on the path.
	open    []bool
	path    []uint64
	options []games.Option
}

// SolveRecorded fills the table of a game that has been walked with both turns of each position.
func SolveRecorded(ctx context.Context, b *work.Build, graph games.Indexed) error {
	t, err := newTable(ctx, b)
	if err != nil {
		return err
	}
	size := b.Header.Positions
	w := walk{table: t, values: make([]conway.Form, size), open: make([]bool, size), record: forms.Twinned{
		Sided:    b.Game.(games.Sided),
		Position: func(slot uint64) (games.Position, error) { return graph.Position(games.Key{Lo: slot}), nil },
		Slot: func(p games.Position) (uint64, error) {
			if keys, ok := graph.Keys(p, nil); ok {
				return keys[0].Lo, nil
			}
			return 0, fmt.Errorf("%w: giving the turn back and forth does not return to %s", games.ErrRules, fault.Brief(p))
		},
		Options: func(slot uint64, dst []games.Option) ([]games.Option, int32, error) {
			options, end := graph.Options(games.Key{Lo: slot}, dst)
			return options, end, nil
		},
	}}
	for slot := range b.Cursor() {
		w.values[slot] = t.formAt(slot)
	}
	for slot := b.Cursor(); slot < size; slot++ {
		if err := w.value(ctx, slot); err != nil {
			return err
		}
		if err := t.set(slot, w.values[slot], forms.Side(w.record.ToMove(graph.Position(games.Key{Lo: slot})))); err != nil {
			return err
		}
		if slot%batchSlots == 0 || slot == size-1 {
			if err := b.Advance(ctx, slot+1); err != nil {
				return err
			}
		}
	}
	return t.finish(ctx)
}

func (w *walk) known(slot uint64) bool { return w.values[slot] != conway.Form{} }

// value finds a slot's form. A position stays on the stack while its options are
// valued, and is valued when it comes to the top again.
func (w *walk) value(ctx context.Context, root uint64) error {
	for w.path = append(w.path[:0], root); len(w.path) > 0; {
		top := len(w.path) - 1
		if w.known(w.path[top]) {
			w.path = w.path[:top]
			continue
		}
		twins, err := w.record.Twins(w.path[top])
		if err != nil {
			return err
		}
		if w.options, err = w.record.BothOptions(twins, w.options[:0]); err != nil {
			return err
		}
		w.open[twins[0]], w.open[twins[1]] = true, true
		for _, o := range w.options {
			switch slot := o.Key.Lo; {
			case w.known(slot):
			case w.open[slot]:
				p, _ := w.record.Position(slot)
				return fmt.Errorf("%w: %s can come again if a player may move twice running, as in a sum, so it has no canonical value; build it without --values canonical", games.ErrRules, fault.Brief(p))
			default:
				w.path = append(w.path, slot)
			}
		}
		if len(w.path) > top+1 {
			continue
		}
		f, err := w.Derive(w.arena, w.options, func(slot uint64) conway.Form { return w.values[slot] })
		if err != nil {
			p, _ := w.record.Position(twins[0])
			return unworkable(p, err)
		}
		w.values[twins[0]], w.values[twins[1]] = f, f
		if err := errors.Join(ctx.Err(), w.checkMemory()); err != nil {
			return err
		}
	}
	return nil
}
