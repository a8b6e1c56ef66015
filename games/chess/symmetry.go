package chess

import "math/bits"

// A symmetry of the board is some of three reflections, made in this order.
type symmetry uint8

const (
	mirrored   symmetry = 1 << iota // the a-file with the h-file
	flipped                         // the first rank with the eighth
	transposed                      // in the diagonal from a1 to h8
)

// A squares value holds up to five squares, six bits each, so that a symmetry
// moves them all at once.
type squares uint32

const fileBits squares = 0o0707070707

func (x squares) at(shift uint8) square { return square(x >> (shift & 31) & 63) }

func (x squares) transposed() squares { return x&fileBits<<3 | x>>3&fileBits }

// squares moves every field of x, so the caller masks off those not in use.
func (s symmetry) squares(x squares) squares {
	x ^= fileBits*squares(s&mirrored) | fileBits<<2*squares(s&flipped)
	if s&transposed != 0 {
		return x.transposed()
	}
	return x
}

func (s symmetry) apply(set uint64) uint64 {
	if set = s.reflect(set); s&transposed != 0 {
		return transpose(set)
	}
	return set
}

func (s symmetry) undo(set uint64) uint64 {
	if s&transposed != 0 {
		set = transpose(set)
	}
	return s.reflect(set)
}

func (s symmetry) reflect(set uint64) uint64 {
	if s&mirrored != 0 {
		set = swapBits(swapBits(swapBits(set, 0x5555555555555555, 1), 0x3333333333333333, 2), 0x0f0f0f0f0f0f0f0f, 4)
	}
	if s&flipped != 0 {
		set = bits.ReverseBytes64(set)
	}
	return set
}

func transpose(set uint64) uint64 {
	return swapBits(swapBits(swapBits(set, 0x00000000f0f0f0f0, 28), 0x0000cccc0000cccc, 14), 0x00aa00aa00aa00aa, 7)
}

// swapBits exchanges the bits of mask with those so far above them.
func swapBits(set, mask uint64, distance uint) uint64 {
	differ := (set ^ set>>distance) & mask
	return set ^ differ ^ differ<<distance
}

const (
	diagonal uint64 = 0x8040201008040201
	// lowerHalf is the diagonal and the squares on h1's side of it.
	lowerHalf uint64 = 0x80c0e0f0f8fcfeff
	// triangle is a1, d1, d4 and the squares between them.
	triangle = lowerHalf & 0x0f0f0f0f
	// pairCount is how many ways there are to put the white king in the triangle
	// and another piece anywhere, but in the lower half if the king is on the diagonal.
	pairCount = 6*64 + 4*36
)

var (
	// toTriangle holds the symmetry that takes a square into the triangle.
	toTriangle [64]symmetry
	// images holds each square's image under each symmetry.
	images [8][64]uint32
	// pairs lists the pairs of pairCount in order, and pairRanks is its inverse.
	pairs     [pairCount]uint16
	pairRanks [64 * 64]uint16
)

func prepareSymmetries() {
	for s := range images {
		for from := range square(64) {
			images[s][from] = uint32(symmetry(s).squares(squares(from)).at(0))
		}
	}
	n := uint16(0)
	for first := range square(64) {
		for square(images[toTriangle[first]][first]).bit()&triangle == 0 {
			toTriangle[first]++
		}
		for second := square(0); second < 64 && first.bit()&triangle != 0; second++ {
			if first.bit()&diagonal == 0 || second.bit()&lowerHalf != 0 {
				pairs[n] = uint16(first)<<6 | uint16(second)
				pairRanks[pairs[n]] = n
				n++
			}
		}
	}
}
