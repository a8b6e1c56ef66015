// Package journal is a build's work so far: an append-only file of checksummed
// records.
//
// Its users write records such that any prefix of the file is a true account
// of some earlier moment. Recovery is then the same after a kill, a power cut,
// a full disk or a flipped bit: keep the records before the first bad one.
package journal

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// Magic starts every journal. A hash of the build's identity follows it.
const Magic = "mexbase unfinished build\n"

const (
	headerSize = len(Magic) + sha256.Size
	// A record is its payload's length (4 bytes), a checksum (4), its kind (1) and the payload.
	frameSize  = 9
	maxPayload = 1 << 28
	flushBytes = 1 << 18
	// syncBytes bounds what a checkpoint has to write, so that an interruption is never kept waiting long.
	syncBytes = 128 << 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Config says whose journal it is and how it is kept.
type Config struct {
	// Identity tells this build's work from any other's.
	Identity string
	// Every is the most time between checkpoints.
	Every time.Duration
	// Notice receives a sentence when earlier work cannot be used.
	Notice func(string)
	// Fault is called before each write and sync, and its error takes their place.
	Fault func(operation string) error
	// Scratch means that nothing will resume from the journal. It then starts empty, has
	// no checkpoints, makes its file only on outgrowing its buffer, and removes it on closing.
	Scratch bool
}

// A Ref locates a record.
type Ref int64

// A Journal is an open journal. It is safe for goroutines.
type Journal struct {
	path   string
	file   *os.File
	config Config
	seed   uint32

	mu       sync.Mutex
	written  int64 // bytes in the file
	synced   int64
	buffer   []byte // follows them
	syncedAt time.Time
	failed   error // a failed write or sync leaves the file's end unknown
}

// Open opens or creates a journal, and passes each sound record to replay. A
// payload lasts only for that call.
func Open(ctx context.Context, path string, c Config, replay func(kind byte, payload []byte, ref Ref) error) (*Journal, error) {
	header := headerOf(c.Identity)
	j := &Journal{path: path, config: c, seed: binary.LittleEndian.Uint32(header[len(Magic):]), syncedAt: time.Now()}
	if c.Scratch {
		j.buffer = append(make([]byte, 0, flushBytes+flushBytes/8), header...)
		return j, nil
	}
	if err := j.openFile(); err != nil {
		return nil, err
	}
	if err := j.recover(ctx, header, replay); err != nil {
		return nil, errors.Join(err, j.file.Close())
	}
	return j, nil
}

func (j *Journal) openFile() (err error) {
	j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o666)
	return err
}

// Is reports whether a file begins as a journal does.
func Is(file io.ReaderAt) bool {
	start := make([]byte, len(Magic))
	_, err := file.ReadAt(start, 0)
	return err == nil && string(start) == Magic
}

// Belongs reports whether the file at path is a journal of that identity.
func Belongs(path, identity string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	found := make([]byte, headerSize)
	_, err = io.ReadFull(file, found)
	return err == nil && bytes.Equal(found, headerOf(identity))
}

func headerOf(identity string) []byte {
	id := sha256.Sum256([]byte(identity))
	return append([]byte(Magic), id[:]...)
}

func (j *Journal) recover(ctx context.Context, header []byte, replay func(byte, []byte, Ref) error) error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	}
	found := make([]byte, headerSize)
	if _, err := j.file.ReadAt(found, 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.Equal(found, header) {
		if err := j.scan(ctx, info.Size(), replay); err != nil {
			return err
		}
	} else if info.Size() > int64(headerSize) {
		j.config.Notice(j.file.Name() + " is damaged or holds work on another table; starting afresh")
	}
	if j.written < info.Size() {
		// The cut must be on disk before anything is written after it.
		if err := j.file.Truncate(j.written); err != nil {
			return err
		}
		if err := j.sync(); err != nil {
			return err
		}
	}
	if j.written == 0 {
		j.buffer = header
	}
	return j.flush()
}

// scan replays the sound records and leaves j.written at their end.
func (j *Journal) scan(ctx context.Context, size int64, replay func(byte, []byte, Ref) error) error {
	j.written = int64(headerSize)
	r := bufio.NewReaderSize(io.NewSectionReader(j.file, j.written, size-j.written), flushBytes)
	var record []byte
	for size-j.written >= frameSize {
		if err := ctx.Err(); err != nil {
			return err
		}
		frame, err := r.Peek(frameSize)
		if err != nil {
			return err
		}
		n := frameSize + int64(binary.LittleEndian.Uint32(frame))
		if n > size-j.written || n > frameSize+maxPayload {
			break
		}
		record = slices.Grow(record[:0], int(n))[:n]
		if _, err := io.ReadFull(r, record); err != nil {
			return err
		}
		if !j.sound(j.written, record) {
			j.config.Notice(fmt.Sprintf("%s is damaged at byte %d; the work after that is done again", j.file.Name(), j.written))
			break
		}
		if err := replay(record[frameSize-1], record[frameSize:], Ref(j.written)); err != nil {
			return err
		}
		j.written += n
	}
	return nil
}

