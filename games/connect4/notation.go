package connect4

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// columnsOf cuts a list of columns such as 4453 or 4,4,5,3, or returns nil for any
// other text. A column is one digit only where no column needs two.
func columnsOf(text string, s board.Size) []string {
	parts := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	if strings.ContainsFunc(text, func(r rune) bool { return !parts(r) && (r < '0' || r > '9') }) {
		return nil
	}
	columns := strings.FieldsFunc(text, parts)
	if s.Cols <= 9 {
		return strings.Split(strings.Join(columns, ""), "")
	}
	return columns
}

// play returns the position that columns lead to from the empty board of that size.
func play(columns []string, s board.Size) (games.Position, error) {
	var rules *game // moves need nothing of a game but the position
	p := board.Blank(s).Position()
	for i, column := range columns {
		m, err := rules.ParseMove(p, column)
		if err != nil {
			return "", fmt.Errorf("on a %v board (--rows and --cols choose another), move %d cannot be column %s: %w", s, i+1, games.Excerpt(column, 20), err)
		}
		p = m.To
	}
	return p, nil
}

// notation reads a grid, or the columns that were played on a board of that size.
func notation(s board.Size) board.Notation {
	n := board.StoneNotation(example, fits, check)
	n.Respell = func(text string) (string, error) {
		columns := columnsOf(text, s)
		if len(columns) == 0 {
			return text, nil
		}
		p, err := play(columns, s)
		return string(p), err
	}
	return n
}

func (c *game) ParseMove(p games.Position, move string) (games.Move, error) {
	if columns := columnsOf(move, board.Read(p).Size); len(columns) > 1 {
		return games.Move{}, games.SeveralMovesError(columns)
	}
	return board.FindMove(c, p, strings.Trim(move, ","), "the number of a column that is not full")
}
