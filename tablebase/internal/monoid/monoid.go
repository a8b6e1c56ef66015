// Package monoid is a misère quotient as a table holds it (Plambeck and Siegel):
// a finite commutative monoid, its P-portion, and an element for each heap. A
// sum of heaps is a P-position exactly when the product of their elements is in
// the P-portion.
//
// Positions are ordered by how many they have of the largest heap, then of the
// next, and so on, so that every move lowers a position. Elements are numbered
// by the least position that has each, which spells the element as a word. The
// generators are the heaps that those words use. So equal quotients are equal
// number for number.
package monoid

import (
	"errors"
	"slices"
)

// An Element is a member of a monoid. Element 0 is the identity.
type Element = uint16

// The most that a quotient may have. MaxHeap is for one with no proved period.
const (
	MaxOrder      = 5000
	MaxGenerators = 256
	MaxHeap       = 100_000
)

// A Monoid is a finite commutative monoid with a P-portion.
type Monoid struct {
	// Products[g][x] is the product of generator g and element x.
	Products [][]Element
	P        []bool
	// An element's word is that of its parent and then its last generator.
	parent []Element
	last   []uint16
}

// New checks that products are those of a commutative monoid of len(p)
// elements, numbered in order, and returns it.
func New(products [][]Element, p []bool) (*Monoid, error) {
	m := &Monoid{Products: products, P: p, parent: make([]Element, 1, len(p)+1), last: make([]uint16, 1, len(p)+1)}
	for g, row := range products {
		if len(row) != len(p) || len(p) == 0 || int(row[0]) != len(m.parent) || int(slices.Max(row)) >= len(p) {
			return nil, errors.New("a generator is out of place")
		}
		for x := 0; x < len(m.parent); x++ {
			if next := len(m.parent); int(row[x]) == next {
				m.parent, m.last = append(m.parent, Element(x)), append(m.last, uint16(g))
			} else if int(row[x]) > next {
				return nil, errors.New("its elements are out of order")
			}
		}
	}
	if len(m.parent) != len(p) {
		return nil, errors.New("its generators do not make all its elements")
	}
	// Maps that commute, and reach everything from one point, are a monoid's products.
	for g, row := range products {
		for _, other := range products[:g] {
			for x := range row {
				if row[other[x]] != other[row[x]] {
					return nil, errors.New("its products do not commute")
				}
			}
		}
	}
	return m, nil
}

// Order returns the number of elements.
func (m *Monoid) Order() int { return len(m.P) }

// Split returns an element other than the identity as a lesser one times its last generator.
func (m *Monoid) Split(x Element) (parent Element, generator int) { return m.parent[x], int(m.last[x]) }

// Times multiplies two elements.
func (m *Monoid) Times(x, y Element) Element {
	for ; y != 0; y = m.parent[y] {
		x = m.Products[m.last[y]][x]
	}
	return x
}

// Word returns the generators of an element's word, the last first.
func (m *Monoid) Word(x Element) []int {
	var word []int
	for ; x != 0; x = m.parent[x] {
		word = append(word, int(m.last[x]))
	}
	return word
}
