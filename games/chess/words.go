package chess

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// The functions of this file and of exits.go take a board without its black
// king, and give or take a set of squares for it: 64 positions at a time.

// unchecked returns the black king's squares that leave c's king out of check.
func (b *board) unchecked(c colour) uint64 {
	home := lowest(b.of[king])
	occupied := b.occupied()
	set := ^occupied &^ reach[king][home]
	if c == white {
		// The black king must block every check.
		for rest := b.attackers(black, home); rest != 0; rest &= rest - 1 {
			set &= between[home][lowest(rest)]
		}
		return set
	}
	for rest := b.by[white] &^ b.of[king] &^ b.of[pawn]; rest != 0; rest &= rest - 1 {
		from := lowest(rest)
		set &^= attacks(b.at(from).kind, from, occupied)
	}
	return set &^ pawnAttacks(white, b.all(white, pawn))
}

// legal returns the black king's squares that make a position.
func (b *board) legal() uint64 { return b.unchecked(b.turn.other()) }

// passing returns the black king's squares with which a capture en passant is legal.
func (b *board) passing() (set uint64) {
	for rest := b.passers(); rest != 0; rest &= rest - 1 {
		next := b.after(move{from: lowest(rest), to: b.passed})
		set |= next.legal()
	}
	return set
}

func (g *game) Slots(n int, word uint32) (positions, twins uint64) {
	t := &g.tiers()[n]
	x, turn, ok := t.unrank(word)
	least, _, tied := t.fold(x)
	if !ok || least != x {
		return 0, 0
	}
	occupied := t.occupied(x)
	if bits.OnesCount64(occupied) != len(t.fields)+t.pawns[white]+t.pawns[black] {
		return 0, 0
	}
	b := t.setUp(x, turn)
	set := b.legal()
	switch {
	case t.passing:
		vacated := doubleStep(turn.other(), b.passed)
		if turn != t.structure.taker() || occupied&vacated != 0 {
			return 0, 0
		}
		return set & b.passing() &^ vacated, 0
	case tied:
		return set & lowerHalf, set &^ lowerHalf
	case !t.folded && x.at(t.top).file() > 3 && t.structure == t.structure.mirrored():
		return 0, set
	}
	return set, 0
}

func (t *tier) occupied(x squares) uint64 {
	set := t.structure.pawns[white] | t.structure.pawns[black]
	for _, f := range t.fields {
		set |= x.at(f.shift).bit()
	}
	return set
}

// Unmoves are the moves of the side that has just played, since every move within
// a tier can be taken back. A black king in a piece's way stops it, and one on the
// square where it lands makes a void slot.
func (g *game) Unmoves(n int, word uint32, set uint64, dst []games.SlotSet) []games.SlotSet {
	t := &g.tiers()[n]
	if t.passing {
		return dst
	}
	x, turn, _ := t.unrank(word)
	occupied := t.occupied(x)
	base, same := t.otherTurn(word, turn)
	if turn == white {
		dst = append(dst, games.SlotSet{Word: same, Bits: around(set)})
	}
	for _, f := range t.sides[turn.other()&1] {
		from, shift := x.at(f.shift), f.shift&31
		path := &between[from&63]
		targets := attacks(f.kind, from, occupied) &^ occupied
		if t.steady(x, f) {
			for origin := same - uint32(from)<<shift; targets != 0; targets &= targets - 1 {
				to := lowest(targets)
				dst = append(dst, games.SlotSet{Word: origin + uint32(to)<<shift, Bits: set &^ path[to]})
			}
			continue
		}
		for ; targets != 0; targets &= targets - 1 {
			to := lowest(targets)
			least, s, tied := t.fold(x ^ squares(from^to)<<shift)
			image := set &^ path[to]
			if s != 0 {
				image = s.apply(image)
			}
			if tied {
				image |= transpose(image)
			}
			dst = append(dst, games.SlotSet{Word: base + t.rank(least), Bits: image})
		}
	}
	return dst
}

// otherTurn returns the first word of the other turn, and its word with the same squares.
func (l *layout) otherTurn(word uint32, turn colour) (base, same uint32) {
	if turn == white {
		return l.half, word + l.half
	}
	return 0, word - l.half
}

func (g *game) Escapes(n int, word uint32, set uint64, open []uint64) uint64 {
	t := &g.tiers()[n]
	x, turn, _ := t.unrank(word)
	base, same := t.otherTurn(word, turn)
	stuck := set
	if turn == black {
		if stuck &^= around(open[same]); stuck == 0 {
			return set
		}
	}
	occupied := t.occupied(x)
	// The last field comes first, since its moves lead to the nearest words.
	for i := len(t.sides[turn&1]) - 1; i >= 0 && stuck != 0; i-- {
		f := t.sides[turn&1][i]
		from, shift := x.at(f.shift), f.shift&31
		path := &between[from&63]
		targets := attacks(f.kind, from, occupied) &^ occupied
		if t.steady(x, f) {
			for origin := same - uint32(from)<<shift; targets != 0 && stuck != 0; targets &= targets - 1 {
				to := lowest(targets)
				stuck &= path[to] | ^open[origin+uint32(to)<<shift]
			}
			continue
		}
		for ; targets != 0 && stuck != 0; targets &= targets - 1 {
			to := lowest(targets)
			least, s, tied := t.fold(x ^ squares(from^to)<<shift)
			image := open[base+t.rank(least)]
			if tied {
				image |= transpose(image)
			}
			if s != 0 {
				image = s.undo(image)
			}
			stuck &= path[to] | ^image
		}
	}
	return set &^ stuck
}
