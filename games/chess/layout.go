package chess

import "slices"

// A layout numbers the words of an ending's tiers. A word is the turn and the
// squares of the white king and of the officers: the pieces that are neither
// kings nor pawns.
type layout struct {
	// fields are the white king and then the officers, from the top of a squares value.
	fields []field
	// sides holds White's fields and Black's.
	sides [2][]field
	mask  squares
	// top is the white king's shift.
	top uint8
	// like is how many officers are alike, or 0, and likeShift that of the last of
	// them. Five pieces have room for one such run.
	like, likeShift uint8
	// folded means that there are no pawns, so the white king stays in the
	// triangle, and paired that it is ranked together with the first officer.
	folded, paired bool
	// used is the words for each turn, and half that with its padding.
	used, half uint32
}

type field struct {
	piece
	shift uint8
	// alike means that the piece is one of the run.
	alike bool
}

func newLayout(m material) layout {
	men := slices.DeleteFunc(m.men(), func(p piece) bool { return p.kind == pawn })
	l := layout{top: uint8(6 * len(men)), folded: m.pawns() == [2]int{}}
	for i, man := range slices.Insert(men, 0, piece{white, king}) {
		f := field{piece: man, shift: l.top - uint8(6*i), alike: i > 0 && m.count(man) > 1}
		if f.alike {
			l.like, l.likeShift = l.like+1, f.shift
		}
		l.fields, l.sides[f.colour] = append(l.fields, f), append(l.sides[f.colour], f)
	}
	l.mask, l.used, l.paired = 64<<l.top-1, 64<<l.top, l.folded && len(men) > 0
	if l.paired {
		l.used = pairCount << (l.top - 6)
	}
	l.half = (l.used + 63) &^ 63
	return l
}

// gather returns the squares of a board's fields. A missing king is on square 0.
func (l *layout) gather(b *board) (x squares) {
	var taken uint64
	for _, f := range l.fields {
		s := lowest(b.all(f.colour, f.kind) &^ taken)
		x, taken = x<<6|squares(s), taken|s.bit()
	}
	return x
}

// sorted puts like officers in rising order, from the top.
func (l *layout) sorted(x squares) squares {
	if l.like == 0 {
		return x
	}
	if x = x.ordered(l.likeShift); l.like == 3 {
		x = x.ordered(l.likeShift + 6).ordered(l.likeShift)
	}
	return x
}

// ordered exchanges a field with the one above if that is greater.
func (x squares) ordered(shift uint8) squares {
	if low, high := x.at(shift), x.at(shift+6); high > low {
		x ^= squares(low^high) * 0o101 << (shift & 31)
	}
	return x
}

// fold returns the least image of x that the layout allows, and the symmetry
// that makes it. Tied means that the image is its own transposition, so that
// the black king's squares on the two sides of the diagonal are twins.
func (l *layout) fold(x squares) (least squares, s symmetry, tied bool) {
	if !l.folded {
		return l.sorted(x), 0, false
	}
	s = toTriangle[x.at(l.top)]
	x = l.sorted(s.squares(x) & l.mask)
	if x.at(l.top).bit()&diagonal == 0 {
		return x, s, false
	}
	other := l.sorted(x.transposed())
	if other < x {
		return other, s ^ transposed, false
	}
	return x, s, other == x
}

// rank numbers a least image among the words of one turn.
func (l *layout) rank(x squares) uint32 {
	if !l.paired {
		return uint32(x)
	}
	low := (l.top - 6) & 31
	return uint32(pairRanks[x>>low&4095])<<low | uint32(x)&(1<<low-1)
}

// unrank takes a word apart. In the padding it reports false.
func (l *layout) unrank(word uint32) (x squares, turn colour, ok bool) {
	if word >= l.half {
		word, turn = word-l.half, black
	}
	if !l.paired || word >= l.used {
		return squares(word), turn, word < l.used
	}
	low := (l.top - 6) & 31
	return squares(pairs[word>>low])<<low | squares(word)&(1<<low-1), turn, true
}

// steady reports whether every move of a field keeps x its own least image, and
// so changes the word by the same amount as it changes x.
func (l *layout) steady(x squares, f field) bool {
	switch {
	case f.alike:
		return false
	case !l.folded:
		return true
	case f.shift == l.top:
		return false
	case x.at(l.top).bit()&diagonal == 0:
		return true
	}
	// With the king on the diagonal, a first officer off it settles the image.
	return f.shift < l.top-6 && !l.fields[1].alike && x.at(l.top-6).bit()&diagonal == 0
}
