package goban

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// An index lays out the tier of the games in play, as the package comment draws it.
type index struct {
	geometry
	size board.Size
	komi int
	// images has the image of each byte of a bitboard under each symmetry.
	images [8][3][256]uint32
	gather *[256][256]uint8
	// shapes has an entry for each set of occupied points.
	shapes []shape
	// blocks are those of the first plane and then of the ko plane, and one more to end them.
	blocks []block
	// near has the block of every nearStep-th word.
	near []uint32
	// planeWords is the length of the first plane and of the second, and turnWords that of all three.
	planeWords, turnWords uint32
	turns                 uint32
}

const nearStep = 8

// A shape says where the positions with one set of occupied points are.
type shape struct {
	// least is the least image of the set, above a bit for each symmetry that gives it.
	least uint32
	// word is the first of its block in the first plane, and kos, in a least set, its first block in the ko plane.
	word, kos uint32
}

// A block holds every colouring of the stones on the free points.
type block struct {
	// word is its first. Those of the ko plane count as if there were no second plane.
	word                uint32
	occupied, free, ban uint32
}

// gathered holds, for a mask and a byte, the byte's bits under the mask, packed low.
var gathered = sync.OnceValue(func() *[256][256]uint8 {
	var table [256][256]uint8
	for mask := 1; mask < len(table); mask++ {
		for b := range table[mask] {
			if table[mask][b] = table[mask>>1][b>>1]; mask&1 != 0 {
				table[mask][b] = table[mask][b]<<1 | uint8(b&1)
			}
		}
	}
	return &table
})

func newIndex(size board.Size, komi int) *index {
	x := &index{geometry: newGeometry(size), size: size, komi: komi, gather: gathered(), shapes: make([]shape, 1<<size.Cells()), turns: 1}
	if komi != 0 {
		x.turns = 2
	}
	symmetries := x.fillImages()
	var words uint32
	add := func(b block) {
		b.word = words
		x.blocks = append(x.blocks, b)
		words += 1 << max(bits.OnesCount32(b.free)-6, 0)
	}
	for occupied := range uint32(len(x.shapes)) {
		s := shape{least: occupied << 8, word: words}
		for _, t := range symmetries {
			if image := x.image(t, occupied); image < s.least>>8 {
				s = shape{least: image<<8 | 1<<t, word: x.shapes[image].word}
			} else if image == s.least>>8 {
				s.least |= 1 << t
			}
		}
		if x.shapes[occupied] = s; s.least>>8 == occupied {
			add(block{occupied: occupied, free: occupied})
		}
	}
	x.planeWords = words
	for _, b := range x.blocks {
		x.shapes[b.occupied].kos = uint32(len(x.blocks))
		empty := x.all &^ uint64(b.occupied)
		for hole := range board.Each(empty &^ x.beside(empty)) {
			add(block{occupied: b.occupied, free: b.occupied &^ uint32(x.beside(1<<hole)), ban: 1 << hole})
		}
	}
	x.turnWords = words + x.planeWords
	x.blocks = append(x.blocks, block{word: words})
	for i, b := range x.blocks[1:] {
		for uint32(len(x.near))*nearStep < b.word {
			x.near = append(x.near, uint32(i))
		}
	}
	return x
}

// fillImages returns the board's distinct symmetries.
func (x *index) fillImages() (distinct []int) {
	y := board.NewSymmetry(x.size, nil, true)
	for place := range x.images[0] {
		for b := range uint64(256) {
			for t, image := range y.Images(b << (8 * place) & x.all) {
				x.images[t][place][b] = uint32(image)
			}
		}
	}
	for t := range y.Count {
		if !slices.Contains(x.images[:t], x.images[t]) {
			distinct = append(distinct, t)
		}
	}
	return distinct
}

func (x *index) image(symmetry int, points uint32) uint32 {
	table := &x.images[symmetry&7]
	return table[0][uint8(points)] | table[1][uint8(points>>8)] | table[2][uint8(points>>16)]
}

// colours packs the bits of stones that are on the free points.
func (x *index) colours(stones, free uint32) uint64 {
	return uint64(x.gather[uint8(free)][uint8(stones)]) |
		uint64(x.gather[uint8(free>>8)][uint8(stones>>8)])<<(bits.OnesCount32(free&0xff)&63) |
		uint64(x.gather[uint8(free>>16)][uint8(stones>>16)])<<(bits.OnesCount32(free&0xffff)&63)
}

// plainSlot returns the slot in the first plane of the stones, Black to move.
func (x *index) plainSlot(mine, theirs uint64) uint64 {
	s := x.shapes[mine|theirs]
	// Packing keeps the order of the images, so only the least is packed.
	least := x.image(bits.TrailingZeros8(uint8(s.least)), uint32(mine))
	for rest := uint8(s.least) & (uint8(s.least) - 1); rest != 0; rest &= rest - 1 {
		least = min(least, x.image(bits.TrailingZeros8(rest), uint32(mine)))
	}
	return uint64(s.word)*64 + x.colours(least, s.least>>8)
}

