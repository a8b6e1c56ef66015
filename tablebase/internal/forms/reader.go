package forms

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Reader brings a dictionary's forms into an arena as they are asked for. It
// is for one goroutine.
type Reader struct {
	Arena *conway.Arena
	blob  func(number uint64) ([]byte, error)
	// damage is the error for a dictionary that cannot be read.
	damage error
	loaded map[uint64]conway.Form
}

// NewReader reads the blobs that a function supplies.
func NewReader(arena *conway.Arena, blob func(number uint64) ([]byte, error), damage error) *Reader {
	return &Reader{arena, blob, damage, map[uint64]conway.Form{}}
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
func (r *Reader) Bytes() int64 { return r.Arena.Bytes() + 40*int64(len(r.loaded)) }

// Form returns the form of that number.
func (r *Reader) Form(number uint64) (conway.Form, error) { return r.load(number, 0) }

func (r *Reader) load(number uint64, depth int) (f conway.Form, err error) {
	if f, ok := r.loaded[number]; ok {
		return f, nil
	}
	blob, err := r.blob(number / PerBlob)
	if err != nil {
		return f, err
	}
	c := cursor{rest: blob}
	for range number%PerBlob + 1 {
		c.next()
	}
	if c.failed || depth > conway.MaxDepth {
		return f, r.damage
	}
	if len(c.options[conway.Left]) == 0 {
		if f, err = r.Arena.NumberUpStar(c.simple); errors.Is(err, conway.ErrTooLarge) {
			return f, r.damage
		}
	} else {
		f, err = r.make(number, c.options, depth)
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

// A cursor holds the last record that it read from a blob.
type cursor struct {
	rest    []byte
	failed  bool
	simple  conway.NumberUpStar
	options [2][]uint64
}

func (c *cursor) number() uint64 {
	v, n := binary.Uvarint(c.rest)
	if n <= 0 {
		c.rest, c.failed = nil, true
		return 0
	}
	c.rest = c.rest[n:]
	return v
}

func (c *cursor) signed() int64 {
	v := c.number()
	return int64(v>>1) ^ -int64(v&1)
}

func (c *cursor) next() {
	const mostOptions = 1 << 16
	for s := range c.options {
		count := c.number()
		c.options[s], c.failed = c.options[s][:0], c.failed || count >= mostOptions
		if count == 0 && s == 0 {
			c.simple = conway.NumberUpStar{Number: conway.Fixed(c.signed(), bits.Reverse64(c.number())), Ups: c.signed(), Star: c.number()}
			return
		}
		for n := uint64(0); count > 0 && !c.failed; count-- {
			n += c.number()
			c.options[s] = append(c.options[s], n)
		}
	}
}

// A Deriver finds a position's form from those of its options. It is for one goroutine.
type Deriver struct{ options [2][]conway.Form }

// workEach is the steps of arithmetic that one position may take: some seconds' worth.
const workEach = 4 * conway.DefaultWork

// Derive takes both players' options, with slots for keys, and the form of a slot.
func (d *Deriver) Derive(arena *conway.Arena, options []games.Option, formAt func(slot uint64) conway.Form) (_ conway.Form, err error) {
	arena.Allow(workEach)
	d.options[conway.Left], d.options[conway.Right] = d.options[conway.Left][:0], d.options[conway.Right][:0]
	for i := 0; i < len(options); i++ {
		sum := formAt(options[i].Key.Lo)
		for ; options[i].More && i+1 < len(options); i++ {
			if sum, err = sum.Add(formAt(options[i+1].Key.Lo)); err != nil {
				return conway.Form{}, err
			}
		}
		if options[i].Second {
			d.options[conway.Right] = append(d.options[conway.Right], sum)
		} else {
			d.options[conway.Left] = append(d.options[conway.Left], sum)
		}
	}
	return arena.Make(d.options[conway.Left], d.options[conway.Right])
}
