package chess

import "github.com/mexbase/mexbase/games"

// Exits are the captures and the pawns' moves. Where there is a right to capture
// en passant every move is one, since it gives up the right.
func (g *game) Exits(n int, word uint32, set uint64, dst []games.Exit) (exits []games.Exit, closed uint64) {
	t := &g.tiers()[n]
	x, turn, _ := t.unrank(word)
	b := t.setUp(x, turn)
	leaving := b.by[turn.other()&1] &^ b.of[king]
	if t.passing {
		leaving, closed = leaving|^b.occupied(), set
	}
	old := len(dst)
	if turn == black {
		dst = g.kingExits(dst, &b, set, leaving)
	}
	var room [4]move
	for men := b.by[turn&1]; men != 0; men &= men - 1 {
		from := lowest(men)
		k := b.at(from).kind
		targets := b.targets(k, from) &^ b.of[king]
		if k != pawn {
			targets &= leaving
		}
		for ; targets != 0; targets &= targets - 1 {
			for _, m := range appendMove(room[:0], k, from, lowest(targets)) {
				next := b.after(m)
				able := set &^ between[m.from&63][m.to&63] & next.legal()
				if passing := able & next.passing(); passing != 0 {
					dst, able = g.exit(dst, &next, passing), able&^passing
				}
				if next.passed = 0; able != 0 {
					dst = g.exit(dst, &next, able)
				}
			}
		}
	}
	checked := set &^ b.unchecked(turn)
	for _, e := range dst[old:] {
		checked &^= e.Bits
	}
	if mates := t.helpless(&b, x, checked); mates != 0 {
		dst = append(dst, games.Exit{Bits: mates, Tier: games.Ended, End: -1})
	}
	return dst, closed
}

// kingExits appends the black king's moves to any of the squares in leaving.
func (x *index) kingExits(dst []games.Exit, b *board, set, leaving uint64) []games.Exit {
	for rest := leaving & around(set); rest != 0; rest &= rest - 1 {
		to, next := lowest(rest), *b
		if next.occupied()&to.bit() != 0 {
			next.toggle(next.at(to), to)
		}
		if next.attackers(white, to) == 0 {
			next.turn, next.passed = white, 0
			dst = x.exitTo(dst, next, to, set&reach[king][to])
		}
	}
	return dst
}

// exitTo appends one exit by which all of set reach the board with the black king on s.
func (x *index) exitTo(dst []games.Exit, b board, s square, set uint64) []games.Exit {
	b.toggle(piece{black, king}, s)
	at, slot, _ := x.find(&b)
	return append(dst, games.Exit{Bits: set, Tier: at.number(), To: slot})
}

// exit appends the exits to a board that leave the black king where it is in set.
func (x *index) exit(dst []games.Exit, b *board, set uint64) []games.Exit {
	m := b.material()
	if m.reversed() {
		// The black king becomes the white one, so each of its squares has another word.
		e, turned, home := x.byMaterial[m.swapped()], *b, lowest(b.of[king])^56
		turned.swapColours()
		tier, officers := e.tierOf(turned.structure()), e.gather(&turned)
		for ; set != 0; set &= set - 1 {
			at := tier
			at.place(officers|squares(lowest(set)^56)<<e.top, turned.turn)
			dst = append(dst, games.Exit{Bits: set & -set, Tier: at.number(), To: at.slot(home)})
		}
		return dst
	}
	at := x.byMaterial[m].siteOf(b)
	exit := games.Exit{Bits: set, Tier: at.number(), To: 64 * uint64(at.word), Offsets: &images[at.symmetry]}
	if at.tied {
		upper := exit
		upper.Bits, upper.Offsets = set&^at.symmetry.undo(lowerHalf), &images[at.symmetry^transposed]
		exit.Bits &^= upper.Bits
		dst = append(dst, upper)
	}
	return append(dst, exit)
}

// helpless returns those of set that have no legal move within the tier.
func (t *tier) helpless(b *board, x squares, set uint64) uint64 {
	if set != 0 && b.turn == black {
		set &^= around(b.unchecked(black))
	}
	for _, f := range t.sides[b.turn&1] {
		from := x.at(f.shift)
		for rest := attacks(f.kind, from, b.occupied()) &^ b.occupied(); rest != 0 && set != 0; rest &= rest - 1 {
			to, next := lowest(rest), *b
			next.toggle(f.piece, from)
			next.toggle(f.piece, to)
			set &= between[from&63][to] | ^next.unchecked(b.turn)
		}
	}
	return set
}
