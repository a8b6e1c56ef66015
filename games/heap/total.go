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
// The last two stretches depend on the heap and the take, and gain one term
// each time that large falls. The first two are shared by all the splits with
// the same small, so an option costs a few look-ups whatever the position.
func (g *totals) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	r := g.ranks
	var p profile
	r.unrank(k.Lo, &p.partition)
	p.prepare(r)
	var room [maxRuns]unbroken
	waiting := room[:0]
	for t := range g.takes(uint64(p.runs[1].size)) {
		if len(waiting)+p.n > len(room) {
			dst, waiting = p.appendSplits(r, dst, waiting), room[:0]
		}
		count := uint8(t.count)
		base := r.last[p.runs[0].held-count]
		for i := 1; i <= p.n && p.runs[i].size >= count; i++ {
			heap := p.runs[i].size
			rest := heap - count
			base -= r.stretch(p.runs[i].held-count, heap, p.runs[i-1].size)
			rank := base
			for j, hi := i+1, heap; hi > rest; j++ {
				lo := max(p.runs[j].size, rest)
				rank -= r.stretch(p.runs[j].held+rest, lo, hi)
				hi = lo
			}
			if t.whole(uint64(rest)) {
				dst = append(dst, games.Option{Key: games.Key{Lo: rank - p.below(r, rest)}})
			}
			if last := g.splits(t, uint64(rest)); last > 0 {
				waiting = append(waiting, unbroken{rank, rest, uint8(last)})
			}
		}
	}
	return p.appendSplits(r, dst, waiting), 0
}

// unbroken is what a take leaves of a heap, with the splits of it still to list.
type unbroken struct {
	// rank has had the terms from large on taken off it.
	rank uint64
	// last is the largest that small can be.
	rest, last uint8
}

// A profile is a partition that is ready to give sums of its terms.
type profile struct {
	partition
	// at[s] is the run that sets held(s).
	at [256]uint8
	// The terms below a size s of run i add up to carried[i] + within[held(s)][s].
	carried [maxRuns]uint64
}

func (p *profile) prepare(r *ranking) {
	var sum uint64
	for i := p.n + 1; i >= 1; i-- {
		u, next := p.runs[i], p.runs[i-1].size
		p.carried[i] = sum - r.within[u.held][u.size]
		sum = p.carried[i] + r.within[u.held][next]
		if i == 1 { // no move leaves more than the largest heap
			next = u.size + 1
		}
		for s := u.size; s < next; s++ {
			p.at[s] = uint8(i)
		}
	}
}

// below adds up the terms of the sizes below s.
func (p *profile) below(r *ranking, s uint8) uint64 {
	i := p.at[s] % maxRuns
	return p.carried[i] + r.within[p.runs[i].held][s]
}

// appendSplits lists the splits of the waiting heaps, and uses those up.
func (p *profile) appendSplits(r *ranking, dst []games.Option, waiting []unbroken) []games.Option {
	// carried is like the profile's, with small more tokens held from that size on.
	var carried [maxRuns]uint64
	for small := uint8(1); len(waiting) > 0; small++ {
		sum, lo := p.below(r, small), small
		for i := p.at[small] % maxRuns; i > 1; i-- {
			within, hi := &r.within[p.runs[i].held+small], p.runs[i-1].size
			carried[i] = sum - within[lo]
			sum, lo = carried[i]+within[hi], hi
		}
		for j := len(waiting) - 1; j >= 0; j-- {
			u := &waiting[j]
			large := u.rest - small
			i := p.at[large] % maxRuns
			held := p.runs[i].held
			u.rank -= r.stretch(held+u.rest, large, large+1)
			dst = append(dst, games.Option{Key: games.Key{Lo: u.rank - carried[i] - r.within[held+small][large]}})
			if small == u.last {
				*u, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
			}
		}
	}
	return dst
}

// Cover falls back on --max, in normal play, where no total is large enough.
func (g *totals) Cover(p games.Position) games.Params {
	if n := tokens(heapsOf(p)); n <= easyTotal || n <= maxTotal && g.rules.Kind == games.Normal {
		return games.Params{games.IntParam("total", n)}
	}
	return coverByMax(p)
}