// checksum depends on the build and on the place, so that a stray record fails it.
func (j *Journal) checksum(offset int64, kindAndPayload []byte) uint32 {
	return crc32.Update(j.seed^uint32(offset), castagnoli, kindAndPayload)
}

func (j *Journal) sound(offset int64, record []byte) bool {
	return j.checksum(offset, record[8:]) == binary.LittleEndian.Uint32(record[4:])
}

// Append adds a record. It is safe from a crash only after the next Sync.
func (j *Journal) Append(kind byte, payload []byte) (Ref, error) {
	if len(payload) > maxPayload {
		return 0, fmt.Errorf("a record of %d bytes is past the journal's limit of %d", len(payload), maxPayload)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	at := len(j.buffer)
	offset := j.written + int64(at)
	j.buffer = binary.LittleEndian.AppendUint64(j.buffer, uint64(len(payload)))
	j.buffer = append(append(j.buffer, kind), payload...)
	binary.LittleEndian.PutUint32(j.buffer[at+4:], j.checksum(offset, j.buffer[at+8:]))
	if len(j.buffer) < flushBytes {
		return Ref(offset), j.failed
	}
	err := j.flush()
	if err == nil && j.written-j.synced >= syncBytes {
		err = j.sync()
	}
	return Ref(offset), err
}

// Read returns a record's payload, in scratch if that is large enough.
func (j *Journal) Read(ref Ref, scratch []byte) ([]byte, error) {
	offset := int64(ref)
	j.mu.Lock()
	if offset >= j.written {
		defer j.mu.Unlock()
		record := j.buffer[offset-j.written:]
		return append(scratch[:0], record[frameSize:][:binary.LittleEndian.Uint32(record)]...), nil
	}
	j.mu.Unlock()
	var frame [frameSize]byte
	if _, err := j.file.ReadAt(frame[:], offset); err != nil {
		return nil, fmt.Errorf("reading %s: %w", j.file.Name(), err)
	}
	n := frameSize + int(min(binary.LittleEndian.Uint32(frame[:]), maxPayload))
	record := slices.Grow(scratch[:0], n)[:n]
	if _, err := j.file.ReadAt(record, offset); err != nil || !j.sound(offset, record) {
		return nil, errors.Join(err, fmt.Errorf("%s changed at byte %d while in use; check the disk, then run the same command again", j.file.Name(), offset))
	}
	return append(record[:0], record[frameSize:]...), nil
}

func (j *Journal) flush() error {
	if j.failed != nil || len(j.buffer) == 0 {
		return j.failed
	}
	if j.failed = j.config.Fault("write journal"); j.failed == nil && j.file == nil {
		j.failed = j.openFile()
	}
	if j.failed == nil {
		_, j.failed = j.file.WriteAt(j.buffer, j.written)
	}
	if j.failed == nil {
		j.written += int64(len(j.buffer))
		j.buffer = j.buffer[:0]
	}
	return j.failed
}

func (j *Journal) sync() error {
	if j.failed = j.config.Fault("sync journal"); j.failed == nil && !j.config.Scratch {
		j.failed = j.file.Sync()
	}
	j.synced = j.written
	return j.failed
}

// Due reports whether it is time for a checkpoint. It says so a little early,
// since work is asked for one only between its steps.
func (j *Journal) Due() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return !j.config.Scratch && time.Since(j.syncedAt) >= j.config.Every*4/5
}

// SyncIfDue makes a checkpoint if it is time for one.
func (j *Journal) SyncIfDue() error {
	if !j.Due() {
		return nil
	}
	return j.Sync()
}

// Sync makes every record so far durable: it is the checkpoint.
func (j *Journal) Sync() error {
	if j.config.Scratch {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	err := j.flush()
	if err == nil && j.synced < j.written {
		err = j.sync()
	}
	j.syncedAt = time.Now()
	return err
}

// Empty reports whether there is no record.
func (j *Journal) Empty() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.written+int64(len(j.buffer)) <= int64(headerSize)
}

// Close releases the file without a checkpoint.
func (j *Journal) Close() error {
	switch {
	case !j.config.Scratch:
		return j.file.Close()
	case j.file == nil:
		return nil
	}
	return errors.Join(j.file.Close(), os.Remove(j.path))
}
