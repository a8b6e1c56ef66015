//go:build !amd64 || purego

package heap

func bestKernel() *kernel { return &bitKernel }

func fold(dst *row, from []byte, offsets []uint32, swap uint) { foldGo(dst, from, offsets, swap) }

func reaches[T nimber](values []T, rest, first, last int, want uint64) bool {
	return reachesGo(values, rest, first, last, want)
}
