package heap

import "github.com/mexbase/mexbase/games"

// singles is the index of --max: the key of a heap is its size.
type singles struct {
	game
	proof theorem
}

// A theorem says how many heaps prove a period.
type theorem uint8

const (
	noTheorem theorem = iota
	// guySmith: far enough out, every split has a heap inside the period.
	guySmith
	// window: a value depends only on those within the largest take of it.
	window
)

func (g *singles) Shape() games.Shape {
	return games.Shape{Size: g.extent + 1, Parts: true, LayerIsDistance: g.layer.exact, Grows: "max"}
}

func (g *singles) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	heaps := heapsOf(p)
	if len(heaps) == 0 {
		return append(dst, games.Key{}), true
	}
	for _, heap := range heaps {
		dst = append(dst, games.Key{Lo: heap})
	}
	return dst, true
}

func (g *singles) Position(k games.Key) games.Position { return positionOf(k.Lo) }

func (g *singles) Layer(k games.Key) uint64 { return g.layer.of(k.Lo) }

func (g *singles) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for t := range g.takes(k.Lo) {
		rest := k.Lo - t.count
		if t.whole(rest) {
			dst = append(dst, games.Option{Key: games.Key{Lo: rest}})
		}
		for small := g.splits(t, rest); small > 0; small-- {
			dst = append(dst, games.Option{Key: games.Key{Lo: small}, More: true}, games.Option{Key: games.Key{Lo: rest - small}})
		}
	}
	return dst, 0
}

func (g *singles) Cover(p games.Position) games.Params { return coverByMax(p) }

// ProofBound implements [games.Heaps]. Both theorems need a preperiod of at
// least 1, since a heap of 0 is no heap and so follows other rules.
func (g *singles) ProofBound(p games.Period) (uint64, bool) {
	if g.proof == noTheorem {
		return 0, false
	}
	// A bound past every table is as good as any other, and cannot wrap round.
	last := max(min(p.Preperiod, maxHeap+1), 1) + min(p.Period, maxHeap+1)
	if g.proof == guySmith {
		last *= 2
	}
	if n := len(g.listed); n > 0 {
		last += g.listed[n-1].count
	}
	return last, true
}

func (g *singles) FirstMoves(p games.Position, limit int) []games.Move { return g.firstMoves(p, limit) }
