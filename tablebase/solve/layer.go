package solve

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"sort"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// layerKeys are one layer's sorted keys, unpacked.
type layerKeys struct {
	lo, hi []uint64 // hi is nil if keys have 64 bits or fewer
	// places, if memory allowed it, is a hash table of 1 + index, with linear probing.
	places  []uint32
	buffers []*memory.Buffer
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

// hash builds the hash table if there is memory for it. In a mapped file it
// would be worse than none: binary search at least keeps to a few pages.
func (l *layerKeys) hash(ctx context.Context, arena *memory.Arena, workers int) error {
	n := uint64(len(l.lo))
	size := min(4*n, uint64(max(arena.Available()/2, 0))/4)
	if n >= math.MaxUint32 || size <= n+n/2 {
		return nil
	}
	places, buffer, err := memory.Make[uint32](arena, size)
	if err != nil {
		return err
	}
	l.places, l.buffers = places, append(l.buffers, buffer)
	const piece = 1 << 13
	return parallel.Each(ctx, workers, parallel.Pieces(n, piece), func(_, p int) error {
		for i := uint64(p) * piece; i < min(n, uint64(p+1)*piece); i++ {
			at := l.home(l.at(i))
			for !atomic.CompareAndSwapUint32(&places[at], 0, uint32(i+1)) {
				at = l.next(at)
			}
		}
		return nil
	})
}

func (l *layerKeys) home(k games.Key) uint64 {
	at, _ := bits.Mul64(hashKey(k), uint64(len(l.places)))
	return at
}

func (l *layerKeys) next(at uint64) uint64 {
	if at++; at == uint64(len(l.places)) {
		return 0
	}
	return at
}

// guess returns 1 + the likely index of k, or 0.
func (l *layerKeys) guess(k games.Key) uint32 {
	if l.places == nil {
		return 0
	}
	return l.places[l.home(k)]
}

// find returns the index of k.
func (l *layerKeys) find(k games.Key) (uint64, bool) {
	if l.places == nil {
		i := uint64(sort.Search(len(l.lo), func(i int) bool { return !l.at(uint64(i)).Less(k) }))
		return i, i < uint64(len(l.lo)) && l.at(i) == k
	}
	for at := l.home(k); l.places[at] != 0; at = l.next(at) {
		if i := uint64(l.places[at] - 1); l.at(i) == k {
			return i, true
		}
	}
	return 0, false
}
