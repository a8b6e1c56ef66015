package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxPositionBytes bounds the text of a position, and of a move's name, in a
// game that is not [Indexed].
const MaxPositionBytes = 4096

// A Literal game spells its positions as literals: whole numbers, True, False,
// None, strings as [AppendLiteralString] writes them, and tuples of these with
// no spaces, such as (3,(xx.x,),"a b"). If the game is [Sided], "@2" follows
// the literal when player 2 is to move.
//
// A table of such a game takes any of the [ReadLiteral] spellings without the
// game's code. Other recorded tables match names exactly.
type Literal interface {
	// LiteralPositions marks the game, and does nothing.
	LiteralPositions()
}

// SplitTurn parts a position of a [Literal] game into its literal and its turn.
func SplitTurn(p Position) (Position, Player) {
	if literal, ok := strings.CutSuffix(string(p), "@2"); ok {
		return Position(literal), 2
	}
	return p, 1
}

// JoinTurn returns a position of a [Literal] game with the turn given to player.
func JoinTurn(p Position, player Player) Position {
	if p, _ = SplitTurn(p); player == 2 {
		return p + "@2"
	}
	return p
}

// SplitTuple appends the items of a [Literal] position that is a tuple, as they are
// spelt, and returns the text that follows the last. Of any other it appends none.
func SplitTuple(items []string, p Position) (_ []string, after string) {
	text, depth, first := string(p), 0, 1
	for i := 0; i < len(text) && text[0] == '('; i++ {
		switch c := text[i]; c {
		case '"':
			quoted, _ := strconv.QuotedPrefix(text[i:])
			i += max(len(quoted)-1, 0)
		case '(':
			depth++
		case ',', ')':
			if depth == 1 && i > first {
				items, first, after = append(items, text[first:i]), i+1, text[i:]
			}
			if c == ')' {
				depth--
			}
		}
	}
	return items, after
}

// AppendLiteralString appends the one spelling of a string: bare if it is a
// plain word that means nothing else, and otherwise in double quotes. Digests
// depend on it, so it uses no table that grows with Unicode.
func AppendLiteralString(dst []byte, s string) []byte {
	if isPlainWord(s) {
		return append(dst, s...)
	}
	dst = append(dst, '"')
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', s[0])
		case unicode.IsControl(r) || r == utf8.RuneError && size == 1:
			for i := range size {
				dst = fmt.Appendf(dst, `\x%02x`, s[i])
			}
		default:
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return append(dst, '"')
}

// plainBytes are those of a plain word, which does not begin with a hyphen.
var plainBytes = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/-" {
		table[c] = true
	}
	return table
}()

func isPlainWord(s string) bool {
	for i := range len(s) {
		if !plainBytes[s[i]] {
			return false
		}
	}
	// The commands take "start" for the game's start.
	return s != "" && s[0] != '-' && !strings.EqualFold(s, "start") && !isConstant(s)
}

// isConstant reports whether a bare word is anything but a string. A number
// has no leading zero, so that a row of bits such as 0110 stays whole.
func isConstant(word string) bool {
	if word == "0" || word == "True" || word == "False" || word == "None" {
		return true
	}
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && digits[0] != '0' && !strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' })
}

// ReadLiteral returns what a person may mean by text, each in its one spelling,
// the plainest first. Outer brackets and commas are optional, square brackets
// do for round ones, and a string takes either quote or none. So 3 4 is (3,4),
// or else the string "3 4"; and 5 is the number, or else "5", or else (5,).
// With sided, the text may end in @1 or @2.
func ReadLiteral(text string, sided bool) ([]Position, error) {
	if len(text) > 4*MaxPositionBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", MaxPositionBytes)
	}
	text, _, turn := cutTypedTurn(text, sided)
	if text == "" {
		return nil, errors.New("it is empty")
	}
	whole := string(AppendLiteralString(nil, text))
	spellings := []string{whole}
	reader := literalReader{rest: text}
	literal, err := reader.list(0)
	if err == nil {
		spellings = slices.Compact([]string{literal, whole, "(" + literal + ",)"})
	}
	var readings []Position
	for _, s := range spellings {
		if p := JoinTurn(Position(s), turn); len(p) <= MaxPositionBytes {
			readings = append(readings, p)
		} else if readings == nil {
			return nil, fmt.Errorf("it is longer than the limit of %d bytes", MaxPositionBytes)
		}
	}
	// Text that opens as a tuple or a quoted string was meant as one.
	if err != nil && strings.ContainsAny(text[:1], `(["'`) {
		return nil, err
	}
	return readings, nil
}

// cutTypedTurn trims text, and with sided takes off the @1 or @2 that it may end in.
func cutTypedTurn(text string, sided bool) (rest, mark string, _ Player) {
	text = strings.TrimSpace(text)
	if !sided || !strings.HasSuffix(text, "@1") && !strings.HasSuffix(text, "@2") {
		return text, "", 1
	}
	return strings.TrimSpace(text[:len(text)-2]), text[len(text)-2:], Player(text[len(text)-1] - '0')
}

type literalReader struct{ rest string }

// list reads values up to the closing bracket, or with 0 up to the end.
func (r *literalReader) list(closer byte) (string, error) {
	var items []string
	comma := false // the last item has its comma
	for {
		r.rest = strings.TrimLeftFunc(r.rest, unicode.IsSpace)
		switch {
		case r.rest == "" && closer != 0:
			return "", fmt.Errorf("a closing %c is missing", closer)
		case r.rest == "" || closer != 0 && r.rest[0] == closer:
			r.rest = r.rest[min(1, len(r.rest)):]
			if len(items) != 1 {
				return "(" + strings.Join(items, ",") + ")", nil
			}
			if comma || closer == ']' {
				return "(" + items[0] + ",)", nil
			}
			return items[0], nil
		case r.rest[0] == ',' && len(items) > 0 && !comma:
			r.rest, comma = r.rest[1:], true
		default:
			item, err := r.value()
			if err != nil {
				return "", err
			}
			items, comma = append(items, item), false
		}
	}
}

func (r *literalReader) value() (string, error) {
	first := r.rest[0]
	switch first {
	case '(':
		r.rest = r.rest[1:]
		return r.list(')')
	case '[':
		r.rest = r.rest[1:]
		return r.list(']')
	case '"', '\'':
		return r.quoted(first)
	}
	end := strings.IndexFunc(r.rest, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,()[]"'`, c) })
	if end == 0 {
		return "", fmt.Errorf("a %q is out of place", first)
	}
	if end < 0 {
		end = len(r.rest)
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	if isConstant(word) {
		return word, nil
	}
	return string(AppendLiteralString(nil, word)), nil
}

func (r *literalReader) quoted(quote byte) (string, error) {
	var s []byte
	for r.rest = r.rest[1:]; r.rest != ""; {
		if r.rest[0] == quote {
			r.rest = r.rest[1:]
			return string(AppendLiteralString(nil, string(s))), nil
		}
		c, multibyte, rest, err := strconv.UnquoteChar(r.rest, quote)
		if err != nil {
			return "", errors.New(`a backslash starts no known escape; write \\ for the backslash itself`)
		}
		if r.rest = rest; multibyte {
			s = utf8.AppendRune(s, c)
		} else {
			s = append(s, byte(c))
		}
	}
	return "", fmt.Errorf("a closing %c is missing", quote)
}
