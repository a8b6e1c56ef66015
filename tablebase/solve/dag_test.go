package solve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
)

// A dag is a random game on the positions 0 to n-1, which starts at the last.
type dag struct {
	rules  games.Rules
	moves  [][]games.Move
	to     [][]int
	ends   []int64
	layers []uint64
	// visit, if set, is called whenever a position's moves are asked for.
	visit atomic.Pointer[func()]
}

// newDag gives each position up to degree moves, to positions at most reach
// below it, and makes every position reachable.
func newDag(kind games.Kind, n, degree, reach int, points int64, seed uint64) *dag {
	r := rand.New(rand.NewPCG(seed, 1))
	g := &dag{moves: make([][]games.Move, n), to: make([][]int, n), ends: make([]int64, n), layers: make([]uint64, n),
		rules: games.Rules{Game: "dag", Kind: kind, Params: games.Params{{Name: "of", Value: fmt.Sprint(n, degree, reach, points, seed)}}}}
	for to := range n - 1 {
		from := to + 1 + r.IntN(min(reach, n-1-to))
		g.to[from] = append(g.to[from], to)
	}
	for from := range n {
		for range min(r.IntN(degree+1), from) {
			g.to[from] = append(g.to[from], from-1-r.IntN(min(reach, from)))
		}
		if kind == games.Poisoned && from > 0 {
			g.to[from] = append(g.to[from], 0)
		}
		slices.Sort(g.to[from])
		g.to[from] = slices.Compact(g.to[from])
		for _, to := range g.to[from] {
			m := games.Move{To: name(to), Again: !kind.Impartial() && r.IntN(4) == 0}
			if kind == games.Scoring {
				m.Points = r.Int64N(2*points+1) - points
			}
			g.moves[from] = append(g.moves[from], m)
			g.layers[from] = max(g.layers[from], g.layers[to]+1+uint64(r.IntN(2)))
		}
		if !kind.Impartial() {
			g.ends[from] = r.Int64N(3) - 1
		}
	}
	return g
}

func name(i int) games.Position { return games.Position(strconv.Itoa(i)) }

func number(p games.Position) int {
	i, _ := strconv.Atoi(string(p))
	return i
}

func (g *dag) Rules() games.Rules                        { return g.rules }
func (g *dag) Start() games.Position                     { return name(len(g.to) - 1) }
func (g *dag) Parse(text string) (games.Position, error) { return games.Position(text), nil }
func (g *dag) End(p games.Position) (int64, error)       { return g.ends[number(p)], nil }

func (g *dag) Moves(p games.Position) ([]games.Move, error) {
	g.visited()
	return g.moves[number(p)], nil
}

func (g *dag) visited() {
	if visit := g.visit.Load(); visit != nil {
		(*visit)()
	}
}

// from calls do at the nth visit from now, and at every later one.
func (g *dag) from(n int64, do func()) {
	var visits atomic.Int64
	visit := func() {
		if visits.Add(1) >= n {
			do()
		}
	}
	g.visit.Store(&visit)
}

// An indexedDag has a dense index, or a discovered one whose keys are scattered over keyBits.
type indexedDag struct {
	*dag
	keyBits int
}

// scatter and its inverse modulo 2^64.
const scatter, gather = 0x9e3779b97f4a7c15, 0xf1de83e19937733d

func (g indexedDag) key(i int) games.Key {
	switch g.keyBits {
	case 0:
		return games.Key{Lo: uint64(i)}
	case 64:
		return games.Key{Lo: uint64(i) * scatter}
	}
	return games.Key{Hi: uint64(i%5) << 60, Lo: uint64(i) * scatter}
}

func (g indexedDag) index(k games.Key) int {
	if g.keyBits == 0 {
		return int(k.Lo)
	}
	return int(k.Lo * gather)
}

func (g indexedDag) Shape() games.Shape {
	if g.keyBits == 0 {
		return games.Shape{Size: uint64(len(g.to))}
	}
	return games.Shape{KeyBits: g.keyBits}
}

func (g indexedDag) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	return append(dst, g.key(number(p))), true
}
func (g indexedDag) Position(k games.Key) games.Position { return name(g.index(k)) }
func (g indexedDag) Layer(k games.Key) uint64            { return g.layers[g.index(k)] }

func (g indexedDag) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	g.visited()
	from := g.index(k)
	for i, m := range g.moves[from] {
		dst = append(dst, games.Option{Key: g.key(g.to[from][i]), Points: int32(m.Points), Again: m.Again})
	}
	return dst, int32(g.ends[from])
}

// indexes returns the game under every kind of index.
func (g *dag) indexes() map[string]games.Game {
	return map[string]games.Game{"recorded": g, "dense": indexedDag{g, 0}, "discovered": indexedDag{g, 64}, "wide": indexedDag{g, 128}}
}

// truth is a position's values by their definitions. -1 is none.
type truth struct{ result, grundy, score, remoteness, distance int64 }

// solveByRecursion is the textbook method.
func (g *dag) solveByRecursion(p int, memo map[int]truth) truth {
	if t, ok := memo[p]; ok {
		return t
	}
	kind := g.rules.Kind
	t := truth{result: g.ends[p], score: g.ends[p], grundy: -1}
	if kind == games.Normal {
		t.result = -1
	} else if kind.Impartial() {
		t.result = 1
	}
	var scores, values []int64
	lengths := map[int64][]int64{} // by result for the mover
	for _, m := range g.moves[p] {
		after := g.solveByRecursion(number(m.To), memo)
		if !m.Again {
			after.result, after.score = -after.result, -after.score
		}
		scores, values = append(scores, m.Points+after.score), append(values, after.grundy)
		lengths[after.result] = append(lengths[after.result], after.remoteness+1)
		t.distance = max(t.distance, after.distance+1)
	}
	switch {
	case lengths[1] != nil:
		t.result, t.remoteness = 1, slices.Min(lengths[1])
	case lengths[0] != nil:
		t.result = 0
	case lengths[-1] != nil:
		t.result, t.remoteness = -1, slices.Max(lengths[-1])
	}
	if scores != nil {
		t.score = slices.Max(scores)
	}
	if kind == games.Normal || kind == games.Poisoned && p > 0 {
		for t.grundy = 0; slices.Contains(values, t.grundy); t.grundy++ {
		}
	}
	if kind == games.Scoring {
		t.result = max(min(t.score, 1), -1)
	} else {
		t.score = 0
	}
	if t.result == 0 || kind == games.Scoring {
		t.remoteness = -1
	}
	memo[p] = t
	return t
}
