// Package symmetry applies the symmetry that a game of literals declares. It
// works on the text of positions and moves, so the build and the reader turn them
// with the same code, and what the build has checked is what the reader answers.
package symmetry

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// maxOrder bounds a group, each of whose elements is tried on every position.
const maxOrder = 1024

// A Turn leads from a stored position to one of its images. The empty one changes
// nothing. Others are varints, as in docs/format.md: an element's number in its
// group, or under games.Sorted each item's destination.
type Turn string

// A Group is a declared symmetry. It is safe for goroutines.
type Group struct {
	symmetry games.Symmetry
	parts    bool
	// The elements are flips, or else permutations. The first is the identity.
	flips        []flip
	permutations [][]int
	turns        []Turn
	figures      sync.Pool
}

// A flip is a symmetry of the square: these steps, in this order.
type flip int

const (
	leftRight flip = 1 << iota
	upDown
	transposed
)

var flips = map[games.Symmetry][]flip{
	games.Mirror:    {0, leftRight},
	games.HalfTurn:  {0, leftRight | upDown},
	games.Rectangle: {0, 1, 2, 3},
	games.Square:    {0, 1, 2, 3, 4, 5, 6, 7},
}

// New returns the group that d declares, or nil if it declares none.
func New(d games.Declaration) (_ *Group, err error) {
	if err := d.Check(); err != nil || d.Symmetry == "" {
		return nil, err
	}
	g := &Group{symmetry: d.Symmetry, parts: d.Parts, flips: flips[d.Symmetry], turns: []Turn{""}}
	if d.Symmetry == games.Permuted {
		if g.permutations, err = generate(d.Permutations); err != nil {
			return nil, err
		}
	}
	for i := 1; i < len(g.flips)+len(g.permutations); i++ {
		g.turns = append(g.turns, turnOf([]int{i}))
	}
	g.figures.New = func() any { return &figure{group: g} }
	return g, nil
}

func turnOf(numbers []int) Turn {
	var b []byte
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return Turn(b)
}

// generate returns the group of some permutations, in lexical order.
func generate(generators [][]int) ([][]int, error) {
	group := [][]int{slices.Sorted(slices.Values(generators[0]))}
	known := map[Turn]bool{turnOf(group[0]): true}
	// Skipping the generators that add nothing leaves at most ten.
	var needed [][]int
	for _, generator := range generators {
		if known[turnOf(generator)] {
			continue
		}
		needed = append(needed, generator)
		for i := 0; i < len(group); i++ {
			for _, next := range needed {
				product := make([]int, len(next))
				for cell, to := range group[i] {
					product[cell] = next[to]
				}
				if key := turnOf(product); !known[key] {
					known[key], group = true, append(group, product)
				}
			}
			if len(group) > maxOrder {
				return nil, fmt.Errorf("its permutations generate more than %d symmetries; check them, or for a tuple with no order declare %q", maxOrder, games.Sorted)
			}
		}
	}
	slices.SortFunc(group, slices.Compare)
	return group, nil
}

// Fold returns the position that is stored for p, the least of its images, and
// the turn that leads from there back to p. The error says why p has no images.
func (g *Group) Fold(p games.Position) (games.Position, Turn, error) {
	f := g.figures.Get().(*figure)
	defer g.figures.Put(f)
	if err := f.read(p); err != nil || len(f.Marks) == 0 {
		return p, "", err
	}
	element, turn := f.least()
	if turn == "" {
		return p, "", nil
	}
	f.image = slices.Grow(f.image[:0], len(element))[:len(element)]
	for cell, from := range element {
		f.image[cell] = f.Marks[from]
	}
	return f.spell(f.image), turn, nil
}

// Unfold returns an image of p.
func (g *Group) Unfold(p games.Position, turn Turn) (games.Position, error) {
	f := g.figures.Get().(*figure)
	defer g.figures.Put(f)
	return f.unfold(p, turn)
}

// Moves appends the moves of an image of p, given those of p. A move without a
// name must have an empty one.
func (g *Group) Moves(dst []games.Move, p games.Position, moves []games.Move, turn Turn) (_ []games.Move, err error) {
	f := g.figures.Get().(*figure)
	defer g.figures.Put(f)
	dst = append(dst, moves...)
	turned := dst[len(dst)-len(moves):]
	if slices.ContainsFunc(moves, func(m games.Move) bool { return m.Cells }) {
		if err := f.turnCells(p, turned, turn); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(turned) && err == nil; i++ {
		if to := &turned[i].To; g.parts {
			*to, err = eachPart(*to, func(part games.Position) (games.Position, error) { return f.unfold(part, turn) }, false)
		} else {
			*to, err = f.unfold(*to, turn)
		}
	}
	return dst, err
}

func eachPart(sum games.Position, change func(games.Position) (games.Position, error), sorted bool) (_ games.Position, err error) {
	parts := games.SplitParts(sum)
	for i := 0; i < len(parts) && err == nil; i++ {
		parts[i], err = change(parts[i])
	}
	if sorted {
		slices.Sort(parts)
	}
	_, player := games.SplitTurn(sum)
	return games.JoinParts(parts, player), err
}

// Plain returns p without what means nothing in a position that a move leaves: the
// order of a sorted tuple, and the order and orientation of parts. The group may be nil.
func (g *Group) Plain(p games.Position, parts bool) (games.Position, error) {
	fold := func(p games.Position) (_ games.Position, err error) {
		if g != nil && (parts || g.symmetry == games.Sorted) {
			p, _, err = g.Fold(p)
		}
		return p, err
	}
	if parts {
		return eachPart(p, fold, true)
	}
	return fold(p)
}

// Turns returns the turns, but for the empty one, at which the rules are to be
// checked for a stored position. Only under games.Sorted may they miss an image.
func (g *Group) Turns(p games.Position) ([]Turn, error) {
	if g.symmetry != games.Sorted {
		return g.turns[1:], nil
	}
	f := g.figures.Get().(*figure)
	defer g.figures.Put(f)
	if err := f.read(p); err != nil {
		return nil, err
	}
	return f.orders(), nil
}

// Acts reports whether p is of a form that the group can change.
func (g *Group) Acts(p games.Position) bool {
	_, _, _, isBoard := games.CutBoard(p)
	return strings.HasPrefix(string(p), "(") || isBoard && g.symmetry != games.Sorted
}

var errTurn = errors.New("no such turn")
