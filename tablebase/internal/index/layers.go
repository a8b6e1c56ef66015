package index

import (
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Layers turns the keys of a discovered index into slots in bulk. It unpacks one
// layer, and those below it that a move can reach.
type Layers struct {
	game    games.Indexed
	arena   *memory.Arena
	source  store.BlockSource
	scratch []store.Scratch // one for each worker
	sizes   []uint64
	starts  []uint64 // each layer's first slot
	layers  []Layer
	focus   int
	reach   int // how many layers below the focus are loaded
}

// NewLayers returns the layers of these sizes, with none loaded.
func NewLayers(g games.Indexed, sizes []uint64, arena *memory.Arena, src store.BlockSource, scratch []store.Scratch) *Layers {
	x := &Layers{game: g, arena: arena, source: src, scratch: scratch, sizes: sizes,
		starts: make([]uint64, len(sizes)+1), layers: make([]Layer, len(sizes))}
	for layer, n := range sizes {
		x.starts[layer+1] = x.starts[layer] + n
	}
	return x
}

// Span returns the slots of a layer.
func (x *Layers) Span(layer int) (first, end uint64) { return x.starts[layer], x.starts[layer+1] }

// Focus loads a layer and makes the reach layers below it searchable. It drops those lower still.
func (x *Layers) Focus(ctx context.Context, layer, reach int) error {
	x.focus, x.reach = layer, reach
	for i := range layer + 1 {
		l := &x.layers[i]
		if i < layer-reach {
			l.Free()
		} else if l.lo == nil && x.sizes[i] > 0 {
			loaded, err := LoadLayer(ctx, x.arena, x.source, x.scratch, x.game.Shape(), i, x.sizes[i])
			if err != nil {
				return err
			}
			*l = *loaded
		}
	}
	for i := layer - 1; i >= max(layer-reach, 0); i-- {
		if err := x.makeSearchable(ctx, &x.layers[i]); err != nil {
			return err
		}
	}
	return nil
}

// makeSearchable gives a layer a bitmap or else a hash table, unless it has one.
func (x *Layers) makeSearchable(ctx context.Context, l *Layer) error {
	if l.bitmap != nil || l.cells != nil {
		return nil
	}
	if x.reach == 1 {
		if err := l.mapBits(x.arena); err != nil || l.bitmap != nil {
			return err
		}
	}
	return l.hash(ctx, x.arena, len(x.scratch))
}

// KeyAt returns the key of a slot of the layer in focus.
func (x *Layers) KeyAt(slot uint64) games.Key { return x.layers[x.focus].At(slot - x.starts[x.focus]) }

// find searches the loaded layers for a key that may be in none.
func (x *Layers) find(k games.Key) (slot uint64, found bool) {
	layer := x.game.Layer(k)
	if layer >= uint64(len(x.layers)) {
		return 0, false
	}
	i, found := x.layers[layer].find(k, false)
	return x.starts[layer] + i, found
}
