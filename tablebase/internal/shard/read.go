package shard

import (
	"context"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/mexbase/mexbase/tablebase/internal/journal"
)

// A Damaged is a shard that is not as its task left it.
type Damaged struct{ ID }

func (*Damaged) Error() string { return "a shard is damaged" }

// mostOpen keeps a task with thousands of inputs within the limit on open files.
const mostOpen = 256

// Inputs reads the finished shards of a plan. It checks all that it reads, and no more.
type Inputs struct {
	plan string
	path func(ID) string

	mu    sync.Mutex // Fragments.Block holds it; the rest is for one goroutine
	open  map[ID]*journal.Closed
	bytes []byte
}

// NewInputs returns the reader for the plan that has this identity.
func NewInputs(plan string, path func(ID) string) *Inputs {
	return &Inputs{plan: plan, path: path, open: map[ID]*journal.Closed{}}
}

// Close releases the files.
func (in *Inputs) Close() {
	for _, log := range in.open {
		_ = log.Close() // it was only read
	}
	clear(in.open)
}

func (in *Inputs) journal(id ID) (*journal.Closed, error) {
	if log := in.open[id]; log != nil {
		return log, nil
	}
	if len(in.open) == mostOpen {
		in.Close()
	}
	log, err := journal.OpenClosed(in.path(id), identity(in.plan, id))
	if err == nil {
		in.open[id] = log
	}
	return log, blame(id, err)
}

func blame(id ID, err error) error {
	if errors.Is(err, journal.ErrUnsound) {
		return &Damaged{id}
	}
	return err
}

// Read returns a record, in scratch if that is large enough.
func (in *Inputs) Read(id ID, ref Ref, scratch []byte) ([]byte, error) {
	log, err := in.journal(id)
	if err != nil {
		return nil, err
	}
	payload, err := log.Read(ref, scratch)
	return payload, blame(id, err)
}

// Numbers appends those of a record that Writer.AddNumbers wrote.
func (in *Inputs) Numbers(id ID, ref Ref, dst []uint64) (_ []uint64, err error) {
	if in.bytes, err = in.Read(id, ref, in.bytes); err != nil {
		return nil, err
	}
	for data := in.bytes; len(data) > 0; {
		v, n := uint64(data[0]), 1
		if v >= 0x80 {
			if v, n = binary.Uvarint(data); n <= 0 {
				return nil, &Damaged{id}
			}
		}
		dst, data = append(dst, v), data[n:]
	}
	return dst, nil
}

// Note returns what a task told later ones.
func (in *Inputs) Note(id ID) ([]uint64, error) { return in.located(id, 1) }

// located returns the first or the second record that the tail locates.
func (in *Inputs) located(id ID, which int) ([]uint64, error) {
	log, err := in.journal(id)
	if err != nil {
		return nil, err
	}
	if in.bytes, err = in.Read(id, log.Last(tailBytes), in.bytes); err != nil {
		return nil, err
	}
	if len(in.bytes) != tailBytes {
		return nil, &Damaged{id}
	}
	return in.Numbers(id, Ref(binary.LittleEndian.Uint64(in.bytes[8*which:])), nil)
}

// Check reads all of a shard.
func (in *Inputs) Check(ctx context.Context, id ID) error {
	if _, err := in.Note(id); err != nil {
		return err
	}
	return blame(id, in.open[id].Check(ctx))
}
