package gametest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// A node is a visited position.
type node struct {
	position games.Position
	moves    []games.Move
	end      int64
	keys     []games.Key
	// listed means that moves and end are the game's answer; an error or a panic
	// leaves it unset.
	listed bool
	// entered and open say that the depth-first search has reached the node, and
	// that it is still below it.
	entered, open bool
	// valued means that every position below was visited, and value is known.
	valued bool
	value  value
}

// walk spends the budget on three kinds of position: those of the lowest ranks
// and those below the start, which can be solved, and those of random games,
// which are more varied. A small game is exhausted whatever the order.
func (c *check) walk() {
	roots := []games.Position{c.game.Start()}
	if r, ok := c.game.(games.Rooted); ok {
		roots = append(roots, r.Roots()...)
	}
	if c.tiered != nil {
		c.walkTiers(roots)
		return
	}
	rank := c.searchRanks(0, c.limit/4)
	random := rand.New(rand.NewPCG(1, 2))
	for range 64 {
		c.playOut(roots[random.IntN(len(roots))], random, c.limit/2)
		if c.shape.Size > 0 {
			c.visitRank(random.Uint64N(c.shape.Size), c.limit/2)
		}
	}
	if c.shape.Size > 0 {
		c.visitRank(c.shape.Size-1, c.limit)
	}
	for _, p := range roots {
		c.search(p, c.limit)
	}
	c.searchRanks(rank, c.limit)
}

// walkTiers plays short games from positions all over the index, since not every rank is one.
func (c *check) walkTiers(roots []games.Position) {
	const length = 16
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range append(roots, c.checkTiers(c.tiered)...) {
		c.playOut(p, random, min(len(c.visited)+length, c.limit))
	}
	c.search(roots[0], c.limit)
}

func (c *check) spent(budget int) bool {
	return len(c.visited) >= budget || c.moves/movesPerPosition >= budget
}

// searchRanks searches below the keys of a dense index from rank on, and returns
// the rank to go on from.
func (c *check) searchRanks(rank uint64, budget int) uint64 {
	for ; rank < min(c.shape.Size, uint64(c.limit)) && !c.spent(budget); rank++ {
		if n := c.visitRank(rank, budget); n != nil {
			// A search once begun may use the whole limit, so that none is left half done.
			c.search(n.position, c.limit)
		}
	}
	return rank
}

func (c *check) visitRank(rank uint64, budget int) (n *node) {
	c.guard(fmt.Sprintf("key %d", rank), func() {
		if !c.spent(budget) {
			n = c.visit(c.keyNode(games.Key{Lo: rank}).position, budget)
		}
	})
	return n
}

func (c *check) playOut(p games.Position, random *rand.Rand, budget int) {
	for range budget {
		n := c.visit(p, budget)
		if n == nil || len(n.moves) == 0 {
			return
		}
		p = n.moves[random.IntN(len(n.moves))].To
	}
}

// visit returns p's node, checking p if it is new, or nil if the budget is spent.
func (c *check) visit(p games.Position, budget int) *node {
	if n := c.nodes[p]; n != nil || c.spent(budget) {
		return n
	}
	n := &node{position: p}
	c.nodes[p] = n
	c.visited = append(c.visited, n)
	c.guard(quote(p), func() { c.checkPosition(n) })
	c.moves += len(n.moves)
	return n
}

// A frame is a node on the search's path, with the next move to follow.
type frame struct {
	*node
	next int
}

// search goes depth first from p, looking for cycles and valuing each position
// after its options. It keeps its own stack, since games may be very long.
func (c *check) search(p games.Position, budget int) {
	var path []frame
	enter := func(p games.Position) {
		switch n := c.visit(p, budget); {
		case n == nil, n.open && c.cyclic:
		case n.open:
			c.failCycle(path, n)
		case !n.entered:
			n.entered, n.open = true, true
			path = append(path, frame{node: n})
		}
	}
	for enter(p); len(path) > 0; {
		top := &path[len(path)-1]
		if top.next < len(top.moves) {
			top.next++
			enter(top.moves[top.next-1].To)
			continue
		}
		top.open = false
		c.guard(quote(top.position), func() { c.checkValue(top.node) })
		path = path[:len(path)-1]
	}
}

func (c *check) failCycle(path []frame, again *node) {
	const shown = 12
	cycle := path[slices.IndexFunc(path, func(f frame) bool { return f.node == again }):]
	var steps []string
	for _, f := range cycle[:min(len(cycle), shown)] {
		steps = append(steps, quote(f.position))
	}
	if len(cycle) > shown {
		steps = append(steps, "...")
	}
	c.fail("play can go round in a cycle: %s -> %s", strings.Join(steps, " -> "), quote(again.position))
}

// checkRepeatable asks again for what the walk was told, from two goroutines at once.
func (c *check) checkRepeatable() {
	var faults [2]string
	var wg sync.WaitGroup
	for worker := range faults {
		wg.Go(func() {
			defer func() {
				if r := recover(); r != nil {
					faults[worker] = fmt.Sprint("panic: ", r)
				}
			}()
			for i := worker; i < len(c.visited) && faults[worker] == ""; i += len(faults) {
				faults[worker] = c.repeat(c.visited[i])
			}
		})
	}
	wg.Wait()
	for _, fault := range faults {
		if fault != "" {
			c.fail("asked again, from two goroutines, the game answers otherwise: %s", fault)
		}
	}
}

func (c *check) repeat(n *node) (fault string) {
	if !n.listed {
		return ""
	}
	if moves, err := c.game.Moves(n.position); err != nil || !slices.Equal(moves, n.moves) {
		return fmt.Sprintf("Moves(%s)", quote(n.position))
	}
	if n.keys == nil {
		return ""
	}
	if keys, _ := c.index.Keys(n.position, nil); !slices.Equal(keys, n.keys) {
		return fmt.Sprintf("Keys(%s)", quote(n.position))
	}
	for _, k := range n.keys {
		if known := c.keys[k]; known != nil {
			if options, end := c.index.Options(k, nil); end != known.end || len(options) != len(known.options) || c.index.Layer(k) != known.layer {
				return fmt.Sprintf("Options or Layer of key %s", keyText(k))
			}
		}
	}
	return ""
}

func quote(p games.Position) string { return fmt.Sprintf("%.200q", p) }
