package export

import (
	"math/rand/v2"
	"slices"
)

const (
	// A lookout takes a sample of so many nodes, once there are firstLook to take it from.
	sampleSize = 128
	firstLook  = 32 * sampleSize
)

// A lookout counts the moves of the nodes that are found but not yet visited, from a
// sample. Where positions have many moves, the walk can then stop long before it has seen them all.
type lookout struct {
	*graph
	// waiting holds such nodes, but for those of which a strategy keeps one move.
	waiting []int32
	// seen is how many nodes it has considered, and last how many were waiting at the last sample.
	seen, last int
}

// moves returns a figure that the moves of the nodes after visited all but surely
// reach: each count is cut to the sample's median, and a quarter is taken off for chance.
// It is 0 unless those nodes have grown by half since the last sample.
func (l *lookout) moves(visited int32) (int, error) {
	for ; l.seen < len(l.nodes); l.seen++ {
		if !l.plays(l.nodes[l.seen].turn) {
			l.waiting = append(l.waiting, int32(l.seen))
		}
	}
	if len(l.waiting) > 0 && l.waiting[0] == visited {
		l.waiting = l.waiting[1:]
	}
	if len(l.waiting) < max(firstLook, l.last+l.last/2) {
		return 0, nil
	}
	l.last = len(l.waiting)
	random, counts := rand.New(rand.NewPCG(uint64(l.last), 0)), make([]int, sampleSize)
	for i := range counts {
		a, err := l.lookUp(l.nodes[l.waiting[random.IntN(l.last)]])
		if err != nil {
			return 0, err
		}
		counts[i] = len(a.Moves)
	}
	slices.Sort(counts)
	sum := 0
	for _, n := range counts {
		sum += min(n, counts[sampleSize/2])
	}
	return int(min(int64(sum)*int64(l.last)*3/(4*sampleSize), int64(l.format.Moves)+1)), nil
}
