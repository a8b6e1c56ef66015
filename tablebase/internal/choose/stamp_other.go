//go:build !unix

package choose

import "os"

// stampOf follows links. Without an inode it has only the size and the time of the last write.
func stampOf(_ *os.File, path string) (s stamp, isDir bool, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, false, err
	}
	written := info.ModTime().UnixNano()
	return stamp{Size: info.Size(), Modified: written, Changed: written}, info.IsDir(), nil
}
