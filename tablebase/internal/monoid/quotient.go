package monoid

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// Series is that of the one blob in which a table holds its quotient.
const Series = 'Q'

// A Quotient is the misère quotient of the sums of some heaps.
type Quotient struct {
	*Monoid
	// Phi, the pretending function, holds the element of each heap from 0.
	Phi []Element
	// Period, unless nil, carries Phi on for ever.
	Period *games.Period
}

// Of returns the element of a heap, which must be in Phi unless there is a period.
func (q *Quotient) Of(heap uint64) Element {
	if q.Period != nil {
		heap = q.Period.Reduce(heap)
	}
	return q.Phi[heap]
}

// Product returns the element of a sum of heaps.
func (q *Quotient) Product(heaps []games.Key) (x Element) {
	for _, heap := range heaps {
		x = q.Times(x, q.Of(heap.Lo))
	}
	return x
}

// Through returns the quotient with an element for each heap up to last, and no period.
func (q *Quotient) Through(last uint64) Quotient {
	phi := make([]Element, last+1)
	for heap := range phi {
		phi[heap] = q.Of(uint64(heap))
	}
	return Quotient{Monoid: q.Monoid, Phi: phi}
}

// GeneratorHeaps returns the first heap that has each generator.
func (q *Quotient) GeneratorHeaps() []int {
	var heaps []int
	for heap, x := range q.Phi {
		if len(heaps) < len(q.Products) && x == q.Products[len(heaps)][0] {
			heaps = append(heaps, heap)
		}
	}
	return heaps
}

// Encode returns the quotient as docs/format.md describes it, without its period.
func (q *Quotient) Encode() []byte {
	numbers := []Element{Element(q.Order()), Element(len(q.Products))}
	for _, lost := range q.P {
		if numbers = append(numbers, 0); lost {
			numbers[len(numbers)-1] = 1
		}
	}
	var b []byte
	for _, n := range slices.Concat(numbers, slices.Concat(q.Products...), q.Phi) {
		b = binary.LittleEndian.AppendUint16(b, n)
	}
	return b
}

// Decode undoes Encode. It checks that the result is a commutative monoid,
// numbered as its heaps require, but not that it is any game's quotient.
func Decode(b []byte) (*Quotient, error) {
	errSize := errors.New("its size is impossible")
	if len(b)%2 != 0 || len(b) < 4 {
		return nil, errSize
	}
	numbers := make([]Element, len(b)/2)
	for i := range numbers {
		numbers[i] = binary.LittleEndian.Uint16(b[2*i:])
	}
	order, generators, rest := int(numbers[0]), int(numbers[1]), numbers[2:]
	if order == 0 || order > MaxOrder || generators > MaxGenerators || len(rest) <= order*(generators+1) ||
		len(rest) > order*(generators+1)+MaxHeap+1 || slices.Max(rest[:order]) > 1 {
		return nil, errSize
	}
	p := make([]bool, order)
	for x := range p {
		p[x] = rest[x] == 1
	}
	m, err := New(slices.Collect(slices.Chunk(rest[order:order*(generators+1)], order)), p)
	if err != nil {
		return nil, err
	}
	q := &Quotient{Monoid: m, Phi: rest[order*(generators+1):]}
	// Each heap's element is a product of those before it, or else the next generator.
	used := 0
	for _, x := range q.Phi {
		switch {
		case used < generators && x == m.Products[used][0]:
			used++
		case int(x) >= order || x != 0 && int(m.last[x]) >= used:
			return nil, errors.New("a heap's element is out of place")
		}
	}
	if q.Phi[0] != 0 || used < generators {
		return nil, errors.New("its generators are not those of its heaps")
	}
	return q, nil
}
