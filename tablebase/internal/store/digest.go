package store

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A digester hashes a table's facts and then its blocks' content hashes, in
// order. Neither depends on how the table was solved, encoded or laid out.
type digester struct{ hash.Hash }

func newDigester(h *Header) digester {
	b := []byte("mexbase table\n" + h.Rules.Fingerprint())
	number := func(n uint64) { b = binary.LittleEndian.AppendUint64(b, n) }
	for _, text := range []string{h.Index, h.Values.String(), string(h.Start)} {
		number(uint64(len(text)))
		b = append(b, text...)
	}
	var period games.Period
	if h.Period != nil {
		period = *h.Period
	}
	number(h.Positions)
	number(period.Period)
	number(period.Preperiod)
	for _, s := range h.series() {
		b = append(b, s.name(h.entries(s))...)
	}
	d := digester{sha256.New()}
	d.Write(h.appendGroups(b))
	return d
}

func (d digester) add(content [sha256.Size]byte) { d.Write(content[:]) }

func (d digester) digest() string { return hex.EncodeToString(d.Sum(nil)) }

// appendCanonical appends the least width of 0, 1, 2, 4 or 8 bytes that holds
// all the numbers, and then each at that width, low byte first.
func appendCanonical(dst []byte, numbers []uint64) []byte {
	// Most blocks have a byte a number, so that is written while the width is found.
	dst = slices.Grow(dst, 1+len(numbers))
	var all uint64
	rest, narrow := numbers, dst[len(dst)+1:cap(dst)]
	for ; len(rest) >= 8 && len(narrow) >= 8; rest, narrow = rest[8:], narrow[8:] {
		a, b, c, d, e, f, g, h := rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7]
		all |= a | b | c | d | e | f | g | h
		binary.LittleEndian.PutUint64(narrow, a|b<<8|c<<16|d<<24|e<<32|f<<40|g<<48|h<<56)
	}
	for i, v := range rest {
		all, narrow[i] = all|v, byte(v)
	}
	width := 0
	for all>>(8*width) != 0 {
		width = max(2*width, 1)
	}
	if dst = append(dst, byte(width)); width > 1 {
		dst = slices.Grow(dst, 8+width*len(numbers))
		rest, out := numbers, dst[len(dst):cap(dst)]
		for ; width == 2 && len(rest) >= 4 && len(out) >= 8; rest, out = rest[4:], out[8:] {
			binary.LittleEndian.PutUint64(out, rest[0]|rest[1]<<16|rest[2]<<32|rest[3]<<48)
		}
		// Each write spills zeros, which the next overwrites.
		for i, v := range rest {
			binary.LittleEndian.PutUint64(out[i*width:], v)
		}
	}
	return dst[:len(dst)+width*len(numbers)]
}
