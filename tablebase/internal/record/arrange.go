package record

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// checkCycles looks for a cycle among the positions expanded so far.
func (g *Graph) checkCycles(ctx context.Context) error {
	if !g.turnsBack {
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
				return g.cycleError(ctx, f.id, heights)
			}
			heights[t] = onPath
			if err := path.push(g.arena, frame{id: t}); err != nil {
				return err
			}
		}
	}
	return nil
}

// cycleError prints a shortest cycle through a position that lies on one. It
// overwrites parents, which has an entry for each expanded position.
func (g *Graph) cycleError(ctx context.Context, through uint32, parents []uint32) error {
	queue, buffer, err := memory.Make[uint32](g.arena, uint64(len(parents)))
	if err != nil {
		return err
	}
	defer buffer.Free()
	clear(parents) // an entry is the parent's id plus 1
	queue = append(queue[:0], through)
	for i := 0; parents[through] == 0; i++ {
		if err := interrupted(ctx, i); err != nil {
			return err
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
	// Start at the position found first, which is the nearest to the game's start.
	first := slices.Index(cycle, slices.Min(cycle))
	const shownAtEachEnd = 25
	var steps []string
	for i := 0; i <= len(cycle); i++ {
		if hidden := len(cycle) + 1 - 2*shownAtEachEnd; i == shownAtEachEnd && hidden > 1 {
			steps, i = append(steps, fmt.Sprintf("(%d more)", hidden)), i+hidden
		}
		steps = append(steps, show(g.names.at(cycle[(first+i)%len(cycle)])))
	}
	return fmt.Errorf("%w: the game has a cycle, so play might never end: %s; remove one of these moves, or count the moves left in the position",
		games.ErrRules, strings.Join(steps, " -> "))
}

// arrange gives the positions of a finished walk their distances and slots.
func (g *Graph) arrange(ctx context.Context) (err error) {
	size := uint64(g.expanded())
	for _, array := range []*[]uint32{&g.distances, &g.slots, &g.ids} {
		if *array, _, err = memory.Make[uint32](g.arena, size); err != nil {
			return err
		}
	}
	if err := g.measure(ctx, g.distances); err != nil {
		return err
	}
	for id := range g.distances {
		g.distances[id]--
	}
	next, buffer, err := memory.Make[uint32](g.arena, uint64(slices.Max(g.distances))+1)
	if err != nil {
		return err
	}
	defer buffer.Free()
	err = countingSort(ctx, len(g.ids), next, func(id int) uint64 { return uint64(g.distances[id]) },
		func(id int, slot uint32) { g.slots[id], g.ids[slot] = slot, uint32(id) })
	if err != nil {
		return err
	}
	for i, id := range g.targets.items {
		if err := interrupted(ctx, i); err != nil {
			return err
		}
		g.targets.items[i] = g.slots[id]
	}
	if g.rules.Kind == games.Poisoned {
		if err := g.checkPoison(ctx); err != nil {
			return err
		}
	}
	if err := g.buildIndex(ctx); err != nil {
		return err
	}
	if g.labels.len() > 1 {
		g.layout.flags |= flagLabelled
	}
	g.layout.perBlob, err = g.positionsPerBlob(ctx)
	return err
}

// countingSort puts the items 0 to n-1 in the stable order of their keys. The
// zeroed ends has an entry a key, and is left holding where each key's items end.
func countingSort(ctx context.Context, n int, ends []uint32, key func(item int) uint64, put func(item int, at uint32)) error {
	for item := range n {
		if err := interrupted(ctx, item); err != nil {
			return err
		}
		ends[key(item)]++
	}
	var sum uint32
	for k, count := range ends {
		ends[k], sum = sum, sum+count
	}
	for item := range n {
		if err := interrupted(ctx, item); err != nil {
			return err
		}
		k := key(item)
		put(item, ends[k])
		ends[k]++
	}
	return nil
}

// checkPoison makes sure of what the Grundy values of a Poisoned game rest on.
func (g *Graph) checkPoison(ctx context.Context) error {
	for i, id := range g.ids[1:] {
		if err := interrupted(ctx, i); err != nil {
			return err
		}
		if _, targets := g.movesOf(id); !slices.Contains(targets, 0) {
			return fmt.Errorf("%w: in a %s game every position can move to the one end position, but %s cannot move to %s; make the kind %s",
				games.ErrRules, games.Poisoned, show(g.names.at(id)), show(g.names.at(g.ids[0])), games.Misere)
		}
	}
	return nil
}

func (g *Graph) buildIndex(ctx context.Context) (err error) {
	size := uint64(len(g.ids))
	count := buckets(size)
	if g.index, _, err = memory.Make[uint64](g.arena, size); err != nil {
		return err
	}
	if g.bucketEnds, _, err = memory.Make[uint32](g.arena, count); err != nil {
		return err
	}
	var bucket uint64
	var tag uint16
	return countingSort(ctx, len(g.ids), g.bucketEnds,
		func(slot int) uint64 { bucket, tag = place(g.names.at(g.ids[slot]), count); return bucket },
		func(slot int, at uint32) { g.index[at] = uint64(tag)<<32 | uint64(slot) })
}
