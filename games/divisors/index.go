package divisors

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// An index makes the keys that the package comment draws. Inside it a set holds
// the bits of a key, counted from 1, and not numbers, unless a comment says so.
//
// A move's effect is found with no loop over numbers. What stays live is what
// is left and has a neighbour (a divisor or a multiple) that is left, and the
// neighbours of a set are the union of those of its bytes, which are tabulated.
type index struct {
	// start holds the numbers of the start.
	start set
	// numbers holds the number at each bit, and bitOf is its inverse: 0 for none.
	numbers []int
	bitOf   [maxN + 1]int
	// root is the key of a start that holds 1, or else no position's key.
	root games.Key
	// divisors holds the divisors of the number at each bit. Numbers rise with
	// their bits and no divisor is above 64, so all are in the low word.
	divisors [maxN]uint64
	// By the place and value of one byte of a key: the low and high words of its
	// numbers' neighbours; their multiples; and their sum.
	neighbours, highNeighbours [16][256]uint64
	multiples                  [8][256]set
	sums                       [8][256]int16
}

func newIndex(start set) *index {
	x := &index{start: start}
	for m := range start.minus(upTo(1)).live().all() {
		x.numbers = append(x.numbers, m)
		x.bitOf[m] = len(x.numbers)
	}
	x.root = keyOf(set{}.with(len(x.numbers) + 1))

	var multiples [maxN]set
	for i, m := range x.numbers {
		for j, d := range x.numbers[:i] {
			if m%d == 0 {
				x.divisors[i] |= 1 << j
				multiples[j] = multiples[j].with(i + 1)
			}
		}
	}
	for i, m := range x.numbers {
		place, bit := i/8, 1<<(i%8)
		for rest := range bit {
			x.neighbours[place][bit|rest] = x.neighbours[place][rest] | x.divisors[i] | multiples[i].lo
			x.highNeighbours[place][bit|rest] = x.highNeighbours[place][rest] | multiples[i].hi
			if i < 64 {
				x.multiples[place][bit|rest] = x.multiples[place][rest].or(multiples[i])
				x.sums[place][bit|rest] = x.sums[place][rest] + int16(m)
			}
		}
	}
	return x
}

func keyOf(s set) games.Key { return games.Key{Hi: s.hi, Lo: s.lo} }

func (x *index) Shape() games.Shape { return games.Shape{KeyBits: len(x.numbers) + 1} }

// Layer is half the live numbers, since a move takes at least two.
func (x *index) Layer(k games.Key) uint64 {
	if k == x.root {
		return uint64(len(x.numbers)/2 + 1)
	}
	return uint64(bits.OnesCount64(k.Lo)+bits.OnesCount64(k.Hi)) / 2
}

// key reports false for numbers that no play from the start leaves live.
func (x *index) key(numbers set) (games.Key, bool) {
	live := numbers.live()
	if live.has(1) {
		return x.root, numbers == x.start
	}
	var k set
	for m := range live.all() {
		if x.bitOf[m] == 0 {
			return games.Key{}, false
		}
		k = k.with(x.bitOf[m])
	}
	return keyOf(k), true
}

func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	numbers := read(p)
	k, ok := g.key(numbers)
	if !ok || numbers.largest() > g.n {
		return dst, false
	}
	return append(dst, k), true
}

func (x *index) Position(k games.Key) games.Position {
	if k == x.root {
		return x.start.position()
	}
	var numbers set
	for bit := range (set{k.Lo, k.Hi}).and(upTo(len(x.numbers))).all() {
		numbers = numbers.with(x.numbers[bit-1])
	}
	return numbers.position()
}

func (x *index) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	switch {
	case k == x.root:
		return x.rootOptions(dst), 0
	case k.Hi == 0:
		return x.narrowOptions(k.Lo, dst), 0
	default:
		return x.wideOptions(set{k.Lo, k.Hi}, dst), 0
	}
}

func (x *index) rootOptions(dst []games.Option) []games.Option {
	for m, divisors := range x.start.moves() {
		k, _ := x.key(x.start.minus(divisors.with(m)))
		dst = append(dst, games.Option{Key: k, Points: int32(m - divisors.sum())})
	}
	return dst
}

// takeable returns the members of s that have a divisor in it.
func (x *index) takeable(s set) set {
	var multiples set
	for place, rest := 0, s.lo; rest != 0; place, rest = place+1, rest>>8 {
		multiples = multiples.or(x.multiples[place&7][uint8(rest)])
	}
	return multiples.and(s)
}

// gather returns the union of the entries that the bytes of word select.
func gather(t *[8][256]uint64, word uint64) uint64 {
	return t[0][uint8(word)] | t[1][uint8(word>>8)] | t[2][uint8(word>>16)] | t[3][uint8(word>>24)] |
		t[4][uint8(word>>32)] | t[5][uint8(word>>40)] | t[6][uint8(word>>48)] | t[7][word>>56]
}

// sum adds up a set of divisors. All but a few lie in the first four bytes.
func (x *index) sum(divisors uint64) int32 {
	t := &x.sums
	sum := t[0][uint8(divisors)] + t[1][uint8(divisors>>8)] + t[2][uint8(divisors>>16)] + t[3][uint8(divisors>>24)]
	for place := 4; divisors>>32 != 0; place++ {
		sum += t[place&7][uint8(divisors>>32)]
		divisors >>= 8
	}
	return int32(sum)
}

func (x *index) narrowOptions(s uint64, dst []games.Option) []games.Option {
	takeable := x.takeable(set{lo: s}).lo
	first, count := len(dst), bits.OnesCount64(takeable)
	dst = slices.Grow(dst, count)[:first+count]
	neighbours := (*[8][256]uint64)(x.neighbours[:8])
	for i, options := 0, dst[first:]; i < len(options); i++ {
		bit := bits.TrailingZeros64(takeable) & 63
		takeable &= takeable - 1
		divisors := x.divisors[bit] & s
		left := s ^ divisors ^ 1<<bit
		options[i] = games.Option{
			Key:    games.Key{Lo: left & gather(neighbours, left)},
			Points: int32(x.numbers[bit]) - x.sum(divisors),
		}
	}
	return dst
}

func (x *index) wideOptions(s set, dst []games.Option) []games.Option {
	low, high := (*[8][256]uint64)(x.neighbours[:8]), (*[8][256]uint64)(x.highNeighbours[:8])
	for bit := range x.takeable(s).all() {
		divisors := x.divisors[bit-1] & s.lo
		left := s.minus(set{lo: divisors}.with(bit))
		neighbours := set{gather(low, left.lo), gather(high, left.lo)}
		for place, rest := 8, left.hi; rest != 0; place, rest = place+1, rest>>8 {
			neighbours.lo |= x.neighbours[place&15][uint8(rest)]
		}
		dst = append(dst, games.Option{Key: keyOf(left.and(neighbours)), Points: int32(x.numbers[bit-1]) - x.sum(divisors)})
	}
	return dst
}
