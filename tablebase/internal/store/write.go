package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	bolt "go.etcd.io/bbolt"

	"github.com/mexbase/mexbase/tablebase/internal/value"
)

const (
	// commitBytes bounds a transaction, which bbolt holds in memory about three times over.
	commitBytes = 4 << 20
	// syncBytes bounds what a sync has to write, so that an interruption is never kept waiting long.
	syncBytes = 64 << 20
)

// A Source supplies the content of a table that is being written.
type Source struct {
	// Block returns a block, whose payload need last only until the next call.
	Block func(s Series, number uint64) (Block, error)
	// Column reads the one column, an entry a slot. It is called only if there is a period.
	Column func(first uint64, dst []uint64) error
	// Progress receives the blocks written and their total.
	Progress func(done, total uint64)
	// Fault is called before each write and sync, and its error takes their place.
	Fault func(operation string) error
}

// Write creates a table at path, where no file may be, and syncs it. It fills
// in the header's summary and digest. The bytes depend on the content
// alone. After an error the caller removes the file.
func Write(ctx context.Context, path string, h *Header, src Source) error {
	if err := src.Fault("create table"); err != nil {
		return err
	}
	var file *os.File
	db, err := bolt.Open(path, 0o666, &bolt.Options{PageSize: pageSize, NoSync: true, NoGrowSync: true,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag|os.O_EXCL, mode)
			return file, err
		}})
	if err != nil {
		return err
	}
	w := writer{db: db, file: file, header: h, seed: h.checksumSeed(), src: src}
	var size int64
	if err = w.fill(ctx); err == nil {
		err = db.View(func(tx *bolt.Tx) error {
			size = tx.Size()
			return nil
		})
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	// bbolt leaves room to grow at the end, and a table never grows.
	if file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil {
		return err
	}
	if err = src.Fault("trim table"); err == nil {
		err = file.Truncate(size)
	}
	if err == nil {
		w.file = file
		err = w.sync()
	}
	return errors.Join(err, file.Close())
}

type writer struct {
	db     *bolt.DB
	file   *os.File
	header *Header
	seed   uint32
	src    Source

	keys, values      [][]byte // of the next transaction
	pending, unsynced int
}

// fill writes everything, the header last.
func (w *writer) fill(ctx context.Context) error {
	h := w.header
	h.Summary = value.Summary{}
	digester := newDigester(h)
	var done, total uint64
	for _, s := range h.series() {
		total += h.blocks(s)
	}
	for _, s := range h.series() {
		for first := uint64(0); first < h.blocks(s); first += packBlocks {
			if err := ctx.Err(); err != nil {
				return err
			}
			n := min(packBlocks, h.blocks(s)-first)
			pack, err := w.pack(s, first, int(n), digester)
			if err != nil {
				return err
			}
			w.put(s.name(first/packBlocks), pack)
			if w.pending >= commitBytes {
				if err := w.commit(); err != nil {
					return err
				}
			}
			done += n
			w.src.Progress(done, total)
		}
	}
	if err := h.countUnstored(&h.Summary, w.src.Column); err != nil {
		return err
	}
	h.Digest = digester.digest()
	header, err := h.encode()
	if err != nil {
		return err
	}
	w.put([]byte(headerKey), header)
	return w.commit()
}

func (w *writer) pack(s Series, first uint64, n int, digester digester) ([]byte, error) {
	pack := make([]byte, 4*n)
	for i := range n {
		number := first + uint64(i)
		b, err := w.src.Block(s, number)
		if err != nil {
			return nil, err
		}
		if b.Series != s || b.Number != number || b.Count != w.header.count(s, number) {
			return nil, fmt.Errorf("block %d of %v was not solved as the table needs it", number, s)
		}
		if i == 0 {
			pack = append(make([]byte, 0, n*(len(b.Payload)*5/4+8)), pack...)
		}
		pack = append(binary.LittleEndian.AppendUint32(pack, s.checksum(w.seed, number, b.Payload)), b.Payload...)
		if len(pack) > bolt.MaxValueSize {
			return nil, fmt.Errorf("%v take more than 2 GiB in one place", s)
		}
		binary.LittleEndian.PutUint32(pack[4*i:], uint32(len(pack)))
		digester.add(b.hash)
		w.header.Add(b.summary)
	}
	return pack, nil
}

func (w *writer) put(key, value []byte) {
	if w.db == nil {
		return
	}
	w.keys, w.values = append(w.keys, key), append(w.values, value)
	w.pending += len(value)
}

func (w *writer) commit() error {
	if err := w.src.Fault("write table"); err != nil || w.db == nil {
		return err
	}
	err := w.db.Update(func(tx *bolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists([]byte(bucketName))
		if err != nil {
			return err
		}
		// Keys come in order, so no page needs room for later ones.
		bucket.FillPercent = 1
		for i, key := range w.keys {
			if err := bucket.Put(key, w.values[i]); err != nil {
				return err
			}
		}
		return nil
	})
	w.unsynced += w.pending
	w.keys, w.values, w.pending = nil, nil, 0
	if err == nil && w.unsynced >= syncBytes {
		return w.sync()
	}
	return err
}

func (w *writer) sync() error {
	if err := w.src.Fault("sync table"); err != nil {
		return err
	}
	w.unsynced = 0
	return w.file.Sync()
}
