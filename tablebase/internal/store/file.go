package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"
	"time"
	"unsafe"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/mexbase/mexbase/tablebase/internal/journal"
)

// A File is an open table. It is safe for goroutines.
type File struct {
	path   string
	size   int64
	tree   tree
	root   uint64 // the bucket's page
	header Header
	seed   uint32 // of the blocks' checksums

	// One transaction lasts as long as the file is open. Beginning one reads a
	// meta page under a lock, which a fault there would leave locked for ever.
	tx     *bolt.Tx
	bucket *bolt.Bucket
	found  int        // values located
	mu     sync.Mutex // guards them

	// unsealed, unless nil, has the blocks, and there is no file.
	unsealed *Source

	// layerStarts holds the first slot of each layer of a discovered index.
	layerStarts []uint64
	// packs is apart from cache, since a pack is small and slow to find again.
	cache, packs cache
	glancer      glancer
}

// Open opens a table for reading. It never creates or alters a file.
func Open(path string) (*File, error) {
	f := &File{path: path}
	// Opening a pipe would hang, so look first.
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, &DamagedError{path, "is not a regular file", "name a table, whose name ends in .tb"}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := f.open(file); err != nil {
		_ = f.Close()    // nothing was written, and err says more
		_ = file.Close() // bbolt may have closed it already
		return nil, err
	}
	return f, nil
}

func (f *File) open(file *os.File) (err error) {
	defer f.survive(debug.SetPanicOnFault(true), &err)
	info, err := file.Stat()
	if err != nil {
		return err
	}
	f.size = info.Size()
	if f.size == 0 { // bbolt would try to make a database of it
		return f.notATable("it is empty")
	}
	if journal.Is(file) {
		return f.unfinished()
	}
	db, err := bolt.Open(f.path, 0, &bolt.Options{ReadOnly: true, Timeout: time.Second,
		OpenFile: func(string, int, os.FileMode) (*os.File, error) { return file, nil }})
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is locked by a program that is writing to it; try again when that has ended", f.path)
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, bolterrors.ErrVersionMismatch):
		return f.notATable("it does not begin as one")
	case err != nil && f.size < 4*pageSize:
		return f.Damaged("it is cut short at %d bytes", f.size)
	case err != nil:
		return fmt.Errorf("opening %s: %w", f.path, err)
	}
	f.tree = tree{file: file, branches: map[uint64]*page{}}
	if f.tx, err = db.Begin(false); err != nil {
		return errors.Join(err, db.Close())
	}
	if err := f.findBucket(f.tx); err != nil {
		return err
	}
	if err := f.readHeader(); err != nil {
		return err
	}
	f.prepare()
	return nil
}

// prepare works out what reading needs from the header.
func (f *File) prepare() {
	f.seed = f.header.checksumSeed()
	var slot uint64
	for _, n := range f.header.Layers {
		f.layerStarts = append(f.layerStarts, slot)
		slot += n
	}
}

func (f *File) findBucket(tx *bolt.Tx) error {
	if tx.DB().Info().PageSize != pageSize {
		return f.notATable("it is another program's bbolt database")
	}
	if tx.Size() > f.size || tx.Size() < 0 {
		return f.Damaged("it is cut short, at %d of %d bytes", f.size, tx.Size())
	}
	f.tree.pages = uint64(tx.Size() / pageSize)
	if err := f.tree.checkPath(uint64(tx.Cursor().Bucket().Root()), []byte(bucketName)); err != nil {
		return f.pageError(err)
	}
	if f.bucket = tx.Bucket([]byte(bucketName)); f.bucket == nil {
		return f.notATable("it is another program's bbolt database, or has lost its content")
	}
	f.root = uint64(f.bucket.Root())
	return nil
}

func (f *File) pageError(err error) error {
	if errors.Is(err, errPage) {
		return f.Damaged("%v", err)
	}
	return err
}

// survive, deferred, turns a panic or a memory fault in bbolt into an error. A
// fault can happen when the file is cut or its medium fails while it is open.
func (f *File) survive(panicOnFault bool, err *error) {
	debug.SetPanicOnFault(panicOnFault)
	if recover() != nil {
		*err = f.Damaged("its pages cannot be read")
	}
}

// An extent is where a value lies in the file. Its size is 0 if there is none.
type extent struct{ offset, size int64 }

// dropEvery is how many searches share the pages that bbolt has touched.
const dropEvery = 16

// locate has bbolt find a key's value. The value itself is then read from the
// file and not through bbolt's mapping: a fault there maps its neighbours too,
// which costs a lookup megabytes, and bbolt turns reading ahead off.
func (f *File) locate(key []byte) (_ extent, err error) {
	defer f.survive(debug.SetPanicOnFault(true), &err)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tx == nil {
		return extent{}, &fs.PathError{Op: "read", Path: f.path, Err: fs.ErrClosed}
	}
	if uint64(f.bucket.Root()) != f.root {
		return extent{}, f.Damaged("it was changed while open")
	}
	if err := f.tree.checkPath(f.root, key); err != nil {
		return extent{}, f.pageError(err)
	}
	value := f.bucket.Get(key)
	if len(value) == 0 {
		return extent{}, nil
	}
	start := unsafe.Pointer(&value[0])
	offset := int64(uintptr(start) - f.tx.DB().Info().Data)
	if offset < 0 || offset > f.size-int64(len(value)) {
		return extent{}, f.pageError(errPage)
	}
	if f.found++; f.found%dropEvery == 0 {
		dropPages(unsafe.Slice((*byte)(unsafe.Add(start, -offset)), f.size))
	}
	return extent{offset, int64(len(value))}, nil
}

// read returns size bytes of the file.
func (f *File) read(offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	return data, f.readInto(data, offset)
}

func (f *File) readInto(data []byte, offset int64) error {
	_, err := f.tree.file.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = f.Damaged("it was cut short while open")
	}
	return err
}

func (f *File) readHeader() error {
	at, err := f.locate([]byte(headerKey))
	if err != nil {
		return err
	}
	if at.size == 0 || at.size > maxHeader {
		return &DamagedError{f.path, "has no header, so it is damaged or unfinished", replaceIt}
	}
	data, err := f.read(at.offset, at.size)
	if err != nil {
		return err
	}
	return f.decodeHeader(data)
}

// Close releases the file. Reads that follow fail, unless the cache can serve them.
func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.unsealed != nil {
		f.unsealed.Block = nil
	}
	if f.tx == nil {
		return nil
	}
	db, tx := f.tx.DB(), f.tx
	f.tx = nil
	if m, ok := f.tree.file.(*mapping); ok {
		return errors.Join(tx.Rollback(), m.close(db))
	}
	return errors.Join(tx.Rollback(), db.Close())
}

// Path returns the path that Open was given.
func (f *File) Path() string { return f.path }

// Size returns the file's bytes.
func (f *File) Size() int64 { return f.size }

// Header returns the table's facts.
func (f *File) Header() Header { return f.header }
