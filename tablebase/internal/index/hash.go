package index

import (
	"context"
	"math/bits"
	"slices"
	"sort"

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
	// Each worker fills a share of the cells, so that none waits for another's cache. But each reads all the keys.
	const mostShares = 8
	shares := min(workers, mostShares, parallel.Chunks(n, 1<<12))
	overflow := make([][]uint32, shares)
	err = parallel.Each(ctx, workers, shares, func(_, p int) (err error) {
		overflow[p], err = l.fill(ctx, size*uint64(p)/uint64(shares), size*uint64(p+1)/uint64(shares))
		return err
	})
	for _, i := range slices.Concat(overflow...) {
		l.enter(i)
	}
	return err
}

// enter inserts the key of that index, going round at the end of the cells.
func (l *Layer) enter(index uint32) {
	size := uint64(len(l.cells))
	if at, tag := l.home(l.At(uint64(index))); !l.insert(at, size, tag, index) {
		l.insert(0, size, tag, index)
	}
}

// fill enters the keys whose search starts in the cells from first to end. It
// returns the indices of those that would go past the end.
func (l *Layer) fill(ctx context.Context, first, end uint64) (overflow []uint32, _ error) {
	// A fresh page that is read before it is written faults twice.
	for at := first; at < end; at += 1024 {
		l.cells[at] = 0
	}
	var batch [Batch]struct {
		at         uint64
		tag, index uint32
	}
	var cells [Batch]*uint32
	for i := uint64(0); i < l.Len() && ctx.Err() == nil; {
		n := 0
		for ; i < l.Len() && n < Batch; i++ {
			b := &batch[n]
			b.at, b.tag = l.home(l.At(i))
			b.index = uint32(i)
			_, mine := bits.Sub64(b.at-first, end-first, 0)
			n += int(mine)
		}
		for j := range batch[:n] {
			cells[j] = &l.cells[batch[j].at]
		}
		memory.Prefetch(cells[:n])
		for j := range batch[:n] {
			if b := &batch[j]; !l.insert(b.at, end, b.tag, b.index) {
				overflow = append(overflow, b.index)
			}
		}
	}
	return overflow, ctx.Err()
}

// insert enters a key in the first free cell from at on, and reports whether there was one before end.
func (l *Layer) insert(at, end uint64, tag, index uint32) bool {
	for cells := l.cells[:end]; at < end; at++ {
		if cells[at] == 0 {
			cells[at] = tag | (index + 1)
			return true
		}
		if cells[at]&^l.indexMask == tag {
			cells[at] |= doubtful
		}
	}
	return false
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
	if l.bitmap != nil {
		return l.bitmap.word(k.Lo >> 6).index(k)
	}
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
