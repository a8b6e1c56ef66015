package index

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// NewPart returns Layers, up to top, that hold only the keys that Hold gives them.
func NewPart(g games.Indexed, top int, arena *memory.Arena) *Layers {
	return NewLayers(g, make([]uint64, top+1), arena, nil, make([]store.Scratch, 1))
}

// Hold replaces a layer of a part by some of its keys, whose slots begin at first.
// Focus must follow before a search.
func (x *Layers) Hold(layer int, keys *Layer, first uint64) {
	x.layers[layer].Free()
	x.layers[layer], x.starts[layer] = *keys, first
}
