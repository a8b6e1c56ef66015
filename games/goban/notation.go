package goban

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

const (
	example = ".../.x./.o.:x"
	// columns are the letters of GTP, which has no I.
	columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
)

// passMarks follow the turn, by the number of passes.
var passMarks = [...]string{"", ",pass", ",over"}

const banMark = ",ko="

var stones = board.Notation{
	Marks:   string(board.Vacant) + board.Stones,
	Legend:  "a point is x (Black), o (White) or . (empty)",
	Aliases: map[rune]byte{'-': board.Vacant, '_': board.Vacant, '+': board.Vacant, 'b': 'x', 'w': 'o'},
	Turns:   board.Stones,
	Example: example,
	Fits: func(s board.Size) error {
		if s.Cols > len(columns) {
			return fmt.Errorf("a %v board has more than %d columns", s, len(columns))
		}
		return board.FitsBitboard(s)
	},
	Check: func(g *board.Grid) error {
		geo := newGeometry(g.Size)
		if dead := geo.dead(g.Bits('x'), g.Bits('o')); dead != 0 {
			return fmt.Errorf("the chain at %s has no liberty, so it would have been taken", pointName(g.Size, bits.TrailingZeros64(dead)))
		}
		return nil
	},
}

func pointName(s board.Size, point int) string {
	return string(columns[point%s.Cols]) + strconv.Itoa(s.Rows-point/s.Cols)
}

func parsePoint(s board.Size, text string) (int, error) {
	for point := range s.Cells() {
		if strings.EqualFold(text, pointName(s, point)) {
			return point, nil
		}
	}
	return 0, fmt.Errorf("the points run from A1, at the bottom left, to %s", pointName(s, s.Cols-1))
}

func parse(text string) (games.Position, error) {
	text, mark, marked := strings.Cut(text, ",")
	p, err := stones.Parse(text)
	if err != nil {
		return "", err
	}
	size, s := read(p)
	if marked {
		if s, err = parseMark(size, s, ","+strings.ToLower(strings.Join(strings.Fields(mark), ""))); err != nil {
			return "", fmt.Errorf("%w; a position looks like %s", err, example)
		}
	}
	return spell(size, s), nil
}

// parseMark adds what follows the turn.
func parseMark(size board.Size, s state, mark string) (state, error) {
	for passes, known := range passMarks {
		if mark == known {
			s.passes = uint8(passes)
			return s, nil
		}
	}
	text, isBan := strings.CutPrefix(mark, banMark)
	if !isBan {
		return s, errors.New("after the comma comes one of pass, over, and ko= with a point")
	}
	point, err := parsePoint(size, text)
	if err != nil {
		return s, fmt.Errorf("the ko is not on the board: %w", err)
	}
	if geo := newGeometry(size); geo.open(s)>>point&1 == 0 || !geo.isKo(s, 1<<point) {
		return s, fmt.Errorf("%s is no ko for %c, who is to move: a stone there would not take exactly one and stand alone",
			pointName(size, point), board.MarkOf(board.Stones, s.mover()))
	}
	s.ban = 1 << point
	return s, nil
}

// read is the inverse of spell. It checks nothing.
func read(p games.Position) (board.Size, state) {
	text, mark, marked := strings.Cut(string(p), ",")
	g := board.Read(games.Position(text))
	s := state{mine: g.Bits('x'), theirs: g.Bits('o'), white: g.Turn == 'o'}
	if s.white {
		s.mine, s.theirs = s.theirs, s.mine
	}
	if marked {
		s, _ = parseMark(g.Size, s, ","+strings.ToLower(mark)) // parse has accepted it
	}
	return g.Size, s
}

func (s state) grid(size board.Size) board.Grid {
	g := board.Blank(size)
	g.Turn = board.MarkOf(board.Stones, s.mover())
	return g.With(g.Turn, s.mine).With(board.MarkOf(board.Stones, s.mover().Other()), s.theirs)
}

func spell(size board.Size, s state) games.Position {
	mark := passMarks[s.passes]
	if s.ban != 0 {
		mark = banMark + pointName(size, bits.TrailingZeros64(s.ban))
	}
	return s.grid(size).Position() + games.Position(mark)
}
