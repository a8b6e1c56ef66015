//go:build !purego

package memory

import "unsafe"

// Prefetch asks for entries to be brought into the cache, and does not wait for them.
func Prefetch[T uint32 | [2]uint64](entries []*T) {
	prefetch(unsafe.Pointer(unsafe.SliceData(entries)), len(entries))
}

//go:noescape
func prefetch(pointers unsafe.Pointer, n int)
