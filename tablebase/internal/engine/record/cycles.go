package record

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// checkCycles looks for a cycle among the positions expanded so far.
func (g *Graph) checkCycles(ctx context.Context) error {
	if !g.turnsBack || g.rules.Cyclic() {
		return nil
	}
	heights, buffer, err := memory.Make[uint32](g.arena, uint64(g.expanded()))
	if err != nil {
		return err
	}
	defer buffer.Free()
	return g.measure(ctx, heights)
}

// measure fills zeroed heights with each expanded position's distance plus 1, by
// a depth-first search that ignores the unexpanded. It fails on a cycle.
func (g *Graph) measure(ctx context.Context, heights []uint32) error {
	const onPath = math.MaxUint32
	type frame struct{ id, next, tallest uint32 }
	var path vector[frame]
	defer func() { path.buffer.Free() }()
	work := 0
	// Most moves lead to higher ids, so from the top down the path stays short.
	for root := len(heights) - 1; root >= 0; root-- {
		if heights[root] != 0 {
			continue
		}
		heights[root] = onPath
		if err := path.push(g.arena, frame{id: uint32(root)}); err != nil {
			return err
		}
		for len(path.items) > 0 {
			f := &path.items[len(path.items)-1]
			_, targets := g.movesOf(f.id)
			for work++; int(f.next) < len(targets); f.next++ {
				if t := targets[f.next]; int(t) < len(heights) {
					if heights[t] == 0 || heights[t] == onPath {
						break
					}
					f.tallest = max(f.tallest, heights[t])
				}
				work++
			}
			if work > stride {
				if work = 0; ctx.Err() != nil {
					return ctx.Err()
				}
			}
			if int(f.next) == len(targets) {
				heights[f.id] = f.tallest + 1
				path.items = path.items[:len(path.items)-1]
				continue
			}
			t := targets[f.next]
			if heights[t] == onPath {
				return g.cycleError(ctx, t, heights)
			}
			heights[t] = onPath
			if err := path.push(g.arena, frame{id: t}); err != nil {
				return err
			}
		}
	}
	return nil
}

// cycleError prints a short cycle, given a position that lies on one. It
// overwrites parents, which has an entry for each expanded position.
func (g *Graph) cycleError(ctx context.Context, through uint32, parents []uint32) error {
	queue, buffer, err := memory.Make[uint32](g.arena, uint64(len(parents)))
	if err != nil {
		return err
	}
	defer buffer.Free()
	cycle, err := g.shortestCycle(ctx, through, parents, queue)
	if err != nil {
		return err
	}
	// Its position nearest to the game's start may lie on a shorter one.
	if cycle, err = g.shortestCycle(ctx, slices.Min(cycle), parents, queue); err != nil {
		return err
	}
	first := slices.Index(cycle, slices.Min(cycle))
	const shownAtEachEnd = 25
	var steps []string
	for i := 0; i <= len(cycle); i++ {
		if hidden := len(cycle) + 1 - 2*shownAtEachEnd; i == shownAtEachEnd && hidden > 1 {
			steps, i = append(steps, fmt.Sprintf("(%d more)", hidden)), i+hidden
		}
		steps = append(steps, recorded.Show(g.names.at(cycle[(first+i)%len(cycle)])))
	}
	return fmt.Errorf("%w: the game has a cycle, so play might never end: %s; if endless play is a draw, say so with --cycles draw; otherwise remove one of these moves",
		games.ErrRules, strings.Join(steps, " -> "))
}

// shortestCycle searches breadth first, and returns the cycle in the memory of queue.
func (g *Graph) shortestCycle(ctx context.Context, through uint32, parents, queue []uint32) ([]uint32, error) {
	clear(parents) // an entry is the parent's id plus 1
	queue = append(queue[:0], through)
	for i := 0; parents[through] == 0; i++ {
		if err := interrupted(ctx, i); err != nil {
			return nil, err
		}
		_, targets := g.movesOf(queue[i])
		for _, t := range targets {
			if int(t) < len(parents) && parents[t] == 0 {
				if parents[t] = queue[i] + 1; t != through {
					queue = append(queue, t)
				}
			}
		}
	}
	cycle := append(queue[:0], through)
	for id := parents[through] - 1; id != through; id = parents[id] - 1 {
		cycle = append(cycle, id)
	}
	slices.Reverse(cycle)
	return cycle, nil
}
