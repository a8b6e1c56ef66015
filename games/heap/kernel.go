package heap

import "encoding/binary"

// The two inner loops of the fast solver, in plain Go. Where the processor has
// vector instructions, fold and reaches use those instead.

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
