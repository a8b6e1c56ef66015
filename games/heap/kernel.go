package heap

import "encoding/binary"

// The two inner loops of the fast solver, in plain Go. Where the processor has
// vector instructions, bestKernel, fold and reaches use those instead.

// A kernel is a way to hold codes in [planes], and to gather them.
type kernel struct {
	// A plane has 1<<codeBits codes. Each has its entry, and 0 is none.
	codeBits uint
	entries  [16]byte
	// fold adds to the first rows the slice of from at each of a recipe's offsets, with its xor applied.
	fold func(rows []row, from []byte, r *recipe)
}

// bitKernel has a bit for each code, as a row does.
//
// An xor with 1, 2 or 4 swaps the bits of a byte, singly, in pairs or in fours.
// Going once round the Gray code, one such swap after each group gives every
// group the xor that it needs, and brings what the row held back to its place.
var bitKernel = kernel{codeBits: 3, entries: [16]byte{1, 2, 4, 8, 16, 32, 64, 128}, fold: func(rows []row, from []byte, r *recipe) {
	gray := [...]uint{0, 1, 3, 2, 6, 7, 5, 4, 0}
	for i, low := range gray[:8] {
		fold(&rows[0], from, r[low], low^gray[i+1])
	}
}}

// swapMask has the bits of each byte that an xor with 1, 2 or 4 moves upwards.
var swapMask = [...]uint64{1: 0x5555555555555555, 2: 0x3333333333333333, 4: 0x0f0f0f0f0f0f0f0f}

// foldGo ors into dst the slice of from at each offset. Then it moves bit i of
// every byte to bit i^swap, where swap is 1, 2 or 4.
func foldGo(dst *row, from []byte, offsets []uint32, swap uint) {
	mask := swapMask[swap]
	for at := 0; at < lanes; at += 64 {
		var w0, w1, w2, w3, w4, w5, w6, w7 uint64
		from := from[at:]
		for _, offset := range offsets {
			s := from[offset : int(offset)+64 : int(offset)+64]
			w0, w1, w2, w3 = w0|word(s), w1|word(s[8:]), w2|word(s[16:]), w3|word(s[24:])
			w4, w5, w6, w7 = w4|word(s[32:]), w5|word(s[40:]), w6|word(s[48:]), w7|word(s[56:])
		}
		for i, w := range [...]uint64{w0, w1, w2, w3, w4, w5, w6, w7} {
			w |= word(dst[at+8*i:])
			binary.LittleEndian.PutUint64(dst[at+8*i:], w&mask<<swap|w>>swap&mask)
		}
	}
}

// reachesGo reports whether some split of rest, whose smaller part is from
// first to last, has the value want.
func reachesGo[T nimber](values []T, rest, first, last int, want uint64) bool {
	if first > last {
		return false
	}
	high := values[rest-last : rest-first+1]
	for i, v := range values[first : last+1] {
		if uint64(v^high[len(high)-1-i]) == want {
			return true
		}
	}
	return false
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
