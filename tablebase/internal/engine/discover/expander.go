package discover

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
)

// An expander is one worker of a discovery. It expands keys, and keeps their options by layer.
type expander struct {
	options  []games.Option
	recorder recorder
	// recentLo and recentHi remember keys by hash. Most options are repeats, and
	// stop here. recentHi is nil for keys of one word.
	recentLo, recentHi []uint64
	places             []uint32 // of a batch of options there
	fetched            uint64   // only keeps the compiler from dropping fetch
	// These count options: in the present trial of the memory, and until the next.
	tried, dropped, resting int

	buffers [][]games.Key // by layer
	free    []games.Key   // a buffer to use again
	held    int
	met     int // options, repeats and all
	reach   uint64
	sorter  keySorter
	bytes   []byte
}

// remember makes room for about n recent keys.
func (s *expander) remember(n int, wide bool) {
	if n = 1 << bits.Len(uint(n-1)|1); len(s.recentLo) >= n {
		return
	}
	if s.recentLo = make([]uint64, n); wide {
		s.recentHi = make([]uint64, n)
	}
	s.guardZero()
}

// forget lets every key through again.
func (s *expander) forget() {
	clear(s.recentLo)
	clear(s.recentHi)
	s.guardZero()
}

func (s *expander) guardZero() {
	// The zero key hashes to place 0, which must not seem to hold it. This key belongs in the upper half.
	for mix(games.Key{Lo: s.recentLo[0]})>>63 == 0 {
		s.recentLo[0]++
	}
}

// expand keeps the options of a layer's keys from first to end.
func (s *expander) expand(g games.Indexed, keys *index.Layer, first, end, layer uint64) error {
	for first < end {
		batch, options := first, s.options[:0]
		for ; first < end && len(options) < index.Batch; first++ {
			options, _ = g.Options(keys.At(first), options)
		}
		s.options, s.met = options, s.met+len(options)
		options = s.thin(options)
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

// thin drops recent repeats. While few options are, that costs more than it saves, and it rests.
func (s *expander) thin(options []games.Option) []games.Option {
	const trial, rest = 1 << 14, 1 << 18
	if s.resting > 0 {
		s.resting -= len(options)
		return options
	}
	fresh := s.dropRecent(options)
	if s.tried, s.dropped = s.tried+len(options), s.dropped+len(options)-len(fresh); s.tried >= max(trial, len(s.recentLo)) {
		if s.dropped < s.tried/5 {
			s.resting = rest
		}
		s.tried, s.dropped = 0, 0
	}
	return fresh
}

// dropRecent returns the options whose keys it does not remember.
func (s *expander) dropRecent(options []games.Option) []games.Option {
	lo, hi := s.recentLo, s.recentHi
	shift, fresh := uint(bits.LeadingZeros64(uint64(len(lo)-1))), 0
	s.places = slices.Grow(s.places[:0], len(options))[:len(options)]
	places := s.places
	for i := range places {
		places[i] = uint32(mix(options[i].Key) >> (shift & 63))
	}
	s.fetched = fetch(lo, places) + fetch(hi, places)
	for i, at := range places {
		k := options[i].Key
		// A high word where there should be none is passed on, to be reported.
		differsLo, differsHi := lo[at]^k.Lo, k.Hi
		if lo[at] = k.Lo; hi != nil {
			differsHi, hi[at] = hi[at]^k.Hi, k.Hi
		}
		options[fresh].Key = k
		fresh += int(min(differsLo|differsHi, 1))
	}
	return options[:fresh]
}

// mix is a cheap hash, in its high bits. A clash costs only a repeat.
func mix(k games.Key) uint64 { return (k.Lo + k.Hi*0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15 }

// fetch brings entries into the cache, in a loop so short that their misses overlap.
func fetch(entries []uint64, places []uint32) (sum uint64) {
	const alwaysCached = 1 << 14
	if len(entries) > alwaysCached {
		for _, at := range places {
			sum += entries[at]
		}
	}
	return sum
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
