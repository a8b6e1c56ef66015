package chess

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
)

// rights are the letters of the castling rights, and corners the squares of their rooks.
const rights = "KQkq"

var corners = [len(rights)]square{7, 0, 63, 56}

// counters are what FEN adds to a position. No value depends on them.
type counters struct {
	// quiet is the plies since the last capture or pawn move.
	quiet int
	// number is that of the full move.
	number int
}

// position spells the board. It has counters, since some programs read no FEN
// without them, but always those of a new game, so that it has one spelling.
func (b *board) position() games.Position {
	var room [96]byte
	return games.Position(b.appendPosition(room[:0]))
}

func (b *board) appendPosition(text []byte) []byte { return append(b.appendFields(text), " 0 1"...) }

// appendFields appends the first four fields of FEN.
func (b *board) appendFields(text []byte) []byte {
	for rank := 7; rank >= 0; rank-- {
		file := square(0)
		for rest := b.occupied() & (rank1 << (8 * rank)); rest != 0; rest &= rest - 1 {
			s := lowest(rest)
			if s.file() > file {
				text = append(text, '0'+byte(s.file()-file))
			}
			text, file = append(text, b.at(s).letter()), s.file()+1
		}
		if file < 8 {
			text = append(text, '8'-byte(file))
		}
		text = append(text, '/')
	}
	text = append(text[:len(text)-1], ' ', "wb"[b.turn], ' ')
	for i, corner := range corners {
		if b.castling&corner.bit() != 0 {
			text = append(text, rights[i])
		}
	}
	if b.castling == 0 {
		text = append(text, '-')
	}
	if b.passed == 0 {
		return append(text, " -"...)
	}
	return b.passed.append(append(text, ' '))
}

func pieceOf(letter rune) (piece, bool) {
	i := strings.IndexRune(letters, letter)
	return piece{colour(i / int(kinds)), kind(i % int(kinds))}, i >= 0
}

func squareOf(name string) (square, bool) {
	if len(name) != 2 {
		return 0, false
	}
	file, rank := name[0]-'a', name[1]-'1'
	return square(8*rank + file), file < 8 && rank < 8
}

// read is the inverse of position. It checks nothing.
func read(p games.Position) (b board) {
	i := 0
	for s := square(56); p[i] != ' '; i++ {
		switch c := p[i]; {
		case c == '/':
			s -= 16
		case c <= '8':
			s += square(c - '0')
		default:
			man, _ := pieceOf(rune(c))
			b.toggle(man, s)
			s++
		}
	}
	if p[i+1] == 'b' {
		b.turn = black
	}
	for i += 3; p[i] != ' '; i++ {
		if p[i] != '-' {
			b.castling |= corners[strings.IndexByte(rights, p[i])].bit()
		}
	}
	if p[i+1] != '-' {
		b.passed, _ = squareOf(string(p[i+1 : i+3]))
	}
	return b
}

// fieldsOf splits FEN, which may be escaped as in a web address, or stand in
// quotes, in a PGN tag or in UCI's command.
func fieldsOf(text string) []string {
	if strings.ContainsAny(text, "%+") {
		text = strings.NewReplacer("%20", " ", "+", " ", "%2F", "/", "%2f", "/").Replace(text)
	}
	text = strings.TrimSpace(text)
	for _, prefix := range [...]string{"[FEN ", "position ", "fen "} {
		text = strings.TrimPrefix(text, prefix)
	}
	return strings.FieldsFunc(strings.Trim(text, `"] `), func(r rune) bool { return r == '_' || unicode.IsSpace(r) })
}

// parse reads FEN or EPD. The fields after the pieces may be left off from the end.
func parse(text string) (b board, n counters, err error) {
	fields := fieldsOf(text)
	if len(fields) == 0 {
		return b, n, errors.New("the position is empty")
	}
	if err := b.parsePieces(fields[0]); err != nil {
		return b, n, err
	}
	defaults := []string{"", "w", "-", "-"}
	if len(fields) == 1 && b.inCheck(black) {
		defaults[1] = "b"
	}
	fields = append(fields, defaults[min(len(fields), len(defaults)):]...)
	turn := slices.Index([]string{"w", "b"}, strings.ToLower(fields[1]))
	if turn < 0 {
		return b, n, fmt.Errorf("the side to move is w or b, not %s", quote(fields[1]))
	}
	b.turn = colour(turn)
	if err := b.impossible(); err != nil {
		return b, n, err
	}
	if err := b.parseCastling(fields[2]); err != nil {
		return b, n, err
	}
	if err := b.parsePassed(fields[3]); err != nil {
		return b, n, err
	}
	n, err = parseCounters(fields[4:])
	return b, n, err
}

func quote(text string) string { return strconv.Quote(games.Excerpt(text, 20)) }

