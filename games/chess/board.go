package chess

import (
	"math/bits"
	"sync"
)

// A square is 8 x rank + file, from 0 at a1. A bitboard has a bit for each.
type square uint8

func (s square) file() square { return s & 7 }
func (s square) rank() square { return s >> 3 }
func (s square) bit() uint64  { return 1 << (s & 63) }

func (s square) String() string { return string(s.append(nil)) }

func (s square) append(text []byte) []byte {
	return append(text, 'a'+byte(s.file()), '1'+byte(s.rank()))
}

// lowest returns the first square of a bitboard, or 0 if it is empty.
func lowest(set uint64) square { return square(bits.TrailingZeros64(set)) & 63 }

const (
	fileA     uint64 = 0x0101010101010101
	fileH            = fileA << 7
	rank1     uint64 = 0xff
	backRanks        = rank1 | rank1<<56
)

type colour uint8

const (
	white colour = iota
	black
)

func (c colour) other() colour  { return c ^ 1 }
func (c colour) String() string { return [...]string{"White", "Black"}[c] }

// own turns a square of White's into the same square from c's side of the board.
func (c colour) own(s square) square { return s ^ square(56*c) }

// ahead returns the square in front of a pawn of this colour.
func (c colour) ahead(s square) square { return s + 8 - square(16*c) }

type kind uint8

const (
	king kind = iota
	queen
	rook
	bishop
	knight
	pawn
	kinds
)

// letters holds the letters of the kinds, White's and then Black's.
const letters = "KQRBNPkqrbnp"

// A piece is any man: kings and pawns too.
type piece struct {
	colour colour
	kind   kind
}

func (p piece) letter() byte { return letters[int(p.colour)*int(kinds)+int(p.kind)] }

// A board is a position.
type board struct {
	by [2]uint64
	of [kinds]uint64
	// castling has the squares of the rooks that may still castle.
	castling uint64
	turn     colour
	// passed is the square that a pawn has just passed over, or 0. In a position it
	// is set only if the capture en passant is legal.
	passed square
}

func (b *board) occupied() uint64            { return b.by[white] | b.by[black] }
func (b *board) all(c colour, k kind) uint64 { return b.by[c&1] & b.of[k] }

// toggle puts a piece on an empty square, or takes it off its own.
func (b *board) toggle(p piece, s square) {
	b.by[p.colour&1] ^= s.bit()
	b.of[p.kind] ^= s.bit()
}

// at returns the piece on an occupied square.
func (b *board) at(s square) piece {
	p := piece{colour: colour(b.by[black] >> (s & 63) & 1)}
	for p.kind < pawn && b.of[p.kind]&s.bit() == 0 {
		p.kind++
	}
	return p
}

// swapColours turns the board over and gives each side the other's pieces.
func (b *board) swapColours() {
	b.by[white], b.by[black] = bits.ReverseBytes64(b.by[black]), bits.ReverseBytes64(b.by[white])
	for k, set := range b.of {
		b.of[k] = bits.ReverseBytes64(set)
	}
	b.turn = b.turn.other()
	if b.passed != 0 {
		b.passed ^= 56
	}
}

// These tables are filled when the first game is made, so that a program that
// plays no chess does not pay for them.
var (
	// reach holds the squares that a piece attacks on an empty board.
	reach [pawn][64]uint64
	// For two squares on a line, between holds those in between, and beyond those
	// that the second hides from the first.
	between, beyond [64][64]uint64

	prepare = sync.OnceFunc(func() {
		for from := range square(64) {
			traceRays(from)
			reach[king][from] = around(from.bit())
			for _, d := range [][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
				if to, ok := from.step(d); ok {
					reach[knight][from] |= to.bit()
				}
			}
		}
		prepareSymmetries()
	})
)

// step goes so many files and ranks, and reports whether that is on the board.
func (s square) step(d [2]int) (square, bool) {
	file, rank := int(s.file())+d[0], int(s.rank())+d[1]
	return square(8*rank + file), (file|rank)&^7 == 0
}

func traceRays(from square) {
	for _, d := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		var ray uint64
		for to, ok := from.step(d); ok; to, ok = to.step(d) {
			between[from][to] = ray
			ray |= to.bit()
		}
		for rest := ray; rest != 0; rest &= rest - 1 {
			to := lowest(rest)
			beyond[from][to] = ray &^ between[from][to] &^ to.bit()
		}
		slider := bishop
		if d[0]*d[1] == 0 {
			slider = rook
		}
		reach[slider][from] |= ray
		reach[queen][from] |= ray
	}
}

// around returns the squares that are a king's step from any in the set.
func around(set uint64) uint64 {
	beside := set&^fileH<<1 | set&^fileA>>1
	row := set | beside
	return beside | row<<8 | row>>8
}

// attacks returns the squares that a piece other than a pawn attacks. With few
// men on the board a blocker is rare, so this beats magic bitboards and their tables.
func attacks(k kind, from square, occupied uint64) uint64 {
	set := reach[k][from&63]
	for blockers := set & occupied; blockers != 0; blockers &= blockers - 1 {
		set &^= beyond[from&63][lowest(blockers)]
	}
	return set
}

func pawnAttacks(c colour, pawns uint64) uint64 {
	beside := pawns&^fileH<<1 | pawns&^fileA>>1
	if c == white {
		return beside << 8
	}
	return beside >> 8
}

// attackers returns c's pieces that attack a square.
func (b *board) attackers(c colour, s square) uint64 {
	s &= 63
	own := b.by[c&1]
	set := own & (reach[king][s]&b.of[king] | reach[knight][s]&b.of[knight] | pawnAttacks(c.other(), s.bit())&b.of[pawn])
	sliders := own & (reach[rook][s]&(b.of[rook]|b.of[queen]) | reach[bishop][s]&(b.of[bishop]|b.of[queen]))
	for ; sliders != 0; sliders &= sliders - 1 {
		if from := lowest(sliders); between[s][from]&b.occupied() == 0 {
			set |= from.bit()
		}
	}
	return set
}

func (b *board) inCheck(c colour) bool { return b.attackers(c.other(), lowest(b.all(c, king))) != 0 }
