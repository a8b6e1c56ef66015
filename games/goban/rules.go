package goban

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// A state is a position as bitboards, seen by the player to move.
type state struct {
	mine, theirs uint64
	// ban is the point that ko closes for this turn, if any. A pass lifts it.
	ban uint64
	// passes is how many came just before, in a row.
	passes uint8
	white  bool
}

// over is the number of passes that ends the game.
const over = 2

func (s state) mover() games.Player {
	if s.white {
		return 2
	}
	return 1
}

func (s state) pass() state {
	return state{mine: s.theirs, theirs: s.mine, passes: s.passes + 1, white: !s.white}
}

// A geometry says which points of a board are neighbours.
type geometry struct {
	all, hasLeft, hasRight uint64
	cols                   uint8
}

func newGeometry(s board.Size) geometry {
	hasRight := s.Block(s.Rows, s.Cols-1)
	return geometry{all: s.All(), hasLeft: hasRight << 1, hasRight: hasRight, cols: uint8(s.Cols)}
}

// beside returns the points next to any of these.
func (g *geometry) beside(points uint64) uint64 {
	return ((points&g.hasRight)<<1 | (points&g.hasLeft)>>1 | points<<(g.cols&63) | points>>(g.cols&63)) & g.all
}

// cutOff returns those of the points that no path through them joins to a
// neighbour of the sources.
func (g *geometry) cutOff(points, sources uint64) uint64 {
	for sources != 0 && points != 0 {
		sources = g.beside(sources) & points
		points &^= sources
	}
	return points
}

// dead returns the stones whose chains have no liberty.
func (g *geometry) dead(mine, theirs uint64) uint64 {
	empty := g.all &^ (mine | theirs)
	return g.cutOff(mine, empty) | g.cutOff(theirs, empty)
}

// place returns the position after a stone on an empty point, and false if that is suicide.
// It does not look at the ban.
func (g *geometry) place(s state, point uint64) (state, bool) {
	mine, around := s.mine|point, g.beside(point)
	empty := g.all &^ (mine | s.theirs)
	breathing := g.beside(empty)
	var taken uint64
	if around&s.theirs&^breathing != 0 {
		taken = g.cutOff(s.theirs&^breathing, s.theirs&breathing)
	}
	after := state{mine: s.theirs &^ taken, theirs: mine, white: !s.white}
	if taken == 0 {
		return after, point&breathing != 0 || g.cutOff(mine&^breathing, mine&breathing) == 0
	}
	if taken&(taken-1) == 0 && around&^s.theirs == 0 {
		after.ban = taken
	}
	return after, true
}

// isKo reports whether a stone of the mover on this empty point would take back a ko.
// Those are just the points that the opponent's last stone may have closed.
func (g *geometry) isKo(s state, point uint64) bool {
	after, _ := g.place(s, point)
	return after.ban != 0
}

// open returns the points on which a stone may be tried.
func (g *geometry) open(s state) uint64 { return g.all &^ (s.mine | s.theirs | s.ban) }

// area returns the mover's stones and territory less the opponent's.
func (g *geometry) area(mine, theirs uint64) int {
	empty := g.all &^ (mine | theirs)
	return bits.OnesCount64(mine|g.cutOff(empty, theirs)) - bits.OnesCount64(theirs|g.cutOff(empty, mine))
}

func lowest(points uint64) uint64 { return points & -points }
