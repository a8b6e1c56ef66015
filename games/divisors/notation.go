package divisors

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
)

// maxText bounds a position's text, spaces included.
const maxText = 4096

// position spells s with a range for every run of three numbers or more.
func (s set) position() games.Position {
	if s.empty() {
		return "0"
	}
	var text []byte
	for m := range s.all() {
		follows, goesOn := m > 1 && s.has(m-1), m < maxN && s.has(m+1)
		switch {
		case follows && goesOn:
			continue
		case follows && m > 2 && s.has(m-2):
			text = append(text, '-')
		case len(text) > 0:
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(m), 10)
	}
	return games.Position(text)
}

// read is the inverse of position.
func read(p games.Position) set {
	s, _ := parseSet(string(p)) // a Position has been through parse
	return s
}

func parse(text string) (games.Position, error) {
	s, err := parseSet(text)
	if err != nil {
		return "", fmt.Errorf("%w; a position is the numbers left, such as %s", err, example)
	}
	return s.position(), nil
}

// rangeSigns are the ways in which people write a range.
var rangeSigns = [...]string{"..", "–", " - "}

func parseSet(text string) (set, error) {
	if len(text) > maxText {
		return set{}, fmt.Errorf("the position is %d bytes long, and the limit is %d", len(text), maxText)
	}
	text = strings.TrimSpace(text)
	for _, sign := range rangeSigns {
		text = strings.ReplaceAll(text, sign, "-")
	}
	if text == "0" {
		return set{}, nil
	}
	var s set
	for item := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		numbers, err := parseRange(item)
		if err != nil {
			return set{}, err
		}
		if twice := s.and(numbers); !twice.empty() {
			return set{}, fmt.Errorf("%d is there twice, but the board has each number once", twice.largest())
		}
		s = s.or(numbers)
	}
	if s.empty() {
		return set{}, errors.New("the position has no numbers (an empty board is 0)")
	}
	return s, nil
}

func parseRange(item string) (set, error) {
	from, to, isRange := strings.Cut(item, "-")
	if !isRange {
		to = from
	}
	var ends [2]int
	for i, digits := range [2]string{from, to} {
		m, err := strconv.ParseUint(digits, 10, 8)
		if errors.Is(err, strconv.ErrSyntax) {
			return set{}, fmt.Errorf("%.20q is not a positive number or a range", item)
		}
		if err != nil || m < 1 || m > maxN {
			return set{}, fmt.Errorf("%.20q is out of range: the numbers go from 1 to %d", digits, maxN)
		}
		ends[i] = int(m)
	}
	if ends[0] > ends[1] {
		return set{}, fmt.Errorf("the range %d-%d runs backwards", ends[0], ends[1])
	}
	return upTo(ends[1]).minus(upTo(ends[0] - 1)), nil
}
