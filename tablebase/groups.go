package tablebase

import (
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Group is a named part of a tiered table, such as one ending of chess.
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
