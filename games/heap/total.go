package heap

import (
	"slices"

	"github.com/mexbase/mexbase/games"
)

// totals is the index of --total: a whole position has one key, so nothing is
// assumed about sums, and misère play is solved like any other.
type totals struct {
	game
	ranks *ranking
}

func (g *totals) Shape() games.Shape {
	return games.Shape{Size: g.ranks.last[g.extent] + 1, LayerIsDistance: g.layer.exact, Grows: "total"}
}

func (g *totals) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	heaps := heapsOf(p)
	if tokens(heaps) > g.extent {
		return dst, false
	}
	slices.Sort(heaps)
	return append(dst, games.Key{Lo: g.ranks.rank(heaps)}), true
}

func (g *totals) Position(k games.Key) games.Position {
	var p partition
	g.ranks.unrank(k.Lo, &p)
	var heaps []uint64
	for i := 1; i <= p.n; i++ {
		for range p.count(i) {
			heaps = append(heaps, uint64(p.runs[i].size))
		}
	}
	return positionOf(heaps...)
}

func (g *totals) Layer(k games.Key) uint64 {
	if g.layer.countsTokens() {
		return uint64(g.ranks.tokens(k.Lo))
	}
	var p partition
	g.ranks.unrank(k.Lo, &p)
	var layer uint64
	for i := 1; i <= p.n; i++ {
		layer += uint64(p.count(i)) * g.layer.of(uint64(p.runs[i].size))
	}
	return layer
}

// Options ranks each option from the terms of [ranking]. A move that takes
// count from a heap, and leaves small and large, changes held(s) by
//
//	size s    below small   below large   below the heap   from the heap on
//	change    0             +small        +small+large     -count
//
// As small rises and large falls, the first and third stretches each gain one
// term, and the fourth stays as it is.
func (g *totals) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	r := g.ranks
	var p partition
	r.unrank(k.Lo, &p)
	if p.n == 0 {
		return dst, 0
	}
	// at[s] is the run that sets held(s), and below[s] the sum of the terms before s.
	var at [256]uint8
	var below [256]uint64
	for i := p.n + 1; i > 1; i-- {
		held := p.runs[i].held
		for s := p.runs[i].size; s < p.runs[i-1].size; s++ {
			at[s] = uint8(i)
			below[s+1] = below[s] + r.stretch(held, s, s+1)
		}
	}
	for t := range g.takes(uint64(p.runs[1].size)) {
		count := uint8(t.count)
		base := r.last[p.runs[0].held-count]
		for i := 1; i <= p.n && p.runs[i].size >= count; i++ {
			heap := p.runs[i].size
			rest := heap - count
			base -= r.stretch(p.runs[i].held-count, heap, p.runs[i-1].size)
			rank := base - p.terms(r, i+1, rest, heap, rest)
			if t.whole(uint64(rest)) {
				dst = append(dst, games.Option{Key: games.Key{Lo: rank - below[rest]}})
			}
			last := uint8(g.splits(t, uint64(rest)))
			for small := uint8(1); small <= last; small++ {
				large := rest - small
				j := int(at[large])
				rank -= r.stretch(p.runs[j%maxRuns].held+rest, large, large+1)
				dst = append(dst, games.Option{Key: games.Key{Lo: rank - below[small] - p.terms(r, j, small, large, small)}})
			}
		}
	}
	return dst, 0
}

// terms adds up the terms from size lo to hi-1 with shift more tokens held.
// Run i is the largest that counts, and its size is at most hi.
func (p *partition) terms(r *ranking, i int, lo, hi, shift uint8) (sum uint64) {
	for ; ; i++ {
		u := p.runs[i&(maxRuns-1)]
		sum += r.stretch(u.held+shift, max(u.size, lo), hi)
		if hi = u.size; hi <= lo {
			return sum
		}
	}
}

// Cover falls back on --max, in normal play, where no total is large enough.
func (g *totals) Cover(p games.Position) games.Params {
	if n := tokens(heapsOf(p)); n <= maxTotal {
		return games.Params{games.IntParam("total", n)}
	}
	if g.rules.Kind == games.Normal {
		return coverByMax(p)
	}
	return nil
}
