//go:build !purego

package chomp

import (
	"math/bits"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// vectorized returns a summarizer that does the work of s with AVX2, if the
// processor has that and the entries are narrow enough. The slicing in this file is the
// bounds check of the assembly.
func vectorized(s summarizer) summarizer {
	if !cpu.X86.HasAVX2 {
		return s
	}
	switch s := s.(type) {
	case *valueSets[uint8]:
		return &vectorSets{s, newSetTables()}
	case *valueSets[uint16]:
		wide, t := *s, newSetTables()
		wide.solveRow = func(values []uint16, outside, lower, upper []uint64) bool {
			n := len(values) * len(upper)
			return solveRowAVX2(values, &outside[:n][0], &lower[:n][0], upper, t)
		}
		return &wide
	case *bestOptions[uint8]:
		return vectorBest[uint8]{s, larger8, merits8}
	case *bestOptions[uint16]:
		return vectorBest[uint16]{s, larger16, merits16}
	default:
		return s
	}
}

// A byteSet is a set of bytes, and fills one vector register.
type byteSet [4]uint64

// setTables holds no pointer, so that it is allocated without a header and its
// sets are aligned. One that straddled two cache lines would be slow to load.
type setTables struct {
	// singletons[v] holds just v.
	singletons [256]byteSet
	// firstOpen is indexed by which words of a set are full, and picks the first other.
	firstOpen [16]byteSet
	// solved holds the singleton of each entry of the leaf in hand.
	solved [padding + 1]byteSet //nolint:unused // the assembly uses it
}

func newSetTables() *setTables {
	t := new(setTables)
	for i := range t.singletons {
		t.singletons[i][i/64] = 1 << (i % 64)
	}
	for full := range len(t.firstOpen) - 1 {
		t.firstOpen[full][bits.TrailingZeros(^uint(full))] = ^uint64(0)
	}
	return t
}

type vectorSets struct {
	*valueSets[uint8]
	*setTables
}

// sourcesAtOnce is as many runs as the processor can be reading ahead in.
const sourcesAtOnce = 16

func (v *vectorSets) absorb(at, n uint64, sources []uint64) {
	checkRuns(v.column, n, sources)
	for i := 0; i < len(sources); i += sourcesAtOnce {
		absorbSetsAVX2(&v.run(at, n)[0], n, &v.column[0], sources[i:min(i+sourcesAtOnce, len(sources))], v.setTables)
	}
}

func (v *vectorSets) solveLeaf(at, n, rank uint64, height, width int) bool {
	plan := &v.plans[height]()[width]
	return solveSetsAVX2(&v.run(at, n)[0], &v.column[rank:][:n][0], plan.steps[:n], &plan.groups[0], v.setTables)
}

type vectorBest[T entry] struct {
	*bestOptions[T]
	larger    func(dst, src unsafe.Pointer, bytes uint64)
	addMerits func(dst, column unsafe.Pointer, bytes uint64, sources []uint64)
}

// leastRun is the fewest bytes that the assembly for merits takes.
const leastRun = 16

func (v vectorBest[T]) merge(dst, src, n uint64) {
	if bytes := n * uint64(unsafe.Sizeof(T(0))); bytes >= leastRun {
		v.larger(unsafe.Pointer(&v.merits[dst:][:n][0]), unsafe.Pointer(&v.merits[src:][:n][0]), bytes)
	} else {
		v.bestOptions.merge(dst, src, n)
	}
}

func (v vectorBest[T]) absorb(at, n uint64, sources []uint64) {
	bytes := n * uint64(unsafe.Sizeof(T(0)))
	if bytes < leastRun {
		v.bestOptions.absorb(at, n, sources)
		return
	}
	checkRuns(v.column, n, sources)
	for some := range slices.Chunk(sources, sourcesAtOnce) {
		v.addMerits(unsafe.Pointer(&v.merits[at:][:n][0]), unsafe.Pointer(&v.column[0]), bytes, some)
	}
}

func checkRuns[T entry](column []T, n uint64, sources []uint64) {
	for _, rank := range sources {
		_ = column[rank+n-1]
	}
}

func orWords(dst, src []uint64) {
	if cpu.X86.HasAVX2 {
		orWordsAVX2(dst, &src[:len(dst)][0])
	} else {
		orWordsGo(dst, src)
	}
}

func orShifted(dst, src []uint64, shift uint64) {
	if cpu.X86.HasAVX2 && len(dst) >= 4 {
		orShiftedAVX2(dst, &src[:len(dst)+1][0], shift)
	} else {
		orShiftedGo(dst, src, shift)
	}
}

// orWordsAVX2 needs a positive multiple of 4 words.
//
//go:noescape
func orWordsAVX2(dst []uint64, src *uint64)

// orShiftedAVX2 needs at least 4 words.
//
//go:noescape
func orShiftedAVX2(dst []uint64, src *uint64, shift uint64)

// absorbSetsAVX2 needs at least one source.
//
//go:noescape
func absorbSetsAVX2(sets *uint64, n uint64, column *uint8, sources []uint64, t *setTables)

//go:noescape
func solveSetsAVX2(sets *uint64, entries *uint8, steps []leafStep, groups *[4]uint8, t *setTables) bool

// solveRowAVX2 needs at least one value, and sets of a positive multiple of 4 words.
//
//go:noescape
func solveRowAVX2(values []uint16, outside, lower *uint64, upper []uint64, t *setTables) bool

//go:noescape
func larger8(dst, src unsafe.Pointer, bytes uint64)

//go:noescape
func larger16(dst, src unsafe.Pointer, bytes uint64)

// Each of these needs at least one source.

//go:noescape
func merits8(dst, column unsafe.Pointer, bytes uint64, sources []uint64)

//go:noescape
func merits16(dst, column unsafe.Pointer, bytes uint64, sources []uint64)
