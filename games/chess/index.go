package chess

import (
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// An ending is a group of tiers, one for each pawn structure.
type ending struct {
	layout
	family
	material material
	// structures is family.codes, which is listed when first needed.
	structures func() []squares
	// passingEnding holds the same material with a right to capture en passant.
	passingEnding *ending
	firstTier     int
	firstSlot     uint64
}

func (e *ending) name() string {
	if e.passing {
		return e.material.String() + "-ep"
	}
	return e.material.String()
}

func (e *ending) tierSize() uint64 { return 2 * 64 * uint64(e.half) }

// An index maps the positions of some endings to slots.
type index struct {
	endings    []*ending
	byMaterial map[material]*ending
	size       uint64
}

func newIndex(materials []material) index {
	x := index{byMaterial: make(map[material]*ending, len(materials))}
	tiers, listed := 0, map[family]func() []squares{}
	add := func(m material, f family) *ending {
		if listed[f] == nil {
			listed[f] = sync.OnceValue(f.codes)
		}
		e := &ending{layout: newLayout(m), family: f, material: m, structures: listed[f], firstTier: tiers, firstSlot: x.size}
		tiers += f.count()
		x.size += uint64(f.count()) * e.tierSize()
		x.endings = append(x.endings, e)
		return e
	}
	for _, m := range materials {
		e := add(m, family{pawns: m.pawns()})
		if e.pawns[white] > 0 && e.pawns[black] > 0 {
			e.passingEnding = add(m, family{pawns: e.pawns, passing: true})
		}
		x.byMaterial[m] = e
	}
	return x
}

// A site is where a position is stored, but for the black king's square.
type site struct {
	ending *ending
	// tier counts from the ending's first.
	tier int
	word uint32
	// symmetry takes the position to its stored image; see layout.fold.
	symmetry symmetry
	tied     bool
	// symmetric means that the pawns are their own mirror image.
	symmetric bool
}

// tierOf returns the site of a structure of the ending, with no word yet.
func (e *ending) tierOf(s structure) site {
	if e.folded {
		return site{ending: e}
	}
	if s.passed != 0 {
		e = e.passingEnding
	}
	code, image := s.code(), s.mirrored().code()
	at := site{ending: e, symmetric: code == image}
	if image < code {
		at.symmetry = mirrored
	}
	at.tier, _ = slices.BinarySearch(e.structures(), min(code, image))
	return at
}

// place completes a site that tierOf gave.
func (at *site) place(x squares, turn colour) {
	e := at.ending
	if e.folded {
		x, at.symmetry, at.tied = e.fold(x)
	} else {
		if at.symmetric && x.at(e.top).file() > 3 {
			at.symmetry = mirrored
		}
		x = e.sorted(at.symmetry.squares(x) & e.mask)
	}
	at.word = uint32(turn)*e.half + e.rank(x)
}

// siteOf locates a board of the ending. It does not look at the black king.
func (e *ending) siteOf(b *board) site {
	at := e.tierOf(b.structure())
	at.place(e.gather(b), b.turn)
	return at
}

func (at *site) number() int32 { return int32(at.ending.firstTier + at.tier) }

// slot returns the slot in the site's tier of the position with the black king on s.
func (at *site) slot(s square) uint64 {
	image := images[at.symmetry&7][s&63]
	if at.tied {
		image = min(image, images[transposed][image&63])
	}
	return 64*uint64(at.word) + uint64(image)
}

// find locates a position, which it turns so that White is its ending's first
// side. It reports false if the index lacks that ending.
func (x *index) find(b *board) (at site, slot uint64, ok bool) {
	m := b.material()
	if m.reversed() {
		b.swapColours()
		m = m.swapped()
	}
	e := x.byMaterial[m]
	if e == nil {
		return at, 0, false
	}
	at = e.siteOf(b)
	return at, at.slot(lowest(b.all(black, king))), true
}

func (x *index) key(b board) (games.Key, bool) {
	if b.castling != 0 || bits.OnesCount64(b.occupied()) > maxPieces {
		return games.Key{}, false
	}
	at, slot, ok := x.find(&b)
	if !ok {
		return games.Key{}, false
	}
	return games.Key{Lo: at.ending.firstSlot + uint64(at.tier)*at.ending.tierSize() + slot}, true
}

// board is the inverse of key.
func (x *index) board(k games.Key) board {
	e := x.endings[sort.Search(len(x.endings), func(i int) bool { return x.endings[i].firstSlot > k.Lo })-1]
	slot := k.Lo - e.firstSlot
	t := tier{e, e.decode(e.structures()[slot/e.tierSize()])}
	men, turn, _ := e.unrank(uint32(slot % e.tierSize() / 64))
	b := t.setUp(men, turn)
	b.toggle(piece{black, king}, square(slot%64))
	return b
}

func (x *index) Shape() games.Shape { return games.Shape{Size: x.size} }

func (*index) Layer(games.Key) uint64 { return 0 }

func (x *index) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	k, ok := x.key(read(p))
	if !ok {
		return dst, false
	}
	return append(dst, k), true
}

func (x *index) Position(k games.Key) games.Position {
	b := x.board(k)
	return b.position()
}

func (x *index) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	b := x.board(k)
	var room [usualMoves]move
	moves := b.moves(room[:0])
	if len(moves) == 0 && b.inCheck(b.turn) {
		return dst, -1
	}
	for _, m := range moves {
		to, _ := x.key(b.play(m))
		dst = append(dst, games.Option{Key: to})
	}
	return dst, 0
}
