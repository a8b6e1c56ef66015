package divisors

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/origin"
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
	// divisors holds the divisors of the number at each bit.
	divisors [maxN]set
	// bytes describes the numbers in each value of each byte of a key.
	bytes [][256]summary
	// multiples holds their multiples.
	multiples [][256]set
	// narrow is bytes again for keys of one word, small enough for the fastest cache.
	narrow struct {
		neighbours [8][256]uint64
		sums       [8][256]int16
	}
}

// A summary describes some numbers.
type summary struct {
	neighbours set
	sum        int32
}

func (s summary) plus(t summary) summary {
	return summary{s.neighbours.or(t.neighbours), s.sum + t.sum}
}

func newIndex(start set) *index {
	x := &index{start: start, numbers: slices.Collect(start.minus(upTo(1)).live().all())}
	slices.SortStableFunc(x.numbers, func(a, b int) int { return largestPrimeFactor(b) - largestPrimeFactor(a) })
	x.root = keyOf(set{}.with(len(x.numbers) + 1))
	places := (len(x.numbers) + 7) / 8
	x.bytes, x.multiples = make([][256]summary, places), make([][256]set, places)

	for i, m := range x.numbers {
		x.bitOf[m] = i + 1
		var multiples set
		for j, other := range x.numbers {
			if other < m && m%other == 0 {
				x.divisors[i] = x.divisors[i].with(j + 1)
			} else if other > m && other%m == 0 {
				multiples = multiples.with(j + 1)
			}
		}
		place, bit := i/8, 1<<(i%8)
		for rest := range bit {
			all := x.bytes[place][rest].plus(summary{x.divisors[i].or(multiples), int32(m)})
			x.bytes[place][bit|rest] = all
			x.multiples[place][bit|rest] = x.multiples[place][rest].or(multiples)
			if i < 64 {
				x.narrow.neighbours[place][bit|rest], x.narrow.sums[place][bit|rest] = all.neighbours.lo, int16(all.sum)
			}
		}
	}
	return x
}

func largestPrimeFactor(m int) int {
	for p := 2; p*p <= m; {
		if m%p == 0 {
			m /= p
		} else {
			p++
		}
	}
	return m
}

func keyOf(s set) games.Key { return games.Key{Hi: s.hi, Lo: s.lo} }

func (g *game) Shape() games.Shape {
	shape := games.Shape{KeyBits: len(g.numbers) + 1}
	if !origin.Unusual(g.rules) {
		shape.Estimate = 1.2 * math.Exp(0.22*float64(g.n)) // under the counts from n = 40 to 80, by less than half
	}
	return shape
}

// Layer is half the live numbers, since a move takes at least two.
func (x *index) Layer(k games.Key) uint64 {
	if k == x.root {
		return uint64(len(x.numbers)/2 + 1)
	}
	return uint64(set{k.Lo, k.Hi}.size()) / 2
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
	for place, rest := 0, s; place < len(x.multiples); place, rest = place+1, rest.nextByte() {
		multiples = multiples.or(x.multiples[place][uint8(rest.lo)])
	}
	return multiples.and(s)
}

func (x *index) summarise(s set) summary {
	var all summary
	for place := range x.bytes {
		all = all.plus(x.bytes[place][uint8(s.lo)])
		s = s.nextByte()
	}
	return all
}

func (x *index) wideOptions(s set, dst []games.Option) []games.Option {
	total := x.summarise(s).sum
	for bit := range x.takeable(s).all() {
		left := s.minus(x.divisors[bit-1].with(bit))
		after := x.summarise(left)
		// What leaves the board, less the number taken, is the opponent's.
		points := 2*int32(x.numbers[bit-1]) - (total - after.sum)
		dst = append(dst, games.Option{Key: keyOf(left.and(after.neighbours)), Points: points})
	}
	return dst
}

// narrowOptions is wideOptions for a key of one word, with summarise unrolled.
func (x *index) narrowOptions(s uint64, dst []games.Option) []games.Option {
	takeable, total := x.takeable(set{lo: s}).lo, x.summarise(set{lo: s}).sum
	first, count := len(dst), bits.OnesCount64(takeable)
	dst = slices.Grow(dst, count)[:first+count]
	near, sums := &x.narrow.neighbours, &x.narrow.sums
	for i, options := 0, dst[first:]; i < len(options); i++ {
		bit := bits.TrailingZeros64(takeable) & 63
		left := s &^ (x.divisors[bit].lo | takeable&-takeable)
		takeable &= takeable - 1
		a, b, c, d := uint8(left), uint8(left>>8), uint8(left>>16), uint8(left>>24)
		neighbours := near[0][a] | near[1][b] | near[2][c] | near[3][d]
		sum := sums[0][a] + sums[1][b] + sums[2][c] + sums[3][d]
		a, b, c, d = uint8(left>>32), uint8(left>>40), uint8(left>>48), uint8(left>>56)
		neighbours |= near[4][a] | near[5][b] | near[6][c] | near[7][d]
		sum += sums[4][a] + sums[5][b] + sums[6][c] + sums[7][d]
		options[i] = games.Option{Key: games.Key{Lo: left & neighbours}, Points: 2*int32(x.numbers[bit]) - total + int32(sum)}
	}
	return dst
}
