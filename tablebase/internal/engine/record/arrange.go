package record

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// arrange gives the positions of a finished walk their distances and slots.
func (g *Graph) arrange(ctx context.Context, workers int) (err error) {
	size := uint64(g.expanded())
	for _, array := range []*[]uint32{&g.distances, &g.slots, &g.ids} {
		if *array, _, err = memory.Make[uint32](g.arena, size); err != nil {
			return err
		}
	}
	if !g.rules.Cyclic() {
		if err := g.measure(ctx, g.distances); err != nil {
			return err
		}
		for id := range g.distances {
			g.distances[id]--
		}
	}
	layerEnds, buffer, err := memory.Make[uint32](g.arena, uint64(slices.Max(g.distances))+1)
	if err != nil {
		return err
	}
	defer buffer.Free()
	err = countingSort(ctx, len(g.ids), layerEnds, func(id int) uint64 { return uint64(g.distances[id]) },
		func(id int, slot uint32) { g.ids[slot] = uint32(id) })
	if err != nil {
		return err
	}
	if err := g.sortLayers(ctx, workers, layerEnds); err != nil {
		return err
	}
	for i, id := range g.targets.items {
		if err := interrupted(ctx, i); err != nil {
			return err
		}
		g.targets.items[i] = g.slots[id]
	}
	if g.rules.Kind == games.Poisoned && !g.rules.Cyclic() {
		if err := g.checkPoison(ctx); err != nil {
			return err
		}
	}
	if err := g.buildIndex(ctx); err != nil {
		return err
	}
	if g.labels.len() > 1 {
		g.layout.Flags |= recorded.FlagLabelled
	}
	g.layout.PerBlob, err = g.positionsPerBlob(ctx)
	return err
}

// sortLayers orders each layer's ids by name, and fills in the slots. Names in
// order compress far better, and owe nothing to the way they were found.
func (g *Graph) sortLayers(ctx context.Context, workers int, ends []uint32) error {
	err := parallel.Each(ctx, workers, len(ends), func(_, layer int) error {
		var from uint32
		if layer > 0 {
			from = ends[layer-1]
		}
		ids, steps, cancelled := g.ids[from:ends[layer]], 0, false
		slices.SortFunc(ids, func(a, b uint32) int {
			if steps++; cancelled || interrupted(ctx, steps) != nil {
				cancelled = true
				return 0 // the sort then ends in one pass
			}
			return bytes.Compare(g.names.at(a), g.names.at(b))
		})
		for i, id := range ids {
			g.slots[id] = from + uint32(i)
		}
		return nil
	})
	return cmp.Or(err, ctx.Err())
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
				games.ErrRules, games.Poisoned, recorded.Show(g.names.at(id)), recorded.Show(g.names.at(g.ids[0])), games.Misere)
		}
	}
	return nil
}

func (g *Graph) buildIndex(ctx context.Context) (err error) {
	size := uint64(len(g.ids))
	count := recorded.Buckets(size)
	if g.index, _, err = memory.Make[uint64](g.arena, size); err != nil {
		return err
	}
	if g.bucketEnds, _, err = memory.Make[uint32](g.arena, count); err != nil {
		return err
	}
	var bucket uint64
	var tag uint16
	return countingSort(ctx, len(g.ids), g.bucketEnds,
		func(slot int) uint64 { bucket, tag = recorded.Locate(g.names.at(g.ids[slot]), count); return bucket },
		func(slot int, at uint32) { g.index[at] = uint64(tag)<<32 | uint64(slot) })
}
