package heap

import (
	"cmp"
	"slices"
)

// lanes is the number of heaps in a block, which a sweep settles together.
const lanes = 256

// A row has a byte for each heap of a block. In row j, bit i stands for the
// code 8j+i, so a column of rows is a set of codes for each heap.
type row [lanes]byte

// planes hold the common heaps of a stretch. A plane has a byte a heap, and stands
// for the codes of one row, or of two if the kernel takes that many. With one:
//
//	heap       n    n+1  n+2  n+3
//	code       9    2    9    15
//	plane 0    00   04   00   00
//	plane 1    02   00   02   80
//
// The splits of a block's heaps that share one part have consecutive heaps as
// their other part. So the codes they reach are a slice of each plane, with the
// planes and their codes reordered by the xor with the shared part's code.
type planes struct {
	*kernel
	bytes []byte
	count int
	// A plane is stride bytes long, and starts at the heap base.
	stride, base int
	// reach is how far back from a block a probe may look.
	reach int
}

// rows returns the number of rows that the planes' codes fill.
func (p *planes) rows() int { return p.count << (p.codeBits - 3) }

// place returns a code's plane, and its number there.
func (p *planes) place(code uint64) (plane, low int) {
	return int(code >> (p.codeBits & 7)), int(code & (1<<(p.codeBits&7) - 1))
}

func (p *planes) set(heap int, code uint64) {
	plane, low := p.place(code)
	p.bytes[plane*p.stride+heap-p.base] = p.entries[low]
}

// makeRoom slides the stretch, if need be, so that it holds the heaps first to end-1.
func (p *planes) makeRoom(first, end int) {
	if end+lanes-p.base <= p.stride {
		return
	}
	for plane := range slices.Chunk(p.bytes, p.stride) {
		clear(plane[copy(plane, plane[first-p.reach-p.base:first-p.base]):])
	}
	p.base = first - p.reach
}

// A probe is one move that every heap of a block has. It leaves the heap that is
// back tokens smaller, beside a fixed part that has this code.
type probe struct {
	back int
	code uint64
}

// A recipe lists the slices of the planes that make up one plane's worth of codes, by the
// number of their probe's code in its plane. Offsets count from the planes' reach before a block.
type recipe [16][]uint32

// add makes a probe count towards the codes of plane j, if the plane that it needs exists.
func (r *recipe) add(p *planes, j int, pr probe) {
	if plane, low := p.place(pr.code); (j ^ plane) < p.count {
		r[low] = append(r[low], uint32((j^plane)*p.stride+p.reach-pr.back))
	}
}

// gather adds to the first rows the codes that the recipe reaches from the block at first.
func (r *recipe) gather(rows []row, p *planes, first int) {
	p.fold(rows, p.bytes[first-p.reach-p.base:], r)
}

// A plan has a recipe for each plane.
type plan []recipe

// fullPlan returns the plan that finds all that the probes reach.
func fullPlan(p *planes, probes []probe) plan {
	// Neighbours in a plane then follow each other, and share cache lines.
	slices.SortFunc(probes, func(a, b probe) int { return cmp.Or(cmp.Compare(a.code, b.code), b.back-a.back) })
	pl := make(plan, p.count)
	for j := range pl {
		for _, pr := range probes {
			pl[j].add(p, j, pr)
		}
	}
	return pl
}

func (pl plan) size() (offsets int) {
	for _, r := range pl {
		for _, group := range r {
			offsets += len(group)
		}
	}
	return offsets
}

func (pl plan) gather(rows []row, p *planes, first int) {
	for j := range pl {
		pl[j].gather(rows[j<<(p.codeBits-3):], p, first)
	}
}