func (b *board) parsePieces(field string) error {
	if n := strings.Count(field, "/") + 1; n != 8 {
		return fmt.Errorf("FEN has 8 ranks with / between them, but %s has %d", quote(field), n)
	}
	for i, row := range strings.Split(field, "/") {
		rank, files := 7-i, 0
		for _, c := range row {
			man, ok := pieceOf(c)
			switch {
			case c >= '1' && c <= '8':
				files += int(c - '0')
				continue
			case !ok:
				return fmt.Errorf("rank %d has %q, which is neither a piece (%s) nor 1 to 8 empty squares", rank+1, c, letters)
			case files < 8:
				b.toggle(man, square(8*rank+files))
			}
			files++
		}
		if files != 8 {
			return fmt.Errorf("rank %d, %s, has %d squares instead of 8", rank+1, quote(row), files)
		}
	}
	return nil
}

// impossible says why the pieces and the turn are no position. One that play
// cannot reach, as with a check that no move could have given, still is one.
func (b *board) impossible() error {
	for _, c := range []colour{white, black} {
		if n := bits.OnesCount64(b.all(c, king)); n != 1 {
			return fmt.Errorf("%v has %d kings, but needs exactly one (%c)", c, n, piece{c, king}.letter())
		}
		if men, pawns := bits.OnesCount64(b.by[c]), bits.OnesCount64(b.all(c, pawn)); men > 16 || pawns > 8 {
			return fmt.Errorf("%v has %d pieces with %d pawns, but can have at most 16 with 8", c, men, pawns)
		}
	}
	if stray := b.of[pawn] & backRanks; stray != 0 {
		return fmt.Errorf("there is a pawn on %v, but none can stand on the first or last rank", lowest(stray))
	}
	if around(b.of[king])&b.of[king] != 0 {
		return fmt.Errorf("the kings on %v and %v stand next to each other", lowest(b.all(white, king)), lowest(b.all(black, king)))
	}
	waiting := b.turn.other()
	if checks := b.attackers(b.turn, lowest(b.all(waiting, king))); checks != 0 {
		return fmt.Errorf("%v is in check from %v, so it cannot be %v's move", waiting, lowest(checks), b.turn)
	}
	return nil
}

func (b *board) parseCastling(field string) error {
	if field == "-" {
		return nil
	}
	for _, right := range field {
		i := strings.IndexRune(rights, right)
		if i < 0 {
			return fmt.Errorf("the castling rights are - or some of %s, not %s", rights, quote(field))
		}
		c := colour(i / 2)
		if home := c.own(4); b.all(c, king) != home.bit() || b.all(c, rook)&corners[i].bit() == 0 {
			return fmt.Errorf("the castling right %c needs %v's king on %v and a rook on %v, so write - for none", right, c, home, corners[i])
		}
		b.castling |= corners[i].bit()
	}
	return nil
}

func (b *board) parsePassed(field string) error {
	if field == "-" {
		return nil
	}
	s, ok := squareOf(strings.ToLower(field))
	if !ok {
		return fmt.Errorf("the en passant field is - or a square, not %s", quote(field))
	}
	last := b.turn.other()
	if last.own(s).rank() != 2 || b.all(last, pawn)&last.ahead(s).bit() == 0 || b.occupied()&doubleStep(last, s) != 0 {
		return fmt.Errorf("the en passant square is %v, but no pawn of %v's can have just passed over it, so write - for none", s, last)
	}
	b.passed = s
	b.settlePassed()
	return nil
}

// doubleStep returns the two squares that a pawn leaves empty when it passes over one.
func doubleStep(c colour, passed square) uint64 { return passed.bit() | c.other().ahead(passed).bit() }

// parseCounters reads what follows the four fields: FEN's counters, EPD's
// operations, or both. Of the operations only the two for the counters matter.
func parseCounters(fields []string) (counters, error) {
	n := counters{number: 1}
	for _, counter := range []*int{&n.quiet, &n.number} {
		if len(fields) > 0 && setCounter(counter, fields[0]) {
			fields = fields[1:]
		}
	}
	if len(fields) > 0 && fields[0][0] != ';' && !unicode.IsLetter(rune(fields[0][0])) {
		return n, fmt.Errorf("%s is neither a move counter nor an EPD operation", quote(fields[0]))
	}
	if len(fields) > 0 && fields[0] == "moves" {
		return n, errors.New("the position is followed by moves, which go in --after")
	}
	for i := 1; i < len(fields); i++ {
		switch fields[i-1] {
		case "hmvc":
			setCounter(&n.quiet, fields[i])
		case "fmvn":
			setCounter(&n.number, fields[i])
		}
	}
	n.number = max(n.number, 1)
	return n, nil
}

func setCounter(counter *int, field string) bool {
	n, err := strconv.ParseUint(strings.TrimSuffix(field, ";"), 10, 16)
	if err == nil {
		*counter = int(n)
	}
	return err == nil
}
