//go:build unix

package choose

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// stampOf follows links.
func stampOf(path string) (s stamp, isDir bool, err error) {
	var st unix.Stat_t
	for err = unix.EINTR; err == unix.EINTR; { //nolint:errorlint // a bare system call
		err = unix.Stat(path, &st)
	}
	if err != nil {
		return stamp{}, false, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return stamp{st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino}, st.Mode&unix.S_IFMT == unix.S_IFDIR, nil
}
