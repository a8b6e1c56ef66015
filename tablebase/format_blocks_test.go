package tablebase_test

// This file and the other format_*_test.go files are a second reader of tables, written from
// docs/format.md. The reader uses no package of this module, so it fails where the page is
// wrong. It is for sound files, and panics at anything else.

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/klauspost/compress/zstd"
)

func insist(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

// docBytes are the bytes still to read.
type docBytes []byte

func (b *docBytes) take(n uint64) []byte {
	taken := (*b)[:n:len(*b)]
	*b = (*b)[n:]
	return taken
}

func (b *docBytes) u() uint64 {
	v, n := binary.Uvarint(*b)
	insist(n > 0, "bad varint")
	*b = (*b)[n:]
	return v
}

func (b *docBytes) s() int64 { return unzigzag(b.u()) }

func (b *docBytes) end() { insist(len(*b) == 0, "%d bytes are left over", len(*b)) }

func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

// pieces cuts n things into pieces of a size, of which the last may be short.
func pieces(n, size uint64) (lengths []uint64) {
	for ; n > 0; n -= min(n, size) {
		lengths = append(lengths, min(n, size))
	}
	return lengths
}

// A docCode is a stream's prefix code, as the symbols of each length in order.
type docCode struct {
	precision uint64
	symbols   [12][]uint64
}

// A docSegment is one segment of a stream.
type docSegment struct {
	code  *docCode
	heads []uint64
	data  []byte
	at    uint64 // in bits
}

// docStream reads the whole of b as a stream.
func docStream(b docBytes, segments, heads int) []docSegment {
	code := &docCode{precision: b.u()}
	first, count := b.u(), b.u()
	insist(code.precision <= 8 && count > 0 && first+count <= 2048, "precision %d, and %d symbols from %d", code.precision, count, first)
	if count == 1 {
		code.symbols[0] = []uint64{first}
	} else {
		lengths, room := b.take((count+1)/2), 1<<11
		for i := range count {
			if n := lengths[i/2] >> (i % 2 * 4) & 15; n > 0 {
				code.symbols[n] = append(code.symbols[n], first+i)
				room -= 1 << (11 - n)
			}
		}
		insist(room == 0, "the code is not complete")
	}
	stream, sizes := make([]docSegment, segments), make([]uint64, segments)
	for i := range stream {
		sizes[i] = b.u()
		for range heads {
			stream[i].heads = append(stream[i].heads, b.u())
		}
	}
	for i := range stream {
		stream[i].code, stream[i].data = code, b.take(sizes[i])
	}
	b.end()
	return stream
}

func (s *docSegment) bit() uint64 {
	s.at++
	return uint64(s.data[(s.at-1)/8] >> ((s.at - 1) % 8) & 1)
}

func (s *docSegment) symbol() uint64 {
	// place is how far the bits so far are past the first code of their length.
	var place uint64
	for length := 0; ; length++ {
		symbols := s.code.symbols[length]
		if place < uint64(len(symbols)) {
			return symbols[place]
		}
		place = (place-uint64(len(symbols)))<<1 | s.bit()
	}
}

// numbers decodes the segment, which holds n numbers.
func (s *docSegment) numbers(n uint64) []uint64 {
	numbers, p := make([]uint64, n), s.code.precision
	for i := range numbers {
		v := s.symbol()
		if v >= 2<<p {
			e := v>>p - 1
			v = (v - e<<p) << e
			for j := range e {
				v += s.bit() << j
			}
		}
		numbers[i] = v
	}
	insist((s.at+7)/8 == uint64(len(s.data)), "a segment of %d bits has %d bytes", s.at, len(s.data))
	return numbers
}

func docValues(mode byte, b docBytes, n uint64) (entries []uint64) {
	if mode == 2 {
		return docTiles(b, n)
	}
	lengths := pieces(n, 128)
	for i, segment := range docStream(b, len(lengths), 0) {
		var before uint64
		for _, v := range segment.numbers(lengths[i]) {
			if mode == 1 {
				v = before + uint64(unzigzag(v))
			}
			entries, before = append(entries, v), v
		}
	}
	return entries
}

func docTiles(b docBytes, n uint64) (entries []uint64) {
	palette := make([]uint64, 1+int(b.take(1)[0]))
	for i := range palette {
		palette[i] = b.u() + palette[max(i-1, 0)]
	}
	sizes := pieces(n, 512)
	for i, segment := range docStream(b, len(sizes), 0) {
		row := slices.Repeat(palette[:1], 64)
		for uint64(len(row)) < 64+sizes[i] {
			s := segment.symbol()
			if s >= 64 {
				row = append(row, palette[s-64])
				continue
			}
			for range []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64, 128, 512}[s/4] {
				row = append(row, row[len(row)-[]int{1, 8, 32, 64}[s%4]])
			}
		}
		segment.numbers(0) // which insists that no bytes are left
		entries = append(entries, row[64:64+sizes[i]]...)
	}
	return entries
}

// docBits returns the words of mode 0, as bytes.
func docBits(mode byte, b docBytes, n uint64) []byte {
	words := make([]byte, (n+63)/64*8)
	if mode == 0 {
		copy(words, b.take(uint64(len(words))))
		b.end()
		return words
	}
	for i, segment := range docStream(b, len(pieces(n, 16384)), 1) {
		at := uint64(i) * 16384
		for _, zeros := range segment.numbers(segment.heads[0]) {
			at += zeros
			words[at/8] |= 1 << (at % 8)
			at++
		}
	}
	return words
}

type docKey struct{ high, low uint64 }

func (k docKey) step(a, b uint64) docKey {
	if a == 0 {
		return docKey{k.high, k.low + b + 1}
	}
	return docKey{k.high + a, b}
}

func docKeys(mode byte, b docBytes, n uint64) (lows, highs []uint64) {
	lengths, width := pieces(n, 128), uint64(mode)+1
	var first docKey
	for i, segment := range docStream(b, len(lengths), 2) {
		first = first.step(segment.heads[0], segment.heads[1])
		k := first
		lows, highs = append(lows, k.low), append(highs, k.high)
		for step := range slices.Chunk(segment.numbers((lengths[i]-1)*width), int(width)) {
			if mode == 0 {
				k = k.step(0, step[0])
			} else {
				k = k.step(step[0], step[1])
			}
			lows, highs = append(lows, k.low), append(highs, k.high)
		}
	}
	return lows, highs
}

func docBlob(b docBytes) []byte {
	n := b.u()
	insist(len(b) > 0, "a blob has no frame")
	decoder := must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)))
	defer decoder.Close()
	blob := must(decoder.DecodeAll(b, nil))
	insist(uint64(len(blob)) == n, "a blob of %d bytes claims %d", len(blob), n)
	return blob
}
