package forms

import (
	"errors"
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A Reader brings a dictionary's forms into an arena as they are asked for. It
// is for one goroutine.
type Reader struct {
	Arena *conway.Arena
	blob  func(number uint64) ([]byte, error)
	// damage is the error for a dictionary that cannot be read.
	damage error
	loaded map[uint64]conway.Form
	// starts has, for each blob, where its records begin, as far as it has been read.
	starts map[uint64][]uint32
}

// NewReader reads the blobs that a function supplies.
func NewReader(arena *conway.Arena, blob func(number uint64) ([]byte, error), damage error) *Reader {
	return &Reader{arena, blob, damage, map[uint64]conway.Form{}, map[uint64][]uint32{}}
}

// Open reads the dictionary of a table.
func Open(f *store.File, arena *conway.Arena) *Reader {
	h := f.Header()
	damage, count := f.Damaged("its dictionary of forms cannot be read"), h.BlobCount(Series)
	return NewReader(arena, func(number uint64) ([]byte, error) {
		if number >= count {
			return nil, damage
		}
		return f.Blob(Series, number)
	}, damage)
}

// Bytes returns roughly the memory that the reader and its arena hold.
func (r *Reader) Bytes() int64 {
	return r.Arena.Bytes() + 40*int64(len(r.loaded)) + 5*PerBlob*int64(len(r.starts))
}

// Form returns the form of that number.
func (r *Reader) Form(number uint64) (conway.Form, error) { return r.load(number, 0) }

func (r *Reader) load(number uint64, depth int) (f conway.Form, err error) {
	if f, ok := r.loaded[number]; ok {
		return f, nil
	}
	rec, err := r.record(number)
	if err != nil {
		return f, err
	}
	if depth > conway.MaxDepth {
		return f, r.damage
	}
	if len(rec.options[conway.Left]) == 0 {
		if f, err = r.Arena.NumberUpStar(rec.simple); errors.Is(err, conway.ErrTooLarge) {
			return f, r.damage
		}
	} else {
		f, err = r.make(number, rec.options, depth)
	}
	if err == nil {
		r.loaded[number] = f
	}
	return f, err
}

// make simplifies the form again, so that a forged one cannot upset the arena.
func (r *Reader) make(number uint64, numbers [2][]uint64, depth int) (conway.Form, error) {
	var options [2][]conway.Form
	for s, list := range numbers {
		options[s] = make([]conway.Form, len(list))
		for i, n := range list {
			var err error
			if n >= number {
				return conway.Form{}, r.damage
			}
			if options[s][i], err = r.load(n, depth+1); err != nil {
				return conway.Form{}, err
			}
		}
	}
	return r.Arena.Make(options[conway.Left], options[conway.Right])
}

// A record is a form as a blob spells it: simple, unless Left has options.
type record struct {
	simple  conway.NumberUpStar
	options [2][]uint64
}

func (rec *record) read(c *varint.Cursor) {
	for s := range rec.options {
		count := c.UpTo(math.MaxUint16)
		if rec.options[s] = rec.options[s][:0]; count == 0 && s == 0 {
			rec.simple = conway.NumberUpStar{Number: conway.Fixed(c.Signed(math.MaxInt64), bits.Reverse64(c.UpTo(math.MaxUint64))),
				Ups: c.Signed(math.MaxInt64), Star: c.UpTo(math.MaxUint64)}
			return
		}
		for n := uint64(0); count > 0 && !c.Bad; count-- {
			n += c.UpTo(math.MaxUint32)
			rec.options[s] = append(rec.options[s], n)
		}
	}
}

// record reads that of a form. It passes over each record before it only once,
// so that the time goes with the size of a dictionary, however that was forged.
func (r *Reader) record(number uint64) (rec record, err error) {
	blob, err := r.blob(number / PerBlob)
	if err != nil {
		return rec, err
	}
	if len(blob) > maxBlob {
		return rec, r.damage
	}
	starts, wanted := r.starts[number/PerBlob], int(number%PerBlob)
	if starts == nil {
		starts = make([]uint32, 1, PerBlob+1)
	}
	i := min(wanted, len(starts)-1)
	for c := (varint.Cursor{Rest: blob[min(int(starts[i]), len(blob)):]}); i <= wanted; i++ {
		if rec.read(&c); c.Bad {
			return rec, r.damage
		}
		if i+1 == len(starts) {
			starts = append(starts, uint32(len(blob)-len(c.Rest)))
		}
	}
	r.starts[number/PerBlob] = starts
	return rec, nil
}
