package prove

import (
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A prover is one worker, which checks a slot at a time.
type prover struct {
	options []games.Option
	stored  []uint64
	proof   value.Proof
	// With cycles, after has the options' values, and further those of one option's replies.
	after, further []value.Entry
	replies        []games.Option
	// void has the void slots of the word before voidEnd.
	void, voidEnd uint64
	_             [64]byte // keeps neighbours in a slice off this cache line
}

// prove checks that the slot's options are in the table, and that its values follow from theirs.
func (p *prover) prove(t *Table, x index.Index, slot uint64) (err error) {
	defer func() {
		// Only a key that is no position can make a sound game panic.
		if r := recover(); r != nil {
			err = t.File.Damaged("its entry number %d is no position of the game (%v)", slot, r)
		}
	}()
	if p.isVoid(x, slot) {
		return nil
	}
	options, end, err := x.Options(slot, p.options[:0])
	if err != nil {
		return err
	}
	// The slot's own entry is read as one more option.
	n := len(options)
	p.options = append(options, games.Option{Key: games.Key{Lo: slot}})
	if t.cycles {
		return p.proveCyclic(t, x, slot, end)
	}
	p.stored, p.proof.Game = slices.Grow(p.stored[:0], n+1)[:n+1], t.header.Rules.Kind
	p.proof.Turn(p.options[:n])
	for set := t.header.Columns; set != 0; set &= set - 1 {
		k := value.Of(set)
		if err := t.entries(k.Value, p.options, p.stored); err != nil {
			return err
		}
		has := k.Decode(value.Entry{}, p.proof.Game, p.stored[n])
		if want := p.proof.Derive(k, p.stored, end); has != want {
			return t.File.Damaged("the position %s holds %s, but by the rules its options give it %s", name(x, slot), k.Claim(has), k.Claim(want))
		}
	}
	return nil
}

// name returns a slot's position for a message.
func name(x index.Index, slot uint64) games.Position {
	p, err := index.PositionAt(x, slot)
	if err != nil {
		return games.Position(fmt.Sprint("numbered ", slot))
	}
	return p
}
