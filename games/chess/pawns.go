package chess

import "slices"

// A structure is the pawns of a position, with any right to capture en passant.
// Only a move that cannot be taken back changes it.
type structure struct {
	pawns  [2]uint64
	passed square
}

func (b *board) structure() structure {
	return structure{[2]uint64{b.all(white, pawn), b.all(black, pawn)}, b.passed}
}

// board returns the pawns alone, with White to move.
func (s structure) board() (b board) {
	b.by, b.of[pawn], b.passed = s.pawns, s.pawns[white]|s.pawns[black], s.passed
	return b
}

// taker returns the side that has the right to capture en passant.
func (s structure) taker() colour { return colour(1 - s.passed/32) }

func (s structure) mirrored() structure {
	s.pawns = [2]uint64{mirrored.reflect(s.pawns[white]), mirrored.reflect(s.pawns[black])}
	if s.passed != 0 {
		s.passed ^= 7
	}
	return s
}

// code lists the square passed over, White's pawns and Black's, from the top.
func (s structure) code() squares {
	x := squares(s.passed)
	for _, set := range s.pawns {
		for ; set != 0; set &= set - 1 {
			x = x<<6 | squares(lowest(set))
		}
	}
	return x
}

// A family is the structures with the same numbers of pawns, either all with a
// right to capture en passant or all without.
type family struct {
	pawns   [2]int
	passing bool
}

func (f family) decode(x squares) (s structure) {
	for _, c := range []colour{black, white} {
		for range f.pawns[c] {
			s.pawns[c] |= x.at(0).bit()
			x >>= 6
		}
	}
	s.passed = x.at(0)
	return s
}

// codes returns, in order, the codes that are no greater than their mirror image's.
func (f family) codes() (codes []squares) {
	f.place(structure{}, f.pawns, ^backRanks, func(s structure) {
		if code := s.code(); code <= s.mirrored().code() {
			codes = append(codes, code)
		}
	})
	slices.Sort(codes)
	return codes
}

// count returns how many codes there are, since listing three pawns' would slow every lookup.
func (f family) count() int {
	w, b := f.pawns[white], f.pawns[black]
	if f.passing {
		return passings(w, b) + passings(b, w)
	}
	all := choose(48, w) * choose(48-w, b)
	if w%2 == 0 && b%2 == 0 {
		all += choose(24, w/2) * choose(24-w/2, b/2) // those that are their own mirror image
	}
	return all / 2
}

// passings counts the structures after a double step on the files a to d. It rules
// out three squares, and the takers may not all miss the one or two beside the pawn.
func passings(steppers, takers int) int {
	return (4*choose(45, takers) - choose(44, takers) - 3*choose(43, takers)) * choose(45-takers, steppers-1)
}

func choose(n, k int) int {
	if k == 0 {
		return 1
	}
	return choose(n-1, k-1) * n / k
}

// place adds the pawns that are left in every way, the next on one of the squares allowed.
func (f family) place(s structure, left [2]int, allowed uint64, visit func(structure)) {
	if left == [2]int{} {
		if !f.passing {
			visit(s)
			return
		}
		for set := s.passable(); set != 0; set &= set - 1 {
			s.passed = lowest(set)
			visit(s)
		}
		return
	}
	c := white
	if left[white] == 0 {
		c = black
	}
	left[c]--
	for rest := allowed &^ s.pawns[white]; rest != 0; rest &= rest - 1 {
		next, later := s, rest&(rest-1)
		next.pawns[c] |= lowest(rest).bit()
		if left[c] == 0 {
			later = ^backRanks
		}
		f.place(next, left, later, visit)
	}
}

// passable returns the squares that a pawn may just have passed over, beside an enemy pawn.
func (s structure) passable() uint64 {
	w, b := s.pawns[white], s.pawns[black]
	empty := ^(w | b)
	return empty & (rank1<<16&(w>>8)&(empty<<8)&pawnAttacks(black, b) | rank1<<40&(b<<8)&(empty>>8)&pawnAttacks(white, w))
}
