package chomp

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// A board ranks the positions that fit rows x cols.
type board struct {
	rows, cols int
	// counts[n*(rows+1)+i] is count(i, n).
	counts []uint64
}

// widestBoard returns the most columns, up to cols, with which a board of that
// many rows has at most maxPositions positions.
func widestBoard(rows, cols int) int {
	size := uint64(1)
	for n := 1; n <= cols; n++ {
		hi, lo := bits.Mul64(size, uint64(rows+n))
		if hi >= uint64(n) {
			return n - 1
		}
		if size, _ = bits.Div64(hi, lo, uint64(n)); size > maxPositions {
			return n - 1
		}
	}
	return cols
}

func newBoard(rows, cols int) board {
	b := board{rows, cols, make([]uint64, (rows+1)*(cols+1))}
	for at := range rows + 1 {
		b.counts[at] = 1
	}
	for n := 1; n <= cols; n++ {
		narrower, counts := b.countsOf(n-1), b.countsOf(n)
		counts[rows] = 1
		for i := rows - 1; i >= 0; i-- {
			counts[i] = counts[i+1] + narrower[i]
		}
	}
	return b
}

// count is the number of ways to fill the rows from row up with at most n cells each.
func (b *board) count(row, n int) uint64 { return b.counts[n*(b.rows+1)+row] }

// countsOf returns count(row, n) for every row, and 1 for the row above the board.
func (b *board) countsOf(n int) []uint64 { return b.counts[n*(b.rows+1) : (n+1)*(b.rows+1)] }

// weight is what a row of n cells adds to a rank.
func (b *board) weight(row, n int) uint64 {
	if n == 0 {
		return 0
	}
	return b.count(row, n-1)
}

func (b *board) size() uint64 { return b.count(0, b.cols) }

func (b *board) rank(lengths bar) (rank uint64) {
	for row, n := range lengths {
		rank += b.weight(row, n)
	}
	return rank
}

// length returns a row's length, which is at most n, given rest > 0: what that
// row and those above it add to the rank.
func (b *board) length(row, n int, rest uint64) int {
	// Halving pays only on wide boards; stepping is well predicted on the others.
	for low := 1; n-low > 16; {
		if mid := (low + n) >> 1; b.count(row, mid) > rest {
			n = mid
		} else {
			low = mid + 1
		}
	}
	for b.count(row, n-1) > rest {
		n--
	}
	return n
}

// unrank writes the lengths of all the rows from row up to dst.
func (b *board) unrank(dst bar, row int, rank uint64) {
	n := b.cols
	for ; rank > 0; row++ {
		n = b.length(row, n, rank)
		dst[row] = n
		rank -= b.count(row, n-1)
	}
	clear(dst[row:])
}

func (g *game) Shape() games.Shape {
	return games.Shape{Size: g.size(), LayerIsDistance: true, Grows: "cols"}
}

// Keys answers a position that fits only on its side by the key of its transpose.
func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	b := barOf(p)
	if len(b) > g.rows || b.width() > g.cols {
		if len(b) > g.cols || b.width() > g.rows {
			return dst, false
		}
		b = b.transposed()
	}
	return append(dst, games.Key{Lo: g.rank(b)}), true
}

func (g *game) Position(k games.Key) games.Position {
	b := make(bar, g.rows)
	g.unrank(b, 0, k.Lo)
	return b.position()
}

// Layer is the number of cells.
func (g *game) Layer(k games.Key) uint64 {
	cells := 0
	for row, n, rest := 0, g.cols, k.Lo; rest > 0; row++ {
		n = g.length(row, n, rest)
		rest -= g.count(row, n-1)
		cells += n
	}
	return uint64(cells)
}

// Options lists the bites column by column. A bite in the first column leaves
// just the rows below it, so those options are the rank's partial sums, and the
// other columns are worked out from them.
func (g *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	first, cells := len(dst), 0
	for row, n, rest := 0, g.cols, k.Lo; rest > 0; row++ {
		dst = append(dst, games.Option{Key: games.Key{Lo: k.Lo - rest}})
		n = g.length(row, n, rest)
		rest -= g.count(row, n-1)
		cells += n
	}
	at := len(dst)
	dst = slices.Grow(dst, first+cells-at)[:first+cells]
	below := dst[first:at] // one entry for each row that is longer than n
	above := uint64(0)     // what the other rows add to the rank
	for n := 1; at < len(dst); n++ {
		counts := g.countsOf(n)
		height := len(below)
		for k.Lo-below[height-1].Key.Lo < counts[height-1] {
			height--
			above = k.Lo - below[height].Key.Lo
		}
		below = below[:height]
		// Rows i to height-1, cut to n cells, add counts[i] - counts[height].
		base := above - counts[height]
		column := dst[at:][:height]
		for i, count := range counts[:height] {
			column[i] = games.Option{Key: games.Key{Lo: below[i].Key.Lo + count + base}}
		}
		at += height
	}
	return dst, 0
}
