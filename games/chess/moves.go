package chess

// A move is as UCI writes it: castling is the king's move.
type move struct {
	from, to square
	// promotion is king for none.
	promotion kind
}

// usualMoves is room for the moves of any position of five pieces.
const usualMoves = 96

// after returns the position that a move leaves, legal or not. After any double
// step it names the square passed over; play drops it where it gives no right.
func (b board) after(m move) board {
	mover := b.at(m.from)
	if b.occupied()&m.to.bit() != 0 {
		b.toggle(b.at(m.to), m.to)
	}
	b.toggle(mover, m.from)
	passed := b.passed
	b.passed, b.turn = 0, b.turn.other()
	b.castling &^= m.from.bit() | m.to.bit()
	switch {
	case m.promotion != king:
		mover.kind = m.promotion
	case mover.kind == pawn && m.to == passed:
		b.toggle(piece{b.turn, pawn}, b.turn.ahead(passed))
	case mover.kind == pawn && m.from^m.to == 16:
		b.passed = (m.from + m.to) / 2
	case mover.kind == king:
		b.castling &^= rank1 << mover.colour.own(0)
		if m.castles() {
			corner := m.from&^7 + 7*(m.to.file()/4)
			b.toggle(piece{mover.colour, rook}, corner)
			b.toggle(piece{mover.colour, rook}, (m.from+m.to)/2)
		}
	}
	b.toggle(mover, m.to)
	return b
}

// castles reports whether a king's move is castling.
func (m move) castles() bool { return m.to == m.from+2 || m.to+2 == m.from }

// play returns the position that a legal move leaves.
func (b *board) play(m move) board {
	next := b.after(m)
	next.settlePassed()
	return next
}

// passers returns the pawns that stand where they could capture en passant.
func (b *board) passers() uint64 {
	if b.passed == 0 {
		return 0
	}
	return pawnAttacks(b.turn.other(), b.passed.bit()) & b.all(b.turn, pawn)
}

// settlePassed forgets the square passed over unless a capture there is legal.
func (b *board) settlePassed() {
	for rest := b.passers(); rest != 0; rest &= rest - 1 {
		if b.allows(move{from: lowest(rest), to: b.passed}) {
			return
		}
	}
	b.passed = 0
}

// allows reports whether a move leaves its own king out of check.
func (b *board) allows(m move) bool {
	next := b.after(m)
	return !next.inCheck(b.turn)
}

// targets returns where a piece of the side to move can go, checks and castling aside.
func (b *board) targets(k kind, from square) uint64 {
	occupied := b.occupied()
	if k != pawn {
		return attacks(k, from, occupied) &^ b.by[b.turn&1]
	}
	prey := b.by[b.turn.other()&1]
	if b.passed != 0 {
		prey |= b.passed.bit()
	}
	set := pawnAttacks(b.turn, from.bit()) & prey
	if ahead := b.turn.ahead(from); occupied&ahead.bit() == 0 {
		set |= ahead.bit()
		if b.turn.own(from).rank() == 1 {
			set |= b.turn.ahead(ahead).bit() &^ occupied
		}
	}
	return set
}

// appendMove appends a move, or for a pawn that reaches the last rank its four promotions.
func appendMove(dst []move, k kind, from, to square) []move {
	if k == pawn && to.bit()&backRanks != 0 {
		return append(dst, move{from, to, queen}, move{from, to, rook}, move{from, to, bishop}, move{from, to, knight})
	}
	return append(dst, move{from: from, to: to})
}

// moves appends the legal moves, by kind of piece and then by squares.
func (b *board) moves(dst []move) []move {
	home := lowest(b.all(b.turn, king))
	// Only these pieces can leave the king in check, or any that takes en passant.
	doubtful := reach[queen][home] | home.bit() | b.passers()
	if b.inCheck(b.turn) {
		doubtful = b.occupied()
	} else {
		dst = b.castlings(dst, home)
	}
	for k := range kinds {
		for men := b.all(b.turn, k); men != 0; men &= men - 1 {
			from := lowest(men)
			for set := b.targets(k, from); set != 0; set &= set - 1 {
				if to := lowest(set); doubtful&from.bit() == 0 || b.allows(move{from: from, to: to}) {
					dst = appendMove(dst, k, from, to)
				}
			}
		}
	}
	return dst
}

// castlings appends those of a king that is not in check. No table holds the
// right, but moves may be played from a position that has it to one that has not.
func (b *board) castlings(dst []move, home square) []move {
	for rooks := b.castling & b.by[b.turn&1]; rooks != 0; rooks &= rooks - 1 {
		corner := lowest(rooks)
		m := move{from: home, to: home + 2}
		if corner < home {
			m.to = home - 2
		}
		if between[home][corner]&b.occupied() == 0 && b.attackers(b.turn.other(), (m.from+m.to)/2) == 0 && b.allows(m) {
			dst = append(dst, m)
		}
	}
	return dst
}

// captures reports whether a legal move takes a piece.
func (b *board) captures(m move) bool {
	return b.occupied()&m.to.bit() != 0 || b.of[pawn]&m.from.bit() != 0 && m.from.file() != m.to.file()
}

func (b *board) mated() bool {
	var room [usualMoves]move
	return b.inCheck(b.turn) && len(b.moves(room[:0])) == 0
}
