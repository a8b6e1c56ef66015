package board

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

// A Notation is one game's way to write its boards.
type Notation struct {
	// Marks are the characters of the cells, and Legend says what they mean.
	Marks, Legend string
	// Aliases are other characters that people write for a mark.
	Aliases map[rune]byte
	// Turns are the characters that name players 1 and 2 after a colon, or ""
	// where the marks show whose turn it is.
	Turns string
	// Example is a right position, for messages.
	Example games.Position
	// Fits says why a board is past the game's limits.
	Fits func(Size) error
	// Empty returns the usual start. Nil means Blank.
	Empty func(Size) Grid
	// Check says why a grid of known marks is no position, and fills in what
	// its writer may leave out.
	Check func(*Grid) error
	// SizeOf returns the size of a grid's board. Nil means the grid's own.
	SizeOf func(Size) Size
	// Respell, unless nil, turns the game's other ways to write a board into rows.
	Respell func(text string) (string, error)
}

// Parse reads rows of marks, or a size such as "4x5" for the empty board.
func (n Notation) Parse(text string) (games.Position, error) {
	g, err := n.grid(text)
	if err == nil {
		err = n.Check(&g)
	}
	if err != nil {
		return "", fmt.Errorf("%w; a position looks like %s", err, n.Example)
	}
	return g.Position(), nil
}

func (n Notation) grid(text string) (Grid, error) {
	if len(text) > maxText {
		return Grid{}, fmt.Errorf("the position is %d bytes long, and the limit is %d", len(text), maxText)
	}
	var err error
	if n.Respell != nil {
		if text, err = n.Respell(text); err != nil {
			return Grid{}, err
		}
	}
	text, turn, hasTurn := strings.Cut(strings.ToLower(text), ":")
	var g Grid
	if size, ok := parseSize(text); ok {
		g, err = n.empty(size)
	} else {
		g, err = n.rows(n.splitRows(text))
	}
	if err != nil || !hasTurn {
		return g, err
	}
	g.Turn, err = n.turn(strings.TrimSpace(turn))
	return g, err
}

func (n Notation) empty(s Size) (Grid, error) {
	if s.Rows < 1 || s.Cols < 1 {
		return Grid{}, errors.New("a board needs at least one row and one column")
	}
	if err := n.Fits(s); err != nil {
		return Grid{}, err
	}
	if n.Empty == nil {
		return Blank(s), nil
	}
	return n.Empty(s), nil
}

func (n Notation) size(g Grid) Size {
	if n.SizeOf == nil {
		return g.Size
	}
	return n.SizeOf(g.Size)
}

func (n Notation) rows(rows []string) (Grid, error) {
	if len(rows) == 0 {
		return Grid{}, errors.New("the position has no rows")
	}
	g := Grid{Size: Size{Rows: len(rows)}}
	for r, row := range rows {
		for _, c := range row {
			mark, ok := n.mark(c)
			if !ok {
				return Grid{}, fmt.Errorf("row %d has %q, but %s", r+1, c, n.Legend)
			}
			g.Marks = append(g.Marks, mark)
		}
		if length := len(g.Marks) - r*g.Cols; r == 0 {
			g.Cols = length
		} else if length != g.Cols {
			return Grid{}, fmt.Errorf("the rows differ in length: row 1 has %d and row %d has %d", g.Cols, r+1, length)
		}
	}
	return g, n.Fits(n.size(g))
}

func (n Notation) mark(c rune) (byte, bool) {
	if i := strings.IndexRune(n.Marks, c); i >= 0 {
		return n.Marks[i], true
	}
	mark, ok := n.Aliases[c]
	return mark, ok
}

func (n Notation) turn(text string) (byte, error) {
	if n.Turns == "" {
		return 0, errors.New("this game's positions have no colon")
	}
	for i, number := range []string{"1", "2"} {
		if text == number || text == n.Turns[i:i+1] {
			return n.Turns[i], nil
		}
	}
	return 0, fmt.Errorf("the player to move, after the colon, is %c or %c, not %.20q", n.Turns[0], n.Turns[1], text)
}

func parseSize(text string) (Size, bool) {
	r, c, _ := strings.Cut(strings.ReplaceAll(text, "×", "x"), "x")
	rows, errRows := strconv.ParseUint(strings.TrimSpace(r), 10, 15)
	cols, errCols := strconv.ParseUint(strings.TrimSpace(c), 10, 15)
	return Size{int(rows), int(cols)}, errRows == nil && errCols == nil
}

// splitRows splits at slashes and line ends, dropping spaces. Text with neither splits
// at its bars, as CGSuite writes rows, or else at its spaces, as when each row is an argument.
func (n Notation) splitRows(text string) []string {
	text = strings.TrimSpace(text)
	if _, isMark := n.mark('|'); !isMark && !strings.ContainsAny(text, "/\n") {
		text = strings.ReplaceAll(text, "|", "/")
	}
	if !strings.ContainsAny(text, "/\n") {
		return strings.Fields(text)
	}
	var rows []string
	for row := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '/' || c == '\n' }) {
		if row = strings.Join(strings.FieldsFunc(row, unicode.IsSpace), ""); row != "" {
			rows = append(rows, row)
		}
	}
	return rows
}
