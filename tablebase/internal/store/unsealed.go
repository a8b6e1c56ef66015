package store

import (
	"context"
	"io/fs"
	"slices"
)

// Unsealed returns the table that Write would make, under that name, with no file:
// its blocks are read from src until it is closed.
func Unsealed(ctx context.Context, name string, h *Header, src Source) (*File, error) {
	// A writer without a database only completes the header.
	w := writer{header: h, src: src}
	if err := w.fill(ctx); err != nil {
		return nil, err
	}
	header, err := h.encode()
	if err != nil {
		return nil, err
	}
	f := &File{path: name, unsealed: &src}
	if err := f.decodeHeader(header); err != nil {
		return nil, err
	}
	f.prepare()
	return f, nil
}

func (f *File) unsealedBlock(s Series, number uint64) (Block, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.unsealed.Block == nil {
		return Block{}, &fs.PathError{Op: "read", Path: f.path, Err: fs.ErrClosed}
	}
	b, err := f.unsealed.Block(s, number)
	b.Payload = slices.Clone(b.Payload)
	return b, err
}
