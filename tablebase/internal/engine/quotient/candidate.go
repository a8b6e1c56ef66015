package quotient

import (
	"slices"

	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

type element = monoid.Element

// A set holds elements, a bit each.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s set) add(i int)      { s[i>>6] |= 1 << (i & 63) }

// A position is its heaps, the largest first, so slices.Compare is the order of positions.
type position []int

// A candidate is a quotient that may be wrong.
type candidate struct {
	monoid.Quotient
	options options
	// rows[x][z] is xz, and lost[x] is the z for which xz is P. Both are made on demand.
	rows [][]element
	lost []set
}

func newCandidate(q monoid.Quotient, moves options) *candidate {
	return &candidate{Quotient: q, options: moves, rows: make([][]element, q.Order()), lost: make([]set, q.Order())}
}

func (c *candidate) row(x element) []element {
	if c.rows[x] == nil {
		row := make([]element, c.Order())
		if x == 0 {
			for z := range row {
				row[z] = element(z)
			}
		} else {
			parent, g := c.Split(x)
			for z, y := range c.row(parent) {
				row[z] = c.Products[g][y]
			}
		}
		c.rows[x] = row
	}
	return c.rows[x]
}

func (c *candidate) lostWith(x element) set {
	if c.lost[x] == nil {
		c.lost[x] = newSet(c.Order())
		for z, y := range c.row(x) {
			if c.P[y] {
				c.lost[x].add(z)
			}
		}
	}
	return c.lost[x]
}

// wins returns the elements z such that a heap has a winning move beside any
// position whose element is z, or nil if the heap has no move at all.
func (c *candidate) wins(heap int) set {
	moves := c.options(heap)
	if len(moves) == 0 {
		return nil
	}
	wins, seen := newSet(c.Order()), newSet(c.Order())
	for _, o := range moves {
		if x := c.row(c.Phi[o[0]])[c.Phi[o[1]]]; !seen.has(int(x)) {
			seen.add(int(x))
			for i, word := range c.lostWith(x) {
				wins[i] |= word
			}
		}
	}
	return wins
}

// falseP returns the least position with this heap that is called P, although
// a move in the heap leaves one that is called P too.
func (c *candidate) falseP(heap int, wins set) position {
	lost := c.lostWith(c.Phi[heap])
	for z := range c.Order() {
		if wins.has(z) && lost.has(z) {
			heaps, p := c.GeneratorHeaps(), position{heap}
			for _, g := range c.Word(element(z)) {
				p = append(p, heaps[g])
			}
			slices.SortFunc(p, func(a, b int) int { return b - a })
			return p
		}
	}
	return nil
}

// earlier returns the lesser of two positions, where nil is none.
func earlier(p, q position) position {
	if p == nil || q != nil && slices.Compare(q, p) < 0 {
		return q
	}
	return p
}
