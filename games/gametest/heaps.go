package gametest

import (
	"errors"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// heapValues serves a game on heaps the values that its Options give.
type heapValues struct{ *check }

var errUnsolved = errors.New("heap beyond those checked")

func (h heapValues) Read(first uint64, dst []uint64) error {
	if !h.solveRanks(first + uint64(len(dst))) {
		return errUnsolved
	}
	for i := range dst {
		dst[i] = h.ranks[first+uint64(i)].grundy
	}
	return nil
}

func (heapValues) Period() (games.Period, bool) { return games.Period{}, false }

// checkHeapMoves holds the searches of a game on heaps against its list of moves.
func (c *check) checkHeapMoves(heaps games.Heaps, n *node) {
	limits := []int{1, len(n.moves) + 1}
	for _, limit := range limits {
		if !slices.Equal(heaps.FirstMoves(n.position, limit), n.moves[:min(limit, len(n.moves))]) {
			c.fail("FirstMoves(%s, %d) is not the start of Moves", quote(n.position), limit)
		}
	}
	for _, k := range n.keys {
		if k.Lo > 0 && heaps.Layer(games.Key{Lo: k.Lo - 1}) > heaps.Layer(k) {
			c.fail("Layer falls from the heap %d to the heap %d", k.Lo-1, k.Lo)
		}
	}
	byValue := map[uint64][]games.Move{}
	solved := true
	for _, m := range n.moves {
		var grundy uint64
		for _, k := range c.keysOf(m.To) {
			if solved = solved && c.solveRanks(k.Lo+1); solved {
				grundy ^= c.ranks[k.Lo].grundy
			}
		}
		byValue[grundy] = append(byValue[grundy], m)
	}
	if !solved {
		return
	}
	for _, target := range []uint64{0, 1, uint64(len(n.moves) / 2)} {
		for _, limit := range limits {
			want := byValue[target]
			got, err := heaps.MovesTo(n.position, target, limit, heapValues{c})
			if errors.Is(err, errUnsolved) {
				return
			}
			if err != nil || !slices.Equal(got, want[:min(limit, len(want))]) {
				c.fail("MovesTo(%s, %d, %d) does not give the first moves to that value: %v, %v", quote(n.position), target, limit, got, err)
			}
		}
	}
}

func (c *check) checkProofBound() {
	heaps, ok := c.game.(games.Heaps)
	if !ok {
		return
	}
	for period := uint64(1); period <= 16; period++ {
		for preperiod := range uint64(16) {
			p := games.Period{Period: period, Preperiod: preperiod}
			last, ok := heaps.ProofBound(p)
			if !ok {
				continue
			}
			for _, larger := range []games.Period{{Period: period + 1, Preperiod: preperiod}, {Period: period, Preperiod: preperiod + 1}} {
				if next, ok := heaps.ProofBound(larger); ok && next < last {
					c.fail("ProofBound falls from %d at %+v to %d at %+v", last, p, next, larger)
				}
			}
		}
	}
}
