package checkers

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// initials holds those of the colours.
const initials = "BW"

func (s square) append(text []byte) []byte { return strconv.AppendInt(text, int64(s)+1, 10) }

func (b *board) position() games.Position {
	var room [48]byte
	text := append(room[:0], initials[b.turn])
	for _, c := range []colour{white, black} {
		text = append(text, ':', initials[c])
		for rest := b.side(c); rest != 0; rest &= rest - 1 {
			if rest != b.side(c) {
				text = append(text, ',')
			}
			if b.of[c.kings()]&lowest(rest).bit() != 0 {
				text = append(text, 'K')
			}
			text = lowest(rest).append(text)
		}
	}
	return games.Position(text)
}

// read is the inverse of position. It checks nothing.
func read(p games.Position) (b board) {
	b.turn = colour(strings.IndexByte(initials, p[0]))
	var k kind
	var number square
	for i := 2; i <= len(p); i++ {
		switch {
		case i == len(p) || p[i] == ',' || p[i] == ':':
			if number != 0 {
				b.of[k] |= (number - 1).bit()
			}
			k, number = k.colour().men(), 0
		case p[i] <= '9':
			number = 10*number + square(p[i]-'0')
		case p[i] == 'K':
			k = k.colour().kings()
		default:
			k = colour(strings.IndexByte(initials, p[i])).men()
		}
	}
	return b
}

func quote(text string) string { return strconv.Quote(games.Excerpt(text, 20)) }

// parse reads PDN's FEN, by itself or in its tag. The two lists may come in
// either order, and may hold ranges such as 1-12.
func parse(text string) (b board, err error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	fields := strings.Split(strings.Trim(strings.TrimPrefix(text, "[FEN"), `"].`), ":")
	turn := strings.Index(initials, fields[0])
	if len(fields[0]) != 1 || turn < 0 {
		return b, fmt.Errorf("a position begins with the side to move, B or W, not %s", quote(fields[0]))
	}
	b.turn = colour(turn)
	var listed [2]bool
	for _, field := range fields[1:] {
		// Some programs add the move counters, as in :H0:F1.
		if strings.Trim(field, "HF0123456789") == "" && strings.IndexAny(field, "HF") == 0 {
			continue
		}
		if strings.IndexAny(field, initials) != 0 {
			return b, fmt.Errorf("a list of pieces begins with W or B, which %s does not", quote(field))
		}
		c := colour(strings.IndexByte(initials, field[0]))
		if listed[c] {
			return b, fmt.Errorf("%v's pieces are listed twice", c)
		}
		listed[c] = true
		for item := range strings.FieldsFuncSeq(field[1:], func(r rune) bool { return r == ',' }) {
			if err := b.place(c, item); err != nil {
				return b, err
			}
		}
	}
	if !listed[black] || !listed[white] {
		return b, errors.New("the side to move is followed by a list of each side's pieces")
	}
	return b, b.impossible()
}

func squareOf(number string) (square, bool) {
	n, err := strconv.ParseUint(number, 10, 8)
	return square(n - 1), err == nil && n >= 1 && n <= 32
}

// place adds one item of a list: a square or a range, with K in front for kings.
func (b *board) place(c colour, item string) error {
	k := c.men()
	numbers, crowned := strings.CutPrefix(item, "K")
	if crowned {
		k = c.kings()
	}
	from, to, isRange := strings.Cut(numbers, "-")
	if !isRange {
		to = from
	}
	first, ok := squareOf(from)
	last, lastOK := squareOf(to)
	if !ok || !lastOK || last < first {
		return fmt.Errorf("%s is not a square from 1 to 32, with K in front for a king", quote(item))
	}
	for s := first; s <= last; s++ {
		if b.occupied()&s.bit() != 0 {
			return fmt.Errorf("there are two pieces on square %d", s+1)
		}
		b.of[k] |= s.bit()
	}
	return nil
}

// impossible says why the pieces and the turn are no position.
func (b *board) impossible() error {
	for _, c := range []colour{black, white} {
		if late := b.of[c.men()] & c.men().crowning(); late != 0 {
			return fmt.Errorf("%v's man on %d would have been crowned, so write K%[2]d", c, lowest(late)+1)
		}
		if n := bits.OnesCount32(b.side(c)); n > 12 {
			return fmt.Errorf("%v has %d pieces, but can have at most 12", c, n)
		}
	}
	if last := b.turn.other(); b.side(last) == 0 {
		return fmt.Errorf("%v has no pieces, so the game ended before it could be %v's move", last, b.turn)
	}
	return nil
}

func (m move) String() string {
	mark := byte('-')
	if m.taken != 0 {
		mark = 'x'
	}
	var text []byte
	for _, s := range m.squares() {
		text = append(s.append(text), mark)
	}
	return string(text[:len(text)-1])
}

// parseMove finds the one legal move that a name fits. A capture may be given by
// its ends alone, and - and x stand for each other. The move's number may come first.
func parseMove(name string, legal []move) (move, error) {
	if len(legal) == 0 {
		return move{}, errors.New("the game is over")
	}
	bare := strings.Trim(name, " !?*")
	if rest := strings.TrimLeft(bare, "0123456789"); strings.HasPrefix(rest, ".") {
		bare = strings.TrimLeft(rest, ". ")
	}
	var route []square
	for number := range strings.SplitSeq(strings.NewReplacer("x", "-", "X", "-", ":", "-").Replace(bare), "-") {
		s, ok := squareOf(number)
		if !ok {
			return move{}, fmt.Errorf("%s is not squares from 1 to 32 with - or x between them, such as %v", quote(name), legal[0])
		}
		route = append(route, s)
	}
	var fits []move
	for _, m := range legal {
		if slices.Equal(m.squares(), route) {
			return m, nil
		}
		if slices.Equal([]square{m.from, m.to()}, route) {
			fits = append(fits, m)
		}
	}
	switch {
	case len(fits) == 1:
		return fits[0], nil
	case len(fits) > 1:
		return move{}, fmt.Errorf("%s could be %v or %v; give every square on the way", quote(name), fits[0], fits[1])
	case legal[0].taken != 0:
		return move{}, fmt.Errorf("%s is not legal: a capture must be made, and to its end, such as %v", quote(name), legal[0])
	}
	return move{}, fmt.Errorf("%v has no piece that can play %s; a legal move is %v", legal[0].kind.colour(), quote(name), legal[0])
}
