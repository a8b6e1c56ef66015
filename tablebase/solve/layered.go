package solve

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
)

// A keyIndex turns the keys of a discovered index into slots, for the layers that are loaded.
type keyIndex struct {
	game    games.Indexed
	arena   *memory.Arena
	source  blockSource
	packers []packer
	sizes   []uint64
	starts  []uint64 // each layer's first slot
	layers  []layerKeys
	reach   int // how many layers below the focus are loaded
}

func newKeyIndex(g games.Indexed, sizes []uint64, arena *memory.Arena, src blockSource, packers []packer) *keyIndex {
	x := &keyIndex{game: g, arena: arena, source: src, packers: packers, sizes: sizes,
		starts: make([]uint64, len(sizes)+1), layers: make([]layerKeys, len(sizes))}
	for layer, n := range sizes {
		x.starts[layer+1] = x.starts[layer] + n
	}
	return x
}

// focus loads a layer and makes the reach layers below it searchable. It drops those lower still.
func (x *keyIndex) focus(ctx context.Context, layer, reach int) error {
	x.reach = reach
	for i := range layer + 1 {
		l := &x.layers[i]
		if i < layer-reach {
			l.free()
		} else if l.lo == nil && x.sizes[i] > 0 {
			loaded, err := loadLayer(ctx, x.arena, x.source, x.packers, x.game.Shape(), i, x.sizes[i])
			if err != nil {
				return err
			}
			*l = *loaded
		}
	}
	for i := layer - 1; i >= max(layer-reach, 0); i-- {
		if l := &x.layers[i]; l.places == nil {
			if err := l.hash(ctx, x.arena, len(x.packers)); err != nil {
				return err
			}
		}
	}
	return nil
}

// A layerSolver is one worker's state. It takes many positions' options through
// each step together, so that their cache misses overlap.
type layerSolver struct {
	positions []pending
	hints     []hint
	_         [64]byte // keeps neighbours in a slice off this cache line
}

// pending is a position whose options end at that index of the batch.
type pending struct {
	options int
	end     int32
}

// A hint is an option's layer, and the first hash entry that its search meets, less its tag.
type hint struct{ layer, entry uint32 }

// batchOptions is about how many options are looked up together.
const batchOptions = 256

// solve solves the slots from first on, layer by layer, and calls advance now and then.
func (d *discovery) solve(ctx context.Context, cs *columns, first uint64, advance func(uint64) error) error {
	workers := d.options.Workers
	x := newKeyIndex(d.game, d.ledger.header.Layers, d.arena, d.ledger.block, d.ledger.packers)
	evaluators, solvers := newEvaluators(cs, d.game.Shape(), workers), make([]layerSolver, workers)
	pace := newPacer(1<<20, d.options.CheckpointEvery)
	for layer := range x.sizes {
		if first >= x.starts[layer+1] {
			continue
		}
		d.meter.layer(uint64(layer))
		if err := x.focus(ctx, layer, int(d.reach)); err != nil {
			return err
		}
		err := pace.walk(first, x.starts[layer+1], func(from, to uint64) error {
			size := uint64(pieceSize(int(to-from), workers))
			err := cs.widening(ctx, func() error {
				return parallel.Each(ctx, workers, parallel.Pieces(to-from, size), func(worker, p int) error {
					first := from + uint64(p)*size
					return solvers[worker].solve(x, &evaluators[worker], layer, first, min(first+size, to))
				})
			})
			if err != nil {
				return err
			}
			return advance(to)
		})
		if err != nil {
			return err
		}
		first = x.starts[layer+1]
	}
	return nil
}

// solve solves the slots from first to end, which are in one layer.
func (s *layerSolver) solve(x *keyIndex, e *evaluator, layer int, first, end uint64) error {
	keys, base := &x.layers[layer], x.starts[layer]
	for first < end {
		s.positions, e.options = s.positions[:0], e.options[:0]
		for slot := first; slot < end && len(e.options) < batchOptions; slot++ {
			var value int32
			e.options, value = x.game.Options(keys.at(slot-base), e.options)
			s.positions = append(s.positions, pending{len(e.options), value})
		}
		placed := s.place(x, e.options, uint64(layer))
		from := 0
		for _, p := range s.positions {
			if p.options > placed {
				return notLowered(x.game, keys.at(first-base))
			}
			if err := e.solve(first, e.options[from:p.options], p.end); err != nil {
				return err
			}
			first, from = first+1, p.options
		}
	}
	return nil
}

// place puts each option's slot in its Key.Lo. It stops at one that is in no
// loaded layer below this one, and returns how many it placed.
func (s *layerSolver) place(x *keyIndex, options []games.Option, above uint64) int {
	hints := slices.Grow(s.hints[:0], len(options))[:len(options)]
	s.hints = hints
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
	layers, starts := x.layers, x.starts
	for i := range hints {
		h := &hints[i]
		if l := &layers[h.layer]; l.places != nil {
			at, tag := l.home(options[i].Key)
			h.entry = l.places[at] ^ tag
		}
	}
	for i, h := range hints {
		// An entry with the right tag, and not doubtful, is now just 1 + the index.
		l, key, index := &layers[h.layer], &options[i].Key, uint64(h.entry-1)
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
