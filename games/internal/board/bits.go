package board

import (
	"iter"
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// Each yields the cells of a bitboard in order.
func Each(cells uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := cells; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// A Packing makes one key of two fields: side by side in the low word where
// they fit, and otherwise a word each. Either way keys sort by the high field.
type Packing struct {
	low, high uint8
	wide      bool
}

// NewPacking returns the packing of fields with these numbers of bits.
func NewPacking(high, low int) Packing {
	return Packing{low: uint8(low), high: uint8(high), wide: high+low > 64 || low == 64}
}

// KeyBits is the value for [games.Shape].
func (p Packing) KeyBits() int {
	if p.wide {
		return 64 + int(p.high)
	}
	return int(p.low + p.high)
}

// Pack joins the fields.
func (p Packing) Pack(high, low uint64) games.Key {
	if p.wide {
		return games.Key{Hi: high, Lo: low}
	}
	return games.Key{Lo: high<<(p.low&63) | low}
}

// Unpack is the inverse of Pack.
func (p Packing) Unpack(k games.Key) (high, low uint64) {
	if p.wide {
		return k.Hi, k.Lo
	}
	return k.Lo >> (p.low & 63), k.Lo & (1<<(p.low&63) - 1)
}
