package store

import (
	"encoding/binary"
	"errors"

	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A Group is a named run of a tiered table's slots, such as one ending of chess.
// Only the game knows which slots are positions, so the counts do not follow from
// the blocks. They are part of the digest instead, and a proof checks them.
type Group struct {
	Name   string       `json:"name"`
	Slots  uint64       `json:"slots"`
	Counts value.Counts `json:"counts"`
	// LongestWin and LongestLoss are the largest remoteness of each, or 0 if there is none.
	LongestWin  uint64 `json:"longest_win"`
	LongestLoss uint64 `json:"longest_loss"`
}

// Positions returns how many of the slots are positions.
func (g Group) Positions() uint64 { return g.Counts.Win + g.Counts.Loss + g.Counts.Draw }

// Count adds n positions with this result and remoteness.
func (g *Group) Count(result int8, remoteness, n uint64) {
	switch {
	case n == 0:
	case result > 0:
		g.Counts.Win, g.LongestWin = g.Counts.Win+n, max(g.LongestWin, remoteness)
	case result < 0:
		g.Counts.Loss, g.LongestLoss = g.Counts.Loss+n, max(g.LongestLoss, remoteness)
	default:
		g.Counts.Draw += n
	}
}

// Merge adds the positions of o.
func (g *Group) Merge(o Group) {
	g.Count(1, o.LongestWin, o.Counts.Win)
	g.Count(-1, o.LongestLoss, o.Counts.Loss)
	g.Count(0, 0, o.Counts.Draw)
}

// Group returns the group of that name, and its first slot.
func (h *Header) Group(name string) (g Group, first uint64, ok bool) {
	for _, g := range h.Groups {
		if g.Name == name {
			return g, first, true
		}
		first += g.Slots
	}
	return Group{}, 0, false
}

// End returns the number of slots that can be asked for. Under a period that is
// more than are stored, and in a tiered table more than are positions.
func (h *Header) End() uint64 { return max(h.Positions, h.TieredSlots) }

func (h *Header) validateGroups() error {
	if h.TieredSlots == 0 && len(h.Groups) == 0 {
		return nil
	}
	var all Group
	slots, names := make([]uint64, len(h.Groups)), map[string]bool{}
	for i, g := range h.Groups {
		c := g.Counts
		if g.Slots == 0 || g.Slots%BlockValues != 0 || g.Positions() > g.Slots || !addsUp(g.Positions(), c.Win, c.Loss, c.Draw) || names[g.Name] {
			return errors.New("one of its groups is impossible")
		}
		all.Merge(g)
		slots[i], names[g.Name] = g.Slots, true
	}
	if h.TieredSlots > MaxPositions || !addsUp(h.TieredSlots, slots...) || all.Counts != h.Counts || h.Period != nil {
		return errors.New("its groups do not add up")
	}
	return nil
}

// appendGroups appends the groups as the digest takes them.
func (h *Header) appendGroups(b []byte) []byte {
	for _, g := range h.Groups {
		b = append(binary.LittleEndian.AppendUint64(b, uint64(len(g.Name))), g.Name...)
		for _, n := range [...]uint64{g.Slots, g.Counts.Win, g.Counts.Loss, g.Counts.Draw, g.LongestWin, g.LongestLoss} {
			b = binary.LittleEndian.AppendUint64(b, n)
		}
	}
	return b
}
