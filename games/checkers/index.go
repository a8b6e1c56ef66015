package checkers

import (
	"math/bits"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// maxPieces is the most in a table.
const maxPieces = 6

// A material counts the pieces of each kind.
type material [kinds]uint8

func (b *board) material() (m material) {
	for k, set := range b.of {
		m[k] = uint8(bits.OnesCount32(set))
	}
	return m
}

// lead is positive if Black is the side that an ending names first, with more
// pieces or else more kings, and 0 if the sides are alike.
func (m material) lead() int {
	return 16*(int(m[0]+m[1])-int(m[2]+m[3])) + int(m[1]) - int(m[3])
}

func (m material) code() int { return int(m[0])<<9 | int(m[1])<<6 | int(m[2])<<3 | int(m[3]) }

func (m material) String() string {
	side := func(c colour) string {
		return strings.Repeat("K", int(m[c.kings()])) + strings.Repeat("M", int(m[c.men()]))
	}
	return side(black) + "v" + side(white)
}

// materials returns the endings of up to so many pieces, in a table's order.
func materials(pieces int) (all []material) {
	for n := uint8(2); int(n) <= pieces; n++ {
		for men := range n + 1 {
			for whites := uint8(1); whites <= n/2; whites++ {
				for whiteMen := range min(men, whites) + 1 {
					blackMen := men - whiteMen
					if m := (material{blackMen, n - whites - blackMen, whiteMen, whites - whiteMen}); blackMen <= n-whites && m.lead() >= 0 {
						all = append(all, m)
					}
				}
			}
		}
	}
	return all
}

// choose holds the binomial coefficients, as choose[k][n]. Its rows are running sums.
var choose [maxPieces][33]uint32

var prepare = sync.OnceFunc(func() {
	for n := range choose[0] {
		choose[0][n] = 1
		for k := 1; k < maxPieces && n > 0; k++ {
			choose[k][n] = choose[k][n-1] + choose[k-1][n-1]
		}
	}
})

// rank numbers the sets of one size in their order as numbers.
func rank(set uint32) (r uint32) {
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		r += choose[k][lowest(set)]
	}
	return r
}

// setsOf returns the sets of a size, by rank.
func setsOf(size uint8) []uint32 {
	sets := make([]uint32, choose[size][32])
	sets[0] = 1<<size - 1
	for i := 1; i < len(sets); i++ {
		set := sets[i-1]
		carried := set + set&-set
		sets[i] = carried | (set^carried)>>(2+lowest(set))
	}
	return sets
}

// skipped returns how many squares at the start cannot hold this kind.
func (k kind) skipped() uint8 { return uint8(k.crowning()&1) * 4 }

// An ending is a tier. A row of it is 32 slots that differ only in the square of
// one piece, the runner.
type ending struct {
	material material
	runner   kind
	// Besides the runner, each kind's pieces are a digit of the row, which has so
	// many values, each worth a stride.
	values, strides [kinds]uint32
	// half is the rows for each turn.
	half        uint32
	number      int32
	first, size uint64
}

func newEnding(m material) *ending {
	e := &ending{material: m, half: 1}
	// A runner with others of its kind makes twins, so it is of the rarest kind.
	e.runner = slices.MinFunc([]kind{white.kings(), black.kings(), white.men(), black.men()}, func(a, b kind) int {
		return int(m[a]-1) - int(m[b]-1) // a count of 0 wraps round
	})
	m[e.runner]--
	for k := range kinds {
		e.values[k], e.strides[k] = choose[m[k]][32-bits.OnesCount32(k.crowning())], e.half
		e.half *= e.values[k]
	}
	e.size = (2*32*uint64(e.half) + games.TierAlign - 1) &^ (games.TierAlign - 1)
	return e
}

// row returns the row of a board without its runner.
func (e *ending) row(b *board) uint32 {
	row := uint32(b.turn) * e.half
	for k := range kinds {
		row += e.strides[k] * rank(b.of[k]>>k.skipped())
	}
	return row
}

