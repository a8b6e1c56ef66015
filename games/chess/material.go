package chess

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
)

// maxPieces is the most in a table, kings and pawns included.
const maxPieces = 5

// A material counts the pieces besides the kings, in an octal digit each: from
// the top, White's queens down to pawns, and then Black's.
type material uint32

const (
	sideBits = 15
	sideMask = 1<<sideBits - 1
)

// one returns the material of a single piece that is no king.
func (p piece) one() material { return 1 << (sideBits*uint(p.colour.other()) + 3*uint(pawn-p.kind)) }

func (m material) count(p piece) int { return int(m / p.one() & 7) }

// material is right for boards with fewer than eight pieces of a kind.
func (b *board) material() (m material) {
	for _, set := range b.of[queen:] {
		m = m<<3 | material(bits.OnesCount64(set&b.by[white])<<sideBits|bits.OnesCount64(set&b.by[black]))
	}
	return m
}

// side returns how many pieces c has besides the king.
func (m material) side(c colour) int {
	digits := uint32(m>>(sideBits*c.other())) & sideMask
	return bits.OnesCount32(digits&0o11111) + 2*bits.OnesCount32(digits&0o22222) + 4*bits.OnesCount32(digits&0o44444)
}

func (m material) pieces() int { return 2 + m.side(white) + m.side(black) }

func (m material) pawns() [2]int {
	return [2]int{m.count(piece{white, pawn}), m.count(piece{black, pawn})}
}

func (m material) swapped() material { return m>>sideBits | m&sideMask<<sideBits }

// reversed reports whether Black is the side that an ending names first: the one
// with more pieces, or else with the better.
func (m material) reversed() bool {
	w, b := m.side(white), m.side(black)
	return w < b || w == b && m < m.swapped()
}

// named returns the material of m's ending, in which White is the first side.
func (m material) named() material {
	if m.reversed() {
		return m.swapped()
	}
	return m
}

// men lists the pieces besides the kings, in the order of the digits.
func (m material) men() []piece {
	var men []piece
	for _, c := range []colour{white, black} {
		for k := queen; k <= pawn; k++ {
			for range m.count(piece{c, k}) {
				men = append(men, piece{c, k})
			}
		}
	}
	return men
}

func (m material) String() string {
	sides := [2][]byte{{'K'}, {'K'}}
	for _, man := range m.men() {
		sides[man.colour] = append(sides[man.colour], letters[man.kind])
	}
	return string(sides[white]) + "v" + string(sides[black])
}

// parseMaterial reads an ending's name, such as KRPvKR, in any letter case and
// with the pieces in any order. The v may be left out, as in Gaviota's names.
func parseMaterial(text string) (material, error) {
	name := strings.NewReplacer(" ", "", "VS", "V", "-", "V").Replace(strings.ToUpper(text))
	first, second, ok := strings.Cut(name, "V")
	if at := strings.LastIndexByte(name, 'K'); !ok && at > 0 {
		first, second = name[:at], name[at:]
	}
	var m material
	for c, side := range []string{first, second} {
		if strings.Count(side, "K") != 1 || strings.Trim(side, letters[:kinds]) != "" {
			return 0, fmt.Errorf("--material %s is not an ending; give each side's king and pieces with v between, such as KRPvKR", quote(text))
		}
		for _, letter := range strings.Replace(side, "K", "", 1) {
			man, _ := pieceOf(letter)
			m += piece{colour(c), man.kind}.one()
		}
	}
	if n := len(first + second); n > maxPieces+1 {
		return 0, fmt.Errorf("--material %s has %d pieces, which would take terabytes; %s", quote(text), n, limit)
	} else if n > maxPieces {
		return 0, tooCostly("--material "+m.named().String(), successors(m))
	}
	return m.named(), nil
}

// successors returns an ending and all that it can turn into, in a table's order.
func successors(m material) []material {
	found := map[material]bool{}
	var visit func(m material)
	visit = func(m material) {
		if m = m.named(); found[m] {
			return
		}
		found[m] = true
		for _, man := range m.men() {
			visit(m - man.one())
			for k := queen; man.kind == pawn && k < pawn; k++ {
				visit(m - man.one() + piece{man.colour, k}.one())
			}
		}
	}
	visit(m)
	return inOrder(found)
}

// upTo returns every ending of at most so many pieces, in a table's order.
func upTo(pieces int) []material {
	found := map[material]bool{}
	var extend func(m material, room, from int)
	extend = func(m material, room, from int) {
		found[m.named()] = true
		for digit := from; room > 0 && digit < 2*sideBits; digit += 3 {
			extend(m+1<<digit, room-1, digit)
		}
	}
	extend(0, pieces-2, 0)
	return inOrder(found)
}

// inOrder sorts endings by their pieces, then by their pawns, then strongest first.
func inOrder(endings map[material]bool) []material {
	pawns := func(m material) int { return m.pawns()[white] + m.pawns()[black] }
	return slices.SortedFunc(maps.Keys(endings), func(a, b material) int {
		return cmp.Or(a.pieces()-b.pieces(), pawns(a)-pawns(b), cmp.Compare(b, a))
	})
}

// limit ends every refusal of too many pieces.
const limit = "the most is 5 pieces, as in --material KRPvKR"

// tooCostly refuses a table of six pieces, with the cost of its endings.
func tooCostly(flag string, endings []material) error {
	var all, largest float64
	for _, m := range endings {
		all, largest = all+m.placings(), max(largest, m.placings())
	}
	// As with five pieces: 7 placings in 10 are legal, a position is stored in 2.5 bits, and a placing solved in 3 bytes.
	all *= 0.7
	return fmt.Errorf("%s means about %.0f billion positions, in a file of some %.0f GB, and up to %.0f GB of memory for one ending; %s",
		flag, all/1e9, all*2.5/8e9, 3*largest/1e9, limit)
}

// placings estimates an ending's positions: both turns, without mirror images,
// and with checks to the wrong side left in.
func (m material) placings() float64 {
	const kingPairs, kingPairsWithPawns = 462, 1806
	n, men := 2.0*kingPairs, m.men()
	if m.pawns() != [2]int{} {
		n = 2 * kingPairsWithPawns
	}
	for i, man := range men {
		squares := float64(62 - i)
		if man.kind == pawn {
			squares *= 0.75
		}
		n *= squares / float64(1+i-slices.Index(men, man))
	}
	return n
}

// homes holds for each kind where White's stand in a table's start.
var homes = [kinds][]square{queen: {3, 2, 5}, rook: {0, 7, 1}, bishop: {2, 5, 1}, knight: {1, 6, 2}, pawn: {12, 11, 13}}

// start returns a position with the pieces as near as may be to where a game begins.
func (m material) start() (b board) {
	b.toggle(piece{white, king}, white.own(4))
	b.toggle(piece{black, king}, black.own(4))
	for _, man := range m.men() {
		i := slices.IndexFunc(homes[man.kind], func(s square) bool { return b.occupied()&man.colour.own(s).bit() == 0 })
		b.toggle(man, man.colour.own(homes[man.kind][i]))
	}
	return b
}
