package mnk

import "github.com/mexbase/mexbase/games/internal/board"

// lines finds lines of one length on boards of one size.
type lines struct {
	length     int
	directions [4]direction
}

// A direction has the cells at which a line can begin, and the step to its next cell.
type direction struct {
	first uint64
	step  int
}

func newLines(s board.Size, length int) lines {
	rows, cols := s.Rows-length+1, s.Cols-length+1
	return lines{length, [...]direction{
		{s.Block(s.Rows, cols), 1},
		{s.Block(rows, s.Cols), s.Cols},
		{s.Block(rows, cols), s.Cols + 1},
		{s.Block(rows, cols) << (length - 1), s.Cols - 1},
	}}
}

// within reports whether the cells hold a line.
func (l *lines) within(cells uint64) bool {
	var found uint64
	for _, d := range &l.directions {
		// A line that fits the board has a step below 64.
		first, rest := d.first, cells
		for range l.length {
			first &= rest
			rest >>= d.step & 63
		}
		found |= first
	}
	return found != 0
}
