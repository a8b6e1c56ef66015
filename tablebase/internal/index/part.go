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
	l.cells, l.indexMask = resized(l.cells, 4*n+1), 1<<bits.Len64(n)-1
	clear(l.cells)
	// This is insert, without its atomic operations.
	for i := range n {
		at, tag := l.home(l.At(i))
		for ; l.cells[at] != 0; at = l.next(at) {
			if l.cells[at]&^l.indexMask == tag {
				l.cells[at] |= doubtful
			}
		}
		l.cells[at] = tag | uint32(i+1)
	}
	return nil
}

// Resize makes room on the heap for n keys, which Put fills.
func (l *Layer) Resize(shape games.Shape, n uint64) {
	if l.lo = resized(l.lo, n); Wide(shape) {
		l.hi = resized(l.hi, n+1) // never nil
	}
}

func resized[T uint32 | uint64](s []T, n uint64) []T { return slices.Grow(s[:0], int(n))[:n] }

// AppendPlaces appends the index of each of some ascending keys. It stops at one that the layer lacks.
func (l *Layer) AppendPlaces(dst []uint64, keys []games.Key) []uint64 {
	var at uint64
	for _, k := range keys {
		// The next is mostly a few places on. Counting those has no branch to mispredict.
		if l.hi == nil && at+4 <= l.Len() {
			var passed uint64
			for _, lo := range (*[4]uint64)(l.lo[at:]) {
				_, less := bits.Sub64(lo, k.Lo, 0)
				passed += less
			}
			at += passed
		}
		if at < l.Len() && l.At(at) != k {
			at = l.seek(at, k)
		}
		if at == l.Len() || l.At(at) != k {
			break
		}
		dst, at = append(dst, at), at+1
	}
	return dst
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
