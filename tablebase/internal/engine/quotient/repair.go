package quotient

import (
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

// A guess says which heaps a repair counts along with the one that it must. It
// decides only whether the repairs come to an end, and how soon.
type guess func(c *candidate, heap, other int) bool

// Heaps that have been alike so far tend to stay so, and one repair then serves
// them all. Where that leads nowhere, each heap is counted alone.
var guesses = [...]guess{
	func(c *candidate, heap, other int) bool {
		return other == heap || other > heap && c.Phi[other] == c.Phi[heap] && c.Phi[heap] != 0
	},
	func(_ *candidate, heap, other int) bool { return other == heap },
}

// repair takes the least position that c gets wrong, and returns a candidate that
// is right up to that position and at it.
//
// In an extension, each state takes the outcome of its least position, worked out
// from that position's options. That is right wherever c was. So it is enough to
// add counters until the wrong position is the least of its state.
func repair(c *candidate, wrong position, alike guess, limit int) (monoid.Quotient, error) {
	var counters []counter
	for {
		e := extend(c, counters)
		if e == nil {
			return monoid.Quotient{}, errOutgrown
		}
		rival, i := e.least(e.find(wrong), nil), 0
		for i < len(rival) && rival[i] == wrong[i] {
			i++
		}
		if i == len(wrong) {
			return e.reduce(limit)
		}
		// The rival has fewer of this heap, and as many of each larger one.
		heaps := newSet(len(c.Phi))
		for other := range c.Phi {
			if alike(c, wrong[i], other) {
				heaps.add(other)
			}
		}
		counters = append(counters, newCounter(heaps, wrong))
	}
}

// newCounter returns a counter that tells p from any position with fewer of the heaps.
// Nearly every known quotient repeats with period 2, but a count that keeps
// growing may be the sign of a longer one.
func newCounter(heaps set, p position) counter {
	count := 0
	for _, heap := range p {
		if heaps.has(heap) {
			count++
		}
	}
	c := counter{heaps: heaps, size: count + 3, period: 2}
	for _, period := range [...]int{4, 12, 24} {
		if count > period {
			c.period = period
		}
	}
	return c
}

// classes numbers the elements that no product tells apart, in the order of each
// class's first. It refines by one generator at a time until none splits a class.
func classes[T int32 | element](lost []bool, products [][]T) (class []int32, count int) {
	class, next := make([]int32, len(lost)), make([]int32, len(lost))
	for i, p := range lost {
		if p != lost[0] {
			class[i] = 1
		}
	}
	// Most classes do not split, so only a part other than the first needs the map.
	type part struct{ product, id int32 }
	firsts, others := make([]part, len(lost)), map[[2]int32]int32{}
	for g, quiet := 0, 0; quiet < len(products); g = (g + 1) % len(products) {
		clear(firsts)
		clear(others)
		before := count
		count = 0
		for i, y := range products[g] {
			first := &firsts[class[i]]
			if first.id == 0 {
				count++
				*first = part{class[y], int32(count)}
			}
			id := first.id
			if first.product != class[y] {
				key := [2]int32{class[i], class[y]}
				if id = others[key]; id == 0 {
					count++
					id, others[key] = int32(count), int32(count)
				}
			}
			next[i] = id - 1
		}
		if class, next, quiet = next, class, quiet+1; count != before {
			quiet = 0
		}
	}
	return class, max(count, 1)
}

// reduce returns the least monoid that gives the members their outcomes.
func (e *extension) reduce(limit int) (monoid.Quotient, error) {
	lost, products := e.judge()
	class, order := classes(lost, products)
	if order > limit {
		return monoid.Quotient{}, errOutgrown
	}
	first, p := make([]int32, 0, order), make([]bool, 0, order)
	for i, c := range class {
		if int(c) == len(first) {
			first, p = append(first, int32(i)), append(p, lost[i])
		}
	}
	var rows [][]element
	for _, row := range products {
		if first[class[row[0]]] == row[0] {
			reduced := make([]element, order)
			for x, i := range first {
				reduced[x] = element(class[row[i]])
			}
			rows = append(rows, reduced)
		}
	}
	if len(rows) > monoid.MaxGenerators {
		return monoid.Quotient{}, errOutgrown
	}
	phi := make([]element, len(e.Phi))
	for heap := range phi {
		phi[heap] = element(class[e.find(position{heap})])
	}
	m, err := monoid.New(rows, p)
	return monoid.Quotient{Monoid: m, Phi: phi}, err
}
