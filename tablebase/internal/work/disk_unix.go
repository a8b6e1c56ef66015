//go:build unix

package work

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func freeBytes(folder string) (int64, error) {
	var s unix.Statfs_t
	err := unix.Statfs(folder, &s)
	return int64(min(uint64(s.Bavail)*uint64(s.Bsize), 1<<62)), err //nolint:unconvert // the types differ by system
}

// DiskFull reports whether err is for want of room, or of quota.
func DiskFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// SyncFolder makes a rename durable. Some file systems cannot, and need not.
func SyncFolder(folder string) error {
	f, err := os.Open(folder)
	if err != nil {
		return err
	}
	if err = f.Sync(); errors.Is(err, unix.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, f.Close())
}
