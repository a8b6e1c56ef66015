package index

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// What follows is for a task that has only some keys of each layer, takes many
// small lots of them in turn, and works alone. So they are on the heap, and their room is used again.

// NewPart returns Layers whose focus is on these keys of one layer, in the slots from 0 on.
func NewPart(g games.Indexed, layer int, keys *Layer) *Layers {
	x := NewLayers(g, make([]uint64, layer+1), nil, nil, nil)
	x.focus, x.layers[layer] = layer, *keys
	return x
}

// Refill has fill put n keys in a lower layer of a part, in the place of any
// that it had, and makes them searchable. Their slots begin at first.
func (x *Layers) Refill(layer int, first, n uint64, fill func(*Layer) error) error {
	l := &x.layers[layer]
	l.Resize(x.game.Shape(), n)
	x.starts[layer], x.reach = first, max(x.reach, x.focus-layer)
	if err := fill(l); err != nil {
		return err
	}
	if size := l.bitmapSize(); size > 0 {
		l.cells, l.indexMask = nil, 0
		l.fillBitmap(resized(l.bitmap, size))
		return nil
	}
	l.bitmap = nil
	l.cells, l.indexMask = resized(l.cells, 4*n+1), 1<<bits.Len64(n)-1
	clear(l.cells)
	for i := range uint32(n) {
		l.enter(i)
	}
	return nil
}

// Resize makes room on the heap for n keys, which Put fills.
func (l *Layer) Resize(shape games.Shape, n uint64) {
	if l.lo = resized(l.lo, n); Wide(shape) {
		l.hi = resized(l.hi, n+1) // never nil
	}
}

func resized[T uint32 | uint64 | bitmapWord](s []T, n uint64) []T {
	return slices.Grow(s[:0], int(n))[:n]
}

// AppendPlaces appends the index of each of some ascending keys. It stops at one that the layer lacks.
func (l *Layer) AppendPlaces(dst []uint64, keys []games.Key) []uint64 {
	first := len(dst)
	dst = slices.Grow(dst, len(keys))
	places := dst[first:][:len(keys)]
	for i, at := 0, uint64(0); i < len(keys); i, at = i+1, at+1 {
		if l.hi == nil {
			var n int
			if n, at = nearby(l.lo, at, keys[i:], places[i:]); i+n == len(keys) {
				break
			}
			i += n
		}
		if at = l.seek(at, keys[i]); at == l.Len() || l.At(at) != keys[i] {
			return dst[:first+i]
		}
		places[i] = at
	}
	return dst[:first+len(keys)]
}

// nearby places keys for as long as each is within a few of the last. Counting those that
// it passes has no branch to mispredict. It returns how many it placed, and where to go on.
func nearby(lo []uint64, at uint64, keys []games.Key, places []uint64) (int, uint64) {
	less := func(a, b uint64) uint64 { _, borrow := bits.Sub64(a, b, 0); return borrow }
	for i, k := range keys {
		if at+8 > uint64(len(lo)) {
			return i, at
		}
		w := (*[8]uint64)(lo[at:])
		passed := less(w[0], k.Lo) + less(w[1], k.Lo) + less(w[2], k.Lo) + less(w[3], k.Lo) + less(w[4], k.Lo) + less(w[5], k.Lo) + less(w[6], k.Lo)
		if at += passed; w[passed&7] != k.Lo || k.Hi != 0 {
			return i, at
		}
		places[i], at = at, at+1
	}
	return len(keys), at
}

// seek returns the first index from at on whose key is not less than k, by strides that double and then halve.
func (l *Layer) seek(at uint64, k games.Key) uint64 {
	passes := func(stride uint64) bool { return at+stride <= l.Len() && l.At(at+stride-1).Less(k) }
	stride := uint64(2)
	for ; passes(stride); stride *= 2 {
		at += stride
	}
	for stride /= 2; stride > 0; stride /= 2 {
		if passes(stride) {
			at += stride
		}
	}
	return at
}
