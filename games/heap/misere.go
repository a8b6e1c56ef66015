package heap

import "github.com/mexbase/mexbase/games"

// misere is the index of --misere --max, whose table is a misère quotient.
type misere struct{ *singles }

// easyTotal is a --total that builds in seconds.
const easyTotal = 60

// Cover prefers a table of totals for a small position that has no table at all,
// which is the only way to be asked about one within the extent. That always
// builds, whereas a quotient may be infinite.
func (g misere) Cover(p games.Position) games.Params {
	extent := coverByMax(p)
	if n := tokens(heapsOf(p)); n <= easyTotal && uint64(extent.Int("max")) <= g.extent {
		return games.Params{games.IntParam("total", n)}
	}
	return extent
}

// ProofBound implements [games.Heaps]. Both theorems carry over (Plambeck), since
// they show that two heaps have options with the same elements. The last heap of
// the bound for normal play is the first for which they do, so it need not be solved.
func (g misere) ProofBound(p games.Period) (uint64, bool) {
	last, ok := g.singles.ProofBound(p)
	return max(last, 1) - 1, ok
}

// Wins implements [games.MisereHeaps].
func (g misere) Wins(p games.Position, limit int, period *games.Period, lost func(heap, small, large uint64) bool) []games.Move {
	var moves []games.Move
	for at := range sites(p) {
		for t := range g.takes(at.heap) {
			rest := at.heap - t.count
			wins := func(small uint64) bool {
				won := len(moves) < limit && lost(at.heap, small, rest-small)
				if won {
					moves = append(moves, at.move(cut{at.heap, small, rest - small}))
				}
				return won
			}
			if t.whole(rest) {
				wins(0)
			}
			// Past the preperiod the splits repeat, so a period without a win is the last.
			for small, barren := uint64(1), uint64(0); small <= g.splits(t, rest) && len(moves) < limit; small++ {
				if wins(small) || period == nil || small < period.Preperiod {
					barren = 0
				} else if barren++; barren == period.Period {
					break
				}
			}
			if len(moves) >= limit {
				return moves
			}
		}
	}
	return moves
}
