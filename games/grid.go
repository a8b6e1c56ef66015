package games

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Grid is a board that is spelt as its rows from the top, with "/" between
// them and a character for each cell. Rows may differ in length. Cells are
// numbered from 0 in reading order.
type Grid struct {
	Marks []rune
	// Ends has, for each row, the number of the cell after its last.
	Ends []int
}

// Read makes g the board that text spells, in the memory that g has. It reports
// false if text is not UTF-8.
func (g *Grid) Read(text string) bool {
	marks, ends, cells, ascii := slices.Grow(g.Marks[:0], len(text))[:len(text)], g.Ends[:0], 0, true
	for i := 0; i < len(text); i++ {
		mark := rune(text[i])
		if mark >= utf8.RuneSelf {
			var size int
			mark, size = utf8.DecodeRuneInString(text[i:])
			i, ascii = i+size-1, false
		}
		if mark == '/' {
			ends = append(ends, cells)
		} else {
			marks[cells], cells = mark, cells+1
		}
	}
	g.Marks, g.Ends = marks[:cells], append(ends, cells)
	return ascii || utf8.ValidString(text)
}

// Append appends the board's spelling.
func (g *Grid) Append(dst []byte) []byte {
	first := 0
	for _, end := range g.Ends {
		for _, mark := range g.Marks[first:end] {
			dst = utf8.AppendRune(dst, mark)
		}
		dst, first = append(dst, '/'), end
	}
	return dst[:len(dst)-1]
}

// Cell returns the number of the cell in a row and column, or -1 if there is none.
func (g *Grid) Cell(row, col int) int {
	if row < 0 || row >= len(g.Ends) || col < 0 {
		return -1
	}
	if row > 0 {
		col += g.Ends[row-1]
	}
	if col >= g.Ends[row] {
		return -1
	}
	return col
}

// Place returns the row and column of a cell.
func (g *Grid) Place(cell int) (row, col int) {
	for col = cell; cell >= g.Ends[row]; row++ {
		col = cell - g.Ends[row]
	}
	return row, col
}

// Cells appends the cells that a move's name lists; see [Move.Cells].
func (g *Grid) Cells(dst []int, name string) ([]int, error) {
	for word := range strings.SplitSeq(name, "-") {
		row, col, ok := ParseCell(word)
		cell := g.Cell(row, col)
		if !ok || cell < 0 {
			return nil, fmt.Errorf("the board has no cell %s", Excerpt(word, 20))
		}
		dst = append(dst, cell)
	}
	return dst, nil
}

// CutBoard returns the string that a [Literal] position is, or that it begins
// with if it is a tuple, and the text before and after that string's spelling.
func CutBoard(p Position) (board, before, after string, ok bool) {
	text := string(p)
	if strings.HasPrefix(text, "(") {
		before, text = "(", text[1:]
	}
	if strings.HasPrefix(text, `"`) {
		quoted, _ := strconv.QuotedPrefix(text)
		board, err := strconv.Unquote(quoted)
		return board, before, text[len(quoted):], err == nil
	}
	end := 0
	for end < len(text) && plainBytes[text[end]] {
		end++
	}
	return text[:end], before, text[end:], end > 0 && text[0] != '-' && !isConstant(text[:end])
}

// CellName names a cell by its column and row, a1 at the top left.
func CellName(row, col int) string { return ColumnName(col) + strconv.Itoa(row+1) }

// ColumnName names the columns from 0: a to z, then aa, ab and so on.
func ColumnName(col int) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	last := letters[col%len(letters):][:1]
	if col < len(letters) {
		return last
	}
	return ColumnName(col/len(letters)-1) + last
}

// ParseCell is the inverse of [CellName], for cells that a position can have.
func ParseCell(name string) (row, col int, ok bool) {
	i := 0
	for ; i < len(name) && 'a' <= name[i] && name[i] <= 'z' && col <= MaxPositionBytes; i++ {
		col = 26*col + int(name[i]-'a') + 1
	}
	for ; i < len(name) && '0' <= name[i] && name[i] <= '9' && row <= MaxPositionBytes; i++ {
		if row = 10*row + int(name[i]-'0'); row == 0 {
			break
		}
	}
	return row - 1, col - 1, i == len(name) && row > 0 && col > 0
}
