package chomp

import (
	"slices"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// maxLeafHeight bounds the number of tables that a lane keeps.
const maxLeafHeight = 48

// A leaf is a block too small to repay a carry. The bites within it are the
// moves of a small board of its height, whatever lies below, so a table made
// once for each height lists them.
type leaves[T any] [maxLeafHeight + 1]func() T

// newLeaves prepares, to be made when first needed, the tables of the widest
// boards with at most size positions.
func newLeaves[T any](b *board, size uint64, tabulate func(leaf *game) T) *leaves[T] {
	var l leaves[T]
	for height := range l {
		l[height] = sync.OnceValue(func() T {
			width := 1
			for width < b.cols && b.count(b.rows-height, width+1) <= size {
				width++
			}
			return tabulate(&game{newBoard(height, width)})
		})
	}
	return &l
}

const (
	sieveWords    = 32
	sieveLeafSize = 64 * sieveWords
)

// A sieve serves the values that turn on P-positions. Those are rare, so it is
// quicker to mark what can move to each than to look at everyone's options.
type sieve struct {
	leaf *game
	// sets has each position's parents in turn, from a set of so many words.
	sets  []uint64
	words uint64
}

func newSieve(leaf *game) *sieve {
	s := &sieve{leaf: leaf, words: (leaf.size() + 63) / 64}
	s.sets = make([]uint64, 64*s.words*(s.words+1)/2)
	var options []games.Option
	for place := range leaf.size() {
		options, _ = leaf.Options(games.Key{Lo: place}, options[:0])
		for _, o := range options {
			s.parents(o.Key.Lo)[place/64-o.Key.Lo/64] |= 1 << (place % 64)
		}
	}
	return s
}

// parents returns the set of the positions that can move to p. They come after p, so it leaves
// out the words before p's own. Its place is worked out, since looking it up would miss the cache.
func (s *sieve) parents(p uint64) []uint64 {
	w := p / 64
	return s.sets[32*w*(2*s.words+1-w)+p%64*(s.words-w):][:s.words-w]
}

const (
	// planLeafSize is the largest leaf that is solved by a plan.
	planLeafSize = 128
	// padding fills the last group of a list. It is the place after a leaf's
	// last, where a solver keeps an empty summary.
	padding = planLeafSize
)

// A leafPlan lists the options of a leaf's positions, the fewest cells first.
// Neighbours in that order seldom depend on each other, so a processor can work
// on several at once, and their lists are equally long, so it foresees their ends.
type leafPlan struct {
	steps []leafStep
	// groups holds each step's options in turn, four at a time.
	groups [][4]uint8
}

// A leafStep is a position's place in its leaf, and its number of groups: at least one.
type leafStep struct{ place, groups uint8 }

// leafPlans has the plan for each width.
type leafPlans []leafPlan

func newLeafPlans(leaf *game) leafPlans {
	plans := make(leafPlans, leaf.cols+1)
	var options []games.Option
	byCells := make([][]uint8, leaf.rows*leaf.cols+1)
	for place := range leaf.size() {
		cells := leaf.Layer(games.Key{Lo: place})
		byCells[cells] = append(byCells[cells], uint8(place))
	}
	for _, place := range slices.Concat(byCells...) {
		options, _ = leaf.Options(games.Key{Lo: uint64(place)}, options[:0])
		groups := slices.Repeat([][4]uint8{{padding, padding, padding, padding}}, max(len(options)+3, 4)/4)
		for i, o := range options {
			groups[i/4][i%4] = uint8(o.Key.Lo)
		}
		for width := leaf.cols; width >= 0 && uint64(place) < leaf.count(0, width); width-- {
			p := &plans[width]
			p.steps, p.groups = append(p.steps, leafStep{place, uint8(len(groups))}), append(p.groups, groups...)
		}
	}
	return plans
}
