package chomp

import (
	"sync"

	"github.com/mexbase/mexbase/games"
)

// maxLeafHeight bounds the number of tables that a lane keeps.
const maxLeafHeight = 24

// A leaf is a block too small to repay a carry. The bites within it are the
// moves of a small board of its height, whatever lies below, so a table made
// once for each height lists them. A table also serves every narrower leaf.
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
	// listLeafSize is the largest leaf that is solved from lists of options.
	listLeafSize = 128
	// padding fills the last group of a list. It is the place after a leaf's
	// last, where a solver keeps an empty summary.
	padding = listLeafSize
)

// optionLists give each position's options within a leaf. They come in groups of
// four, so that a loop over them is short and its end is well predicted.
type optionLists struct {
	groups [][4]uint8
	// ends[i] is the end of position i's groups, and the start of the next one's.
	ends []uint16
}

func newOptionLists(leaf *game) optionLists {
	var l optionLists
	var options []games.Option
	for rank := range leaf.size() {
		options, _ = leaf.Options(games.Key{Lo: rank}, options[:0])
		for i, o := range options {
			if i%4 == 0 {
				l.groups = append(l.groups, [4]uint8{padding, padding, padding, padding})
			}
			l.groups[len(l.groups)-1][i%4] = uint8(o.Key.Lo)
		}
		if rank == 0 { // no list is empty
			l.groups = append(l.groups, [4]uint8{padding, padding, padding, padding})
		}
		l.ends = append(l.ends, uint16(len(l.groups)))
	}
	return l
}
