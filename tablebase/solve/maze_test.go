package solve_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A maze is a random game with cycles. Its positions are numbers, in rooms of
// equal size: a move stays in its room or goes to an earlier one.
type maze struct {
	*dag
	room int
}

func newMaze(kind games.Kind, rooms, room, degree int, seed uint64) maze {
	r, n := rand.New(rand.NewPCG(seed, 2)), rooms*room
	g := &dag{moves: make([][]games.Move, n), to: make([][]int, n), ends: make([]int64, n), rules: games.Rules{
		Game: "maze", Kind: kind, Params: games.Params{{Name: "of", Value: fmt.Sprint(room, degree, seed)}, games.CyclesParam()},
		Extent: games.Params{games.IntParam("rooms", rooms)},
	}}
	for from := range n {
		first := from / room * room
		for range r.IntN(degree + 1) {
			if first > 0 && r.IntN(4) == 0 {
				g.link(from, r.IntN(first))
			} else {
				g.link(from, first+r.IntN(room))
			}
		}
		if g.ends[from] = r.Int64N(3) - 1; kind == games.Scoring {
			g.ends[from] = r.Int64N(9) - 4
		}
	}
	return maze{g, room}
}

func (g *dag) link(from, to int) {
	if !slices.Contains(g.to[from], to) {
		g.to[from], g.moves[from] = append(g.to[from], to), append(g.moves[from], games.Move{To: name(to)})
	}
}

func (m maze) Roots() (all []games.Position) {
	for p := range m.to {
		all = append(all, name(p))
	}
	return all
}

// withExtraTurns makes some moves keep the turn.
func (m maze) withExtraTurns() maze {
	for from, moves := range m.moves {
		for i := range moves {
			moves[i].Again = (from+3*i)%4 == 0
		}
	}
	return m
}

func (m maze) end(p int) int64 {
	switch m.rules.Kind {
	case games.Normal:
		return -1
	case games.Misere:
		return 1
	}
	return m.ends[p]
}

// A verdict is a margin for the player to move, with its remoteness, or -1 if it has none.
type verdict struct{ margin, remoteness int64 }

// plainVerdicts searches every position one move deeper at a time, calling a line
// that is cut short a draw, until that changes nothing. Then it does the same for
// remoteness, with the moves that keep the margin.
func (m maze) plainVerdicts() []verdict {
	worth := func(v []verdict, p, i int) int64 {
		if m.moves[p][i].Again {
			return v[m.to[p][i]].margin
		}
		return -v[m.to[p][i]].margin
	}
	deepen := func(v []verdict, search func(v []verdict, p int) verdict) []verdict {
		for {
			deeper := make([]verdict, len(v))
			for p := range v {
				deeper[p] = search(v, p)
			}
			if slices.Equal(v, deeper) {
				return v
			}
			v = deeper
		}
	}
	margins := deepen(make([]verdict, len(m.to)), func(v []verdict, p int) verdict {
		best := m.end(p)
		for i := range m.to[p] {
			if i == 0 || worth(v, p, i) > best {
				best = worth(v, p, i)
			}
		}
		return verdict{best, -1}
	})
	return deepen(margins, func(v []verdict, p int) verdict {
		var lengths []int64
		for i, to := range m.to[p] {
			if worth(v, p, i) == v[p].margin {
				lengths = append(lengths, v[to].remoteness)
			}
		}
		switch unknown := slices.Contains(lengths, -1); {
		case v[p].margin == 0 || v[p].remoteness >= 0:
			return v[p]
		case len(lengths) == 0:
			return verdict{v[p].margin, 0}
		case v[p].margin < 0 && unknown, slices.Max(lengths) < 0:
			return v[p]
		}
		// Lengths become known in rising order, so all of a winner's known ones are equal.
		return verdict{v[p].margin, slices.Max(lengths) + 1}
	})
}

// plainGrundy labels in rounds, just as the definition is worded. An infinite value is -1.
func (m maze) plainGrundy() []int {
	for labels := slices.Repeat([]int{-1}, len(m.to)); ; {
		has := func(p, n int) bool { return slices.ContainsFunc(m.to[p], func(to int) bool { return labels[to] == n }) }
		next := slices.Clone(labels)
		for p := range labels {
			n := 0
			for has(p, n) {
				n++
			}
			if labels[p] < 0 && !slices.ContainsFunc(m.to[p], func(to int) bool { return labels[to] < 0 && !has(to, n) }) {
				next[p] = n
			}
		}
		if slices.Equal(labels, next) {
			return labels
		}
		labels = next
	}
}

// A tieredMaze has a tier for each room, and a group for each two. The last room
// has the first slots. Position i of a room has the slot i times gap, and the rest are void.
type tieredMaze struct {
	maze
	gap  int
	back [][]int
}

