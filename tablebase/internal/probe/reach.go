package probe

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// Reached is where a query leads, and what the table stores for that position.
type Reached struct {
	referee.State
	Entry value.Entry
	// Played are the names of the moves on the way.
	Played []string
}

// An Outside is the error for a legal position that a table does not hold. It has
// no advice yet: that can take a search, which is wasted if the next table answers.
type Outside struct {
	Table *Table
	index.Beyond
}

// Is matches fault.ErrNotCovered.
func (*Outside) Is(target error) bool { return target == fault.ErrNotCovered }

// Reach follows q, and looks up the position that it leads to.
func (t *Table) Reach(q referee.Query) (r Reached, err error) {
	defer fault.GuardReading(&err)
	if err := t.Load(); err != nil {
		return Reached{}, err
	}
	if r.State, r.Played, err = t.Follow(q); err != nil {
		return Reached{}, t.miss(err, games.Position(strings.TrimSpace(q.Position)), q)
	}
	t.forms.trim(formRoom)
	keys, err := t.Index.Keys(r.Position, nil)
	if err == nil {
		r.Entry, err = t.sum(keys, true)
	}
	if err != nil {
		return Reached{}, t.miss(err, r.Position, q)
	}
	return r, nil
}

// Covers returns why the table cannot answer q, or nil.
func (t *Table) Covers(q referee.Query) error {
	_, err := t.Reach(q)
	return err
}

// miss types the error from looking for p, to which q has led.
func (t *Table) miss(err error, p games.Position, q referee.Query) error {
	err = t.Index.Miss(err, p, q.ToMove)
	if b := (*index.Beyond)(nil); errors.As(err, &b) {
		b.Detail = cmp.Or(b.Detail, t.Notice(q.Position))
		return &Outside{t, *b}
	}
	return err
}

// sum adds up independent parts, in the one of three ways that the table has. A
// distance that is not stored is worked out only on request, since options need none.
func (t *Table) sum(keys []games.Key, distance bool) (sum value.Entry, err error) {
	if t.Header.Values.Has(games.Canonical) {
		return t.formEntry(keys, distance)
	}
	for i, k := range keys {
		part := value.Entry{Held: games.Outcome, Result: 1}
		if t.Quotient == nil {
			part, err = t.Entry(k)
		} else {
			_, err = t.Index.Slot(k) // only the product tells who wins
		}
		if err == nil && distance {
			part, err = t.withDistance(part, k)
		}
		if err != nil {
			return value.Entry{}, err
		}
		if i == 0 {
			sum = part
		} else {
			sum = sum.Plus(part)
		}
	}
	if t.Quotient != nil && t.Quotient.P[t.Quotient.Product(keys)] {
		sum.Result = -1
	}
	return sum, nil
}

// Entry returns what is stored for one key.
func (t *Table) Entry(k games.Key) (value.Entry, error) {
	slot, err := t.Index.Slot(k)
	if err != nil {
		return value.Entry{}, err
	}
	return t.File.Entry(slot)
}

func (t *Table) withDistance(e value.Entry, k games.Key) (value.Entry, error) {
	if !t.Shape.LayerIsDistance {
		return e, nil
	}
	distance, err := t.Index.Distance(k)
	return e.WithDistance(distance), err
}

// OptionsOf returns a function that looks up the options of p, a position that the
// table holds, with its Grundy value if it has parts. A move changes few of a
// sum's parts, so of ten thousand heaps it reads only those that differ.
func (t *Table) OptionsOf(p games.Position, grundy uint64) func(games.Position) (value.Entry, error) {
	var parts, keys []games.Key
	if t.Shape.Parts && t.Header.Values.Has(games.Grundy) {
		parts, _ = t.Index.Keys(p, nil)
	}
	lookUp := func(option games.Position) (_ value.Entry, err error) {
		if keys, err = t.Index.Keys(option, keys[:0]); err != nil {
			return value.Entry{}, err
		}
		if len(parts) < 4 {
			return t.sum(keys, false)
		}
		gone, come := withoutSharedEnds(parts, keys)
		changed, err := t.sum(slices.Concat(gone, come), false)
		return value.Nimber(grundy ^ changed.Grundy), err
	}
	return func(option games.Position) (value.Entry, error) {
		e, err := lookUp(option)
		if err != nil && errors.Is(err, index.ErrAbsent) {
			err = t.File.Damaged("it holds %s but not its option %s", fault.Brief(p), fault.Brief(option))
		}
		return e, err
	}
}

func withoutSharedEnds(a, b []games.Key) ([]games.Key, []games.Key) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}
