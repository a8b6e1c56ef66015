package chomp

import (
	"math/bits"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
)

// outcomes summarizes options in one bit: whether any is P. A position whose bit
// stays clear is P itself, and few are, so a leaf is solved by skipping to each.
//
// Two strips may share a word of the column. Its bits are therefore set
// atomically, and the words at the ends of a run are read atomically.
type outcomes struct {
	*window
	marks  []uint64
	sieves *leaves[*sieve]
}

// A window is the part of the outcome column that is in hand: the ranks from
// start to end. Those before are in the archive.
type window struct {
	start, end uint64
	array      games.Array
	column     []uint64 // from the rank array.First on
	archive    archive
}

// advanceTo archives the window, and moves it on to the ranks up to end.
func (w *window) advanceTo(ws games.Workspace, end uint64) (err error) {
	if w.end > 0 {
		if err := w.archive.add(ws, w.array, w.start, w.end); err != nil {
			return err
		}
	}
	w.array, err = ws.Column(games.Outcome, 1, end)
	w.start, w.end, w.column = w.end, end, games.Entries[uint64](w.array)
	return err
}

func outcomeLane(b *board) lane {
	sieves, w := newLeaves(b, sieveLeafSize, newSieve), new(window)
	return lane{value: games.Outcome, leafSize: sieveLeafSize, summaryBits: 1, enter: w.advanceTo, newSummarizer: func(n uint64) summarizer {
		return &outcomes{w, make([]uint64, n/64+2), sieves}
	}}
}

func (o *outcomes) clear(at uint64) { o.marks[at/64] &= 1<<(at%64) - 1 }

func (o *outcomes) copy(dst, src, n uint64) {
	o.clear(dst)
	if n <= 64 {
		word := load(o.marks, src)
		o.marks[dst/64] |= word << (dst % 64)
		o.marks[dst/64+1] = word >> 1 >> (63 - dst%64)
		return
	}
	clear(o.marks[dst/64+1 : (dst+n)/64+1])
	o.merge(dst, src, n)
}

func (o *outcomes) merge(dst, src, n uint64) { orBits(o.marks, dst, o.marks, src, n) }

func (o *outcomes) absorb(at, n uint64, sources []uint64) {
	for _, rank := range sources {
		if rank < o.start {
			o.archive.mark(o.marks, at, rank, n)
		} else {
			orBits(o.marks, at, o.column, rank-o.array.First, n)
		}
	}
}

func (o *outcomes) setP(rank uint64) {
	atomic.OrUint64(&o.column[(rank-o.array.First)/64], 1<<(rank%64))
}

// markEnd keeps the empty board from being P for want of options: whoever left
// it has eaten the poison.
func (o *outcomes) markEnd(at, rank uint64) {
	if rank == 0 {
		o.marks[at/64] |= 1 << (at % 64)
	}
}

func (o *outcomes) solveLeaf(at, n, rank uint64, height, _ int) bool {
	o.markEnd(at, rank)
	sieve := o.sieves[height]()
	var reached [sieveWords]uint64 // positions with a P option within the leaf
	words := (n + 63) / 64
	for w := range words {
		for open := ^(reached[w] | load(o.marks, at+64*w)); open != 0; {
			p := 64*w + uint64(bits.TrailingZeros64(open))
			if p >= n {
				break
			}
			o.setP(rank + p)
			parents := sieve.parents(p)
			orWordsGo(reached[w:words], parents)
			open &= (open - 1) &^ parents[0]
		}
	}
	return true
}

func (o *outcomes) solveChain(at, n, rank uint64) bool {
	o.markEnd(at, rank)
	for i := uint64(0); i < n; i += 64 {
		if open := ^load(o.marks, at+i); open != 0 {
			if p := i + uint64(bits.TrailingZeros64(open)); p < n {
				o.setP(rank + p)
			}
			break
		}
	}
	return true
}

// load returns the 64 bits from at on. The word after at's must exist.
func load(words []uint64, at uint64) uint64 {
	low, high := atomic.LoadUint64(&words[at/64]), atomic.LoadUint64(&words[at/64+1])
	return low>>(at%64) | high<<1<<(63-at%64)
}

// orBits adds the n > 0 bits of src from the place from on, to dst from to on.
func orBits(dst []uint64, to uint64, src []uint64, from, n uint64) {
	w, room := to/64, 64-to%64
	if n <= room {
		dst[w] |= load(src, from) & (^uint64(0) >> ((64 - n) % 64)) << (to % 64)
		return
	}
	dst[w] |= load(src, from) << (to % 64)
	w, from, n = w+1, from+room, n-room
	// The words of the loop take only whole words of src that lie within the run.
	if n > 128 {
		dst[w] |= load(src, from)
		middle := (n - 128) / 64
		orShifted(dst[w+1:][:middle], src[from/64+1:][:middle+1], from%64)
		w, from, n = w+1+middle, from+64*(1+middle), n-64*(1+middle)
	}
	for ; n > 64; w, from, n = w+1, from+64, n-64 {
		dst[w] |= load(src, from)
	}
	dst[w] |= load(src, from) & (^uint64(0) >> ((64 - n) % 64))
}

// orShiftedGo adds to dst the bits of src from shift on. src is one word longer.
func orShiftedGo(dst, src []uint64, shift uint64) {
	low := src[0]
	for i, high := range src[1:][:len(dst)] {
		dst[i] |= low>>(shift%64) | high<<1<<(63-shift%64)
		low = high
	}
}
