package tablebase

import (
	"context"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Group is a named part of a table.
type Group struct {
	Name      string `json:"name"`
	Positions uint64 `json:"positions"`
	Counts    Counts `json:"counts"`
	// LongestWin and LongestLoss are the largest remoteness of each, or nil if there is none.
	LongestWin  *uint64 `json:"longest_win"`
	LongestLoss *uint64 `json:"longest_loss"`
}

func groupOf(g store.Group) Group {
	group := Group{Name: g.Name, Positions: g.Positions(), Counts: Counts(g.Counts)}
	if g.Counts.Win > 0 {
		group.LongestWin = &g.LongestWin
	}
	if g.Counts.Loss > 0 {
		group.LongestLoss = &g.LongestLoss
	}
	return group
}

// groupSpan returns the slots of a group, whose name may be in any letter case.
func (t *Table) groupSpan(name string) (first, end uint64, err error) {
	var names []string
	for _, g := range t.probe.Header.Groups {
		if strings.EqualFold(g.Name, name) {
			return first, first + g.Slots, nil
		}
		first, names = first+g.Slots, append(names, g.Name)
	}
	if names == nil {
		return 0, 0, fault.Errorf(ErrUnsupported, "%s is not divided into groups", t.probe.Name)
	}
	return 0, 0, fault.Errorf(ErrUnsupported, "%s has no group %q; it has %s", t.probe.Name, games.Excerpt(name, 40), games.Excerpt(strings.Join(names, ", "), 400))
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
