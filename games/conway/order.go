package conway

import "math/bits"

// A Relation is how one game compares with another.
type Relation string

// The relations. Games are only partly ordered.
const (
	Less     Relation = "<"
	Equal    Relation = "="
	Greater  Relation = ">"
	Confused Relation = "<>"
)

// Compare returns how f compares with g. The greater game is the better for Left.
func (f Form) Compare(g Form) (r Relation, err error) {
	a := f.arena
	defer a.catch(&err)
	switch h := a.own(g); {
	case f.id == h:
		return Equal, nil
	case a.atMost(f.id, h):
		return Less, nil
	case a.atMost(h, f.id):
		return Greater, nil
	}
	return Confused, nil
}

// An Outcome is an outcome class: who wins a game, whoever begins.
type Outcome string

// The outcome classes, of games above, below, confused with and equal to 0.
const (
	LeftWins     Outcome = "L"
	RightWins    Outcome = "R"
	NextWins     Outcome = "N"
	PreviousWins Outcome = "P"
)

// Wins reports whether s wins by moving first.
func (o Outcome) Wins(s Side) bool { return o == NextWins || o == [...]Outcome{LeftWins, RightWins}[s] }

// Outcome returns f's outcome class.
func (f Form) Outcome() Outcome {
	switch wins := f.arena.nodes[f.id].wins; {
	case wins[Left] && wins[Right]:
		return NextWins
	case wins[Left]:
		return LeftWins
	case wins[Right]:
		return RightWins
	}
	return PreviousWins
}

// noBetter reports whether g is at most as good as h for s.
func (a *Arena) noBetter(s Side, g, h id) bool {
	if s == Right {
		g, h = h, g
	}
	return a.atMost(g, h)
}

// byStops decides g <= h from rough stops where they suffice. Each stop respects
// the order, and a game lies between its stops but for an infinitesimal.
func byStops(g, h [2]int32) (atMost, decided bool) {
	if g[Left] > h[Left] || g[Right] > h[Right] {
		return false, true
	}
	return true, g[Left] < h[Right]
}

// atMost reports whether g <= h.
func (a *Arena) atMost(g, h id) bool {
	if atMost, decided := byStops(a.nodes[g].rough, a.nodes[h].rough); decided || g == h {
		return atMost
	}
	if i, j := a.nodes[g].atom, a.nodes[h].atom; i != 0 && j != 0 {
		return a.atoms[j-1].add(a.atoms[i-1].neg()).atLeastZero()
	}
	key := uint64(g)<<32 | uint64(h)<<1
	if entry := *a.order.place(key); entry&^1 == key {
		return entry&1 != 0
	}
	// g <= h unless some g^L >= h or some h^R <= g. They are not both atoms.
	atMost := (a.movesInVain(g, g, h) || !a.anyAsGood(Left, a.options(g, Left), h)) &&
		(a.movesInVain(h, g, h) || !a.anyAsGood(Right, a.options(h, Right), g))
	if atMost {
		key |= 1
	}
	a.order.put(key)
	return atMost
}

// movesInVain reports whether, with no look at them, the options of one of g and h
// cannot refute g <= h. Beside a game that is no number, a move in a number never
// helps (the number avoidance theorem). Another atom's options all have its stops.
func (a *Arena) movesInVain(one, g, h id) bool {
	if a.nodes[one].atom == 0 {
		return false
	}
	atLeast, decided := byStops(a.nodes[h].rough, a.nodes[g].rough)
	return a.isNumber(one) || decided && !atLeast
}

// anyAsGood reports whether one of options is at least as good as g for s.
func (a *Arena) anyAsGood(s Side, options []id, g id) bool {
	a.spend(len(options))
	for _, o := range options {
		if a.noBetter(s, g, o) {
			return true
		}
	}
	return false
}

// An orderCache remembers recent comparisons, each in one place, which a later one
// may take. An entry is the two ids and, in the lowest bit, the answer.
type orderCache struct {
	entries []uint64
	puts    int
}

const maxOrderCache = 1 << 20

func (c *orderCache) place(key uint64) *uint64 {
	i, _ := bits.Mul64((key>>1)*golden, uint64(len(c.entries)))
	return &c.entries[i]
}

func (c *orderCache) put(entry uint64) {
	if c.puts++; c.puts > len(c.entries)/2 && len(c.entries) < maxOrderCache {
		old := c.entries
		c.entries = make([]uint64, 4*len(old))
		for _, e := range old {
			if e != 0 {
				*c.place(e) = e
			}
		}
	}
	*c.place(entry) = entry
}
