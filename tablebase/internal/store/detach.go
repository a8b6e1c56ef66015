package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"unsafe"
)

// Detach gives the file's descriptor back to the system, which allows a process
// few, and reads through bbolt's mapping from then on. The mapping holds the file
// just as well if it is replaced or removed, but is slower to scan. Call it
// before the File is shared.
func (f *File) Detach() (err error) {
	file, ok := f.tree.file.(*os.File)
	if !ok || runtime.GOOS == "windows" { // which has handles to spare
		return nil
	}
	defer f.survive(debug.SetPanicOnFault(true), &err)
	header := unsafe.Pointer(&f.bucket.Get([]byte(headerKey))[0])
	start := unsafe.Add(header, -int64(uintptr(header)-f.tx.DB().Info().Data))
	f.tree.file = &mapping{owner: f, data: unsafe.Slice((*byte)(start), f.tx.Size())}
	return file.Close()
}

// A mapping is a detached file's bytes, until it is closed.
type mapping struct {
	owner *File
	mu    sync.RWMutex
	data  []byte
}

func (m *mapping) ReadAt(b []byte, offset int64) (n int, err error) {
	defer m.owner.survive(debug.SetPanicOnFault(true), &err)
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.data == nil {
		return 0, &fs.PathError{Op: "read", Path: m.owner.path, Err: fs.ErrClosed}
	}
	return bytes.NewReader(m.data).ReadAt(b, offset)
}

// close closes the database, which finds its file closed already.
func (m *mapping) close(db io.Closer) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.data = nil
	if err := db.Close(); !errors.Is(err, fs.ErrClosed) {
		return err
	}
	return nil
}
