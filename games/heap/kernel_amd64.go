//go:build !purego

package heap

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// vector is the bytes in an AVX2 register.
const vector = 32

// shuffleKernel has two rows' codes in a plane, and so half as much to read. An entry is
// a code's number with the top bit set, and a shuffle turns it into its bit in either row.
var shuffleKernel = kernel{
	codeBits: 4,
	entries:  [16]byte{128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143},
	fold:     func(rows []row, from []byte, r *recipe) { shuffleAVX512((*[2]row)(rows), &from[0], r) },
}

func bestKernel() *kernel {
	if cpu.X86.HasAVX512BW {
		return &shuffleKernel
	}
	return &bitKernel
}

// shuffleAVX512 has no check on the offsets.
//
//go:noescape
func shuffleAVX512(dst *[2]row, from *byte, r *recipe)

// foldAVX2 is [foldGo] with no check on the offsets.
//
//go:noescape
func foldAVX2(dst *row, from *byte, offsets []uint32, swap uint, mask uint64)

// Each of these compares n vectors, n > 0, from low upwards with as many from
// high downwards, and reports whether two entries that meet have the xor want.

//go:noescape
func reaches8(low, high unsafe.Pointer, n int, want uint64) bool

//go:noescape
func reaches16(low, high unsafe.Pointer, n int, want uint64) bool

//go:noescape
func reaches32(low, high unsafe.Pointer, n int, want uint64) bool

func fold(dst *row, from []byte, offsets []uint32, swap uint) {
	if cpu.X86.HasAVX2 {
		foldAVX2(dst, &from[0], offsets, swap, swapMask[swap])
		return
	}
	foldGo(dst, from, offsets, swap)
}

func reaches[T nimber](values []T, rest, first, last int, want uint64) bool {
	size := int(unsafe.Sizeof(T(0)))
	each := vector / size
	if n := (last - first + 1) / each; n > 0 && size < 8 && want <= uint64(^T(0)) && cpu.X86.HasAVX2 {
		low, high := unsafe.Pointer(&values[first : last+1][0]), unsafe.Pointer(&values[:rest-first+1][rest-first+1-each])
		if size == 1 && reaches8(low, high, n, want) || size == 2 && reaches16(low, high, n, want) || size == 4 && reaches32(low, high, n, want) {
			return true
		}
		first += n * each
	}
	return reachesGo(values, rest, first, last, want)
}
