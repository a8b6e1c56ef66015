package index

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// A bitmap has a bit for each key of a layer, and hashes only its words that are not zero. Where
// keys come in clumps it is smaller than a table of them all, and a position's neighbours share its cache misses.
type bitmap []bitmapWord

type bitmapWord struct {
	// number is a key less its low six bits, and first the index of the least key here.
	number, bits, first uint64
}

const (
	// A bitmap is worth having with leastClump keys a word, and has bitmapRoom places for each.
	leastClump = 5
	bitmapRoom = 3
)

// bitmapSize returns the places that the keys' bitmap would have, or 0 if they do not suit one.
func (l *Layer) bitmapSize() uint64 {
	if l.hi != nil {
		return 0
	}
	words, last := uint64(0), ^uint64(0)
	for _, k := range l.lo {
		words, last = words+min(k>>6^last, 1), k>>6
	}
	if words*leastClump > l.Len() {
		return 0
	}
	return bitmapRoom * words
}

// mapBits builds the bitmap, if the keys suit one and there is memory for it.
func (l *Layer) mapBits(arena *memory.Arena) error {
	const wordBytes = 24
	size := l.bitmapSize()
	if size == 0 || int64(wordBytes*size) > arena.Available()/2 {
		return nil
	}
	table, buffer, err := memory.Make[bitmapWord](arena, size)
	if err != nil {
		return err
	}
	l.buffers = append(l.buffers, buffer)
	l.fillBitmap(table)
	return nil
}

func (l *Layer) fillBitmap(table bitmap) {
	l.bitmap = table
	clear(table) // a fresh page that is read before it is written faults twice
	for i := 0; i < len(l.lo); {
		w := bitmapWord{number: l.lo[i] >> 6, first: uint64(i)}
		for ; i < len(l.lo) && l.lo[i]>>6 == w.number; i++ {
			w.bits |= 1 << (l.lo[i] & 63)
		}
		*l.bitmap.word(w.number) = w
	}
}

// word returns the word of that number, or the empty place where it belongs.
func (m bitmap) word(number uint64) *bitmapWord {
	at, _ := bits.Mul64(number*0x9e3779b97f4a7c15, uint64(len(m)))
	for m[at].number != number && m[at].bits != 0 {
		if at++; at == uint64(len(m)) {
			at = 0
		}
	}
	return &m[at]
}

// index returns the index of k, whose word this is.
func (w *bitmapWord) index(k games.Key) (uint64, bool) {
	upTo := w.bits << (^k.Lo & 63)
	return w.first + uint64(bits.OnesCount64(upTo)) - 1, int64(upTo) < 0 && k.Hi == 0
}

// slots is [Finder.Slots] for options that should all be in this layer, whose slots begin at start.
func (m bitmap) slots(start uint64, options []games.Option) int {
	for i := range options {
		k := &options[i].Key
		index, found := m.word(k.Lo >> 6).index(*k)
		if !found {
			return i
		}
		k.Lo = start + index
	}
	return len(options)
}