// slot returns a position's slot in its tier. The runner is the first of its kind.
func (e *ending) slot(b board) uint64 {
	set := b.of[e.runner&3]
	b.of[e.runner&3] &= set - 1
	return 32*uint64(e.row(&b)) + uint64(lowest(set))
}

// An index maps the positions of up to some number of pieces to slots.
type index struct {
	pieces int
	// endings begins with the one in which the side to move has no pieces. All
	// such positions are lost alike, so they share its first slot.
	endings []*ending
	// numbers holds the place in endings of each material's code.
	numbers [1 << 12]uint8
	size    uint64
	// sets holds setsOf each size. A lookup does not need them.
	sets func() *[maxPieces][]uint32
}

func newIndex(pieces int) *index {
	prepare()
	x := &index{pieces: pieces, endings: []*ending{{size: games.TierAlign}}, size: games.TierAlign}
	for _, m := range materials(pieces) {
		e := newEnding(m)
		e.number, e.first = int32(len(x.endings)), x.size
		x.endings, x.numbers[m.code()], x.size = append(x.endings, e), uint8(e.number), x.size+e.size
	}
	x.sets = sync.OnceValue(func() *[maxPieces][]uint32 {
		var sets [maxPieces][]uint32
		for size := range uint8(pieces) {
			sets[size] = setsOf(size)
		}
		return &sets
	})
	return x
}

// endingOf returns the ending of a material, and whether its positions with this
// turn are stored with the colours swapped.
func (x *index) endingOf(m material, turn colour) (e *ending, swapped bool) {
	if lead := m.lead(); lead < 0 || lead == 0 && turn == white {
		m, swapped = material{m[2], m[3], m[0], m[1]}, true
	}
	return x.endings[x.numbers[m.code()&4095]], swapped
}

// find returns a position's ending, and its slot there.
func (x *index) find(b board) (*ending, uint64) {
	e, swapped := x.endingOf(b.material(), b.turn)
	if e.number == 0 {
		return e, 0
	}
	if swapped {
		b.swapColours()
	}
	return e, e.slot(b)
}

func (x *index) key(b board) games.Key {
	e, slot := x.find(b)
	return games.Key{Lo: e.first + slot}
}

// setUp returns the board of a row, which lacks the runner.
func (e *ending) setUp(row uint32, sets *[maxPieces][]uint32) (b board) {
	if row >= e.half {
		row, b.turn = row-e.half, white
	}
	counts := e.material
	counts[e.runner&3]--
	for k := range kinds {
		if counts[k] != 0 {
			b.of[k] = sets[counts[k]][row%e.values[k]] << k.skipped()
			row /= e.values[k]
		}
	}
	return b
}

// board is the inverse of key.
func (x *index) board(k games.Key) (b board) {
	e := x.endings[sort.Search(len(x.endings), func(i int) bool { return x.endings[i].first > k.Lo })-1]
	if e.number == 0 {
		b.of[white.kings()] = 1
		return b
	}
	b = e.setUp(uint32((k.Lo-e.first)/32), x.sets())
	b.of[e.runner] |= square(k.Lo).bit()
	return b
}

func (x *index) Shape() games.Shape { return games.Shape{Size: x.size} }

func (*index) Layer(games.Key) uint64 { return 0 }

func (x *index) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	b := read(p)
	if bits.OnesCount32(b.occupied()) > x.pieces {
		return dst, false
	}
	return append(dst, x.key(b)), true
}

func (x *index) Position(k games.Key) games.Position {
	b := x.board(k)
	return b.position()
}

func (x *index) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	b := x.board(k)
	var room [usualMoves]move
	moves := b.moves(room[:0])
	if len(moves) == 0 {
		return dst, -1
	}
	for _, m := range moves {
		dst = append(dst, games.Option{Key: x.key(b.after(m))})
	}
	return dst, 0
}
