//go:build unix

package choose

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// stampOf follows links. Folder, unless nil, is the one that path is in, which spares walking to it.
func stampOf(folder *os.File, path string) (s stamp, isDir bool, err error) {
	at, name := unix.AT_FDCWD, path
	if folder != nil {
		at, name = int(folder.Fd()), filepath.Base(path)
	}
	var st unix.Stat_t
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Fstatat(at, name, &st, 0)
	}
	if err != nil {
		return stamp{}, false, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return stamp{st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino}, st.Mode&unix.S_IFMT == unix.S_IFDIR, nil
}
