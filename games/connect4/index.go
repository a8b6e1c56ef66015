package connect4

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// An index makes the keys that the package comment draws. Shifts in its inner
// loops are masked with 63, which changes none and spares a range check on each.
type index struct {
	size      board.Size
	symmetric bool
	// width is the number of bits of one height.
	width   uint
	packing board.Packing
	// colourBits selects the colours from a key's low word.
	colourBits uint64
}

func newIndex(s board.Size, symmetric bool) index {
	width := bits.Len(uint(s.Rows))
	return index{
		size: s, symmetric: symmetric, width: uint(width),
		packing: board.NewPacking((s.Cols-1)*width, s.Cells()), colourBits: s.All(),
	}
}

func (x *index) Shape() games.Shape { return games.Shape{KeyBits: x.packing.KeyBits()} }

// Layer is the number of empty cells.
func (x *index) Layer(k games.Key) uint64 {
	return uint64(x.size.Cells() - bits.Len64(k.Lo&x.colourBits))
}

// A stack is a key with nothing left out: every height and every colour.
type stack struct{ heights, colours uint64 }

// key leaves out the first height, and sets marker, the bit of the last disc.
func (x *index) key(s stack, marker uint64) games.Key {
	return x.packing.Pack(s.heights>>(x.width&63), s.colours|marker)
}

// unpack is the inverse of key, and also counts the discs.
func (x *index) unpack(k games.Key) (s stack, discs uint) {
	heights, colours := x.packing.Unpack(k)
	discs = uint(bits.Len64(colours))
	// The player who moved last has half of the discs, rounded up.
	colours ^= uint64(uint(bits.OnesCount64(colours))-(discs+1)/2) << ((discs - 1) & 63)
	first, width := uint64(discs), x.width&63
	for rest := heights; rest != 0; rest >>= width {
		first -= rest & (1<<width - 1)
	}
	return stack{heights<<width | first, colours}, discs
}

// spread returns the mirror image of s, and its 1s as a frame's bitboard.
func (x *index) spread(s stack) (mirror stack, ones uint64) {
	width, stride := x.width&63, stride(x.size)
	for foot, end := uint(0), uint(x.size.Cols)*stride; foot < end; foot += stride {
		height := s.heights & (1<<width - 1)
		column := s.colours & (1<<(height&63) - 1)
		s = stack{s.heights >> width, s.colours >> (height & 63)}
		mirror = stack{mirror.heights<<width | height, mirror.colours<<(height&63) | column}
		ones |= column << (foot & 63)
	}
	return mirror, ones
}

func (x *index) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	s, discs := x.unpack(k)
	mirror, last := x.spread(s)
	if hasLine(last, stride(x.size)) {
		return dst, -1
	}
	// An option's 1s are the mover's discs.
	marker := uint64(1) << (discs & 63)
	s.colours ^= marker - 1
	mirror.colours ^= marker - 1

	n := len(dst)
	dst = slices.Grow(dst, x.size.Cols)[:n+x.size.Cols]
	width, rows := x.width&63, uint(x.size.Rows)
	var before uint // the discs in the columns to the left
	for at, lastAt := uint(0), uint(x.size.Cols-1)*width; at <= lastAt; at += width {
		height := uint(s.heights >> (at & 63) & (1<<width - 1))
		if height < rows {
			option := x.key(s.drop(at, before+height), marker)
			if x.symmetric {
				option = lesser(option, x.key(mirror.drop(lastAt-at, discs-before), marker))
			}
			dst[n] = games.Option{Key: option}
			n++
		}
		before += height
	}
	return dst[:n], 0
}

// drop raises the height at bit heightAt, and inserts a 1 among the colours at
// bit discAt: adding the higher bits to themselves moves them up.
func (s stack) drop(heightAt, discAt uint) stack {
	disc := uint64(1) << (discAt & 63)
	return stack{s.heights + 1<<(heightAt&63), s.colours + s.colours&-disc + disc}
}

func lesser(a, b games.Key) games.Key {
	if a.Hi == b.Hi {
		return games.Key{Hi: a.Hi, Lo: min(a.Lo, b.Lo)}
	}
	if a.Hi < b.Hi {
		return a
	}
	return b
}

func (x *index) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != x.size {
		return dst, false
	}
	f := frameOf(g)
	var s stack
	discs := 0
	for col := range uint(g.Cols) {
		foot := col * stride(g.Size)
		height := bits.TrailingZeros64(^((f.last | f.next) >> foot))
		s.heights |= uint64(height) << (col * x.width)
		s.colours |= f.last >> foot & (1<<height - 1) << discs
		discs += height
	}
	marker := uint64(1) << discs >> 1
	k := x.key(s, marker)
	if x.symmetric {
		mirror, _ := x.spread(s)
		k = lesser(k, x.key(mirror, marker))
	}
	return append(dst, k), true
}

func (x *index) Position(k games.Key) games.Position {
	s, discs := x.unpack(k)
	g := board.Blank(x.size)
	for col := range g.Cols {
		height := s.heights >> (uint(col) * x.width) & (1<<x.width - 1)
		for cell := g.Cells() - g.Cols + col; height > 0 && cell >= 0; cell -= g.Cols {
			// After an odd number of discs, the 1s are x's.
			g.Marks[cell] = board.Stones[(uint64(discs)^s.colours)&1]
			s.colours >>= 1
			height--
		}
	}
	return g.Position()
}
