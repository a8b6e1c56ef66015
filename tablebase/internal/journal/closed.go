package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
)

// ErrUnsound is a closed journal that is not as its writer left it.
var ErrUnsound = errors.New("the journal is damaged")

// OpenClosed opens a journal that nothing writes any more, only to read it. It
// replays nothing, so its reader must know where the records are: see Last.
func OpenClosed(path, identity string) (*Journal, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	header, found := headerOf(identity), make([]byte, headerSize)
	j := &Journal{file: file, config: Config{Notice: func(string) {}}, seed: binary.LittleEndian.Uint32(header[len(Magic):])}
	if _, err = file.ReadAt(found, 0); errors.Is(err, io.EOF) || err == nil && string(found) != string(header) {
		err = ErrUnsound
	}
	if err == nil {
		j.written, err = file.Seek(0, io.SeekEnd)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

// Last returns the place of the last record, given the length of its payload.
func (j *Journal) Last(payload int) Ref { return Ref(max(j.written-frameSize-int64(payload), 0)) }

// Holds reports whether a record of a closed journal could begin there.
func (j *Journal) Holds(ref Ref) bool {
	return int64(ref) >= int64(headerSize) && int64(ref) < j.written
}

// Check reads all of a closed journal.
func (j *Journal) Check(ctx context.Context) error {
	size := j.written
	err := j.scan(ctx, size, func(byte, []byte, Ref) error { return nil })
	if err == nil && j.written != size {
		err = ErrUnsound
	}
	j.written = size
	return err
}
