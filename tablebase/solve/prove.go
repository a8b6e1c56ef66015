package solve

import (
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A prover checks one slot at a time against the definitions of the values.
// It shares no arithmetic with the solvers, so that it can catch their faults.
type prover struct {
	options []games.Option
	stored  []uint64
	moves   []proverMove
	seen    []bool
	_       [64]byte // keeps neighbours in a slice off this cache line
}

// A proverMove is a move with one kind of value of the position that it leaves.
type proverMove struct {
	after  store.Entry
	points int64
	again  bool
}

// prove checks that the slot's options are in the table, and that its values follow from theirs.
func (p *prover) prove(v *verifier, slot uint64) (err error) {
	defer func() {
		// Only a key that is no position can make a sound game panic.
		if r := recover(); r != nil {
			err = v.file.Damaged("its entry number %d is no position of the game (%v)", slot, r)
		}
	}()
	end, err := p.listOptions(v, slot)
	if err != nil {
		return err
	}
	// The slot's own entry is read as one more option.
	options := append(p.options, games.Option{Key: games.Key{Lo: slot}})
	p.options, p.stored = options[:len(options)-1], resize(p.stored, len(options))
	for set := v.header.Columns; set != 0; set &= set - 1 {
		column := set & -set
		if err := v.entries(column, options, p.stored); err != nil {
			return err
		}
		p.combineParts(v.header, column)
		var has store.Entry
		has.Set(v.header, column, p.stored[len(p.options)])
		if want := p.define(v.header.Rules.Kind, column, end); has != want {
			return v.file.Damaged("the position %s holds %s, but by the rules its options give it %s",
				v.name(slot), describe(has, column), describe(want, column))
		}
	}
	return nil
}

// listOptions fills p.options, with slots for keys.
func (p *prover) listOptions(v *verifier, slot uint64) (end int32, err error) {
	if v.recorded != nil {
		if err := v.recorded.Check(slot); err != nil {
			return 0, err
		}
		p.options, end, err = v.recorded.Options(slot, p.options[:0])
		return end, err
	}
	if v.header.Index == store.Dense {
		p.options, end = v.indexed.Options(games.Key{Lo: slot}, p.options[:0])
		return end, nil
	}
	layer, key, err := v.keyAt(slot)
	if err != nil {
		return 0, err
	}
	if v.indexed.Layer(key) != layer {
		return 0, v.file.Damaged("the position %s is in the wrong layer", v.name(slot))
	}
	p.options, end = v.indexed.Options(key, p.options[:0])
	for i, o := range p.options {
		to, found, err := v.find(o.Key)
		if err != nil {
			return 0, err
		}
		if !found {
			return 0, v.file.Damaged("the position %s is missing, though %s can move to it", v.indexed.Position(o.Key), v.name(slot))
		}
		p.options[i].Key = games.Key{Lo: to}
	}
	return end, nil
}

// combineParts fills p.moves. Parts add their distances and xor their Grundy values.
func (p *prover) combineParts(h *store.Header, column games.Values) {
	p.moves = p.moves[:0]
	var sum uint64
	for i := range p.options {
		o := &p.options[i]
		if column == games.Distance {
			sum += p.stored[i]
		} else {
			sum ^= p.stored[i]
		}
		if !o.More {
			p.moves = append(p.moves, proverMove{points: int64(o.Points), again: o.Again})
			p.moves[len(p.moves)-1].after.Set(h, column, sum)
			sum = 0
		}
	}
}

// define returns what one column should say of a position with p.moves.
func (p *prover) define(kind games.Kind, column games.Values, end int32) store.Entry {
	switch column {
	case games.Distance:
		want := store.Entry{Held: games.Distance}
		for i := range p.moves {
			want.Distance = max(want.Distance, p.moves[i].after.Distance+1)
		}
		return want
	case games.Score:
		score := int64(end)
		for i := range p.moves {
			m := &p.moves[i]
			if margin := m.points + m.forMover(m.after.Score); i == 0 || margin > score {
				score = margin
			}
		}
		return store.Entry{Held: games.Score, Score: score, Result: sign(score)}
	case games.Grundy:
		if len(p.moves) == 0 && kind == games.Poisoned {
			return store.Entry{Held: games.Outcome, Result: 1}
		}
		want := store.Entry{Held: games.Outcome | games.Grundy, Grundy: p.mex(), Result: 1}
		if want.Grundy == 0 {
			want.Result = -1
		}
		return want
	}
	want := p.bestResult(kind, end)
	if column == games.Remoteness && want.Result != 0 {
		want.Held |= games.Remoteness
	} else {
		want.Remoteness = 0
	}
	return want
}

func sign(v int64) int8 { return int8(max(min(v, 1), -1)) }

// forMover turns a value of the position left into one for the player who moved.
func (m *proverMove) forMover(v int64) int64 {
	if m.again {
		return v
	}
	return -v
}

func (p *prover) mex() uint64 {
	p.seen = slices.Grow(p.seen[:0], len(p.moves)+1)[:len(p.moves)+1]
	clear(p.seen)
	for i := range p.moves {
		if after := &p.moves[i].after; after.Held.Has(games.Grundy) && after.Grundy < uint64(len(p.seen)) {
			p.seen[after.Grundy] = true
		}
	}
	return uint64(slices.Index(p.seen, false))
}

// bestResult has the winner hurry and the loser stall.
func (p *prover) bestResult(kind games.Kind, end int32) store.Entry {
	best := store.Entry{Held: games.Outcome, Result: 1}
	switch kind {
	case games.Normal:
		best.Result = -1
	case games.WinDrawLoss:
		best.Result = sign(int64(end))
	default:
	}
	for i := range p.moves {
		m := &p.moves[i]
		result, length := int8(m.forMover(int64(m.after.Result))), m.after.Remoteness+1
		if i == 0 || result > best.Result || result == best.Result && (length < best.Remoteness) == (result > 0) {
			best.Result, best.Remoteness = result, length
		}
	}
	return best
}

func describe(e store.Entry, column games.Values) string {
	result := [...]string{"a loss", "a draw", "a win"}[e.Result+1]
	switch {
	case !e.Held.Has(column) && column == games.Grundy:
		return "no Grundy value"
	case column == games.Grundy:
		return fmt.Sprintf("the Grundy value %d", e.Grundy)
	case column == games.Score:
		return fmt.Sprintf("the score %d", e.Score)
	case column == games.Distance:
		return fmt.Sprintf("the distance %d", e.Distance)
	case e.Held.Has(games.Remoteness):
		return fmt.Sprintf("%s in %d moves", result, e.Remoteness)
	}
	return result
}

// name returns a slot's position for a message.
func (v *verifier) name(slot uint64) games.Position {
	var (
		p   games.Position
		key [1]games.Key
		err error
	)
	if v.recorded != nil {
		p, err = v.recorded.Position(slot)
	} else if err = v.file.Keys(slot, key[:]); err == nil {
		p = v.indexed.Position(key[0])
	}
	if err != nil {
		return games.Position(fmt.Sprint("numbered ", slot))
	}
	return p
}
