package solve

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// layerKeys are one layer's sorted keys, unpacked.
type layerKeys struct {
	lo, hi []uint64 // hi is nil if keys have 64 bits or fewer
	// places, if memory allowed it, is a hash table; see place.go.
	places    []uint32
	indexMask uint32
	buffers   []*memory.Buffer
}

func (l *layerKeys) free() {
	for _, b := range l.buffers {
		b.Free()
	}
	*l = layerKeys{}
}

func (l *layerKeys) at(i uint64) games.Key {
	if l.hi == nil {
		return games.Key{Lo: l.lo[i]}
	}
	return games.Key{Hi: l.hi[i], Lo: l.lo[i]}
}

// loadLayer unpacks a layer of n keys.
func loadLayer(ctx context.Context, arena *memory.Arena, src blockSource, packers []packer, shape games.Shape, layer int, n uint64) (*layerKeys, error) {
	words := uint64(1)
	if shape.KeyBits > 64 || shape.KeyBits == 0 {
		words = 2
	}
	all, buffer, err := memory.Make[uint64](arena, words*n)
	if err != nil {
		return nil, err
	}
	l := &layerKeys{lo: all[:n], buffers: []*memory.Buffer{buffer}}
	if words == 2 {
		l.hi = all[n:]
	}
	err = parallel.Each(ctx, len(packers), parallel.Pieces(n, store.BlockValues), func(worker, number int) error {
		p := &packers[worker]
		b, err := src(p, store.KeySeries(layer), uint64(number))
		if err != nil {
			return err
		}
		if p.keys, err = b.Keys(p.keys); err != nil {
			return err
		}
		if l.hi == nil && p.keys[b.Count-1].Hi != 0 {
			return fmt.Errorf("%w: a key has more than the %d bits that the index declares", games.ErrRules, shape.KeyBits)
		}
		for i, k := range p.keys {
			l.lo[number*store.BlockValues+i] = k.Lo
			if l.hi != nil {
				l.hi[number*store.BlockValues+i] = k.Hi
			}
		}
		return nil
	})
	return l, err
}
