package discover

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
)

// An expander is one worker of a discovery. It expands keys, and keeps their options by layer.
type expander struct {
	options  []games.Option
	recorder recorder
	recent   filter

	buffers [][]games.Key // by layer
	free    []games.Key   // a buffer to use again
	held    int
	met     int // options, repeats and all
	reach   uint64
	sorter  keySorter
	bytes   []byte
}

// expand keeps the options of a layer's keys from first to end.
func (s *expander) expand(g games.Indexed, keys *index.Layer, first, end, layer uint64) error {
	for first < end {
		batch, options := first, s.options[:0]
		for first < end && len(options) < index.Batch {
			for lot := len(options) + index.Lot; first < end && len(options) < lot; first++ {
				options, _ = g.Options(keys.At(first), options)
			}
			s.recent.expect(options)
		}
		s.options, s.met = options, s.met+len(options)
		options = s.recent.thin(options)
		for i := range options {
			k := options[i].Key
			to := g.Layer(k)
			if to >= layer {
				return blame(g, keys, batch, layer)
			}
			if layer-to > s.reach {
				s.reach = layer - to
			}
			s.keep(to, k)
		}
	}
	return nil
}

func (s *expander) keep(layer uint64, k games.Key) {
	if s.buffers[layer] == nil {
		s.buffers[layer], s.free = s.free, nil
	}
	s.buffers[layer] = append(s.buffers[layer], k)
	s.held++
}

// take empties a layer's buffer. The keys last until the next keep.
func (s *expander) take(layer uint64) []games.Key {
	buffer := s.buffers[layer]
	s.buffers[layer], s.held = nil, s.held-len(buffer)
	if cap(buffer) > cap(s.free) {
		s.free = buffer[:0]
	}
	return buffer
}

// blame finds the key, from first on, with a move that does not lower the layer.
func blame(g games.Indexed, keys *index.Layer, first, layer uint64) error {
	for i := first; i < keys.Len(); i++ {
		options, _ := g.Options(keys.At(i), nil)
		for _, o := range options {
			if g.Layer(o.Key) >= layer {
				return notLowered(g, keys.At(i))
			}
		}
	}
	return notLowered(g, keys.At(first))
}

func notLowered(g games.Indexed, from games.Key) error {
	return fmt.Errorf("%w: a move from %s does not lower the layer, or is not the same each time", games.ErrRules, g.Position(from))
}
