// Package codec packs blocks of values, outcome bits and sorted keys.
//
// All three become a stream of unsigned numbers under one Huffman code, cut
// into segments that decode on their own, so that a lookup decodes about a
// hundred numbers and not a block. General compressors have no such restart
// points, which is why the code is written here. docs/format.md has the bytes.
//
// Decoders accept any bytes: they return ErrCorrupt or some values, and take
// time and memory in proportion to the count that their caller expects.
package codec

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// ErrCorrupt is returned for bytes that no encoder wrote.
var ErrCorrupt = errors.New("its encoding is broken")

// An Encoder holds scratch space. Its zero value is ready; it is for one goroutine.
type Encoder struct {
	huffman huffman
	numbers []uint64
	ends    []int    // where each segment's numbers end
	heads   []uint64 // the same count for each segment, kept in the directory
	body    []byte
	counts  [maxSymbols]uint32
	lengths [maxSymbols]uint8
	codes   [maxSymbols]uint16
	// small has, for each small number, first how often it occurs, and then its bits above their count.
	small [smallNumbers]uint32
}

// smallNumbers bounds those that are counted and written by table. The bits of one fit in 24.
const smallNumbers = 1 << 12

// split turns a number into a symbol, which keeps its top precision+1 bits as a
// floating-point number does, and a count of low bits that are written plainly.
func split(v uint64, precision uint) (symbol uint64, extra uint) {
	if v < 2<<precision {
		return v, 0
	}
	extra = uint(bits.Len64(v)) - precision - 1
	return uint64(extra)<<precision + v>>extra, extra
}

// count fills e.counts, and returns it without the zeros at its end.
func (e *Encoder) count(numbers []uint64, precision uint) []uint32 {
	clear(e.counts[:])
	for _, v := range numbers {
		symbol, _ := split(v, precision&15)
		e.counts[symbol%maxSymbols]++
	}
	n := len(e.counts)
	for n > 1 && e.counts[n-1] == 0 {
		n--
	}
	return e.counts[:n]
}

// countSmall is count for many small numbers. It also returns e.small as far as the
// largest, or nil if the numbers are too large or too few for that to pay.
func (e *Encoder) countSmall(numbers []uint64, precision uint) (counts, small []uint32) {
	if len(numbers) < smallNumbers/2 {
		return nil, nil
	}
	clear(e.small[:])
	for _, v := range numbers {
		if v >= smallNumbers {
			return nil, nil
		}
		e.small[v]++
	}
	for small = e.small[:]; small[len(small)-1] == 0; {
		small = small[:len(small)-1]
	}
	last, _ := split(uint64(len(small)-1), precision)
	counts = e.counts[:last+1]
	clear(counts)
	for v, n := range small {
		symbol, _ := split(uint64(v), precision)
		counts[symbol] += n
	}
	return counts, small
}

// entropy returns roughly the bits that numbers would take.
func (e *Encoder) entropy(numbers []uint64, precision uint) float64 {
	total, all := 0.0, math.Log2(float64(len(numbers)))
	for symbol, count := range e.count(numbers, precision) {
		if count != 0 {
			extra := max(symbol>>precision-1, 0)
			total += float64(count) * (max(all-math.Log2(float64(count)), 1) + float64(extra))
		}
	}
	return total
}

// appendStream appends numbers as segments that end at e.ends and carry e.heads.
func (e *Encoder) appendStream(dst []byte, numbers []uint64, precision uint) []byte {
	return e.appendFlattened(dst, numbers, precision, 1)
}

// appendFlattened is appendStream with a code that takes no symbol to be rarer than floor.
func (e *Encoder) appendFlattened(dst []byte, numbers []uint64, precision uint, floor uint64) []byte {
	counts, small := e.countSmall(numbers, precision)
	if small == nil {
		counts = e.count(numbers, precision)
	}
	first := max(slices.IndexFunc(counts, func(c uint32) bool { return c != 0 }), 0)
	lengths := e.lengths[first:len(counts)]
	dst = append(dst, byte(precision))
	dst = binary.AppendUvarint(dst, uint64(first))
	dst = binary.AppendUvarint(dst, uint64(len(lengths)))
	if len(lengths) == 1 {
		e.lengths[first], e.codes[first] = 0, 0
	} else {
		e.huffman.lengths(counts[first:], floor, lengths)
		canonicalCodes(lengths, e.codes[first:])
		for pair := range slices.Chunk(lengths, 2) {
			dst = append(dst, pair[0])
			if len(pair) == 2 {
				dst[len(dst)-1] |= pair[1] << 4
			}
		}
	}

	for v := range small {
		symbol, extra := split(uint64(v), precision)
		n := uint(e.lengths[symbol])
		small[v] = (uint32(e.codes[symbol])|uint32(v)&(1<<extra-1)<<n)<<8 | uint32(n+extra)
	}

	// A number takes at most 11 + 63 bits, and every write stores a whole word.
	e.body = slices.Grow(e.body[:0], 10*len(numbers)+len(e.ends)+8)
	body, used, from := e.body[:cap(e.body)], 0, 0
	heads := len(e.heads) / len(e.ends)
	for i, end := range e.ends {
		var size int
		if small != nil {
			size = e.writeSmall(body[used:], numbers[from:end])
		} else {
			size = e.writeSegment(body[used:], numbers[from:end], precision)
		}
		dst = binary.AppendUvarint(dst, uint64(size))
		for _, head := range e.heads[i*heads : (i+1)*heads] {
			dst = binary.AppendUvarint(dst, head)
		}
		used, from = used+size, end
	}
	return append(dst, body[:used]...)
}

// writeSegment returns the bytes that it used.
func (e *Encoder) writeSegment(out []byte, numbers []uint64, precision uint) int {
	var (
		pending uint64
		held    uint
		at      uint
	)
	put := func(v uint64, n uint) {
		pending |= v << (held & 63)
		held += n
		binary.LittleEndian.PutUint64(out[at:], pending)
		at += held >> 3
		pending >>= held & 56
		held &= 7
	}
	for _, v := range numbers {
		symbol, extra := split(v, precision&15)
		symbol %= maxSymbols
		if extra > 40 {
			put(uint64(e.codes[symbol]), uint(e.lengths[symbol]))
			put(v&(1<<32-1), 32)
			put(v>>32&(1<<(extra-32)-1), extra-32)
			continue
		}
		n := uint(e.lengths[symbol]) & 15
		put(uint64(e.codes[symbol])|v&(1<<extra-1)<<n, n+extra)
	}
	return int(at + (held+7)>>3)
}

// writeSmall is writeSegment by the table e.small, two numbers at a time.
func (e *Encoder) writeSmall(out []byte, numbers []uint64) int {
	var pending, held, at uint64
	for ; len(numbers) > 0; numbers = numbers[min(2, len(numbers)):] {
		a, b := uint64(e.small[numbers[0]%smallNumbers]), uint64(0)
		if len(numbers) > 1 {
			b = uint64(e.small[numbers[1]%smallNumbers])
		}
		pending |= (a>>8 | b>>8<<(a&63)) << (held & 63)
		held += (a + b) & 63
		binary.LittleEndian.PutUint64(out[at:], pending)
		at += held >> 3
		pending >>= held & 56
		held &= 7
	}
	return int(at + (held+7)>>3)
}

// cutEvery makes segments of size numbers each, the last perhaps shorter.
func (e *Encoder) cutEvery(size, total int) {
	e.ends, e.heads = e.ends[:0], e.heads[:0]
	for end := size; end-size < total; end += size {
		e.ends = append(e.ends, min(end, total))
	}
}
