//go:build !amd64 || purego

package memory

// Prefetch brings entries into the cache, in a loop so short that their misses overlap.
func Prefetch[T uint32 | [2]uint64](entries []*T) {
	for _, entry := range entries {
		_ = *entry // the check for nil is a read
	}
}
