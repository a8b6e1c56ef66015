package codec

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// maxPrecision bounds the bits that a symbol keeps after its leading one.
const maxPrecision = 8

// A stream is a parsed stream of numbers. Only parse changes it.
type stream struct {
	precision uint
	plain     bool     // every symbol is its number, with no further bits
	symbols   uint64   // is above every symbol
	table     []uint16 // indexed by the next bits: symbol<<4 | code length
	offsets   []uint32 // where each segment starts in body, and where the last ends
	heads     []uint64
	body      []byte // a copy, with a word of zeros after it
}

// size returns the bytes that s holds on to.
func (s *stream) size() int { return 2*len(s.table) + 4*len(s.offsets) + 8*len(s.heads) + len(s.body) }

// A cursor reads varints from the front of some bytes. A failure is sticky.
type cursor struct {
	data []byte
	bad  bool
}

func (c *cursor) uvarint() uint64 {
	v, n := binary.Uvarint(c.data)
	if n <= 0 {
		c.bad = true
		return 0
	}
	c.data = c.data[n:]
	return v
}

// resized returns n elements of any content, in the room of old if they fit.
func resized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

// parse reads a stream of the given number of segments, each with heads heads.
func (s *stream) parse(data []byte, segments, heads int) error {
	c := cursor{data: data}
	s.precision = uint(min(c.uvarint(), maxPrecision+1))
	first, symbols := c.uvarint(), c.uvarint()
	// The largest symbol of a 64-bit number is (65-precision)<<precision - 1.
	limit := min(uint64(65-s.precision)<<s.precision, maxSymbols)
	if c.bad || s.precision > maxPrecision || symbols == 0 || first >= limit || symbols > limit-first {
		return ErrCorrupt
	}
	if s.table = parseTable(&c, int(first), int(symbols), s.table); s.table == nil {
		return ErrCorrupt
	}
	s.symbols, s.plain = first+symbols, first+symbols <= 2<<s.precision
	s.offsets, s.heads = resized(s.offsets, segments+1), resized(s.heads, segments*heads)
	s.offsets[0] = 0
	total := uint64(0)
	for i := range segments {
		total += min(c.uvarint(), 1<<32)
		s.offsets[i+1] = uint32(total)
		for j := range heads {
			s.heads[i*heads+j] = c.uvarint()
		}
	}
	if c.bad || total != uint64(len(c.data)) {
		return ErrCorrupt
	}
	s.body = resized(s.body, len(c.data)+8)
	clear(s.body[copy(s.body, c.data):])
	return nil
}

// parseTable reads the code lengths, and returns nil if they are no code.
func parseTable(c *cursor, first, symbols int, room []uint16) []uint16 {
	if symbols == 1 {
		return append(room[:0], uint16(first)<<4)
	}
	if len(c.data) < (symbols+1)/2 {
		return nil
	}
	packed := c.data[:(symbols+1)/2]
	c.data = c.data[len(packed):]
	// A chain links the symbols of one length, in rising order, by their places plus 1.
	var heads [16]uint16
	var chain [maxSymbols]uint16
	longest := byte(0)
	for i := symbols - 1; i >= 0; i-- {
		n := packed[i/2] >> (i & 1 * 4) & 15
		chain[i%maxSymbols], heads[n], longest = heads[n], uint16(i+1), max(longest, n)
	}
	if longest > maxCodeLength {
		return nil
	}
	// Codes are given out as by canonicalCodes. Each further bit doubles the table so far.
	table, code := resized(room, 1<<longest), uint16(0)
	for n := uint16(1); n <= uint16(longest); n++ {
		copy(table[1<<(n-1):], table[:1<<(n-1)])
		code <<= 1
		for i := heads[n&15]; i != 0; i, code = chain[(i-1)%maxSymbols], code+1 {
			if code>>n != 0 {
				return nil
			}
			table[bits.Reverse16(code)>>(16-n)] = (uint16(first)+i-1)<<4 | n
		}
	}
	if int(code) != len(table) {
		return nil
	}
	return table
}

// read decodes len(dst) numbers of a segment, starting at the bit offset from
// within it, and returns the offset after them.
func (s *stream) read(segment int, from uint, dst []uint64) (uint, error) {
	data := s.body[s.offsets[segment] : s.offsets[segment+1]+8]
	end := uint(len(data)-8) * 8
	table, mask, direct := s.table, uint64(len(s.table)-1), uint64(2)<<s.precision
	// peek returns at least 57 bits. Past the end it returns anything: at only
	// grows, so the check after the loop sees that.
	peek := func(at uint) uint64 { return binary.LittleEndian.Uint64(data[min(at, end)>>3:]) >> (at & 7) }
	at, refillAt, window := from, from, uint64(0)
	if s.plain {
		at, dst = readPlain(table, data, at, dst)
	}
	for i := range dst {
		if at >= refillAt {
			window, refillAt = peek(at), at+57-maxCodeLength
		}
		entry := table[window&mask]
		window >>= entry & 15
		at += uint(entry & 15)
		v := uint64(entry >> 4)
		if v >= direct {
			extra := uint(v>>(s.precision&15)) - 1
			low := peek(at)
			if extra > 56 {
				low = low&(1<<32-1) | peek(at+32)<<32
			}
			v = (v-uint64(extra)<<(s.precision&15))<<(extra&63) | low&(1<<(extra&63)-1)
			at += extra
			refillAt = 0
		}
		dst[i] = v
	}
	if at > end {
		return 0, ErrCorrupt
	}
	return at, nil
}

// readPlain decodes symbols five at a time, which one word always holds, and
// returns the offset after them and the few places of dst that are left.
func readPlain(table []uint16, data []byte, at uint, dst []uint64) (uint, []uint64) {
	mask := uint64(len(table) - 1)
	for ; len(dst) >= 5 && at>>3+8 <= uint(len(data)); dst = dst[5:] {
		window := binary.LittleEndian.Uint64(data[at>>3:]) >> (at & 7)
		a := uint64(table[window&mask])
		window >>= a & 15
		b := uint64(table[window&mask])
		window >>= b & 15
		c := uint64(table[window&mask])
		window >>= c & 15
		d := uint64(table[window&mask])
		window >>= d & 15
		e := uint64(table[window&mask])
		dst[0], dst[1], dst[2], dst[3], dst[4] = a>>4, b>>4, c>>4, d>>4, e>>4
		at += uint(a&15 + b&15 + c&15 + d&15 + e&15)
	}
	return at, dst
}
