package value

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Packed is some entries of one width, low byte first. They are tallied a word at a time.
type Packed struct {
	// Bytes ends with zeros up to a whole word. It may be empty if all entries are 0.
	Bytes []byte
	// Bits is 8, 16, 32 or 64.
	Bits  int
	Count int
}

// masks returns the lowest and the highest bit of each entry in a word.
func (p Packed) masks() (lowest, highest uint64) {
	lowest = math.MaxUint64 / (uint64(math.MaxUint64) >> (64 - p.Bits))
	return lowest, lowest << (p.Bits - 1)
}

// odd counts the odd entries.
func (p Packed) odd() (n uint64) {
	lowest, _ := p.masks()
	for b := p.Bytes; len(b) >= 8; b = b[8:] {
		n += uint64(bits.OnesCount64(binary.LittleEndian.Uint64(b) & lowest))
	}
	return n
}

// equal counts the entries that are v, which is 0 or 1.
func (p Packed) equal(v uint64) uint64 {
	lowest, highest := p.masks()
	others := 0
	for b := p.Bytes; len(b) >= 8; b = b[8:] {
		w := binary.LittleEndian.Uint64(b) ^ v*lowest
		others += bits.OnesCount64((w&^highest + ^highest | w) & highest)
	}
	if v == 0 {
		return uint64(p.Count - others)
	}
	return uint64(8*len(p.Bytes)/p.Bits - others)
}

// largest returns the largest entry and its first place.
func (p Packed) largest() (top uint64, at int) {
	lowest, highest := p.masks()
	// An entry is above top if adding this to it carries.
	rest := ^uint64(0)
	for b := p.Bytes; len(b) >= 8; b = b[8:] {
		w := binary.LittleEndian.Uint64(b)
		if (w&rest|(w|rest)&(w&^highest+rest&^highest))&highest == 0 {
			continue
		}
		for i := 8 * (len(p.Bytes) - len(b)) / p.Bits; w != 0; i, w = i+1, w>>p.Bits {
			if v := w << (64 - p.Bits) >> (64 - p.Bits); v > top {
				top, at = v, i
			}
		}
		rest = ^(top * lowest)
	}
	return top, at
}
