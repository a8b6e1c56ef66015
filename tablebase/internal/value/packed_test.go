package value

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPackedEntriesAreTalliedAsOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Packed{Bits: 8 << rapid.IntRange(0, 3).Draw(t, "width")}
		most := uint64(math.MaxUint64) >> (64 - p.Bits)
		entry := rapid.OneOf(rapid.Uint64Range(0, 2), rapid.Uint64Range(most/2-1, most/2+2), rapid.Uint64Range(0, most))
		entries := rapid.SliceOfN(entry, 1, 40).Draw(t, "entries")
		var want [3]uint64 // zeros, ones and odd entries
		for _, v := range entries {
			for shift := 0; shift < p.Bits; shift += 8 {
				p.Bytes = append(p.Bytes, byte(v>>shift))
			}
			if want[2] += v & 1; v < 2 {
				want[v]++
			}
		}
		p.Count, p.Bytes = len(entries), append(p.Bytes, make([]byte, -len(p.Bytes)&7)...)
		if got := [3]uint64{p.equal(0), p.equal(1), p.odd()}; got != want {
			t.Errorf("zeros, ones and odd entries: got %v; want %v", got, want)
		}
		if top, at := p.largest(); top != slices.Max(entries) || at != slices.Index(entries, top) {
			t.Errorf("the largest is said to be %d, at %d", top, at)
		}
	})
}
