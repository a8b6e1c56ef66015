package ruletest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Rows is a board for plain rules to work on. It shares no code with the games.
type Rows []string

// Split returns the rows of a position, and what follows its colon.
func Split(p games.Position) (rows Rows, turn string) {
	text, turn, _ := strings.Cut(string(p), ":")
	return strings.Split(text, "/"), turn
}

// Join spells the rows with a suffix.
func (b Rows) Join(suffix string) games.Position {
	return games.Position(strings.Join(b, "/") + suffix)
}

// At returns a cell's mark, or 0 off the board.
func (b Rows) At(r, c int) byte {
	if r < 0 || r >= len(b) || c < 0 || c >= len(b[r]) {
		return 0
	}
	return b[r][c]
}

// Set returns a copy with one cell changed.
func (b Rows) Set(r, c int, mark byte) Rows {
	b = slices.Clone(b)
	b[r] = b[r][:c] + string(mark) + b[r][c+1:]
	return b
}

// CellName names a cell in the first 26 columns.
func CellName(r, c int) string { return fmt.Sprintf("%c%d", 'a'+c, r+1) }

// NextStone returns x if there are as many x as o, and otherwise o.
func (b Rows) NextStone() byte {
	if all := strings.Join(b, ""); strings.Count(all, "x") > strings.Count(all, "o") {
		return 'o'
	}
	return 'x'
}

// HasLine reports whether k equal marks, other than dots, are in a line.
func (b Rows) HasLine(k int) bool {
	for r, row := range b {
		for c, mark := range []byte(row) {
			for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
				n := 0
				for mark != '.' && b.At(r+n*d[0], c+n*d[1]) == mark {
					n++
				}
				if n >= k {
					return true
				}
			}
		}
	}
	return false
}

// Dominoes returns the moves that lay a domino, v or h, on two dots.
func (b Rows) Dominoes(mark byte, suffix string) []games.Move {
	var moves []games.Move
	for r, row := range b {
		for c := range row {
			r2, c2 := r, c+1
			if mark == 'v' {
				r2, c2 = r+1, c
			}
			if b.At(r, c) == '.' && b.At(r2, c2) == '.' {
				moves = append(moves, games.Move{Name: CellName(r, c) + "-" + CellName(r2, c2), To: b.Set(r, c, mark).Set(r2, c2, mark).Join(suffix)})
			}
		}
	}
	return moves
}
