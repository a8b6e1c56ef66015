package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"
	"time"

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
	// inUse is shared while a value of the transaction is read, and search is
	// held while bbolt looks for one.
	inUse  sync.RWMutex
	search sync.Mutex

	// layerStarts holds the first slot of each layer of a discovered index.
	layerStarts []uint64
	cache       cache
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
	if err := f.sniff(file); err != nil {
		return err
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
	f.tree.file = file
	if f.tx, err = db.Begin(false); err != nil {
		return errors.Join(err, db.Close())
	}
	if err := f.findBucket(f.tx); err != nil {
		return err
	}
	err = f.get([]byte(headerKey), func(value []byte, _ *page) error {
		if value == nil {
			return &DamagedError{f.path, "has no header, so it is damaged or unfinished", replaceIt}
		}
		return f.decodeHeader(value)
	})
	f.seed = f.header.checksumSeed()
	var slot uint64
	for _, n := range f.header.Layers {
		f.layerStarts = append(f.layerStarts, slot)
		slot += n
	}
	return err
}

// sniff recognises what people most often have in place of a table.
func (f *File) sniff(file *os.File) error {
	start := make([]byte, min(f.size, 64))
	if _, err := file.ReadAt(start, 0); err != nil {
		return err
	}
	text := bytes.ToLower(bytes.TrimLeft(start, "\xef\xbb\xbf \t\r\n"))
	switch {
	case f.size == 0:
		return f.notATable("it is empty")
	case bytes.HasPrefix(start, []byte(journal.Magic)):
		return f.unfinished()
	case bytes.HasPrefix(text, []byte("<!doctype")), bytes.HasPrefix(text, []byte("<html")):
		return f.notATable("it is a web page, perhaps a server's error message")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return f.notATable("it is a Git LFS pointer")
	}
	return nil
}

func (f *File) findBucket(tx *bolt.Tx) error {
	if tx.DB().Info().PageSize != pageSize {
		return f.notATable("it is another program's bbolt database")
	}
	if tx.Size() > f.size || tx.Size() < 0 {
		return f.Damaged("it is cut short, at %d of %d bytes", f.size, tx.Size())
	}
	f.tree.pages = uint64(tx.Size() / pageSize)
	if _, err := f.tree.leafFor(uint64(tx.Cursor().Bucket().Root()), []byte(bucketName)); err != nil {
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

// get calls use with the value of key, or nil, and the leaf that was searched.
// The value dies when use returns.
func (f *File) get(key []byte, use func(value []byte, leaf *page) error) (err error) {
	defer f.survive(debug.SetPanicOnFault(true), &err)
	f.inUse.RLock()
	defer f.inUse.RUnlock()
	if f.tx == nil {
		return &fs.PathError{Op: "read", Path: f.path, Err: fs.ErrClosed}
	}
	if uint64(f.bucket.Root()) != f.root {
		return f.Damaged("it was changed while open")
	}
	leaf, err := f.tree.leafFor(f.root, key)
	if err != nil {
		return f.pageError(err)
	}
	return use(f.value(key), leaf)
}

func (f *File) value(key []byte) []byte {
	f.search.Lock()
	defer f.search.Unlock()
	return f.bucket.Get(key)
}

// payload returns a block's checked bytes, as a slice of its pack. A pack is
// the end offset of each block, and then the blocks, each with its checksum first.
func (f *File) payload(pack []byte, s Series, number uint64) ([]byte, error) {
	i := int(number % packBlocks)
	from := 4 * min(packBlocks, f.header.blocks(s)-(number-uint64(i)))
	if uint64(len(pack)) < from {
		return nil, f.blockError(s, number, "is missing")
	}
	if i > 0 {
		from = uint64(binary.LittleEndian.Uint32(pack[4*i-4:]))
	}
	to, limit := uint64(binary.LittleEndian.Uint32(pack[4*i:])), uint64(maxPayload)
	if s.Tag == tagBlob {
		limit = 2 * MaxBlob
	}
	if to > uint64(len(pack)) || to < from+4 || to-from > limit ||
		s.checksum(f.seed, number, pack[from+4:to]) != binary.LittleEndian.Uint32(pack[from:]) {
		return nil, f.blockError(s, number, "fails its checksum")
	}
	return pack[from+4 : to], nil
}

func (f *File) blockError(s Series, number uint64, fault string) error {
	return f.Damaged("block %d of %v %s", number, s, fault)
}

func (f *File) undecodable(s Series, number uint64) error {
	return f.blockError(s, number, "cannot be decoded")
}

// block returns one of the series' blocks, from the cache if it is there.
func (f *File) block(s Series, number uint64) (*parsed, error) {
	id := blockID{uint64(s.Tag)<<16 | uint64(s.Sub), number}
	if p := f.cache.get(id); p != nil {
		return p, nil
	}
	var p *parsed
	err := f.get(s.name(number/packBlocks), func(pack []byte, _ *page) error {
		payload, err := f.payload(pack, s, number)
		if err != nil {
			return err
		}
		if p, err = parse(&f.header, s, f.header.count(s, number), payload); err != nil {
			return f.undecodable(s, number)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	f.cache.put(id, p)
	return p, nil
}

// Close waits for reads under way and releases the file.
func (f *File) Close() error {
	f.inUse.Lock()
	defer f.inUse.Unlock()
	if f.tx == nil {
		return nil
	}
	db, tx := f.tx.DB(), f.tx
	f.tx = nil
	return errors.Join(tx.Rollback(), db.Close())
}

// Path returns the path that Open was given.
func (f *File) Path() string { return f.path }

// Size returns the file's bytes.
func (f *File) Size() int64 { return f.size }

// Header returns the table's facts.
func (f *File) Header() Header { return f.header }
