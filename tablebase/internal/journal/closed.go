package journal

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// ErrUnsound is a closed journal that is not as its writer left it.
var ErrUnsound = errors.New("the journal is damaged")

// A Closed is a journal that nothing writes any more. It is not replayed, so its
// reader must know where the records are: see Last.
type Closed struct {
	journal Journal
	size    int64
}

// OpenClosed opens the journal at path, which must have this identity.
func OpenClosed(path, identity string) (*Closed, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	header, found := headerOf(identity), make([]byte, headerSize)
	c := &Closed{journal: Journal{file: file, config: Config{Notice: func(string) {}}, seed: binary.LittleEndian.Uint32(header[len(Magic):])}}
	if err = c.fill(found, 0); err == nil && !bytes.Equal(found, header) {
		err = ErrUnsound
	}
	if err == nil {
		c.size, err = file.Seek(0, io.SeekEnd)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return c, nil
}

func (c *Closed) fill(dst []byte, offset int64) error {
	_, err := c.journal.file.ReadAt(dst, offset)
	if errors.Is(err, io.EOF) {
		return ErrUnsound
	}
	return err
}

// Last returns the place of the last record, given the length of its payload.
func (c *Closed) Last(payload int) Ref { return Ref(c.size - frameSize - int64(payload)) }

// Read returns a record's payload, in scratch if that is large enough.
func (c *Closed) Read(ref Ref, scratch []byte) ([]byte, error) {
	// Most records are short, and come with the first read.
	const ahead = 3 << 10
	offset := int64(ref)
	if offset < int64(headerSize) || offset > c.size-frameSize {
		return nil, ErrUnsound
	}
	record := slices.Grow(scratch[:0], ahead)[:min(ahead, c.size-offset)]
	if err := c.fill(record, offset); err != nil {
		return nil, err
	}
	have, n := len(record), frameSize+int64(binary.LittleEndian.Uint32(record))
	if n > min(c.size-offset, frameSize+maxPayload) {
		return nil, ErrUnsound
	}
	record = slices.Grow(record, max(int(n)-have, 0))[:n]
	if err := c.fill(record[min(have, len(record)):], offset+int64(have)); err != nil {
		return nil, err
	}
	if !c.journal.sound(offset, record) {
		return nil, ErrUnsound
	}
	return append(record[:0], record[frameSize:]...), nil
}

// Check reads every record.
func (c *Closed) Check(ctx context.Context) error {
	err := c.journal.scan(ctx, c.size, func(byte, []byte, Ref) error { return nil })
	if err == nil && c.journal.written != c.size {
		err = ErrUnsound
	}
	return err
}

// Close releases the file.
func (c *Closed) Close() error { return c.journal.Close() }
