package board

import "slices"

// The transforms of a board, which add up: Transpose comes first, then the flips.
const (
	FlipCols = 1 << iota
	FlipRows
	Transpose
)

// Images holds a bitboard under each of the eight sums of transforms. Where the
// board is not square, Transpose keeps only the largest square at its top left.
type Images [2 * Transpose]uint64

// A Symmetry finds the images of bitboards, a byte at a time.
type Symmetry struct {
	// Count is how many of the first images are to share a key: 8 on a square
	// board, 4 on another, and 1 when symmetry is off.
	Count int
	// Bit holds the images of each single bit.
	Bit   [MaxCells]Images
	bytes [][256]Images
}

// NewSymmetry returns the symmetries of bitboards whose bit i stands for
// cells[i], or for cell i if cells is nil. The flips must map cells onto itself.
func NewSymmetry(s Size, cells []int, on bool) *Symmetry {
	if cells == nil {
		cells = slices.Collect(Each(s.All()))
	}
	y := &Symmetry{Count: 1, bytes: make([][256]Images, (len(cells)+7)/8)}
	if on && s.Rows == s.Cols {
		y.Count = len(Images{})
	} else if on {
		y.Count = Transpose
	}
	for i, cell := range cells {
		for t := range y.Bit[i] {
			if j := slices.Index(cells, s.image(cell, t)); j >= 0 {
				y.Bit[i][t] = 1 << j
			}
		}
		table, bit := &y.bytes[i/8], 1<<(i%8)
		for rest := range bit {
			table[bit|rest] = table[rest]
			table[bit|rest].add(&y.Bit[i])
		}
	}
	return y
}

// image returns where a sum of transforms takes a cell, or -1 if off the board.
func (s Size) image(cell, transforms int) int {
	row, col := cell/s.Cols, cell%s.Cols
	if transforms&Transpose != 0 {
		row, col = col, row
	}
	if row >= s.Rows || col >= s.Cols {
		return -1
	}
	if transforms&FlipRows != 0 {
		row = s.Rows - 1 - row
	}
	if transforms&FlipCols != 0 {
		col = s.Cols - 1 - col
	}
	return row*s.Cols + col
}

func (m *Images) add(o *Images) {
	m[0], m[1], m[2], m[3] = m[0]|o[0], m[1]|o[1], m[2]|o[2], m[3]|o[3]
	m[4], m[5], m[6], m[7] = m[4]|o[4], m[5]|o[5], m[6]|o[6], m[7]|o[7]
}

// Images returns the images of a bitboard.
func (y *Symmetry) Images(cells uint64) Images {
	var a, b, c, d, e, f, g, h uint64 // an array would not stay in registers
	for i := range y.bytes {
		m := &y.bytes[i][uint8(cells)]
		a, b, c, d, e, f, g, h = a|m[0], b|m[1], c|m[2], d|m[3], e|m[4], f|m[5], g|m[6], h|m[7]
		cells >>= 8
	}
	return Images{a, b, c, d, e, f, g, h}
}

// Least returns the bitboard that stands for all its mirror images.
func (y *Symmetry) Least(cells uint64) uint64 {
	images := y.Images(cells)
	return slices.Min(images[:y.Count])
}

// LeastWithout is Least for what is left of a bitboard, given as its images,
// without bits a and b. It looks at the Count images from first on.
func (y *Symmetry) LeastWithout(images *Images, first, a, b int) uint64 {
	least := ^uint64(0)
	imagesA, imagesB := &y.Bit[a], &y.Bit[b]
	for t := first; t < first+y.Count; t++ {
		least = min(least, images[t&7]&^(imagesA[t&7]|imagesB[t&7]))
	}
	return least
}
