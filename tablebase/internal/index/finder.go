package index

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// About a Batch of keys are looked up together. The cache misses of each Lot of them pass while the next is made.
const (
	Batch = 256
	Lot   = 32
)

// A Finder is one worker's scratch space for looking keys up.
type Finder struct {
	// For each option that it expects: the first hash cell that its search meets.
	cells []*uint32
	hints []hint
}

// A hint is an option's layer, and its tag there.
type hint struct{ layer, tag uint32 }

// noCell stands for the cell of a layer that has no hash table.
var noCell uint32

// onlyBitmap returns the bitmap of the layer below the focus, if every option should be there.
func (x *Layers) onlyBitmap() bitmap {
	if x.reach != 1 || x.focus == 0 {
		return nil
	}
	return x.layers[x.focus-1].bitmap
}

// Expect begins the search for a batch's latest options, which Slots ends.
func (f *Finder) Expect(x *Layers, options []games.Option) {
	if x.onlyBitmap() != nil {
		return
	}
	had := len(f.hints)
	f.hints, f.cells = slices.Grow(f.hints, len(options)-had)[:len(options)], slices.Grow(f.cells, len(options)-had)[:len(options)]
	options = options[had:]
	hints, cells := f.hints[had:][:len(options)], f.cells[had:][:len(options)]
	x.layersOf(options, hints)
	for i := range hints {
		h := &hints[i]
		if l := &x.layers[h.layer]; l.cells != nil {
			at, tag := l.home(options[i].Key)
			cells[i], h.tag = &l.cells[at], tag
		} else {
			cells[i], h.tag = &noCell, 0
		}
	}
	memory.Prefetch(cells)
}

// layersOf notes each option's layer, or the focus if it is no lower. The loop is
// by itself because every register is saved around a call to the game.
func (x *Layers) layersOf(options []games.Option, hints []hint) {
	g, focus := x.game, uint64(x.focus)
	if x.reach <= 1 {
		below := uint32(max(x.focus-1, 0))
		for i := range hints {
			hints[i].layer = below
		}
		return
	}
	for i := range hints {
		hints[i].layer = uint32(min(g.Layer(options[i].Key), focus))
	}
}

// Slots puts each option's slot in its Key.Lo. It stops at one that is in no
// loaded layer below the focus, and returns how many it found.
func (f *Finder) Slots(x *Layers, options []games.Option) int {
	if m := x.onlyBitmap(); m != nil {
		return m.slots(x.starts[x.focus-1], options)
	}
	f.Expect(x, options)
	hints, cells := f.hints[:len(options)], f.cells[:len(options)]
	f.hints, f.cells = hints[:0], cells[:0]
	for i := 0; ; i++ {
		if i += x.atHome(options[i:], hints[i:], cells[i:]); i == len(options) || int(hints[i].layer) == x.focus {
			return i
		}
		layer, key := hints[i].layer, &options[i].Key
		index, found := x.layers[layer].find(*key, true)
		if !found {
			return i
		}
		key.Lo = x.starts[layer] + index
	}
}

// atHome is Slots for as long as each option's first cell settles it.
func (x *Layers) atHome(options []games.Option, hints []hint, cells []*uint32) int {
	hints, cells = hints[:len(options)], cells[:len(options)]
	layers, starts := x.layers, x.starts[:len(x.layers)]
	for i, h := range hints {
		// A cell with the right tag, and not doubtful, is just 1 + the index without it.
		index := (*cells[i] ^ h.tag) - 1
		if index >= layers[h.layer].indexMask {
			return i
		}
		options[i].Key.Lo = starts[h.layer] + uint64(index)
	}
	return len(options)
}
