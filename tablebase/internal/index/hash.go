package index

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
func (l *Layer) hash(ctx context.Context, arena *memory.Arena, workers int) error {
	n := uint64(len(l.lo))
	size := min(4*n, uint64(max(arena.Available()/2, 0))/4)
	if n >= doubtful || size <= n+n/2 {
		return nil
	}
	cells, buffer, err := memory.Make[uint32](arena, size)
	if err != nil {
		return err
	}
	l.cells, l.indexMask, l.buffers = cells, 1<<bits.Len64(n)-1, append(l.buffers, buffer)
	const chunk = 1 << 13
	// A fresh page that is read before it is written faults twice.
	err = parallel.Each(ctx, workers, parallel.Chunks(size, 64*chunk), func(_, p int) error {
		for at := uint64(p) * 64 * chunk; at < min(size, uint64(p+1)*64*chunk); at += 1024 {
			cells[at] = 0
		}
		return nil
	})
	if err != nil {
		return err
	}
	return parallel.Each(ctx, workers, parallel.Chunks(n, chunk), func(_, p int) error {
		for first := uint64(p) * chunk; first < min(n, uint64(p+1)*chunk); first += Batch {
			l.insert(first, min(n, first+Batch))
		}
		return nil
	})
}

// insert enters the keys from first to end.
func (l *Layer) insert(first, end uint64) {
	// An atomic write waits for its cache miss alone, so fetch the lines together first.
	for i := first; i < end; i++ {
		at, _ := l.home(l.At(i))
		atomic.LoadUint32(&l.cells[at])
	}
	for i := first; i < end; i++ {
		at, tag := l.home(l.At(i))
		for ; !atomic.CompareAndSwapUint32(&l.cells[at], 0, tag|uint32(i+1)); at = l.next(at) {
			if atomic.LoadUint32(&l.cells[at])&^l.indexMask == tag {
				atomic.OrUint32(&l.cells[at], doubtful)
			}
		}
	}
}

// home returns where the search for k starts, and its tag.
func (l *Layer) home(k games.Key) (at uint64, tag uint32) {
	at, rest := bits.Mul64(Hash(k), uint64(len(l.cells)))
	return at, uint32(rest>>33) &^ l.indexMask
}

func (l *Layer) next(at uint64) uint64 {
	if at++; at == uint64(len(l.cells)) {
		return 0
	}
	return at
}

// find returns the index of k. Known says that k is in the layer, unless the game is faulty.
func (l *Layer) find(k games.Key, known bool) (uint64, bool) {
	if l.cells == nil {
		i := uint64(sort.Search(len(l.lo), func(i int) bool { return !l.At(uint64(i)).Less(k) }))
		return i, i < uint64(len(l.lo)) && l.At(i) == k
	}
	for at, tag := l.home(k); l.cells[at] != 0; at = l.next(at) {
		entry := l.cells[at] ^ tag
		if index := entry &^ doubtful; index <= l.indexMask && (known && entry == index || l.At(uint64(index-1)) == k) {
			return uint64(index - 1), true
		}
	}
	return 0, false
}

// Hash mixes a key into the high bits of its result.
func Hash(k games.Key) uint64 {
	x := (k.Lo + k.Hi*0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}
