package heap

import (
	"math/bits"
	"slices"
)

const (
	// fewProbes is as many near probes as cost less than searching the near splits by vector.
	fewProbes = 64
	// burst is how many heaps are guessed between two gatherings of the near probes.
	burst = 32
)

// nearProbes look back less than a block. Heaps that are not guessed yet are
// in no plane, so gathering again as the guesses go on only adds true codes.
type nearProbes struct {
	// bulk has those that look back a burst or more.
	bulk plan
	// nearest has the others. The one that must wait for the latest guess comes last.
	nearest []probe
}

func newNearProbes(p *planes, probes []probe) *nearProbes {
	slices.SortFunc(probes, func(a, b probe) int { return b.back - a.back })
	n := 0
	for n < len(probes) && probes[n].back >= burst {
		n++
	}
	return &nearProbes{fullPlan(p, probes[:n]), probes[n:]}
}

// guess gives each heap the least common value that no move reaches. The rows have the codes
// that all but the near probes reach. It stops early at a heap whose value is past the rows.
func (r *round[T]) guess(first, end int, rows []row) int {
	if r.few != nil {
		return r.guessByProbes(first, end, rows)
	}
	for heap := first; heap < end; heap++ {
		code := r.leastFree(heap, rows, uint8(heap-first))
		if code >= 8*len(rows) {
			return heap
		}
		r.values[heap] = r.commonOf[heap&1][code]
		r.planes.set(heap, uint64(code))
	}
	return end
}

// leastFree seeks each code that the rows leave among the near splits.
func (r *round[T]) leastFree(heap int, rows []row, lane uint8) int {
	for j := range rows {
		for free := ^rows[j][lane]; free != 0; free &= free - 1 {
			if code := 8*j + bits.TrailingZeros8(free); !r.nearReaches(heap, uint64(r.commonOf[heap&1][code])) {
				return code
			}
		}
	}
	return 8 * len(rows)
}

func (r *round[T]) guessByProbes(first, end int, rows []row) int {
	// codes has those of the burst before and of this one. No rare heap is among them.
	var codes [2 * burst]uint8
	for i, v := range r.values[first-burst : first] {
		codes[burst+i] = uint8(r.parity.code(uint64(v)))
	}
	for from := first; from < end; from += burst {
		copy(codes[:], codes[burst:])
		r.few.bulk.gather(rows, &r.planes, first)
		var reached [burst]uint64
		for j := range rows {
			for i, b := range (*[burst]byte)(rows[j][from-first:]) {
				reached[i] |= uint64(b) << (8 * j & 63)
			}
		}
		leastCodes(&codes, &reached, r.few.nearest)
		for i, code := range codes[burst:][:min(burst, end-from)] {
			if int(code) >= 8*len(rows) {
				return from + i
			}
			r.values[from+i] = r.commonOf[(from+i)&1][code]
			r.planes.set(from+i, uint64(code))
		}
	}
	return end
}

// leastCodes fills the later burst of codes, each with the least that is not reached, by a probe either.
func leastCodes(codes *[2 * burst]uint8, reached *[burst]uint64, probes []probe) {
	for i, all := range reached {
		for _, pr := range probes {
			all |= 1 << ((uint64(codes[(burst+i-pr.back)&(2*burst-1)]) ^ pr.code) & 63)
		}
		codes[burst+i] = uint8(bits.TrailingZeros64(^all))
	}
}
