package quotient

import "slices"

// A counter counts the heaps of some sizes, from 0 to size-1 and then round its last period.
type counter struct {
	heaps        set
	size, period int
}

// An extension is a candidate's monoid with some counters beside it. A state is
// an element plus the order times a tally, which holds the counts as digits.
type extension struct {
	*candidate
	counters []counter
	tallies  int
	// ticks[i][t] is the tally t with one more on counter i.
	ticks [][]int32

	// members are the states that positions have, in the order of their least positions.
	members []member
	// number is 1 more than a state's place in members, or 0.
	number     []int32
	generators []int
}

type member struct {
	x     element
	tally int32
	// Its least position is that of parent, with this heap.
	parent, heap int32
}

// A factor multiplies a state by some heaps.
type factor struct {
	row   []element
	ticks [][]int32
}

func (f *factor) times(x element, tally int32) (element, int32) {
	for _, tick := range f.ticks {
		tally = tick[tally]
	}
	return f.row[x], tally
}

func (e *extension) factor(heaps [2]int) *factor {
	f := &factor{row: e.row(e.row(e.Phi[heaps[0]])[e.Phi[heaps[1]]])}
	for _, heap := range heaps {
		for i, c := range e.counters {
			if c.heaps.has(heap) {
				f.ticks = append(f.ticks, e.ticks[i])
			}
		}
	}
	return f
}

func (e *extension) place(x element, tally int32) *int32 {
	return &e.number[int(tally)*len(e.P)+int(x)]
}

const maxStates = 1 << 22

// extend lists the states that positions have, or returns nil if there may be too many.
func extend(c *candidate, counters []counter) *extension {
	e := &extension{candidate: c, counters: counters, tallies: 1, members: []member{{}}}
	for _, c := range counters {
		if e.tallies *= c.size; e.tallies*e.Order() > maxStates {
			return nil
		}
	}
	unit := 1
	for _, c := range counters {
		tick := make([]int32, e.tallies)
		for t := range tick {
			if tick[t] = int32(t + unit); t/unit%c.size == c.size-1 {
				tick[t] -= int32(unit * c.period)
			}
		}
		e.ticks, unit = append(e.ticks, tick), unit*c.size
	}
	e.number = make([]int32, e.tallies*e.Order())
	e.number[0] = 1
	for heap := range e.Phi {
		f := e.factor([2]int{heap})
		if *e.place(f.times(0, 0)) != 0 {
			continue
		}
		e.generators = append(e.generators, heap)
		for i := 0; i < len(e.members); i++ {
			x, tally := f.times(e.members[i].x, e.members[i].tally)
			if place := e.place(x, tally); *place == 0 {
				e.members = append(e.members, member{x, tally, int32(i), int32(heap)})
				*place = int32(len(e.members))
			}
		}
	}
	return e
}

// find returns the member of a position.
func (e *extension) find(p position) int32 {
	var at member
	for _, heap := range p {
		at.x, at.tally = e.factor([2]int{heap}).times(at.x, at.tally)
	}
	return *e.place(at.x, at.tally) - 1
}

// least appends a member's least position.
func (e *extension) least(i int32, p position) position {
	for ; i != 0; i = e.members[i].parent {
		p = append(p, int(e.members[i].heap))
	}
	return p
}

// judge gives each member the outcome of its least position, whose options are
// all of earlier members. It also returns each generator's products.
func (e *extension) judge() (lost []bool, products [][]int32) {
	products = make([][]int32, len(e.generators))
	moves := make([][]*factor, len(e.generators))
	index := make([]int, len(e.Phi))
	for g, heap := range e.generators {
		index[heap], products[g] = g, make([]int32, len(e.members))
		f := e.factor([2]int{heap})
		for i, m := range e.members {
			products[g][i] = *e.place(f.times(m.x, m.tally)) - 1
		}
		seen := newSet(len(e.members))
		for _, o := range e.options(heap) {
			if i := int(e.find(o[:])); !seen.has(i) {
				seen.add(i)
				moves[g] = append(moves[g], e.factor(o))
			}
		}
	}
	lost = make([]bool, len(e.members))
	var p position
	for i := 1; i < len(lost); i++ {
		p, lost[i] = e.least(int32(i), p[:0]), true
		for j, rest := 0, int32(i); j < len(p) && lost[i]; j++ {
			if rest = e.members[rest].parent; j > 0 && p[j] == p[j-1] {
				continue
			}
			others := rest
			for _, heap := range p[:j] {
				others = products[index[heap]][others]
			}
			m := e.members[others]
			lost[i] = !slices.ContainsFunc(moves[index[p[j]]], func(f *factor) bool { return lost[*e.place(f.times(m.x, m.tally))-1] })
		}
	}
	return lost, products
}
