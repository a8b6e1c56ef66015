package store

import "golang.org/x/sys/unix"

// dropPages unmaps a file's pages from this process; they stay in the system's
// cache. It is only advice, so a refusal does not matter.
func dropPages(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_DONTNEED) }
