package games

import (
	"fmt"
	"slices"
)

// A Declaration is what a [Literal] game tells a reader that cannot run its
// code. It is data that the table keeps, and part of the [Rules].
type Declaration struct {
	// Name heads the table's answers, and About gives the rules in words.
	Name  string `json:"name,omitempty"`
	About string `json:"about,omitempty"`
	Board Board  `json:"board,omitempty"`
	// Symmetry has a position and its images stored once. The build checks it
	// against the game's moves.
	Symmetry Symmetry `json:"symmetry,omitempty"`
	// Permutations generate the symmetry Permuted. Each gives every cell's
	// destination, counted from 0 in reading order.
	Permutations [][]int `json:"permutations,omitempty"`
	// Parts means that a position may be a sum; see [SplitParts].
	Parts bool `json:"parts,omitempty"`
}

// Board says how positions are drawn.
type Board string

// GridBoard means that a position is a string that spells a [Grid], or a tuple
// that begins with one.
const GridBoard Board = "grid"

// Symmetry names a group that acts on positions. All but Sorted move the cells
// of a [Grid]; a tuple that does not begin with a string is one row of cells.
type Symmetry string

// The symmetries.
const (
	// Sorted means that the order of a tuple's items means nothing.
	Sorted Symmetry = "sorted"
	// Mirror exchanges left and right.
	Mirror   Symmetry = "mirror"
	HalfTurn Symmetry = "half-turn"
	// Rectangle is both mirrors and the half turn, and Square adds the quarter
	// turns and the diagonal mirrors.
	Rectangle Symmetry = "rectangle"
	Square    Symmetry = "square"
	// Permuted is the group that Declaration.Permutations generate.
	Permuted Symmetry = "permutations"
)

// IsZero reports whether nothing is declared.
func (d Declaration) IsZero() bool { return d.equal(Declaration{}) }

func (d Declaration) equal(o Declaration) bool {
	return d.Name == o.Name && d.About == o.About && d.Board == o.Board && d.Symmetry == o.Symmetry && d.Parts == o.Parts &&
		slices.EqualFunc(d.Permutations, o.Permutations, slices.Equal)
}

// Check says what is wrong with d by itself, or returns nil.
func (d Declaration) Check() error {
	switch {
	case d.Board != "" && d.Board != GridBoard:
		return fmt.Errorf("there is no board %.40q; the one kind is %q", d.Board, GridBoard)
	case !slices.Contains([]Symmetry{"", Sorted, Mirror, HalfTurn, Rectangle, Square, Permuted}, d.Symmetry),
		(d.Symmetry == Permuted) != (len(d.Permutations) > 0):
		return fmt.Errorf("there is no symmetry %.40q; choose %q, %q, %q, %q, %q or a list of permutations", d.Symmetry, Sorted, Mirror, HalfTurn, Rectangle, Square)
	case d.Symmetry == Sorted && d.Board != "":
		return fmt.Errorf("the symmetry %q is for tuples with no order, and a board has one; choose another", Sorted)
	}
	for i, permutation := range d.Permutations {
		cells := len(d.Permutations[0])
		if len(permutation) != cells || cells > MaxPositionBytes {
			return fmt.Errorf("permutation %d has %d cells; give them all as many as the board has, and at most %d", i+1, len(permutation), MaxPositionBytes)
		}
		for want, got := range slices.Sorted(slices.Values(permutation)) {
			if got != want {
				return fmt.Errorf("permutation %d does not hold each number from 0 to %d once; give each cell's destination, in reading order", i+1, cells-1)
			}
		}
	}
	return nil
}
