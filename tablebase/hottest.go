package tablebase

import (
	"cmp"
	"context"
	"slices"

	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

func (t *Table) needForms() error {
	if !t.Partisan() {
		return fault.Errorf(ErrUnsupported, "%s has no canonical values, only %s; a partisan game has them when built with --values canonical", t.probe.Name, t.probe.Header.Values)
	}
	return t.probe.Load()
}

// hasForm reports whether a canonical form has the temperature and the class that o asks for.
func (o ListOptions) hasForm(temperature conway.Number, class conway.Outcome) bool {
	ends := o.Temperatures
	return (o.Outcome == "" || o.Outcome == Outcome(class)) && (ends == nil || temperature.Compare(ends[0]) >= 0 && temperature.Compare(ends[1]) <= 0)
}

// Hottest returns the n hottest of the positions that [Table.List] would yield for
// o, hottest first and equals in the table's order. It reads the whole table.
func (t *Table) Hottest(ctx context.Context, o ListOptions, n int) ([]Value, error) {
	if err := t.needForms(); err != nil {
		return nil, err
	}
	if o != (ListOptions{Result: o.Result, Outcome: o.Outcome, Temperatures: o.Temperatures}) || n < 1 || n > MaxLimit {
		return nil, fault.Errorf(ErrUnsupported, "the hottest positions number from 1 to %d, and are chosen by their outcome and temperature alone", MaxLimit)
	}
	type heated struct {
		row         probe.Row
		temperature conway.Number
	}
	var best []heated
	// Sorting only when the list has doubled keeps the whole linear.
	cut := func() {
		slices.SortStableFunc(best, func(a, b heated) int { return b.temperature.Compare(a.temperature) })
		best = best[:min(n, len(best))]
	}
	err := t.probe.Each(o.hasValues, func(r *probe.Row) error {
		_, err := t.probe.ReadForm(r, func(temperature conway.Number, class conway.Outcome) bool {
			if o.hasForm(temperature, class) {
				best = append(best, heated{*r, temperature})
			}
			return false
		})
		if len(best) == 2*n {
			cut()
		}
		return cmp.Or(err, ctx.Err())
	})
	cut()
	var values []Value
	send := t.sender(o, func(v Value) bool { values = append(values, v); return true })
	for i := 0; err == nil && i < len(best); i++ {
		err = send(&best[i].row)
	}
	return values, err
}
