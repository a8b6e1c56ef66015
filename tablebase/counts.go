package tablebase

import (
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// CountsByDistance counts the stored results at each distance from the end. It
// reads the whole table, but far faster than List.
func (t *Table) CountsByDistance(ctx context.Context) (map[uint64]Counts, error) {
	if err := t.needDistances(); err != nil {
		return nil, err
	}
	return t.countBy(ctx, func(r *probe.Row) (uint64, bool) { return r.Distance, true })
}

// CountsByRemoteness counts the wins and losses at each remoteness. Draws have none,
// and are left out. It reads the whole table, but far faster than List.
func (t *Table) CountsByRemoteness(ctx context.Context) (map[uint64]Counts, error) {
	if err := t.probe.Load(); err != nil {
		return nil, err
	}
	if held := t.probe.Header.Values; !held.Has(games.Remoteness) {
		return nil, fault.Errorf(ErrUnsupported, "%s holds no remoteness; it has %s", t.probe.Name, held)
	}
	return t.countBy(ctx, func(r *probe.Row) (uint64, bool) { return r.Remoteness, r.Result != 0 })
}

// countBy counts the stored results of the rows that have a class.
func (t *Table) countBy(ctx context.Context, class func(*probe.Row) (uint64, bool)) (map[uint64]Counts, error) {
	counts := map[uint64]Counts{}
	err := t.probe.Scan(0, t.probe.Header.End(), func(rows []probe.Row) error {
		for i := range rows {
			if n, ok := class(&rows[i]); ok {
				c := counts[n]
				*[...]*uint64{&c.Loss, &c.Draw, &c.Win}[rows[i].Result+1]++
				counts[n] = c
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return counts, nil
}
