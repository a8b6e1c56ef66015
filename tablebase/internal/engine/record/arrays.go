package record

import (
	"bytes"
	"context"
	"fmt"
	"hash/maphash"
	"math/bits"
	"unsafe"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
)

// stride is how many steps of a long loop pass between looks at its context.
const stride = 1 << 14

// interrupted returns ctx's error, looking at every stride-th step only.
func interrupted(ctx context.Context, step int) error {
	if step%stride != 0 {
		return nil
	}
	return ctx.Err()
}

// A vector is a growing array in an arena. After reserve, appending that many
// entries to items stays in the arena; entries never written are zero.
type vector[T comparable] struct {
	items  []T
	buffer *memory.Buffer
}

// reserve makes room for more entries. Older slices of items die.
func (v *vector[T]) reserve(a *memory.Arena, more int) (err error) {
	if len(v.items)+more <= cap(v.items) {
		return nil
	}
	var entry T
	size := max(int64(len(v.items)+more)*int64(unsafe.Sizeof(entry)), 1<<16)
	if v.buffer == nil {
		v.buffer, err = a.Alloc(size)
	} else {
		err = v.buffer.Grow(size)
	}
	if err != nil {
		return err
	}
	v.items = memory.View[T](v.buffer)[:len(v.items)]
	return nil
}

func (v *vector[T]) push(a *memory.Arena, items ...T) error {
	if err := v.reserve(a, len(items)); err != nil {
		return err
	}
	v.items = append(v.items, items...)
	return nil
}

// A dictionary numbers byte strings in the order of their first appearance.
type dictionary struct {
	text vector[byte]
	ends vector[uint64]
	// cells is an open hash table. A cell is 0, or the top half of a hash above
	// the string's number plus 1. The hash's top bits also choose the cell, so
	// growing reads no text and writes in order.
	cells  []uint64
	buffer *memory.Buffer
	shift  int
}

var errTooManyEntries = fmt.Errorf("%w: no recorded table holds more than %d positions, or as many move names; make the game smaller, or give it an index in Go", games.ErrRules, uint64(recorded.MaxEntries))

// hashSeed differs from run to run; no numbering depends on it.
var hashSeed = maphash.MakeSeed()

func (d *dictionary) len() int { return len(d.ends.items) }

// at returns a string, which is valid until the next add.
func (d *dictionary) at(id uint32) []byte {
	var from uint64
	if id > 0 {
		from = d.ends.items[id-1]
	}
	return d.text.items[from:d.ends.items[id]]
}

// probe returns the cell that holds s, or the empty one where it belongs.
func (d *dictionary) probe(s []byte) (cell *uint64, tag uint64) {
	tag = maphash.Bytes(hashSeed, s) >> 32 << 32
	for i := tag >> d.shift; ; i = (i + 1) & uint64(len(d.cells)-1) {
		if c := d.cells[i]; c == 0 || c>>32<<32 == tag && bytes.Equal(d.at(uint32(c)-1), s) {
			return &d.cells[i], tag
		}
	}
}

func (d *dictionary) find(s []byte) (uint32, bool) {
	cell, _ := d.probe(s)
	return uint32(*cell) - 1, *cell != 0
}

// add returns the number of s, which is the next one if s is new.
func (d *dictionary) add(ctx context.Context, a *memory.Arena, s []byte) (uint32, error) {
	if d.len() >= len(d.cells)/4*3 {
		if err := d.grow(ctx, a); err != nil {
			return 0, err
		}
	}
	cell, tag := d.probe(s)
	if *cell == 0 {
		if d.len() >= recorded.MaxEntries {
			return 0, errTooManyEntries
		}
		if err := d.ends.reserve(a, 1); err != nil {
			return 0, err
		}
		if err := d.text.push(a, s...); err != nil {
			return 0, err
		}
		d.ends.items = append(d.ends.items, uint64(len(d.text.items)))
		*cell = tag | uint64(d.len())
	}
	return uint32(*cell) - 1, nil
}

func (d *dictionary) grow(ctx context.Context, a *memory.Arena) error {
	size := max(2*uint64(len(d.cells)), 1<<10)
	cells, buffer, err := memory.Make[uint64](a, size)
	if err != nil {
		return err
	}
	shift := 64 - bits.TrailingZeros64(size)
	for step, c := range d.cells {
		if err := interrupted(ctx, step); err != nil {
			buffer.Free()
			return err
		}
		if c != 0 {
			i := c >> shift
			for cells[i] != 0 {
				i = (i + 1) & (size - 1)
			}
			cells[i] = c
		}
	}
	d.buffer.Free()
	d.cells, d.buffer, d.shift = cells, buffer, shift
	return nil
}
