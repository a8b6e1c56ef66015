package heap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A move's name does not say which of two equal heaps it is made in, nor in what
// order its parts stand, since neither changes a value. A placed name does:
// 11:8+2@3 leaves 8 and then 2 where the third heap stood.

func placedName(heap, left, right uint64, row int) string {
	return fmt.Sprintf("%d:%s@%d", heap, join('+', left, right), row+1)
}

// parsePlaced returns the move whose placed name is name@place.
func (g *game) parsePlaced(p games.Position, name, place string) (games.Move, error) {
	m, err := g.ParseMove(p, name)
	if err != nil {
		return games.Move{}, err
	}
	c, _ := parseCut(name)
	heaps := heapsOf(p)
	n, err := strconv.Atoi(place)
	if err != nil || n < 1 || n > len(heaps) || heaps[n-1] != c.heap {
		return games.Move{}, fmt.Errorf("after @ comes the place of a heap of %d, counted from 1, as in %s@%d", c.heap, m.Name, slices.Index(heaps, c.heap)+1)
	}
	written, _, _ := strings.Cut(name[strings.IndexByte(name, ':')+1:], "+")
	left, _ := parseSize(strings.TrimSpace(written))
	m.To = positionOf(slices.Replace(heaps, n-1, n, left, c.small+c.large-left)...)
	return m, nil
}
