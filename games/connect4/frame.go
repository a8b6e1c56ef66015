package connect4

import "github.com/mexbase/mexbase/games/internal/board"

// A frame is a position as two bitboards: the discs of the player who moved
// last, and of the one who moves next. Each column runs from its foot up and
// ends in a spare bit, so that no line wraps into the next:
//
//	(2) (5) (8)
//	 1   4   7
//	 0   3   6
type frame struct{ last, next uint64 }

// stride is the number of bits from one column of a frame to the next.
func stride(s board.Size) uint { return uint(s.Rows) + 1 }

// frameBit returns a frame's bit for a cell of the grid.
func frameBit(s board.Size, cell int) uint64 {
	return 1 << (cell%s.Cols*(s.Rows+1) + s.Rows - 1 - cell/s.Cols)
}

func frameOf(g board.Grid) frame {
	var f frame
	mover := board.MarkOf(board.Stones, g.Mover())
	for cell, mark := range g.Marks {
		switch mark {
		case board.Vacant:
		case mover:
			f.next |= frameBit(g.Size, cell)
		default:
			f.last |= frameBit(g.Size, cell)
		}
	}
	return f
}

// hasLine reports whether four of the discs are in a line. No shift reaches 64,
// as a side is at most maxSide; the masks only tell the compiler so.
func hasLine(discs uint64, stride uint) bool {
	up := discs & (discs >> 1)
	across := discs & (discs >> (stride & 63))
	rising := discs & (discs >> ((stride + 1) & 63))
	falling := discs & (discs >> ((stride - 1) & 63))
	return up&(up>>2)|across&(across>>(2*stride&63))|
		rising&(rising>>((2*stride+2)&63))|falling&(falling>>((2*stride-2)&63)) != 0
}

// takeBack calls try on each unfinished position that is one move before f,
// until that returns true.
func (f frame) takeBack(s board.Size, try func(frame) bool) bool {
	for top := range board.Each(f.last &^ ((f.last | f.next) >> 1)) {
		before := frame{last: f.next, next: f.last &^ (1 << top)}
		if !hasLine(before.next, stride(s)) && try(before) {
			return true
		}
	}
	return false
}
