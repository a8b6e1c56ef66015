package heap

const (
	// maxRows bounds the values that a sweep handles, at 16 a row.
	maxRows = 256
	// lead is how many blocks ahead of the guesses the far probes are gathered.
	lead = 8
	// longRound is the most heaps in one run of a sweep.
	longRound = 256 * lanes
	// quiet is how many common heaps in a row must come before a sweep.
	quiet = (sampleBlocks + 1) * lanes
)

// A sweep settles heaps a block at a time, on the bet that none of them is rare.
//
// It guesses that each heap has the least common value that no move reaches,
// which the rare heaps decide. Then it proves the guess, by finding a move to
// every smaller rare value: most through a plan of likely witnesses, the rest
// by search. The first guess that fails is a new rare heap, and ends the sweep.
//
// Only the guessing is sequential. Proofs, and the probes that look far enough
// back, are jobs for any worker; see [round].
type sweep[T nimber] struct {
	*sieve[T]
	planes planes
	// The probes of the rare heaps look back into one of the lead blocks before
	// their own (middle) or further (far). Near ones look into their own.
	middle, far plan
	// few has the near probes, unless they are so many that a search costs less, or there are over 64 codes.
	few       *nearProbes
	witnesses plan
	// commonOf has the common value of each code, for even heaps and for odd.
	commonOf [2][]T
	// needed has, for each value, how many rare codes the proof of it needs.
	needed []uint16
	// proofLength is the heaps in a job that proves them.
	proofLength int
	// length is the heaps in a round.
	length int
}

// newSweep prepares to go on after values, whose last quiet heaps are common.
// It returns nil if that would take too much memory.
func newSweep[T nimber](s *sieve[T], values []T) *sweep[T] {
	next := len(values)
	// A witness leaves two unequal heaps, whichever take it has.
	parts := min(witnessReach, (next-quiet)/2)
	reach := parts
	if len(s.rare) > 0 {
		reach = max(reach, s.rare[len(s.rare)-1])
	}
	reach += lanes
	base := next - sampleBlocks*lanes - reach
	// The rows hold the codes of both classes, up to any value that can be guessed.
	k := bestKernel()
	count := int((s.parity.code(s.largest)|(s.parity.pivot()-1))>>k.codeBits) + 1
	// An odd number of cache lines keeps the planes out of each other's way.
	stride := (reach+max(reach/4, longRound)+quiet+lanes)&^127 + 64
	probes := len(s.rare) * len(s.splitters)
	if count<<k.codeBits > 8*maxRows || count*(stride+8*(probes+maxWitnesses)+4*lead*lanes)+32*(probes+parts) > s.memory/2 {
		return nil
	}
	w := &sweep[T]{sieve: s, planes: planes{k, make([]byte, count*stride), count, stride, base, reach}}
	for heap := max(base, 1); heap < next; heap++ {
		if value := uint64(values[heap]); s.parity.common(heap, value) {
			w.planes.set(heap, s.parity.code(value))
		}
	}
	w.planGuesses(values)
	w.planWitnesses(values, parts)
	work := w.middle.size() + w.far.size() + w.witnesses.size() + 16*lanes*len(s.listed)
	w.length = lanes * min(max(stint/work, 1), longRound/lanes)
	w.proofLength = lanes * min(max(sharedWork/8/(w.witnesses.size()+lanes), 1), 16)
	return w
}

func (w *sweep[T]) planGuesses(values []T) {
	var near, middle, far []probe
	for _, t := range w.splitters {
		for _, part := range w.rare {
			switch pr := (probe{part + int(t.count), w.parity.code(uint64(values[part]))}); {
			case pr.back >= lead*lanes:
				far = append(far, pr)
			case pr.back >= lanes:
				middle = append(middle, pr)
			default:
				near = append(near, pr)
			}
		}
	}
	// The one heap that a move leaves is common, and so is its value here unless the classes have swapped.
	for _, t := range w.listed {
		if t.leaves.has(leaveOne) && t.count&w.parity.swaps == 0 {
			near = append(near, probe{back: int(t.count)})
		}
	}
	codes := 8 * w.planes.rows()
	w.needed = make([]uint16, 2*codes)
	for value := range w.needed {
		w.needed[value] = uint16(w.parity.othersBelow(uint64(value)))
	}
	for odd := range w.commonOf {
		for code := range uint64(codes) {
			w.commonOf[odd] = append(w.commonOf[odd], T(w.parity.value(odd, code, true)))
		}
	}
	w.middle, w.far = fullPlan(&w.planes, middle), fullPlan(&w.planes, far)
	if codes <= 64 && len(near) <= fewProbes {
		w.few = newNearProbes(&w.planes, near)
	}
}