func (m maze) tiered(gap int) tieredMaze {
	t := tieredMaze{m, gap, make([][]int, len(m.to))}
	for from, options := range m.to {
		for _, to := range options {
			if to/m.room == from/m.room {
				t.back[to] = append(t.back[to], from)
			}
		}
	}
	return t
}

func (t tieredMaze) rooms() int { return len(t.to) / t.room }

func (t tieredMaze) tierSize() int { return (t.room*t.gap/games.TierAlign + 1) * games.TierAlign }

func (t tieredMaze) tierOf(p int) int { return t.rooms() - 1 - p/t.room }

func (t tieredMaze) local(p int) int { return p % t.room * t.gap }

func (t tieredMaze) key(p int) games.Key {
	return games.Key{Lo: uint64(t.tierOf(p)*t.tierSize() + t.local(p))}
}

func (t tieredMaze) at(tier, slot int) int { return (t.rooms()-1-tier)*t.room + slot/t.gap }

func (t tieredMaze) index(k games.Key) int {
	return t.at(int(k.Lo)/t.tierSize(), int(k.Lo)%t.tierSize())
}

// each visits the positions of a set, with their bits.
func (t tieredMaze) each(tier int, word uint32, set uint64, visit func(p int, bit uint64)) {
	for ; set != 0; set &= set - 1 {
		visit(t.at(tier, 64*int(word)+bits.TrailingZeros64(set)), set&-set)
	}
}

func (t tieredMaze) Shape() games.Shape                  { return games.Shape{Size: uint64(t.rooms() * t.tierSize())} }
func (t tieredMaze) Layer(games.Key) uint64              { return 0 }
func (t tieredMaze) Position(k games.Key) games.Position { return name(t.index(k)) }

func (t tieredMaze) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	return append(dst, t.key(number(p))), true
}

func (t tieredMaze) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for _, to := range t.to[t.index(k)] {
		dst = append(dst, games.Option{Key: t.key(to)})
	}
	if t.rules.Kind.Impartial() {
		return dst, 0
	}
	return dst, int32(t.end(t.index(k)))
}

func (t tieredMaze) Tiers() []games.Tier {
	tiers := make([]games.Tier, t.rooms())
	for i := range tiers {
		tiers[i] = games.Tier{Group: fmt.Sprint("floor ", (t.rooms()-1-i)/2), Size: uint64(t.tierSize())}
	}
	for from, options := range t.to {
		for _, to := range options {
			if tier := &tiers[t.tierOf(from)]; t.tierOf(to) != t.tierOf(from) && !slices.Contains(tier.Needs, t.tierOf(to)) {
				tier.Needs = append(tier.Needs, t.tierOf(to))
			}
		}
	}
	return tiers
}

func (t tieredMaze) Slots(_ int, word uint32) (positions, twins uint64) {
	first := 64 * int(word)
	for slot := (first + t.gap - 1) / t.gap * t.gap; slot < min(first+64, t.room*t.gap); slot += t.gap {
		positions |= 1 << (slot - first)
	}
	return positions, 0
}

func (t tieredMaze) Exits(tier int, word uint32, set uint64, dst []games.Exit) (_ []games.Exit, closed uint64) {
	t.each(tier, word, set, func(p int, bit uint64) {
		t.visited()
		if len(t.to[p]) == 0 {
			dst = append(dst, games.Exit{Bits: bit, Tier: games.Ended, End: int32(t.end(p))})
		}
		before := len(dst)
		for _, to := range t.to[p] {
			if t.tierOf(to) != tier {
				dst = append(dst, games.Exit{Bits: bit, Tier: int32(t.tierOf(to)), To: uint64(t.local(to))})
			}
		}
		if len(dst)-before == len(t.to[p]) && p%2 == 0 {
			closed |= bit
		}
	})
	return dst, closed
}

func (t tieredMaze) Unmoves(tier int, word uint32, set uint64, dst []games.SlotSet) []games.SlotSet {
	t.each(tier, word, set, func(p int, _ uint64) {
		for _, from := range t.back[p] {
			dst = append(dst, games.SlotSet{Word: uint32(t.local(from) / 64), Bits: 1 << (t.local(from) % 64)})
		}
	})
	return dst
}

func (t tieredMaze) Escapes(tier int, word uint32, set uint64, open []uint64) (escapes uint64) {
	t.each(tier, word, set, func(p int, bit uint64) {
		for _, to := range t.to[p] {
			if t.tierOf(to) == tier && open[t.local(to)/64]>>(t.local(to)%64)&1 != 0 {
				escapes |= bit
			}
		}
	})
	return escapes
}
