package discover

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mexbase/mexbase/games"
)

// A keySorter sorts keys by radix. It is for one goroutine.
type keySorter struct {
	spare              []games.Key
	counts, nextCounts [1 << digitBits]uint32
}

const digitBits = 11

// distinct sorts keys and drops the repeats, in place.
func (s *keySorter) distinct(keys []games.Key) []games.Key {
	if len(keys) < 256 {
		slices.SortFunc(keys, games.Key.Compare)
		return slices.Compact(keys)
	}
	// Bits in which all keys agree need no pass.
	var varying games.Key
	for _, k := range keys {
		varying.Lo |= k.Lo ^ keys[0].Lo
		varying.Hi |= k.Hi ^ keys[0].Hi
	}
	s.spare = slices.Grow(s.spare[:0], len(keys))[:len(keys)]
	if varying.Hi == 0 {
		return s.distinctLow(keys, varying.Lo)
	}
	from, to := keys, s.spare
	for word, rest := range [2]uint64{varying.Lo, varying.Hi} {
		for rest != 0 {
			shift := uint(bits.TrailingZeros64(rest))
			s.pass(from, to, word == 1, shift)
			from, to = to, from
			rest &^= (1<<digitBits - 1) << shift
		}
	}
	keys[0] = from[0]
	n, last := 1, from[0]
	for _, k := range from[1:] {
		keys[n] = k
		n += int(min((k.Lo^last.Lo)|(k.Hi^last.Hi), 1))
		last = k
	}
	return keys[:n]
}

// distinctLow is distinct for keys that differ only in their low words. It moves
// those alone, between the halves of the spare keys.
func (s *keySorter) distinctLow(keys []games.Key, varying uint64) []games.Key {
	const mask = 1<<digitBits - 1
	words := unsafe.Slice((*uint64)(unsafe.Pointer(&s.spare[0])), 2*len(keys))
	from, to := words[:len(keys)], words[len(keys):]
	counts, next := &s.counts, &s.nextCounts
	clear(counts[:])
	shift := bits.TrailingZeros64(varying) & 63
	for i, k := range keys {
		from[i] = k.Lo
		counts[k.Lo>>shift&mask]++
	}
	for varying != 0 {
		varying &^= mask << shift
		nextShift := bits.TrailingZeros64(varying) & 63
		startsOf(counts)
		clear(next[:])
		for _, w := range from {
			d := w >> shift & mask
			to[counts[d]] = w
			counts[d]++
			next[w>>nextShift&mask]++
		}
		from, to, counts, next, shift = to, from, next, counts, nextShift
	}
	n, last := 0, ^from[0]
	for _, w := range from {
		keys[n].Lo = w
		n += int(min(w^last, 1))
		last = w
	}
	return keys[:n]
}

// startsOf turns the counts of the digits into where each starts.
func startsOf(counts *[1 << digitBits]uint32) {
	var sum uint32
	for d, n := range counts {
		counts[d], sum = sum, sum+n
	}
}

// pass is a stable counting sort by one digit.
func (s *keySorter) pass(from, to []games.Key, high bool, shift uint) {
	digit := func(k games.Key) uint64 {
		word := k.Lo
		if high {
			word = k.Hi
		}
		return word >> (shift & 63) % (1 << digitBits)
	}
	counts := &s.counts
	clear(counts[:])
	for _, k := range from {
		counts[digit(k)]++
	}
	startsOf(counts)
	for _, k := range from {
		d := digit(k)
		to[counts[d]] = k
		counts[d]++
	}
}
