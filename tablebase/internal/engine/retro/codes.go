package retro

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"sync"

	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// A codes holds the worth of each slot of a tier, as its place in a list of the
// few that the tier has. So a byte a slot serves for most, however long the wins.
type codes struct {
	// data has width bytes a slot, the lowest first.
	data   []byte
	width  int
	buffer *memory.Buffer

	mu sync.Mutex
	// worths begins with a draw. While the tier is solved it may have some that no slot has.
	worths []worth
	places map[worth]uint32
}

// errNarrow says that a tier has more worths than its width can number.
var errNarrow = errors.New("a tier has too many values")

func newCodes() *codes { return &codes{worths: []worth{0}, places: map[worth]uint32{0: 0}} }

// code returns the place of w, and adds it if it is new.
func (c *codes) code(w worth) uint32 {
	c.mu.Lock()
	defer c.mu.Unlock()
	place, ok := c.places[w]
	if !ok {
		place = uint32(len(c.worths))
		c.worths, c.places[w] = append(c.worths, w), place
	}
	return place
}

func (c *codes) fits(code uint32) bool { return uint64(code)>>(8*c.width) == 0 }

// fit makes room for so many slots, wide enough for every worth so far, and keeps their codes.
func (c *codes) fit(arena *memory.Arena, slots uint64) error {
	wider := codes{width: max(c.width, 1)}
	for !wider.fits(uint32(len(c.worths) - 1)) {
		wider.width *= 2
	}
	if wider.width == c.width {
		return nil
	}
	var err error
	if wider.data, wider.buffer, err = memory.Make[byte](arena, slots*uint64(wider.width)); err != nil {
		return err
	}
	for slot := uint64(0); c.data != nil && slot < slots; slot++ {
		wider.put(slot, c.at(slot))
	}
	c.buffer.Free()
	c.data, c.width, c.buffer = wider.data, wider.width, wider.buffer
	return nil
}

// filling runs a step that gives slots their codes, again with wider ones whenever it reports errNarrow.
func (c *codes) filling(arena *memory.Arena, slots uint64, step func() error) error {
	for {
		if err := c.fit(arena, slots); err != nil {
			return err
		}
		if err := step(); !errors.Is(err, errNarrow) {
			return err
		}
	}
}

func (c *codes) at(slot uint64) uint32 {
	switch c.width {
	case 1:
		return uint32(c.data[slot])
	case 2:
		return uint32(binary.LittleEndian.Uint16(c.data[2*slot:]))
	}
	return binary.LittleEndian.Uint32(c.data[4*slot:])
}

func (c *codes) put(slot uint64, code uint32) {
	switch c.width {
	case 1:
		c.data[slot] = byte(code)
	case 2:
		binary.LittleEndian.PutUint16(c.data[2*slot:], uint16(code))
	default:
		binary.LittleEndian.PutUint32(c.data[4*slot:], code)
	}
}

// fill gives one code to a set of a word's slots.
func (c *codes) fill(word int, set uint64, code uint32) {
	if c.width == 1 {
		data := (*[64]byte)(c.data[64*word:])
		for ; set != 0; set &= set - 1 {
			data[bits.TrailingZeros64(set)&63] = byte(code)
		}
	}
	for ; set != 0; set &= set - 1 {
		c.put(uint64(64*word+bits.TrailingZeros64(set)), code)
	}
}

// A packing describes the codes of one width, side by side in 64 bits.
type packing struct {
	// ones has the lowest bit of each code, and gather moves those bits to the top.
	ones, gather uint64
}

var packings = [...]packing{
	1: {0x0101010101010101, 0x0102040810204080},
	2: {0x0001000100010001, 1<<60 | 1<<45 | 1<<30 | 1<<15},
	4: {0x0000000100000001, 1<<62 | 1<<31},
}

// having returns those of a set of a word's slots that have the code.
func (c *codes) having(word int, set uint64, code uint32) (found uint64) {
	if c.width == 1 {
		return equalBytes((*[64]byte)(c.data[64*word:]), byte(code)) & set
	}
	p, top, lanes := packings[c.width], uint(8*c.width-1)&63, uint(8>>(c.width/2))
	all, low := p.ones*uint64(code), ^(p.ones << top)
	data := c.data[64*word*c.width:][:64*c.width]
	for shift := uint(0); len(data) >= 8; shift, data = shift+lanes, data[8:] {
		differ := binary.LittleEndian.Uint64(data) ^ all
		same := ^(differ&low + low | differ | low) >> top
		found |= same * p.gather >> ((64 - lanes) & 63) << (shift & 63)
	}
	return found & set
}

// equalBytes is the loop of having for one width, unrolled. A level asks it of most words.
func equalBytes(data *[64]byte, code byte) uint64 {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	eight := func(at int) uint64 {
		differ := binary.LittleEndian.Uint64(data[at:]) ^ ones*uint64(code)
		return ^(differ&low + low | differ | low) * 0x0002040810204081 >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}

// A coder remembers some codes, so that its goroutine seldom takes the lock.
type coder struct {
	codes  *codes
	worths [256]worth
	places [256]uint32
}

// code reports false if the codes are too narrow for w.
func (c *coder) code(w worth) (uint32, bool) {
	i := uint64(w) * 0x9e3779b97f4a7c15 >> 56
	if c.worths[i] != w {
		c.worths[i], c.places[i] = w, c.codes.code(w)
	}
	return c.places[i], c.codes.fits(c.places[i])
}

// putStored gives the slots from first on the codes of their stored entries. scores is nil in a game that has none.
func (c *coder) putStored(first int, scores, entries []uint64) error {
	// known has the code of each small entry that has been met, plus 1, while an entry settles a code of one byte.
	var known [512]uint16
	for i := 0; i < len(entries); i++ {
		entry, score := entries[i], uint64(1)
		if scores != nil {
			score = scores[i]
		}
		code, ok := c.code(stored(score, entry))
		if !ok {
			return errNarrow
		}
		c.codes.put(uint64(first+i), code)
		if scores == nil && c.codes.width == 1 && entry < uint64(len(known)) {
			known[entry] = uint16(code) + 1
			i += putKnown(c.codes.data[first+i+1:], entries[i+1:], &known)
		}
	}
	return nil
}

// putKnown writes codes as far as the first entry that is not known, and returns how many.
func putKnown(dst []byte, entries []uint64, known *[512]uint16) int {
	dst = dst[:len(entries)]
	for i, entry := range entries {
		if entry >= uint64(len(known)) || known[entry] == 0 {
			return i
		}
		dst[i] = byte(known[entry] - 1)
	}
	return len(entries)
}
