package codec

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// segmentWords is how many words of 64 bits lie between restart points.
const segmentWords = 256

// The ways to write a block of bits.
const (
	plainBits  = 0 // the words themselves
	sparseBits = 1 // for each one, the zeros before it
)

// AppendBits appends a block of at least one word of bits.
func (e *Encoder) AppendBits(dst []byte, words []uint64) []byte {
	ones := 0
	for _, w := range words {
		ones += bits.OnesCount64(w)
	}
	// Past one in eight, gaps save little and take long to decode.
	if ones > 8*len(words) {
		dst = append(dst, plainBits)
		for _, w := range words {
			dst = binary.LittleEndian.AppendUint64(dst, w)
		}
		return dst
	}
	gaps := slices.Grow(e.numbers[:0], ones)
	e.ends, e.heads = e.ends[:0], e.heads[:0]
	for segment := range slices.Chunk(words, segmentWords) {
		before, next := len(gaps), 0
		for i, w := range segment {
			for ; w != 0; w &= w - 1 {
				at := i*64 + bits.TrailingZeros64(w)
				gaps = append(gaps, uint64(at-next))
				next = at + 1
			}
		}
		e.ends = append(e.ends, len(gaps))
		e.heads = append(e.heads, uint64(len(gaps)-before))
	}
	e.numbers = gaps
	return e.appendStream(append(dst, sparseBits), gaps, 2)
}

// Bits is a parsed block of bits. It is safe for goroutines.
type Bits struct {
	plain  []uint64
	stream stream
	words  int
}

// ParseBits reads a block of that many words. It keeps no reference to data.
func ParseBits(data []byte, words int) (*Bits, error) {
	b := &Bits{words: words}
	switch {
	case len(data) == 1+8*words && data[0] == plainBits:
		b.plain = make([]uint64, words)
		for i := range b.plain {
			b.plain[i] = binary.LittleEndian.Uint64(data[1+8*i:])
		}
		return b, nil
	case len(data) > 0 && data[0] == sparseBits:
		if err := b.stream.parse(data[1:], (words+segmentWords-1)/segmentWords, 1); err != nil {
			return nil, err
		}
		return b, nil
	}
	return nil, ErrCorrupt
}

// Size returns the bytes of memory that the block takes.
func (b *Bits) Size() int { return 8*len(b.plain) + b.stream.size() }

// Read fills dst with the words from index first on, which must be in the block.
func (b *Bits) Read(first int, dst []uint64) error {
	if b.plain != nil {
		copy(dst, b.plain[first:])
		return nil
	}
	clear(dst)
	for segment := first / segmentWords; segment*segmentWords < first+len(dst); segment++ {
		if err := b.mark(segment, first, dst); err != nil {
			return err
		}
	}
	return nil
}

// mark sets those ones of a segment that fall in dst, and stops when past it.
func (b *Bits) mark(segment, first int, dst []uint64) error {
	next := uint64(segment) * segmentWords * 64
	end := uint64(min((segment+1)*segmentWords, b.words)) * 64
	var (
		batch [32]uint64
		at    uint
		err   error
	)
	for left := b.stream.heads[segment]; left > 0; {
		gaps := batch[:min(left, uint64(len(batch)))]
		left -= uint64(len(gaps))
		if at, err = b.stream.read(segment, at, gaps); err != nil {
			return err
		}
		for _, gap := range gaps {
			if gap >= end-next {
				return ErrCorrupt
			}
			next += gap
			if i := int(next/64) - first; i >= len(dst) {
				return nil
			} else if i >= 0 {
				dst[i] |= 1 << (next % 64)
			}
			next++
		}
	}
	return nil
}
