package index

import (
	"context"
	"slices"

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

// Batch is about how many keys are looked up together, so that their cache misses overlap.
const Batch = 256

// A Finder is one worker's scratch space for looking keys up.
type Finder struct {
	hints []hint
	cells []*uint32
}

// noCell stands for the cell of a layer that has no hash table.
var noCell uint32

// A hint is an option's layer, and the first hash cell that its search meets, less its tag.
type hint struct{ layer, cell uint32 }

// Slots puts each option's slot in its Key.Lo. It stops at one that is in no
// loaded layer below the focus, and returns how many it found.
func (f *Finder) Slots(x *Layers, options []games.Option) int {
	if below := x.focus - 1; x.reach == 1 && below >= 0 && x.layers[below].bitmap != nil {
		return x.layers[below].bitmap.slots(x.starts[below], options)
	}
	hints, above := slices.Grow(f.hints[:0], len(options))[:len(options)], uint64(x.focus)
	f.hints = hints
	for i := range hints {
		layer := above - 1
		if x.reach > 1 {
			layer = x.game.Layer(options[i].Key)
		}
		if layer >= above {
			hints = hints[:i]
			break
		}
		hints[i].layer = uint32(layer)
	}
	f.cells = slices.Grow(f.cells[:0], len(hints))
	layers, starts, cells := x.layers, x.starts, f.cells[:len(hints)]
	for i := range hints {
		h := &hints[i]
		if l := &layers[h.layer]; l.cells != nil {
			at, tag := l.home(options[i].Key)
			cells[i], h.cell = &l.cells[at], tag
		} else {
			cells[i], h.cell = &noCell, 0
		}
	}
	// This loop is so short that many of its cache misses overlap.
	for i, cell := range cells {
		hints[i].cell ^= *cell
	}
	for i, h := range hints {
		// A cell with the right tag, and not doubtful, is now just 1 + the index.
		l, key, index := &layers[h.layer], &options[i].Key, uint64(h.cell-1)
		if index >= uint64(l.indexMask) {
			var found bool
			if index, found = l.find(*key, true); !found {
				return i
			}
		}
		key.Lo = starts[h.layer] + index
	}
	return len(hints)
}
