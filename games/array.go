package games

import "unsafe"

// An Array is fixed-width unsigned entries in the machine's byte order, outside
// the Go heap. With Bits 1, entry i is bit i%64 of word i/64. Data is aligned
// for any entry, and has at least 64 spare bytes after the last.
type Array struct {
	Data []byte
	Bits int
	// First is the key of entry 0. It is 0 but in a column that slides; see Cost.Window.
	First uint64
}

// Entries views an array's bytes as a slice of T, without copying.
func Entries[T uint8 | uint16 | uint32 | uint64](a Array) []T {
	var entry T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(a.Data))), len(a.Data)/int(unsafe.Sizeof(entry)))
}
