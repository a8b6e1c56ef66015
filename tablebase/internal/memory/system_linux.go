package memory

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// preferHugePages saves a large array most of its page faults and TLB misses.
// It is only advice, so a refusal does not matter.
func preferHugePages(b []byte) {
	if len(b) >= hugePage {
		_ = unix.Madvise(b, unix.MADV_HUGEPAGE)
	}
}

func claim(f *os.File, size int64) error {
	for {
		err := unix.Fallocate(int(f.Fd()), 0, 0, size)
		if errors.Is(err, unix.EOPNOTSUPP) {
			return writeZeros(f, size)
		}
		if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
