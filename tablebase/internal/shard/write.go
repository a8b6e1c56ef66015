package shard

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A shard is a journal that was closed for good, so every record has a checksum
// that covers the plan, the task and the record's place. Three records end it:
// the list of its fragments, the engine's note, and a tail that locates those two.
const (
	recordKind = 'S'
	tailBytes  = 16
)

// A Ref locates a record of a shard.
type Ref = journal.Ref

func identity(plan string, id ID) string { return fmt.Sprintln("shard", plan, id.Step, id.Task) }

// A Writer writes a shard.
type Writer struct {
	log   *journal.Journal
	bytes []byte

	mu        sync.Mutex
	fragments map[store.Series][]fragment
}

// Create begins the shard of a task of the plan that has this identity, in an empty file.
func Create(ctx context.Context, path, plan string, id ID, fault func(operation string) error) (*Writer, error) {
	log, err := journal.Open(ctx, path, journal.Config{Identity: identity(plan, id), Fault: fault}, nil)
	return &Writer{log: log, fragments: map[store.Series][]fragment{}}, err
}

// Add appends a record.
func (w *Writer) Add(payload []byte) (Ref, error) { return w.log.Append(recordKind, payload) }

// AddNumbers appends a record for Inputs.Numbers.
func (w *Writer) AddNumbers(numbers []uint64) (Ref, error) {
	w.bytes = w.bytes[:0]
	for _, n := range numbers {
		w.bytes = binary.AppendUvarint(w.bytes, n)
	}
	return w.Add(w.bytes)
}

// Put adds a fragment of the table: a block, or as much of one as the task has. The
// fragments of a block are joined in the order of their tasks. Put alone is safe for goroutines.
func (w *Writer) Put(p *store.Scratch, b store.Block) error {
	p.Bytes = b.Append(p.Bytes[:0])
	ref, err := w.Add(p.Bytes)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fragments[b.Series] = append(w.fragments[b.Series], fragment{number: b.Number, ref: ref})
	return err
}

// Finish ends the shard and makes it durable.
func (w *Writer) Finish(note []uint64) error {
	var series []store.Series
	for s := range w.fragments {
		series = append(series, s)
	}
	slices.SortFunc(series, func(a, b store.Series) int { return cmp.Or(cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Sub, b.Sub)) })
	var list []uint64
	for _, s := range series {
		for _, p := range w.fragments[s] {
			list = append(list, uint64(s.Tag), uint64(s.Sub), p.number, uint64(p.ref))
		}
	}
	listRef, errList := w.AddNumbers(list)
	noteRef, errNote := w.AddNumbers(note)
	_, errTail := w.Add(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(listRef)), uint64(noteRef)))
	if err := cmp.Or(errList, errNote, errTail); err != nil {
		return err
	}
	return w.log.Sync()
}

// Close releases the file, finished or not.
func (w *Writer) Close() error { return w.log.Close() }
