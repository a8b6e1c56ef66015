package chomp

// A worker solves one lane of one strip at a time. Its summaries are laid out as
//
//	| the strip's carry | the block in hand | a stack of inner carries |
//	0                   limit               2*limit
type worker struct {
	*board
	lane
	sums  summarizer
	pairs pairSolver // nil if sums is none
	limit uint64

	strip *strip
	// lengths are the rows up to the strip's, of the block in hand; rank is its first.
	lengths bar
	rank    uint64
	sources []uint64
	// absorbed means that the block in hand was solved in the carry, which so has its values.
	absorbed bool
}

func newWorker(b *board, l lane, limit uint64) *worker {
	w := &worker{board: b, lane: l, sums: l.newSummarizer(arraysPerWorker * limit), limit: limit, lengths: make(bar, b.rows)}
	w.pairs, _ = w.sums.(pairSolver)
	return w
}

func (w *worker) begin(t *strip) {
	w.strip = t
	w.unrank(w.lengths, 0, t.start)
	w.sums.clear(0)
}

// lengthen goes on to the block in which the strip's row has n cells. The carry
// then holds every bite, in that row or below, that leaves fewer than n.
func (w *worker) lengthen(n int) {
	row := w.strip.row
	w.lengths[row], w.rank = n, w.strip.start+w.weight(row, n)
	absorbed := w.absorbed
	if w.absorbed = false; n == 0 {
		return
	}
	size := w.count(row+1, n-1)
	if !absorbed {
		w.sums.absorb(0, size, w.appendBites(w.sources[:0], n-1))
	}
	w.extend(size, size, row+1, n)
}

// solveBlock solves the block in hand. The bites that the carry lacks are to the
// right of its rows and leave them whole, so each leads to a run of the same shape.
func (w *worker) solveBlock() bool {
	row := w.strip.row
	n := w.lengths[row]
	at, size := uint64(0), w.count(row+1, n)
	w.sources = w.sources[:0]
	for left := n; left < w.lengths[0]; left++ {
		w.sources = w.appendBites(w.sources, left)
	}
	if w.absorbed = row == 0 && w.takesPairs(1, n); !w.absorbed && n < w.strip.width { // the carry is needed again
		at = w.limit
		w.sums.copy(at, 0, size)
	}
	w.sums.absorb(at, size, w.sources)
	return w.solve(row+1, n, w.rank, at, at+size)
}

// takesPairs reports whether a block goes to solvePairs.
func (w *worker) takesPairs(row, width int) bool {
	return w.pairs != nil && row == w.rows-2 && w.count(row, width) > w.leafSize
}

// appendBites appends, for each bite in the strip's row or below that leaves
// that many cells in its row, the first rank of the block that it leads to.
func (w *worker) appendBites(dst []uint64, left int) []uint64 {
	rank := w.rank
	for row := w.strip.row; row >= 0; row-- {
		if n := w.lengths[row]; n > left {
			rank -= w.weight(row, n) - w.weight(row, left)
			dst = append(dst, rank)
		}
	}
	w.sources = dst
	return dst
}

// extend applies a carry, which ends at carryEnd and has a summary for each way
// to fill the rows from row up with n-1 cells at most, to the ways that use n.
// Their summaries are from dst on; if that is carryEnd, the carry grows by them.
//
// The carry's bites cut every row to n-1 or less, so they cannot tell n from
// n-1. The positions that start with k rows of n therefore take the summaries of
// those that start with k rows of n-1, and those are the last ones of the carry.
func (w *worker) extend(dst, carryEnd uint64, row, n int) {
	grows := dst == carryEnd
	sizes := w.countsOf(n - 1)[row+1:]
	if grows && n == 1 { // all take the last summary, whose copies can double
		for end := dst + uint64(len(sizes)); dst < end; {
			size := min(dst-carryEnd+1, end-dst)
			w.sums.copy(dst, carryEnd-1, size)
			dst += size
		}
		return
	}
	for _, size := range sizes {
		if grows {
			w.sums.copy(dst, carryEnd-size, size)
		} else {
			w.sums.merge(dst, carryEnd-size, size)
		}
		dst += size
	}
}

// solve solves the block from rank on, whose rows from row up have at most width
// cells. Its summaries are from at on, and hold the bites in all lower rows;
// those from free on are unused. It reports false if a value is too wide.
func (w *worker) solve(row, width int, rank, at, free uint64) bool {
	for ; ; row++ {
		height, size := w.rows-row, w.count(row, width)
		if height <= 1 || width <= 1 {
			return w.sums.solveChain(at, size, rank)
		}
		if size <= w.leafSize && height <= maxLeafHeight {
			return w.sums.solveLeaf(at, size, rank, height, width)
		}
		if w.takesPairs(row, width) {
			return w.pairs.solvePairs(at, rank, width)
		}
		carry, carrySize := free, w.count(row+1, width-1)
		w.sums.clear(carry)
		for n := range width {
			size := w.count(row+1, n)
			if n > 0 {
				end := carry + w.count(row+1, n-1)
				w.extend(end, end, row+1, n)
				w.sums.merge(at, carry, size)
			}
			if !w.solve(row+1, n, rank, at, carry+carrySize) {
				return false
			}
			w.sources = append(w.sources[:0], rank)
			w.sums.absorb(carry, size, w.sources)
			rank, at = rank+size, at+size
		}
		// The last and largest block takes the carry directly, which frees it.
		w.sums.merge(at, carry, carrySize)
		w.extend(at+carrySize, carry+carrySize, row+1, width)
	}
}
