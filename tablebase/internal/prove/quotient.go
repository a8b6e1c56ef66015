package prove

import (
	"cmp"
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

// A quotientProver proves a misère quotient for every sum of its heaps at once, so
// no sample would be quicker. The quotient is right if no position that it calls P
// has an option that it calls P, and every other position with a move has one.
//
// For the second, call (x, z) stuck if xz is N, and some position with the element
// x has no winning move of its own when it stands beside the element z. Adding a
// heap leads from stuck pairs to stuck pairs, and none may be (x, 1).
type quotientProver struct {
	*monoid.Quotient
	times [][]monoid.Element
	stuck [][]bool
	pairs [][2]monoid.Element
}

func (t *Table) quotient(ctx context.Context, q *monoid.Quotient) error {
	if t.end > monoid.MaxHeap+1 {
		return t.File.Damaged("its period takes more heaps to prove than a quotient can have")
	}
	p := newQuotientProver(q)
	if q.P[0] || !p.isReduced() {
		return t.File.Damaged("its misère quotient calls the empty position P, or has two elements that no sum tells apart")
	}
	var options []games.Option
	progress := t.Meter.Counter("proving", "heaps")
	for heap := range t.end {
		progress(heap, t.end)
		e, err := t.File.Entry(heap)
		if err == nil {
			options, _, err = t.index.Options(heap, options[:0])
		}
		switch {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case q.P[q.Of(heap)] != (e.Result < 0):
			return t.File.Damaged("the heap %d holds another outcome than its quotient gives it", heap)
		case !p.admits(q.Of(heap), options):
			return t.File.Damaged("its misère quotient gives some sum whose largest heap is %d an outcome that does not follow from its options", heap)
		}
	}
	return nil
}

func newQuotientProver(q *monoid.Quotient) *quotientProver {
	p := &quotientProver{Quotient: q, times: make([][]monoid.Element, q.Order()), stuck: make([][]bool, q.Order())}
	for x := range monoid.Element(q.Order()) {
		p.times[x], p.stuck[x] = make([]monoid.Element, q.Order()), make([]bool, q.Order())
		p.times[x][0] = x
		for y := monoid.Element(1); int(y) < q.Order(); y++ {
			parent, generator := q.Split(y)
			p.times[x][y] = q.Products[generator][p.times[x][parent]]
		}
		if !q.P[x] { // the empty position has no move
			p.stuck[0][x], p.pairs = true, append(p.pairs, [2]monoid.Element{0, x})
		}
	}
	return p
}

func (p *quotientProver) isReduced() bool {
	seen := map[string]bool{}
	for _, row := range p.times {
		outcomes := make([]byte, (len(row)+7)/8)
		for z, y := range row {
			if p.P[y] {
				outcomes[z/8] |= 1 << (z % 8)
			}
		}
		seen[string(outcomes)] = true
	}
	return len(seen) == p.Order()
}

// admits takes in the next heap, whose element is h, and reports whether the quotient is still right.
func (p *quotientProver) admits(h monoid.Element, options []games.Option) bool {
	if len(options) == 0 {
		return h == 0
	}
	wins, known := p.wins(options), true
	for z, won := range wins {
		lost := p.P[p.times[h][z]]
		if won && lost {
			return false
		}
		known = known && (won || lost || z != 0 && p.stuck[h][z])
	}
	// Where smaller heaps are stuck wherever this one is, they can stand in for it.
	if known {
		return true
	}
	divisors := make([][]monoid.Element, p.Order())
	for z, y := range p.times[h] {
		divisors[y] = append(divisors[y], monoid.Element(z))
	}
	for i := 0; i < len(p.pairs); i++ {
		x := p.pairs[i][0]
		for _, z := range divisors[p.pairs[i][1]] {
			switch xh := p.times[x][h]; {
			case wins[p.times[x][z]]:
			case z == 0:
				return false
			case !p.stuck[xh][z]:
				p.stuck[xh][z], p.pairs = true, append(p.pairs, [2]monoid.Element{xh, z})
			}
		}
	}
	return true
}

// wins says, for each element, whether one of a heap's options is P beside it.
func (p *quotientProver) wins(options []games.Option) []bool {
	var (
		left    []monoid.Element
		product monoid.Element
		seen    = make([]bool, p.Order())
	)
	for _, o := range options {
		if product = p.times[product][p.Of(o.Key.Lo)]; !o.More {
			if !seen[product] {
				left = append(left, product)
			}
			seen[product], product = true, 0
		}
	}
	wins := make([]bool, p.Order())
	for z, row := range p.times {
		wins[z] = slices.ContainsFunc(left, func(x monoid.Element) bool { return p.P[row[x]] })
	}
	return wins
}
