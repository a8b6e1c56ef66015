package discover

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mexbase/mexbase/games"
)

// A keySorter sorts keys by radix. It is for one goroutine.
type keySorter struct {
	spare  []games.Key
	counts [1 << digitBits]uint32
	// skips is how many sorts are to go by before distinctClumps is tried again.
	skips int
}

const (
	digitBits = 11
	digitMask = 1<<digitBits - 1
)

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
		if n := s.distinctClumps(keys, varying.Lo); n > 0 {
			return keys[:n]
		}
		return s.distinctLow(keys, varying.Lo)
	}
	from := s.sort(keys, s.spare, varying)
	keys[0] = from[0]
	n, last := 1, from[0]
	for _, k := range from[1:] {
		keys[n] = k
		n += int(min((k.Lo^last.Lo)|(k.Hi^last.Hi), 1))
		last = k
	}
	return keys[:n]
}

// sort orders keys by some of their bits, and returns them in one of the two slices.
func (s *keySorter) sort(from, to []games.Key, by games.Key) []games.Key {
	for word, rest := range [2]uint64{by.Lo, by.Hi} {
		for rest != 0 {
			shift := uint(bits.TrailingZeros64(rest))
			s.pass(from, to, word == 1, shift)
			from, to = to, from
			rest &^= digitMask << shift
		}
	}
	return from
}

// distinctClumps is distinctLow for keys of which many differ only in their low six bits. It
// collects those as words of a bitmap, and sorts the words. It returns how many keys are
// left; or 0, with the keys as they were, if the words are too many.
func (s *keySorter) distinctClumps(keys []games.Key, varying uint64) (n int) {
	const triesToSkip = 32
	if s.skips > 0 {
		s.skips--
		return 0
	}
	// An entry has a word's number in Hi, and its bits in Lo.
	size := bits.Len(uint(len(keys))) - 2
	table := s.spare[:1<<size]
	clear(table)
	for i, left, mask := 0, len(table)/2, uint64(len(table)-1); i < len(keys); i++ {
		number := keys[i].Lo >> 6
		at := mix(games.Key{Lo: number}) >> (uint(64-size) & 63)
		for ; table[at].Hi != number || table[at].Lo == 0; at = (at + 1) & mask {
			if table[at].Lo == 0 {
				if left--; left < 0 {
					s.skips = triesToSkip
					return 0
				}
				table[at].Hi = number
				break
			}
		}
		table[at].Lo |= 1 << (keys[i].Lo & 63)
	}
	words := 0
	for _, w := range table {
		table[words] = w
		words += int(min(w.Lo, 1))
	}
	for _, w := range s.sort(table[:words], s.spare[words:2*words], games.Key{Hi: varying >> 6}) {
		for ; w.Lo != 0; w.Lo, n = w.Lo&(w.Lo-1), n+1 {
			keys[n].Lo = w.Hi<<6 | uint64(bits.TrailingZeros64(w.Lo))
		}
	}
	return n
}

// distinctLow is distinct for keys that differ only in their low words. It moves
// those alone, between the halves of the spare keys.
func (s *keySorter) distinctLow(keys []games.Key, varying uint64) []games.Key {
	words := unsafe.Slice((*uint64)(unsafe.Pointer(&s.spare[0])), 2*len(keys))
	from, to := words[:len(keys)], words[len(keys):]
	for i, k := range keys {
		from[i] = k.Lo
	}
	for ; varying != 0; from, to = to, from {
		shift := uint(bits.TrailingZeros64(varying))
		varying &^= digitMask << shift
		countDigits(&s.counts, from, shift)
		startsOf(&s.counts)
		scatter(&s.counts, from, to, shift)
	}
	n, last := uint64(0), ^from[0]
	for ; len(from) >= 4; from = from[4:] {
		a, b, c, d := from[0], from[1], from[2], from[3]
		i := n + min(a^last, 1)
		j := i + min(b^a, 1)
		k := j + min(c^b, 1)
		keys[n].Lo, keys[i].Lo, keys[j].Lo, keys[k].Lo = a, b, c, d
		n, last = k+min(d^c, 1), d
	}
	for _, w := range from {
		keys[n].Lo = w
		n, last = n+min(w^last, 1), w
	}
	return keys[:n]
}

// These loops read four words before they write anything, so that no read waits on a write.

func countDigits(counts *[1 << digitBits]uint32, words []uint64, shift uint) {
	clear(counts[:])
	for shift &= 63; len(words) >= 4; words = words[4:] {
		a, b, c, d := words[0]>>shift&digitMask, words[1]>>shift&digitMask, words[2]>>shift&digitMask, words[3]>>shift&digitMask
		counts[a]++
		counts[b]++
		counts[c]++
		counts[d]++
	}
	for _, w := range words {
		counts[w>>shift&digitMask]++
	}
}

func scatter(starts *[1 << digitBits]uint32, from, to []uint64, shift uint) {
	shift &= 63
	place := func(w uint64) uint32 {
		at := starts[w>>shift&digitMask]
		starts[w>>shift&digitMask] = at + 1
		return at
	}
	for ; len(from) >= 4; from = from[4:] {
		a, b, c, d := from[0], from[1], from[2], from[3]
		i, j, k, l := place(a), place(b), place(c), place(d)
		to[i], to[j], to[k], to[l] = a, b, c, d
	}
	for _, w := range from {
		to[place(w)] = w
	}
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
