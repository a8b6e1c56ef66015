package memory

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"
)

// mapScratchFile maps a new file of size zero bytes. Its blocks are claimed
// first, because a full disk under a mapping is a crash and not an error.
func mapScratchFile(prefix string, size int64) (mmap.MMap, func() error, error) {
	f, err := os.CreateTemp(filepath.Dir(prefix), filepath.Base(prefix)+"*")
	if err != nil {
		return nil, nil, err
	}
	// Where an open file can lose its name, even kill -9 leaves nothing behind.
	unlinked := os.Remove(f.Name()) == nil
	release := func() error {
		err := f.Close()
		if !unlinked {
			err = errors.Join(err, os.Remove(f.Name()))
		}
		return err
	}
	if err := claim(f, size); err != nil {
		return nil, nil, errors.Join(err, release())
	}
	m, err := mmap.MapRegion(f, int(size), mmap.RDWR, 0, 0)
	if err != nil {
		return nil, nil, errors.Join(err, release())
	}
	return m, release, nil
}

// writeZeros claims a file's blocks where the system has no quicker way.
func writeZeros(f *os.File, size int64) error {
	zeros := make([]byte, 1<<20)
	for ; size > 0; size -= int64(len(zeros)) {
		if _, err := f.Write(zeros[:min(size, int64(len(zeros)))]); err != nil {
			return err
		}
	}
	return nil
}
