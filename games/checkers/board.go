package checkers

import (
	"math/bits"
	"slices"
)

// A square is PDN's number less 1. A set of squares has a bit for each.
type square uint8

func (s square) bit() uint32 { return 1 << (s & 31) }

// lowest returns the first square of a set that is not empty.
func lowest(set uint32) square { return square(bits.TrailingZeros32(set)) & 31 }

type colour uint8

const (
	black colour = iota
	white
)

func (c colour) other() colour  { return c ^ 1 }
func (c colour) String() string { return [...]string{"Black", "White"}[c] }

// A kind is a colour of man or of king.
type kind uint8

const kinds kind = 4

func (c colour) men() kind   { return kind(c&1) << 1 }
func (c colour) kings() kind { return c.men() | 1 }

func (k kind) colour() colour { return colour(k >> 1 & 1) }
func (k kind) crowned() bool  { return k&1 != 0 }

// opposite returns the same kind of the other colour, which moves as this one does backwards.
func (k kind) opposite() kind { return k ^ 2 }

// crowning returns the squares on which a piece becomes a king.
func (k kind) crowning() uint32 { return [kinds]uint32{0xf0000000, 0, 0xf, 0}[k&3] }

// A direction is a diagonal, as seen with Black at the top. Black's men go down.
type direction uint8

const (
	downLeft direction = iota
	downRight
	upLeft
	upRight
)

// directions returns those in which a kind moves: from first up to before end.
func (k kind) directions() (first, end direction) {
	return [kinds]direction{downLeft, downLeft, upLeft, downLeft}[k&3], [kinds]direction{upLeft, 4, 4, 4}[k&3]
}

// The rows of squares 1 to 4, 9 to 12 and so on begin one column in.
const (
	indented  uint32 = 0x0f0f0f0f
	leftEdge  uint32 = 0x10101010
	rightEdge uint32 = 0x08080808
)

// step moves every square of a set, and drops those that leave the board.
func (d direction) step(set uint32) uint32 {
	switch d {
	case downLeft:
		return set&indented<<4 | set&^(indented|leftEdge)<<3
	case downRight:
		return set&(indented&^rightEdge)<<5 | set&^indented<<4
	case upLeft:
		return set&indented>>4 | set&^(indented|leftEdge)>>5
	}
	return set&(indented&^rightEdge)>>3 | set&^indented>>4
}

// steps returns the squares that pieces of this kind reach from a set.
func (k kind) steps(set uint32) (to uint32) {
	inner, outer := set&(indented&^rightEdge), set&^(indented|leftEdge)
	if k != white.men() {
		to = set<<4 | inner<<5 | outer<<3
	}
	if k != black.men() {
		to |= set>>4 | inner>>3 | outer>>5
	}
	return to
}

// jumpers returns the squares from which a piece of this kind could jump.
func (k kind) jumpers(prey, empty uint32) (set uint32) {
	// Two steps the same way are a step of 4 and one of 3 or 5, in either order.
	const inner, outer = indented &^ rightEdge, ^(indented | leftEdge)
	if k != white.men() {
		straight, slanting := prey&(empty>>4), prey&(empty>>5&inner|empty>>3&outer)
		set = slanting>>4 | straight>>5&inner | straight>>3&outer
	}
	if k != black.men() {
		straight, slanting := prey&(empty<<4), prey&(empty<<3&inner|empty<<5&outer)
		set |= slanting<<4 | straight<<3&inner | straight<<5&outer
	}
	return set
}

// A board is a position.
type board struct {
	of   [kinds]uint32
	turn colour
}

func (b *board) side(c colour) uint32 { return b.of[c.men()] | b.of[c.kings()] }
func (b *board) occupied() uint32     { return b.of[0] | b.of[1] | b.of[2] | b.of[3] }

// swapColours turns the board round and gives each side the other's pieces.
func (b *board) swapColours() {
	b.of = [kinds]uint32{bits.Reverse32(b.of[2]), bits.Reverse32(b.of[3]), bits.Reverse32(b.of[0]), bits.Reverse32(b.of[1])}
	b.turn = b.turn.other()
}

// A move is a step, or a whole sequence of jumps.
type move struct {
	// route holds the squares that the piece stands on, five bits each with the
	// last lowest. No sequence has more than nine jumps.
	route uint64
	taken uint32
	kind  kind
	from  square
}

// usualMoves is room for the moves of nearly any position of six pieces.
const usualMoves = 24

func (m move) to() square { return square(m.route & 31) }

func (m move) then(to square, taken uint32) move {
	m.route, m.taken = m.route<<5|uint64(to), m.taken|taken
	return m
}

// squares returns the route from its start.
func (m move) squares() []square {
	route := make([]square, 1+max(bits.OnesCount32(m.taken), 1))
	for i := range route {
		route[i] = square(m.route >> (5 * i) & 31)
	}
	slices.Reverse(route)
	return route
}

func (m move) crowns() bool { return m.to().bit()&m.kind.crowning() != 0 }

func (b board) after(m move) board {
	b.turn = b.turn.other()
	b.of[b.turn.men()] &^= m.taken
	b.of[b.turn.kings()] &^= m.taken
	b.of[m.kind&3] ^= m.from.bit()
	if m.crowns() {
		m.kind |= 1
	}
	b.of[m.kind&3] |= m.to().bit()
	return b
}

// moves returns the legal moves in room, which is empty: men's before kings'.
func (b *board) moves(room []move) []move {
	if room = b.captures(room); len(room) > 0 {
		return room
	}
	empty := ^b.occupied()
	for k := b.turn.men(); k <= b.turn.kings(); k++ {
		for rest := b.of[k&3]; rest != 0; rest &= rest - 1 {
			room = appendSteps(room, k, lowest(rest), empty)
		}
	}
	return room
}

// appendSteps appends a piece's steps to any of these squares.
func appendSteps(dst []move, k kind, from square, allowed uint32) []move {
	for set := k.steps(from.bit()) & allowed; set != 0; set &= set - 1 {
		dst = append(dst, move{route: uint64(from)<<5 | uint64(lowest(set)), kind: k, from: from})
	}
	return dst
}

func (b *board) captures(dst []move) []move {
	prey, empty := b.side(b.turn.other()), ^b.occupied()
	for k := b.turn.men(); k <= b.turn.kings(); k++ {
		if b.of[k&3] == 0 {
			continue
		}
		for rest := b.of[k&3] & k.jumpers(prey, empty); rest != 0; rest &= rest - 1 {
			from := lowest(rest)
			dst = jumpOn(dst, move{route: uint64(from), kind: k, from: from}, prey, empty|from.bit())
		}
	}
	return dst
}

// jumpOn appends every way to finish a capture. A man is crowned only afterwards,
// so on the far row it has no way on, and the move ends as the rules say.
func jumpOn(dst []move, m move, prey, empty uint32) []move {
	ended := true
	for d, end := m.kind.directions(); d < end; d++ {
		if over := d.step(m.to().bit()) & prey; over != 0 {
			if landing := d.step(over) & empty; landing != 0 {
				dst, ended = jumpOn(dst, m.then(lowest(landing), over), prey^over, empty), false
			}
		}
	}
	if ended {
		dst = append(dst, m)
	}
	return dst
}