// koSlot is plainSlot under a ban, on an empty point all of whose neighbours are theirs.
func (x *index) koSlot(mine, theirs, ban uint64) uint64 {
	s := x.shapes[mine|theirs]
	least := ^uint64(0)
	for rest := uint8(s.least); rest != 0; rest &= rest - 1 {
		t := bits.TrailingZeros8(rest)
		least = min(least, uint64(x.image(t, uint32(ban)))<<32|uint64(x.image(t, uint32(mine))))
	}
	at := x.shapes[s.least>>8].kos
	for x.blocks[at].ban != uint32(least>>32) {
		at++
	}
	b := &x.blocks[at]
	return uint64(b.word+x.planeWords)*64 + x.colours(uint32(least), b.free)
}

// turnSlot returns the first slot of a player's three planes.
func (x *index) turnSlot(white bool) uint64 {
	if white && x.turns > 1 {
		return uint64(x.turnWords) * 64
	}
	return 0
}

// slot returns the place in its tier of a game in play.
func (x *index) slot(s state) uint64 {
	if s.ban != 0 {
		return x.turnSlot(s.white) + x.koSlot(s.mine, s.theirs, s.ban)
	}
	return x.turnSlot(s.white) + uint64(s.passes)*uint64(x.planeWords)*64 + x.plainSlot(s.mine, s.theirs)
}

// A view is the 64 slots of one word. They differ in the colours of at most six stones.
type view struct {
	// first is the state of bit 0, in which those stones are all theirs.
	first state
	// low and high turn three bits each into the stones that are mine instead.
	low, high [8]uint32
	// slots are those that the block has.
	slots uint64
}

// load sets v to a word of the tier.
func (x *index) load(v *view, word uint32) {
	var s state
	if word >= x.turnWords {
		if word -= x.turnWords; word >= (x.turns-1)*x.turnWords {
			*v = view{}
			return
		}
		s.white = true
	}
	if word >= x.planeWords {
		if word -= x.planeWords; word < x.planeWords {
			s.passes = 1
		}
	}
	at := x.near[word/nearStep]
	for x.blocks[at+1].word <= word {
		at++
	}
	b := &x.blocks[at]
	free := b.free
	for _, table := range [...]*[8]uint32{&v.low, &v.high} {
		p, q, r := takeLowest(&free), takeLowest(&free), takeLowest(&free)
		*table = [8]uint32{0, p, q, p | q, r, p | r, q | r, p | q | r}
	}
	for colours := word - b.word; colours != 0; colours, free = colours>>1, free&(free-1) {
		s.mine |= uint64(free & -free & -(colours & 1))
	}
	s.theirs, s.ban = uint64(b.occupied)&^s.mine, uint64(b.ban)
	v.first, v.slots = s, 1<<(1<<min(bits.OnesCount32(b.free), 6))-1
}

func takeLowest(points *uint32) uint32 {
	point := *points & -*points
	*points ^= point
	return point
}

// at returns the state of the lowest bit of a set.
func (v *view) at(set uint64) state {
	bit := bits.TrailingZeros64(set)
	s, mine := v.first, uint64(v.low[bit&7]|v.high[bit>>3&7])
	s.mine, s.theirs = s.mine|mine, s.theirs&^mine
	return s
}

// endSlot returns the place in its tier of a finished game in which the mover leads by area.
func (x *index) endSlot(area int, white bool) uint64 {
	slot := uint64(area + maxPoints)
	if white {
		slot += uint64(x.turns-1) * 64
	}
	return slot
}

// ending returns a finished game of that slot, or false if the slot is void.
func (x *index) ending(slot uint64) (state, bool) {
	area, points := int(slot%64)-maxPoints, x.size.Cells()
	s := state{passes: over, white: slot >= 64}
	switch lead := max(area, -area); {
	case slot/64 >= uint64(x.turns):
		return s, false
	case lead == 0:
	case lead == points && points > 1:
		s.mine = 1
	case lead <= points-3:
		// Each side has one chain, with one or two neutral points between them.
		fewer := (points - 1 - lead) / 2
		s.mine, s.theirs = 1<<(fewer+lead)-1, x.all&^(x.all>>fewer)
	default:
		return s, false
	}
	if area < 0 {
		s.mine, s.theirs = s.theirs, s.mine
	}
	return s, true
}

// The tiers.
const (
	finished = iota
	playing
)

// firstInPlay is the first slot of the second tier.
const firstInPlay = games.TierAlign

func (x *index) key(s state) games.Key {
	if s.passes == over {
		return games.Key{Lo: x.endSlot(x.area(s.mine, s.theirs), s.white)}
	}
	return games.Key{Lo: firstInPlay + x.slot(s)}
}

func (x *index) state(k games.Key) state {
	if k.Lo < firstInPlay {
		s, _ := x.ending(k.Lo)
		return s
	}
	var v view
	x.load(&v, uint32((k.Lo-firstInPlay)/64))
	return v.at(1 << (k.Lo % 64))
}
