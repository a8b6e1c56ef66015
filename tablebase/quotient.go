package tablebase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
)

// A Quotient is a table's misère quotient: the monoid of sums of heaps, where two
// are the same element if no third sum tells their outcomes apart. Elements are
// written as words in the generators, such as ab^2c, and the identity as 1.
type Quotient struct {
	// Order counts the elements, and PPortion those whose positions are P.
	Order    int `json:"order"`
	PPortion int `json:"p_portion"`
	// Period and Preperiod are those of the heaps' elements, and nil until proved.
	Period    *uint64 `json:"period"`
	Preperiod *uint64 `json:"preperiod"`
	// Generators and Relations present the monoid, as in a^2=1.
	Generators []string `json:"generators"`
	Relations  []string `json:"relations"`
	PElements  []string `json:"p_elements"`
	// Heaps is the pretending function: the element of each heap from 0, to the
	// end of the first period or else to the table's last.
	Heaps []string `json:"heaps"`
}

// Presentation writes the monoid as the papers do: <a,b | a^2=1, b^3=b>.
func (q *Quotient) Presentation() string {
	return "<" + strings.Join(q.Generators, ",") + " | " + strings.Join(q.Relations, ", ") + ">"
}

func describeQuotient(q *monoid.Quotient) *Quotient {
	if q == nil {
		return nil
	}
	d := &Quotient{Order: q.Order(), Generators: []string{}, Relations: q.Relations(), PElements: []string{}}
	for g := range q.Products {
		d.Generators = append(d.Generators, monoid.GeneratorName(g))
	}
	names := make([]string, q.Order())
	for x, lost := range q.P {
		if names[x] = q.Name(monoid.Element(x)); lost {
			d.PElements = append(d.PElements, names[x])
		}
	}
	for _, x := range q.Phi {
		d.Heaps = append(d.Heaps, names[x])
	}
	if d.PPortion = len(d.PElements); q.Period != nil {
		d.Period, d.Preperiod = pointerTo(q.Period.Period), pointerTo(q.Period.Preperiod)
	}
	return d
}

// misereOptions is heapOptions for a table that has a quotient.
func (t *Table) misereOptions(v *Value, limit int) ([]*option, error) {
	q, game := t.probe.Quotient, t.probe.Game.(games.MisereHeaps)
	heaps, err := t.probe.Index.Keys(v.Position, nil)
	if err != nil {
		return nil, err
	}
	var wins []*option
	if v.Outcome == N {
		others := othersOf(q, heaps)
		wins, err = t.appraise(v, game.Wins(v.Position, limit, q.Period, func(heap, small, large uint64) bool {
			return q.P[q.Times(q.Times(others[heap], q.Of(small)), q.Of(large))]
		}))
		if err != nil {
			return nil, err
		}
	}
	// As many first moves as are still wanted, even if all the wins are among them.
	first, err := t.appraise(v, game.FirstMoves(v.Position, limit))
	if err != nil {
		return nil, err
	}
	losses := slices.DeleteFunc(slices.Clone(first), func(o *option) bool { return o.left.Outcome == P })
	if len(first)-len(losses) > len(wins) || (v.Outcome == N) != (len(wins) > 0 || len(first) == 0) {
		return nil, t.contradiction(v)
	}
	return append(wins, losses...), nil
}

// othersOf returns, for each size among some heaps, the product of all but one heap of that size.
func othersOf(q *monoid.Quotient, heaps []games.Key) map[uint64]monoid.Element {
	later := make([]monoid.Element, len(heaps)+1)
	for i, heap := range slices.Backward(heaps) {
		later[i] = q.Times(later[i+1], q.Of(heap.Lo))
	}
	others := map[uint64]monoid.Element{}
	var earlier monoid.Element
	for i, heap := range heaps {
		others[heap.Lo] = q.Times(earlier, later[i+1])
		earlier = q.Times(earlier, q.Of(heap.Lo))
	}
	return others
}

// quotientStep works out a position's outcome by multiplying its heaps' elements.
func (t *Table) quotientStep(v *Value) (Step, error) {
	const longest = 600
	q := t.probe.Quotient
	heaps, err := t.probe.Index.Keys(v.Position, nil)
	if err != nil {
		return Step{}, err
	}
	d := describeQuotient(q)
	s := newStep(StepQuotient, fmt.Sprintf("In misère play each heap stands for an element of the quotient %s, of order %d, and a sum for the product of its heaps' elements.",
		games.Excerpt(d.Presentation(), longest), d.Order), "heap", "element", "product so far")
	if q.Period != nil {
		s.Text += fmt.Sprintf(" The elements have the proved period %d from heap %d on.", q.Period.Period, q.Period.Preperiod)
	}
	var product monoid.Element
	for _, heap := range heaps {
		product = q.Times(product, q.Of(heap.Lo))
		s.add(strconv.FormatUint(heap.Lo, 10), q.Name(q.Of(heap.Lo)), q.Name(product))
	}
	s.Conclusion = fmt.Sprintf("The product is %s, which %s in the P-portion {%s}.", q.Name(product),
		map[bool]string{true: "is", false: "is not"}[q.P[product]], games.Excerpt(strings.Join(d.PElements, ", "), longest))
	return s, nil
}
