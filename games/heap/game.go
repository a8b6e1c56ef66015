package heap

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Moves refuses a list longer than this, or one whose positions fill more bytes.
const (
	maxMoves     = 1 << 20
	maxMovesText = 256 << 20
)

// game is what the two indexes share: the rules as they apply to positions.
type game struct {
	rule
	rules games.Rules
	layer measure
	// extent is --max or --total.
	extent uint64
}

func (g *game) Rules() games.Rules { return g.rules }

func (g *game) Start() games.Position { return positionOf(g.extent) }

func (g *game) Parse(text string) (games.Position, error) {
	heaps, err := parseHeaps(text)
	if err != nil {
		return "", fmt.Errorf("%w; write heaps as 3,11,5 or as rows of pins such as xx.xxx, and 0 for none", err)
	}
	return positionOf(heaps...), nil
}

// A site is a heap of a position, with the text on either side of it.
type site struct {
	heap          uint64
	before, after string
}

// sites yields the first heap of each size in p: the others have the same moves.
func sites(p games.Position) iter.Seq[site] {
	return func(yield func(site) bool) {
		seen := map[uint64]bool{}
		start := 0
		for _, heap := range heapsOf(p) {
			end := len(p)
			if i := strings.IndexByte(string(p[start:]), ','); i >= 0 {
				end = start + i
			}
			if !seen[heap] && !yield(site{heap, string(p[:start]), string(p[end:])}) {
				return
			}
			seen[heap] = true
			start = end + 1
		}
	}
}

// move makes a cut. What it leaves stands where the heap stood.
func (s site) move(c cut) games.Move {
	var to string
	switch {
	case c.large > 0 || s.before+s.after == "":
		to = s.before + join(',', c.small, c.large) + s.after
	case s.before == "":
		to = s.after[1:]
	default:
		to = s.before[:len(s.before)-1] + s.after
	}
	return games.Move{Name: c.name(), To: games.Position(to)}
}

// plays yields every move of p without spelling it.
func (g *game) plays(p games.Position) iter.Seq2[site, cut] {
	return func(yield func(site, cut) bool) {
		for s := range sites(p) {
			for c := range g.cuts(s.heap) {
				if !yield(s, c) {
					return
				}
			}
		}
	}
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	room := min(maxMoves, maxMovesText/(len(p)+1))
	count := 0
	for range g.plays(p) {
		if count++; count > room {
			return nil, fmt.Errorf("the position %s has more than %d moves, too many to list; name one, as in 11:3+7", excerpt(string(p)), room)
		}
	}
	return g.firstMoves(p, count), nil
}

func (g *game) firstMoves(p games.Position, limit int) []games.Move {
	var moves []games.Move
	for s, c := range g.plays(p) {
		if len(moves) >= limit {
			break
		}
		moves = append(moves, s.move(c))
	}
	return moves
}

// ParseMove implements [games.Heaps].
func (g *game) ParseMove(p games.Position, name string) (games.Move, error) {
	if name, place, ok := strings.Cut(name, "@"); ok {
		return g.parsePlaced(p, name, place)
	}
	c, err := parseCut(name)
	if err != nil {
		return games.Move{}, fmt.Errorf("%w; write 11:3+7 for a heap of 11 that leaves 3 and 7, or 2:0 to leave nothing", err)
	}
	why := fmt.Sprintf("there is no heap of %d", c.heap)
	for s := range sites(p) {
		if s.heap != c.heap {
			continue
		}
		if g.allows(c) {
			return s.move(c), nil
		}
		why = g.objection(c)
	}
	hint := "the game is over"
	if legal := g.firstMoves(p, 1); len(legal) > 0 {
		hint = "one legal move is " + legal[0].Name
	}
	return games.Move{}, fmt.Errorf("%s; %s", why, hint)
}

// objection says why the rules forbid c.
func (g *game) objection(c cut) string {
	rest := c.small + c.large
	left := "two heaps"
	switch {
	case rest > c.heap:
		return "it leaves more tokens than the heap has"
	case g.unequal && rest == c.heap && c.small == c.large:
		return "the two heaps must be unequal"
	case rest == 0:
		left = "nothing"
	case c.small == 0:
		left = "one heap"
	}
	return fmt.Sprintf("%s has no move that takes %d and leaves %s", g.rules.Game, c.heap-rest, left)
}

// tokens adds up heaps, stopping at the largest uint64.
func tokens(heaps []uint64) uint64 {
	var sum uint64
	for _, heap := range heaps {
		sum += min(heap, math.MaxUint64-sum)
	}
	return sum
}

// coverByMax returns the extent of the smallest --max table that holds p.
func coverByMax(p games.Position) games.Params {
	return games.Params{games.IntParam("max", slices.Max(append(heapsOf(p), 0)))}
}
