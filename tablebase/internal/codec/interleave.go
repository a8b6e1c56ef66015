package codec

import (
	"encoding/binary"
	"math/bits"
)

// ways is how many segments are decoded side by side. Each symbol must wait for
// the one before it, so a single segment leaves most of a processor idle.
const ways = 4

// readWays decodes whole segments of plain symbols, from that one on.
func (s *stream) readWays(segment int, dst *[ways * segmentValues]uint64) error {
	var at [ways]uint
	for i := range at {
		at[i] = 8 * uint(s.offsets[segment+i])
	}
	table, last := s.table, uint(len(s.body)-8)
	mask := uint64(len(table) - 1)
	_ = table[mask]
	// Past the end a word holds anything: at only grows, so the check after the loop sees that.
	peek := func(at uint) uint64 { return binary.LittleEndian.Uint64(s.body[min(at>>3, last):]) >> (at & 7) }
	const atOnce = 4 // symbols from a word, whose bit 56 marks how far it has been shifted
	const marker = 1 << 56
	for first := 0; first < segmentValues; first += atOnce {
		a, b := peek(at[0])%marker|marker, peek(at[1])%marker|marker
		c, d := peek(at[2])%marker|marker, peek(at[3])%marker|marker
		for i := first; i < first+atOnce; i++ {
			i := i & (segmentValues - 1)
			entry := uint64(table[a&mask])
			dst[i], a = entry>>4, a>>(entry&15)
			entry = uint64(table[b&mask])
			dst[segmentValues+i], b = entry>>4, b>>(entry&15)
			entry = uint64(table[c&mask])
			dst[2*segmentValues+i], c = entry>>4, c>>(entry&15)
			entry = uint64(table[d&mask])
			dst[3*segmentValues+i], d = entry>>4, d>>(entry&15)
		}
		at[0], at[1] = at[0]+uint(57-bits.Len64(a)), at[1]+uint(57-bits.Len64(b))
		at[2], at[3] = at[2]+uint(57-bits.Len64(c)), at[3]+uint(57-bits.Len64(d))
	}
	for i := range at {
		if at[i] > 8*uint(s.offsets[segment+i+1]) {
			return ErrCorrupt
		}
	}
	return nil
}
