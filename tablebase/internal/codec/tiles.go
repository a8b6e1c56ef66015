package codec

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The values of a tiered table lie in tiles: a piece's squares, again and again.
// So most values repeat the one before, the one a rank before, or the one a board
// before. A block of them is a palette, and tokens that each give one value or
// copy several from one of those distances. The distances are fixed, so that a
// copy is one symbol and the encoder has nothing to search.

const (
	// segmentTiles is how many values lie between restart points.
	segmentTiles = 512
	// farthest is the longest distance, and so the zeros that a segment follows.
	farthest = 64
	// copyTokens is the number of tokens that copy. Those for the palette come after.
	copyTokens = len(distances) * len(copyLengths)
	// paletteRange bounds the values that the encoder puts in a palette.
	paletteRange = 1 << 10
)

var (
	distances   = [...]int{1, 8, 32, farthest}
	copyLengths = [...]int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64, 128, segmentTiles}
)

// A tileRow is a segment of places in the palette, with room to read and write whole words.
type tileRow [farthest + segmentTiles + 8]byte

func (r *tileRow) word(at int) uint64 { return binary.LittleEndian.Uint64(r[at:]) }

// AppendTiles is AppendValues for a table of format version 2 whose values lie in tiles.
func (e *Encoder) AppendTiles(dst []byte, values []uint64) []byte {
	var places [paletteRange]byte
	var all uint64
	for _, v := range values {
		all |= v
		places[v%paletteRange] = 1
	}
	var palette []uint64
	for v, used := range places[:min(all, paletteRange-1)+1] {
		if used != 0 {
			places[v], palette = byte(len(palette)), append(palette, uint64(v))
		}
	}
	if all >= paletteRange || len(palette) > 256 {
		return e.AppendValues(dst, values)
	}
	dst = append(dst, tiledValues, byte(len(palette)-1))
	var previous uint64
	for _, v := range palette {
		dst, previous = binary.AppendUvarint(dst, v-previous), v
	}
	e.numbers, e.ends, e.heads = slices.Grow(e.numbers[:0], len(values)), e.ends[:0], e.heads[:0]
	var row tileRow
	for segment := range slices.Chunk(values, segmentTiles) {
		for i, v := range segment {
			row[farthest+i%segmentTiles] = places[v%paletteRange]
		}
		e.numbers = row.appendTokens(e.numbers, farthest+len(segment))
		e.ends = append(e.ends, len(e.numbers))
	}
	// Codes of about nine bits at most cost little, and halve the time to parse a block.
	return e.appendFlattened(dst, e.numbers, maxPrecision, uint64(len(e.numbers))>>9+1)
}

// appendTokens takes the longest copy each time, and of equals the nearest.
func (r *tileRow) appendTokens(dst []uint64, end int) []uint64 {
	for at := farthest; at < end; {
		// A match is 4 x its length + 3 - the place of its distance.
		next := r.word(at)
		match := max(bits.TrailingZeros64(next^r.word(at-1))>>3<<2|3, bits.TrailingZeros64(next^r.word(at-8))>>3<<2|2,
			bits.TrailingZeros64(next^r.word(at-32))>>3<<2|1, bits.TrailingZeros64(next^r.word(at-farthest))>>3<<2)
		length := min(match>>2, end-at)
		size := length - 1
		if length == 8 {
			match = r.longMatch(at, end)
			for size+1 < len(copyLengths) && copyLengths[size+1] <= match>>2 {
				size++
			}
			length = copyLengths[size]
		}
		token := size<<2 | ^match&3
		if length == 0 {
			token = copyTokens + int(r[at])
		}
		dst, at = append(dst, uint64(token)), at+max(length, 1)
	}
	return dst
}

// longMatch returns the best match at a place. One that reaches the end may run past it.
func (r *tileRow) longMatch(at, end int) (match int) {
	for place, distance := range distances {
		to := at
		for same := 8; same == 8 && to < end; to += same {
			same = bits.TrailingZeros64(r.word(to)^r.word(to-distance)) >> 3
		}
		if to >= end {
			return segmentTiles<<2 | 3 - place
		}
		match = max(match, (to-at)<<2|3-place)
	}
	return match
}

func (b *Values) parseTiles(data []byte, count int) error {
	if len(data) == 0 {
		return ErrCorrupt
	}
	c := cursor{data: data[1:]}
	b.palette = resized(b.palette, int(data[0])+1)
	var v uint64
	for i := range b.palette {
		v += c.uvarint()
		b.palette[i] = v
	}
	if b.stream.parse(c.data, (count+segmentTiles-1)/segmentTiles, 0) != nil || c.bad || !b.stream.plain {
		return ErrCorrupt
	}
	return nil
}

func (b *Values) readTiles(first int, dst []uint64) error {
	var row tileRow
	for len(dst) > 0 {
		skip := first % segmentTiles
		n := min(len(dst), segmentTiles-skip)
		if !b.expand(first/segmentTiles, &row, farthest+skip+n) {
			return ErrCorrupt
		}
		for i, place := range row[farthest+skip:][:n] {
			dst[i] = b.palette[place]
		}
		first, dst = first+n, dst[n:]
	}
	return nil
}

// expand decodes a segment into a row up to end, and reports whether its tokens are sound.
func (b *Values) expand(segment int, r *tileRow, end int) bool {
	s := &b.stream
	data := s.body[s.offsets[segment] : s.offsets[segment+1]+8]
	table, mask, last := s.table, uint64(len(s.table)-1), uint(len(data)-8)*8
	bit := uint(0)
	for at := farthest; at < end; {
		entry := table[binary.LittleEndian.Uint64(data[bit>>3:])>>(bit&7)&mask]
		token := int(entry >> 4)
		if bit += uint(entry & 15); bit > last || token >= copyTokens+len(b.palette) {
			return false
		}
		// The first eight values are written whatever the token, with no branch to guess.
		distance, length := distances[token&3], copyLengths[token>>2&15]
		word, repeated := r.word(at-distance), uint64(r[at-1])*0x0101010101010101
		if distance == 1 {
			word = repeated
		}
		if token >= copyTokens {
			word, length = uint64(token-copyTokens), 1
		}
		binary.LittleEndian.PutUint64(r[at:], word)
		for to := at + 8; length > 8 && to < min(at+length, end); to += 8 {
			binary.LittleEndian.PutUint64(r[to:], r.word(to-max(distance, 8)))
		}
		at += length
	}
	return true
}
