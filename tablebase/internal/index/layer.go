package index

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Layer is one layer's sorted keys, unpacked.
type Layer struct {
	lo, hi []uint64 // hi is nil if keys have 64 bits or fewer
	// If memory allows, a layer that is searched has a bitmap, or else cells: a hash table; see hash.go.
	bitmap    bitmap
	cells     []uint32
	indexMask uint32
	buffers   []*memory.Buffer
}

// Free returns its memory.
func (l *Layer) Free() {
	for _, b := range l.buffers {
		b.Free()
	}
	*l = Layer{}
}

// Len returns the number of keys.
func (l *Layer) Len() uint64 { return uint64(len(l.lo)) }

// Wide reports whether keys take two words.
func (l *Layer) Wide() bool { return l.hi != nil }

// At returns the i-th key.
func (l *Layer) At(i uint64) games.Key {
	if l.hi == nil {
		return games.Key{Lo: l.lo[i]}
	}
	return games.Key{Hi: l.hi[i], Lo: l.lo[i]}
}

// Wide reports whether the keys of an index may take two words.
func Wide(shape games.Shape) bool { return shape.KeyBits > 64 || shape.KeyBits == 0 }

// NewLayer returns room for n keys, which Put fills.
func NewLayer(arena *memory.Arena, shape games.Shape, n uint64) (*Layer, error) {
	words := uint64(1)
	if Wide(shape) {
		words = 2
	}
	all, buffer, err := memory.Make[uint64](arena, words*n)
	if err != nil {
		return nil, err
	}
	l := &Layer{lo: all[:n], buffers: []*memory.Buffer{buffer}}
	if words == 2 {
		l.hi = all[n:]
	}
	return l, nil
}

// Put stores some sorted keys, at least one, from index first on.
func (l *Layer) Put(first uint64, keys []games.Key) error {
	if l.hi == nil && keys[len(keys)-1].Hi != 0 {
		return fmt.Errorf("%w: a key has more than the bits that the index declares", games.ErrRules)
	}
	for i, k := range keys {
		l.lo[first+uint64(i)] = k.Lo
		if l.hi != nil {
			l.hi[first+uint64(i)] = k.Hi
		}
	}
	return nil
}

// LoadLayer unpacks a layer of n keys.
func LoadLayer(ctx context.Context, arena *memory.Arena, src store.BlockSource, scratch []store.Scratch, shape games.Shape, layer int, n uint64) (*Layer, error) {
	l, err := NewLayer(arena, shape, n)
	if err != nil {
		return nil, err
	}
	err = parallel.Each(ctx, len(scratch), parallel.Chunks(n, store.BlockValues), func(worker, number int) error {
		p := &scratch[worker]
		b, err := src(p, store.KeySeries(layer), uint64(number))
		if err != nil {
			return err
		}
		if p.Keys, err = b.Keys(p.Keys); err != nil {
			return err
		}
		return l.Put(uint64(number)*store.BlockValues, p.Keys)
	})
	return l, err
}
