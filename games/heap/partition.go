package heap

import "sync"

// maxTotal is the largest --total. It keeps every count within 63 bits, and
// every size within a byte.
const maxTotal = 250

// maxRuns bounds the different sizes among maxTotal tokens (21), with room for
// an end mark on each side.
const maxRuns = 32

// A ranking numbers the partitions: by their tokens, and then in dictionary
// order of their heaps, largest first. Taking tokens or splitting a heap
// therefore lowers the rank, and a larger total only appends ranks.
//
// With held(s) for the tokens in heaps of size s or less, the partitions of the
// same tokens that come later number
//
//	the sum over s of   within[held(s)][s+1] - within[held(s)][s]
//
// since term s counts those that agree down to the heaps of s+1, and have one
// more of these. Between two sizes that occur, held is constant and the terms
// cancel; and a move only shifts held by a constant on each of three stretches.
type ranking struct {
	// within[n][s] counts the partitions of n with no heap above s. The spare
	// entries keep the rows from sharing the same few cache sets.
	within [256][256 + 8]uint64
	// last[n] is the last rank with n tokens.
	last [256]uint64
}

var partitions = sync.OnceValue(func() *ranking {
	r := new(ranking)
	for s := range r.within[0] {
		r.within[0][s] = 1
	}
	for n := 1; n <= maxTotal; n++ {
		row := &r.within[n]
		for s := 1; s < len(row); s++ {
			row[s] = row[s-1]
			if s <= n {
				row[s] += r.within[n-s][s]
			}
		}
		r.last[n] = r.last[n-1] + row[n]
	}
	return r
})

// A run is the heaps of one size in a partition.
type run struct {
	size uint8
	// held is the tokens in heaps of this size or less.
	held uint8
}

// A partition lists its runs from the largest down, in runs[1:n+1]. Before them
// is a mark larger than any heap that holds every token, and after them a mark
// of size 0 that holds none.
type partition struct {
	runs [maxRuns]run
	n    int
}

// stretch adds up the terms from size lo to hi-1, where held is constant.
func (r *ranking) stretch(held, lo, hi uint8) uint64 {
	return r.within[held][hi] - r.within[held][lo]
}

// tokens returns the number of tokens at a rank.
func (r *ranking) tokens(rank uint64) uint8 {
	var n uint8
	for step := uint8(128); step > 0; step /= 2 {
		if n+step <= maxTotal && r.last[n+step-1] < rank {
			n += step
		}
	}
	return n
}

// rank takes heaps in rising order, with at most maxTotal tokens.
func (r *ranking) rank(heaps []uint64) uint64 {
	var held, size uint8
	var later uint64
	for _, heap := range heaps {
		later += r.stretch(held, size, uint8(heap))
		size = uint8(heap)
		held += size
	}
	return r.last[held] - later - r.stretch(held, size, maxTotal+1)
}

// unrank fills p.
func (r *ranking) unrank(rank uint64, p *partition) {
	held := r.tokens(rank)
	p.runs[0] = run{maxTotal + 1, held}
	earlier := rank + r.within[held][held] - 1 - r.last[held]
	size := uint8(1)
	for r.within[held][size] <= earlier {
		size++
	}
	n := 0
	for ; earlier > 0; size-- {
		if r.within[held][size-1] > earlier {
			continue
		}
		n++
		p.runs[n] = run{size, held}
		for held > 0 && r.within[held][size-1] <= earlier {
			earlier -= r.within[held][size-1]
			held -= size
		}
	}
	if held > 0 { // the first partition of what is left is all ones
		n++
		p.runs[n] = run{1, held}
	}
	p.runs[n+1] = run{}
	p.n = n
}

// count returns how many heaps run i has.
func (p *partition) count(i int) uint8 {
	return (p.runs[i].held - p.runs[i+1].held) / p.runs[i].size
}
