package codec

import (
	"math/bits"
	"slices"
)

// maxCodeLength keeps a decoding table within 4 KiB.
const maxCodeLength = 11

// maxSymbols is the most symbols that such codes can tell apart.
const maxSymbols = 1 << maxCodeLength

// huffman builds code lengths; its fields are scratch space.
type huffman struct {
	leaves []uint64 // count<<16 | symbol, ascending
	weight []uint64
	parent []int32
}

// lengths sets dst[s] to the code length of symbol s, and to 0 where its count
// is 0. At least two counts are not 0. Counts are raised to floor, and where the
// best code would be too long, they are flattened further until it is not.
func (h *huffman) lengths(counts []uint32, floor uint64, dst []uint8) {
	h.leaves = h.leaves[:0]
	for symbol, count := range counts {
		if count != 0 {
			h.leaves = append(h.leaves, uint64(count)<<16|uint64(symbol))
		}
	}
	slices.Sort(h.leaves)
	clear(dst)
	for !h.try(floor, dst) {
		floor *= 2
	}
}

// try runs the two-queue construction with every count raised to floor.
func (h *huffman) try(floor uint64, dst []uint8) bool {
	n := len(h.leaves)
	h.weight = slices.Grow(h.weight[:0], 2*n)[:2*n-1]
	h.parent = slices.Grow(h.parent[:0], 2*n)[:2*n-1]
	for i, leaf := range h.leaves {
		h.weight[i] = max(leaf>>16, floor)
	}
	leaf, inner := 0, n
	for next := n; next < 2*n-1; next++ {
		h.weight[next] = 0
		for range 2 {
			pick := &inner
			if leaf < n && (inner == next || h.weight[leaf] <= h.weight[inner]) {
				pick = &leaf
			}
			h.weight[next] += h.weight[*pick]
			h.parent[*pick] = int32(next)
			*pick++
		}
	}
	depth := h.weight
	depth[2*n-2] = 0
	for i := 2*n - 3; i >= 0; i-- {
		depth[i] = depth[h.parent[i]] + 1
		if depth[i] > maxCodeLength {
			return false
		}
	}
	for i, leaf := range h.leaves {
		dst[leaf&0xffff] = uint8(depth[i])
	}
	return true
}

// canonicalCodes gives each symbol its code as in DEFLATE (RFC 1951, 3.2.2),
// reversed for a stream that is read from the low bit up.
func canonicalCodes(lengths []uint8, codes []uint16) {
	var count, next [16]int
	for _, n := range lengths {
		count[n]++
	}
	code := 0
	for n := 1; n < len(count); n++ {
		next[n] = code
		code = (code + count[n]) << 1
	}
	for symbol, n := range lengths {
		if n != 0 {
			codes[symbol] = bits.Reverse16(uint16(next[n])) >> (16 - n)
			next[n]++
		}
	}
}
