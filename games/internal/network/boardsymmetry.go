package network

import "math/bits"

// A boardSymmetry folds a shape wherever it stands on a board, and however it is
// flipped or, on a square board, transposed. Vertex rows*col + row is at (row, col).
type boardSymmetry struct {
	rows, cols uint
	squares    [MaxVertices]square
}

type square struct {
	// flips has the vertex with no flip, the columns flipped, the rows flipped, and
	// both; transposed has the transposes of those.
	flips, transposed [4]Set
	row, col          uint
}

func newBoardSymmetry(rows, cols int) *boardSymmetry {
	b := &boardSymmetry{rows: uint(rows), cols: uint(cols)}
	for v := range rows * cols {
		s := &b.squares[v]
		s.row, s.col = uint(v%rows), uint(v/rows)
		for way := range s.flips {
			row, col := v%rows, v/rows
			if way&1 != 0 {
				col = cols - 1 - col
			}
			if way&2 != 0 {
				row = rows - 1 - row
			}
			s.flips[way], s.transposed[way] = Single(rows*col+row), Single(rows*row+col)
		}
	}
	return b
}

// fold returns the least image of a shape, not empty, each pushed into the first corner.
func (b *boardSymmetry) fold(set Set) Set {
	var (
		flips, transposed [4]Set
		low, high, last   = b.rows, uint(0), uint(0)
	)
	for half, word := range [...]uint64{set.Lo, set.Hi} {
		for ; word != 0; word &= word - 1 {
			s := &b.squares[(64*half+bits.TrailingZeros64(word))%MaxVertices]
			low, high, last = min(low, s.row), max(high, s.row), s.col
			flips[1], flips[2], flips[3] = flips[1].Or(s.flips[1]), flips[2].Or(s.flips[2]), flips[3].Or(s.flips[3])
			transposed[0], transposed[1] = transposed[0].Or(s.transposed[0]), transposed[1].Or(s.transposed[1])
			transposed[2], transposed[3] = transposed[2].Or(s.transposed[2]), transposed[3].Or(s.transposed[3])
		}
	}
	// The margins that each flip leaves before the shape.
	left, right := b.squares[set.First()%MaxVertices].col, b.cols-1-last
	n, top := b.rows, b.rows-1-high
	least := set.lower(n*left + low).least(flips[1].lower(n*right + low)).
		least(flips[2].lower(n*left + top).least(flips[3].lower(n*right + top)))
	if b.rows == b.cols {
		least = least.least(transposed[0].lower(n*low + left).least(transposed[1].lower(n*low + right))).
			least(transposed[2].lower(n*top + left).least(transposed[3].lower(n*top + right)))
	}
	return least
}

// lower takes n, which is below 128, from every member.
func (s Set) lower(n uint) Set {
	if n >= 64 {
		s = Set{Lo: s.Hi}
	}
	return Set{s.Hi >> (n & 63), s.Lo>>(n&63) | s.Hi<<1<<(^n&63)}
}

// least returns the lesser as a number. It has no branch, since either is as likely.
func (s Set) least(t Set) Set {
	_, borrow := bits.Sub64(t.Lo, s.Lo, 0)
	_, borrow = bits.Sub64(t.Hi, s.Hi, borrow)
	return Set{s.Hi ^ (s.Hi^t.Hi)&-borrow, s.Lo ^ (s.Lo^t.Lo)&-borrow}
}
