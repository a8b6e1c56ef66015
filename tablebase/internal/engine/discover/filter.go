package discover

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
)

// A filter remembers recent keys by hash. Most options are repeats, and stop here.
// While few are, it costs more than it saves, and rests.
type filter struct {
	// words has each key's low word, and then its high one if wide is 1. One more ends it.
	words []uint64
	wide  uint
	// entries are the places of the options that it expects.
	entries []*[2]uint64
	// These count options: in the present trial, and until the next.
	tried, dropped, resting int
}

// alwaysCached is about as many words as stay in the processor's cache.
const alwaysCached = 1 << 14

func (f *filter) size() int { return max(len(f.words)-1, 0) >> f.wide }

// remember makes room for about n keys.
func (f *filter) remember(n int, wide bool) {
	if n = 1 << bits.Len(uint(n-1)|1); f.size() >= n {
		return
	}
	if wide {
		f.wide = 1
	}
	f.words = make([]uint64, n<<f.wide+1)
	f.forget()
}

// forget lets every key through again.
func (f *filter) forget() {
	clear(f.words)
	// The zero key hashes to place 0, which must not seem to hold it. This key belongs in the upper half.
	for len(f.words) > 0 && mix(games.Key{Lo: f.words[0]})>>63 == 0 {
		f.words[0]++
	}
}

// expect finds the places of a batch's latest options, and has them fetched while more are made.
func (f *filter) expect(options []games.Option) {
	if f.resting > 0 {
		return
	}
	had := len(f.entries)
	f.entries = slices.Grow(f.entries, len(options)-had)[:len(options)]
	entries, options := f.entries[had:], options[had:]
	words, shift, wide := f.words, uint(bits.LeadingZeros64(uint64(f.size()-1)))&63, f.wide&1
	for i := range options {
		at := mix(options[i].Key) >> shift << wide
		entries[i] = (*[2]uint64)(words[at : at+2 : at+2])
	}
	if len(words) > alwaysCached+1 {
		memory.Prefetch(entries)
	}
}

// thin returns those of a batch's options, all expected, whose keys it does not remember.
func (f *filter) thin(options []games.Option) []games.Option {
	const trial, rest = 1 << 14, 1 << 18
	if f.resting > 0 {
		f.resting -= len(options)
		return options
	}
	fresh, wide := 0, f.wide == 1
	for i, entry := range f.entries {
		k := options[i].Key
		// A high word where there should be none is passed on, to be reported.
		differsLo, differsHi := entry[0]^k.Lo, k.Hi
		if entry[0] = k.Lo; wide {
			differsHi, entry[1] = entry[1]^k.Hi, k.Hi
		}
		options[fresh].Key = k
		fresh += int(min(differsLo|differsHi, 1))
	}
	f.entries = f.entries[:0]
	if f.tried, f.dropped = f.tried+len(options), f.dropped+len(options)-fresh; f.tried >= max(trial, f.size()) {
		if f.dropped < f.tried/5 {
			f.resting = rest
		}
		f.tried, f.dropped = 0, 0
	}
	return options[:fresh]
}

// mix is a cheap hash, in its high bits. A clash costs only a repeat.
func mix(k games.Key) uint64 { return (k.Lo + k.Hi*0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15 }
