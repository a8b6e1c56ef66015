// Package forms is the dictionary of a table of canonical values. A slot's entry
// is the number of its form there, and a form's options have lower numbers.
// docs/format.md specifies the bytes.
//
// Forms are numbered by the first slot that needs each, so the dictionary follows
// from the values alone, however they were found.
package forms

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games/conway"
)

// Series is that of the dictionary's blobs, each of which holds PerBlob forms.
const (
	Series  = 'F'
	PerBlob = 128
)

// maxBlob bounds the bytes of a blob, which a reader may have to unpack again for each form.
const maxBlob = 1 << 20

var sides = [...]conway.Side{conway.Left, conway.Right}

// A Writer numbers the forms of one arena.
type Writer struct {
	// Forms holds those that have a number.
	Forms   []conway.Form
	numbers map[conway.Form]uint32
	blob    []byte
	emit    func(number uint64, blob []byte) error
}

// NewWriter returns a writer that passes emit each blob as it fills. Its bytes last only for the call.
func NewWriter(emit func(number uint64, blob []byte) error) *Writer {
	return &Writer{numbers: map[conway.Form]uint32{}, emit: emit}
}

// An entry is a form that has no number yet.
type entry struct {
	form    conway.Form
	options [2][]conway.Form
	// round is 0 if all its options have numbers, and else 1 more than their latest.
	round  int
	record []byte
}

// Number returns the number of the next slot's form. A new form brings in its
// new subforms, round by round, and within a round in the order of their records.
func (w *Writer) Number(f conway.Form) (uint32, error) {
	if n, ok := w.numbers[f]; ok {
		return n, nil
	}
	var entries []*entry
	if _, err := w.gather(f, map[conway.Form]*entry{}, &entries); err != nil {
		return 0, err
	}
	slices.SortFunc(entries, func(a, b *entry) int { return a.round - b.round })
	for len(entries) > 0 {
		n := 0
		for ; n < len(entries) && entries[n].round == entries[0].round; n++ {
			entries[n].record = w.record(entries[n])
		}
		slices.SortFunc(entries[:n], func(a, b *entry) int { return bytes.Compare(a.record, b.record) })
		for _, e := range entries[:n] {
			w.numbers[e.form], w.Forms, w.blob = uint32(len(w.Forms)), append(w.Forms, e.form), append(w.blob, e.record...)
			if len(w.Forms)%PerBlob == 0 {
				if err := w.Flush(); err != nil {
					return 0, err
				}
			}
		}
		entries = entries[n:]
	}
	return uint32(len(w.Forms) - 1), nil
}

func (w *Writer) gather(f conway.Form, seen map[conway.Form]*entry, entries *[]*entry) (e *entry, err error) {
	if e = seen[f]; e != nil {
		return e, nil
	}
	e = &entry{form: f}
	seen[f], *entries = e, append(*entries, e)
	if _, simple := f.NumberUpStar(); simple {
		return e, nil
	}
	for _, s := range sides {
		if e.options[s], err = f.Options(s); err != nil {
			return nil, err
		}
		for _, o := range e.options[s] {
			if _, numbered := w.numbers[o]; numbered {
				continue
			}
			below, err := w.gather(o, seen, entries)
			if err != nil {
				return nil, err
			}
			e.round = max(e.round, below.round+1)
		}
	}
	return e, nil
}

func (w *Writer) record(e *entry) []byte {
	b := make([]byte, 0, 32)
	if v, simple := e.form.NumberUpStar(); simple {
		floor, fraction := v.Number.Fixed()
		b = binary.AppendUvarint(binary.AppendVarint(append(b, 0), floor), bits.Reverse64(fraction))
		return binary.AppendUvarint(binary.AppendVarint(b, v.Ups), v.Star)
	}
	for _, options := range e.options {
		numbers := make([]uint32, 0, 16)
		for _, o := range options {
			numbers = append(numbers, w.numbers[o])
		}
		slices.Sort(numbers)
		b = binary.AppendUvarint(b, uint64(len(numbers)))
		var previous uint32
		for _, n := range numbers {
			b, previous = binary.AppendUvarint(b, uint64(n-previous)), n
		}
	}
	return b
}

// Blobs returns how many blobs the forms so far take.
func (w *Writer) Blobs() uint64 { return uint64(len(w.Forms)+PerBlob-1) / PerBlob }

// Flush emits the last blob, if it is short.
func (w *Writer) Flush() error {
	blob := w.blob
	if w.blob = blob[:0]; len(blob) == 0 {
		return nil
	}
	if len(blob) > maxBlob {
		return fmt.Errorf("%w: %d canonical forms take more than %d bytes; build a smaller table, or one without --values canonical", conway.ErrTooLarge, PerBlob, maxBlob)
	}
	return w.emit(w.Blobs()-1, blob)
}
