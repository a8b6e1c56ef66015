package heap

import (
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// A drawing has at most this many heaps, and shows the tokens of heaps up to this size.
const (
	drawnHeaps  = 32
	drawnTokens = 40
)

// Draw implements [games.Drawer].
func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	heaps := heapsOf(p)
	if len(heaps) > drawnHeaps {
		return games.Drawing{}, false
	}
	d := games.Drawing{Style: games.StyleTokens, Cells: []games.Cell{}}
	for row, heap := range heaps {
		size := strconv.FormatUint(heap, 10)
		d.RowLabels = append(d.RowLabels, size)
		if heap > drawnTokens {
			d.Cells = append(d.Cells, games.Cell{Row: row, State: games.Piece, Label: size})
			continue
		}
		d.Clicks = append(d.Clicks, g.clicks(heaps, row, len(d.Cells))...)
		for col := range int(heap) {
			d.Cells = append(d.Cells, games.Cell{Row: row, Col: col, State: games.Piece})
		}
	}
	return d, true
}

// clicks lists the ways to move in one of the heaps, whose cells start at origin.
func (g *game) clicks(heaps []uint64, row, origin int) []games.Click {
	var clicks []games.Click
	for c := range g.cuts(heaps[row]) {
		for _, left := range slices.Compact([]uint64{c.large, c.small}) {
			right := c.small + c.large - left
			click := games.Click{Move: c.name()}
			if slices.Index(heaps, c.heap) < row || left > right && right > 0 {
				click.As = placedName(c.heap, left, right, row)
			}
			first := origin + int(left)
			for i := range int(c.heap - left - right) {
				click.Changes = append(click.Changes, first+i)
			}
			for _, click.Cells = range g.picks(c, left, first) {
				clicks = append(clicks, click)
			}
		}
	}
	return clicks
}

// dawson is the rule of Dawson's chess, 0.137.
var dawson = []take{{1, leaveNone}, {2, shorten}, {3, shorten | leaveTwo}}

// picks returns the ways to point at a cut that keeps left tokens before the cell first.
//
// Where tokens can fall from the middle, a move is its first and last token; in
// Dawson's chess, the one that falls with its neighbours. Elsewhere one token
// takes all those after it. A split that takes nothing is the two tokens beside
// the gap, unless taking those two is a move as well.
func (g *game) picks(c cut, left uint64, first int) [][]int {
	pins := slices.ContainsFunc(g.splitting(), func(t take) bool { return t.count > 0 })
	count := int(c.heap - c.small - c.large)
	switch {
	case slices.Equal(g.listed, dawson):
		switch {
		case c.heap == 2:
			return [][]int{{first}, {first + 1}}
		case count < 3 && left == 0:
			return [][]int{{first}}
		}
		return [][]int{{first + 1}}
	case count == 0 && pins && g.allows(cut{c.heap, c.small - 1, c.large - 1}):
		return nil
	case count == 0:
		return [][]int{{first - 1, first}}
	case pins:
		return [][]int{slices.Compact([]int{first, first + count - 1})}
	case left == c.large:
		return [][]int{{first}}
	}
	return nil
}
