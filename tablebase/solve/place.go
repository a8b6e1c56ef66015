package solve

import (
	"context"
	"math/bits"
	"sort"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
)

// A layer's hash table has linear probing, and entries of 32 bits:
//
//	| doubtful | tag: more bits of the hash | 1 + the key's index |
//
// An entry is doubtful if some other key with its tag had to pass over it. So a
// key that is known to be in the layer, and meets its own tag on an entry that
// is not doubtful, has found itself with one cache miss and without the keys.
const doubtful = 1 << 31

// hash builds the hash table if there is memory for it. In a mapped file it
// would be worse than none: binary search at least keeps to a few pages.
func (l *layerKeys) hash(ctx context.Context, arena *memory.Arena, workers int) error {
	n := uint64(len(l.lo))
	size := min(4*n, uint64(max(arena.Available()/2, 0))/4)
	if n >= doubtful || size <= n+n/2 {
		return nil
	}
	places, buffer, err := memory.Make[uint32](arena, size)
	if err != nil {
		return err
	}
	l.places, l.indexMask, l.buffers = places, 1<<bits.Len64(n)-1, append(l.buffers, buffer)
	const piece = 1 << 13
	return parallel.Each(ctx, workers, parallel.Pieces(n, piece), func(_, p int) error {
		for i := uint64(p) * piece; i < min(n, uint64(p+1)*piece); i++ {
			at, tag := l.home(l.at(i))
			for ; !atomic.CompareAndSwapUint32(&places[at], 0, tag|uint32(i+1)); at = l.next(at) {
				if atomic.LoadUint32(&places[at])&^l.indexMask == tag {
					atomic.OrUint32(&places[at], doubtful)
				}
			}
		}
		return nil
	})
}

// home returns where the search for k starts, and its tag.
func (l *layerKeys) home(k games.Key) (at uint64, tag uint32) {
	at, rest := bits.Mul64(hashKey(k), uint64(len(l.places)))
	return at, uint32(rest>>33) &^ l.indexMask
}

func (l *layerKeys) next(at uint64) uint64 {
	if at++; at == uint64(len(l.places)) {
		return 0
	}
	return at
}

// guess returns 1 + the index of k, which must be in the layer, or 0 if only find can tell.
func (l *layerKeys) guess(k games.Key) uint32 {
	if l.places == nil {
		return 0
	}
	at, tag := l.home(k)
	index := l.places[at] ^ tag
	if index > l.indexMask {
		index = 0
	}
	return index
}

// find returns the index of any key.
func (l *layerKeys) find(k games.Key) (uint64, bool) {
	if l.places == nil {
		i := uint64(sort.Search(len(l.lo), func(i int) bool { return !l.at(uint64(i)).Less(k) }))
		return i, i < uint64(len(l.lo)) && l.at(i) == k
	}
	for at, tag := l.home(k); l.places[at] != 0; at = l.next(at) {
		if entry := l.places[at]&^doubtful ^ tag; entry <= l.indexMask && l.at(uint64(entry-1)) == k {
			return uint64(entry - 1), true
		}
	}
	return 0, false
}
