package heap

import (
	"math"
	"math/bits"
	"slices"
)

// A witness is a probe whose fixed part is common, so that it reaches rare
// values. Which ones a sweep uses affects only its speed.
const (
	// witnessReach bounds the fixed part, to keep the planes in cache.
	witnessReach = 1 << 14
	// maxWitnesses bounds those of one plane.
	maxWitnesses = 2048
	// Witnesses are tried this many at a time, on the last sampleBlocks blocks,
	// and are worth their cost if they save worthwhile searches there.
	trialSize    = 32
	sampleBlocks = 4
	worthwhile   = 3
)

// A sample has the codes of one plane that are found for each heap of some blocks.
type sample [sampleBlocks][2]row

// planWitnesses chooses among the splits whose smaller part is at most parts.
func (w *sweep[T]) planWitnesses(values []T, parts int) {
	byPlane := make([][]probe, w.planes.count)
	for part := 1; part <= parts; part++ {
		if value := uint64(values[part]); w.parity.common(part, value) {
			code := w.parity.code(value)
			plane, _ := w.planes.place(code)
			byPlane[plane] = append(byPlane[plane], probe{part + int(w.splitters[part%len(w.splitters)].count), code})
		}
	}
	first := len(values) - sampleBlocks*lanes
	w.witnesses = make(plan, w.planes.count)
	for j := range w.witnesses {
		// The codes that a heap's proof does not need count as found.
		var found sample
		for i, v := range values[first:] {
			needed := min(max(int(w.parity.othersBelow(uint64(v)))-j<<w.planes.codeBits, 0), 1<<w.planes.codeBits)
			found[i/lanes][0][i%lanes], found[i/lanes][1][i%lanes] = 0xff<<needed, 0xff<<max(needed-8, 0)
		}
		w.witnesses[j] = chooseWitnesses(&w.planes, j, first, &found, slices.Clone(byPlane))
	}
}

// chooseWitnesses covers the codes of plane j in the sample greedily. Values are far from
// independent, so some planes' parts do much better than others, and each
// serves only some heaps. The next trial goes to the plane whose last did best.
func chooseWitnesses(p *planes, j, first int, found *sample, untried [][]probe) (chosen recipe) {
	promise := slices.Repeat([]int{math.MaxInt}, len(untried))
	missing := countMissing(found)
	var trial recipe
	for taken := 0; taken < maxWitnesses && missing >= worthwhile && slices.Max(promise) >= worthwhile; {
		plane := slices.Index(promise, slices.Max(promise))
		probes := untried[plane][:min(trialSize, len(untried[plane]))]
		untried[plane] = untried[plane][len(probes):]
		for low := range trial {
			trial[low] = trial[low][:0]
		}
		for _, pr := range probes {
			trial.add(p, j, pr)
		}
		with := *found
		for block := range with {
			trial.gather(with[block][:], p, first+block*lanes)
		}
		left := countMissing(&with)
		if promise[plane] = missing - left; promise[plane] >= worthwhile {
			*found, missing, taken = with, left, taken+len(probes)
			for low := range trial {
				chosen[low] = append(chosen[low], trial[low]...)
			}
		}
	}
	return chosen
}

func countMissing(s *sample) (missing int) {
	for i := range s {
		for lane := 0; lane < lanes; lane += 8 {
			missing += bits.OnesCount64(^word(s[i][0][lane:])) + bits.OnesCount64(^word(s[i][1][lane:]))
		}
	}
	return missing
}
