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
		d.Clicks = append(d.Clicks, g.clicks(heap, len(d.Cells))...)
		for col := range int(heap) {
			d.Cells = append(d.Cells, games.Cell{Row: row, Col: col, State: games.Piece})
		}
	}
	return d, true
}

// clicks lists the ways to move in a heap whose cells start at origin.
//
// Where tokens can fall from the middle, a move is its first and last token,
// counted from either end. Elsewhere one token takes all those after it. A
// split that takes nothing is the two tokens beside the gap, unless taking
// those two is a move as well.
func (g *game) clicks(heap uint64, origin int) []games.Click {
	pins := slices.ContainsFunc(g.splitting(), func(t take) bool { return t.count > 0 })
	var clicks []games.Click
	for c := range g.cuts(heap) {
		count := int(heap - c.small - c.large)
		for _, left := range slices.Compact([]uint64{c.large, c.small}) {
			first := origin + int(left)
			click := games.Click{Move: c.name()}
			for i := range count {
				click.Changes = append(click.Changes, first+i)
			}
			switch {
			case count == 0 && pins && g.allows(cut{heap, c.small - 1, c.large - 1}):
				continue
			case count == 0:
				click.Cells = []int{first - 1, first}
			case pins:
				click.Cells = slices.Compact([]int{first, first + count - 1})
			case left == c.large:
				click.Cells = []int{first}
			default:
				continue
			}
			clicks = append(clicks, click)
		}
	}
	return clicks
}
