package chess

import (
	"errors"
	"fmt"
	"strings"
)

func (m move) appendUCI(text []byte) []byte {
	text = m.to.append(m.from.append(text))
	if m.promotion != king {
		text = append(text, piece{black, m.promotion}.letter())
	}
	return text
}

func (m move) String() string { return string(m.appendUCI(nil)) }

// appendSAN appends one of the legal moves in standard algebraic notation.
func (b *board) appendSAN(text []byte, m move, legal []move) []byte {
	if k := b.at(m.from).kind; k == king && m.castles() {
		if text = append(text, "O-O"...); m.to < m.from {
			text = append(text, "-O"...)
		}
	} else {
		if k != pawn {
			text = b.appendOrigin(append(text, letters[k]), k, m, legal)
		} else if b.captures(m) {
			text = append(text, 'a'+byte(m.from.file()))
		}
		if b.captures(m) {
			text = append(text, 'x')
		}
		if text = m.to.append(text); m.promotion != king {
			text = append(text, '=', letters[m.promotion])
		}
	}
	switch next := b.after(m); {
	case !next.inCheck(next.turn):
		return text
	case next.mated():
		return append(text, '#')
	}
	return append(text, '+')
}

// appendOrigin appends as much of the square that a piece leaves as tells it
// from others of its kind: the file if that serves, else the rank, else both.
func (b *board) appendOrigin(text []byte, k kind, m move, legal []move) []byte {
	like := b.all(b.turn, k) &^ m.from.bit()
	if like == 0 {
		return text
	}
	var rivals uint64
	for _, other := range legal {
		if other.to == m.to {
			rivals |= other.from.bit() & like
		}
	}
	switch {
	case rivals == 0:
		return text
	case rivals&(fileA<<m.from.file()) == 0:
		return append(text, 'a'+byte(m.from.file()))
	case rivals&(rank1<<(m.from&^7)) == 0:
		return append(text, '1'+byte(m.from.rank()))
	}
	return m.from.append(text)
}

// A pattern is what the name of a move says about it.
type pattern struct {
	// from holds the squares that the piece may stand on.
	from, to  uint64
	promotion kind
}

// patternOf reads UCI, SAN or long algebraic notation. The marks for a capture,
// a check and a move's merit are not checked, since people leave them out.
func (b *board) patternOf(name string) (p pattern, ok bool) {
	name = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(name, "+#!?"), "e.p."), "+#")
	home := b.turn.own(4)
	switch strings.NewReplacer("0", "O", "o", "O").Replace(name) {
	case "O-O":
		return pattern{from: b.all(b.turn, king) & home.bit(), to: (home + 2).bit()}, true
	case "O-O-O":
		return pattern{from: b.all(b.turn, king) & home.bit(), to: (home - 2).bit()}, true
	}
	name = strings.NewReplacer("x", "", "-", "", ":", "", "=", "").Replace(name)
	if len(name) < 2 {
		return p, false
	}
	if last, ok := pieceOf(rune(name[len(name)-1])); ok && last.kind != king && last.kind != pawn {
		p.promotion, name = last.kind, name[:len(name)-1]
	}
	cut := max(len(name)-2, 0)
	to, ok := squareOf(name[cut:])
	p.to, p.from, name = to.bit(), b.all(b.turn, pawn), name[:cut]
	if from, whole := squareOf(name); whole {
		p.from = from.bit()
		return p, ok
	}
	if name == "" {
		p.from &= fileA << to.file()
	} else if first, ok := pieceOf(rune(name[0])); ok && name[0] != 'b' {
		p.from, name = b.all(b.turn, first.kind), name[1:]
	}
	for _, c := range []byte(name) {
		switch {
		case c >= 'a' && c <= 'h':
			p.from &= fileA << (c - 'a')
		case c >= '1' && c <= '8':
			p.from &= rank1 << (8 * (c - '1'))
		default:
			return p, false
		}
	}
	return p, ok
}

// parseMove finds the one legal move that a name fits. The name may have its
// number in front, as in "1.e4" or "1...e5".
func (b *board) parseMove(name string, legal []move) (move, error) {
	if len(legal) == 0 {
		return move{}, errors.New("the game is over")
	}
	bare := strings.TrimSpace(name)
	if rest := strings.TrimLeft(bare, "0123456789"); strings.HasPrefix(rest, ".") {
		bare = strings.TrimLeft(rest, ". ")
	}
	example := fmt.Sprintf("%s or %v", b.appendSAN(nil, legal[0], legal), legal[0])
	p, ok := b.patternOf(bare)
	if !ok {
		return move{}, fmt.Errorf("%s is not a move in SAN or UCI, such as %s", quote(name), example)
	}
	var fits []string
	var found move
	for _, m := range legal {
		if p.from&m.from.bit() != 0 && p.to == m.to.bit() && (p.promotion == king || p.promotion == m.promotion) {
			fits, found = append(fits, string(b.appendSAN(nil, m, legal))), m
		}
	}
	switch {
	case len(fits) == 1:
		return found, nil
	case len(fits) > 1:
		return move{}, fmt.Errorf("%s could be any of %s; say which", quote(name), strings.Join(fits, ", "))
	}
	for rest := p.from & b.by[b.turn]; rest != 0; rest &= rest - 1 {
		if from := lowest(rest); b.targets(b.at(from).kind, from)&p.to != 0 && !b.allows(move{from: from, to: lowest(p.to)}) {
			return move{}, fmt.Errorf("%s would leave %v's king in check; a legal move is %s", quote(name), b.turn, example)
		}
	}
	return move{}, fmt.Errorf("%v has no piece that can play %s; a legal move is %s", b.turn, quote(name), example)
}
