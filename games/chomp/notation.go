package chomp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A position has at most maxRows rows, of at most maxLength cells.
const maxLength = 1_000_000_000

// A bar is row lengths from the poison's row up. They never rise.
type bar []int

// barOf reads a position that Parse has spelt. The bar has no empty row.
// It is inlined, so that a short bar stays on its caller's stack.
func barOf(p games.Position) bar { return appendRows(make(bar, 0, 32), p) }

func appendRows(b bar, p games.Position) bar {
	n := 0
	for i := range len(p) {
		if p[i] == ',' {
			b, n = append(b, n), 0
		} else {
			n = 10*n + int(p[i]-'0')
		}
	}
	if n == 0 {
		return b
	}
	return append(b, n)
}

// isSpelt reports whether text is already a position as Parse spells it. It
// passes over the empty board and the longest rows, which are seldom asked for.
func isSpelt(text string) bool {
	n, below, rows := 0, maxLength/10-1, 1
	for i := range len(text) {
		switch c := text[i]; {
		case c == ',' && n > 0:
			n, below, rows = 0, n, rows+1
		case c < '0' || c > '9':
			return false
		default:
			if n = 10*n + int(c-'0'); n == 0 || n > below {
				return false
			}
		}
	}
	return n > 0 && rows <= maxRows
}

func (b bar) position() games.Position {
	if b.width() == 0 {
		return "0"
	}
	text := make([]byte, 0, 128)
	for _, n := range b {
		if n == 0 {
			break
		}
		text = append(strconv.AppendInt(text, int64(n), 10), ',')
	}
	return games.Position(text[:len(text)-1])
}

func (b bar) width() int {
	if len(b) == 0 {
		return 0
	}
	return b[0]
}

func (b bar) cells() (cells int64) {
	for _, n := range b {
		cells += int64(n)
	}
	return cells
}

// transposed exchanges rows and columns, which keeps every value.
func (b bar) transposed() bar {
	t := make(bar, b.width())
	height := len(b)
	for col := range t {
		for b[height-1] <= col {
			height--
		}
		t[col] = height
	}
	return t
}

func (g *game) Parse(text string) (games.Position, error) {
	if isSpelt(text) {
		return games.Position(text), nil
	}
	b, err := parseBar(text)
	if err == nil {
		return b.position(), nil
	}
	if commas := commaForm(text); commas != "" && len(commas) < 80 {
		return "", fmt.Errorf("%w; a bare number is one row, so for a row a digit write %s", err, commas)
	}
	return "", fmt.Errorf("%w; write row lengths from the poison's row up, such as 7,7,5, or a full bar such as 4x7", err)
}

var errTooTall = fmt.Errorf("a position has at most %d rows", maxRows)

func parseBar(text string) (bar, error) {
	text = strings.TrimSpace(text)
	for _, pair := range []string{"()", "[]"} {
		if strings.HasPrefix(text, pair[:1]) && strings.HasSuffix(text, pair[1:]) {
			text = strings.TrimSpace(text[1 : len(text)-1])
		}
	}
	if text == "" {
		return nil, errors.New("the position is blank (the empty board is 0)")
	}
	for _, times := range []string{"x", "X", "×"} {
		if rows, cols, ok := strings.Cut(text, times); ok {
			return parseRectangle(rows, cols)
		}
	}
	var b bar
	for group := range strings.SplitSeq(text, ",") {
		before := len(b)
		for field := range strings.FieldsSeq(group) {
			n, err := parseCount(field, "row length")
			switch {
			case err != nil:
				return nil, err
			case len(b) == maxRows:
				return nil, errTooTall
			case len(b) > 0 && n > b[len(b)-1]:
				return nil, fmt.Errorf("row %d (length %d) is longer than the row below it (length %d)", len(b)+1, n, b[len(b)-1])
			}
			b = append(b, n)
		}
		if len(b) == before {
			return nil, fmt.Errorf("the length of row %d is missing beside a comma", len(b)+1)
		}
	}
	return b, nil
}

func parseRectangle(rowsText, colsText string) (bar, error) {
	rows, err := parseCount(strings.TrimSpace(rowsText), "number of rows")
	if err != nil {
		return nil, err
	}
	cols, err := parseCount(strings.TrimSpace(colsText), "number of columns")
	if err != nil {
		return nil, err
	}
	if rows > maxRows {
		return nil, errTooTall
	}
	return slices.Repeat(bar{cols}, rows), nil
}

func parseCount(field, what string) (int, error) {
	n, err := strconv.ParseUint(field, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%.24q is not a %s", field, what)
	}
	if err != nil || n > maxLength {
		return 0, fmt.Errorf("the %s %.24q is past the limit of %d", what, field, maxLength)
	}
	return int(n), nil
}

// Notice warns that 221 is one long row, and not the textbooks' 2,2,1.
func (*game) Notice(text string) string {
	commas := commaForm(text)
	if commas == "" {
		return ""
	}
	return fmt.Sprintf("%s is read as one row of that length; for a row a digit, write %s", strings.TrimSpace(text), commas)
}

// commaForm puts commas between two or more digits that never rise, and
// returns "" for any other text.
func commaForm(text string) string {
	digits := []byte(strings.TrimSpace(text))
	if len(digits) < 2 || len(digits) > maxRows || digits[0] == '0' {
		return ""
	}
	previous := byte('9')
	for _, d := range digits {
		if d < '0' || d > previous {
			return ""
		}
		previous = d
	}
	return strings.Join(strings.Split(string(digits), ""), ",")
}
