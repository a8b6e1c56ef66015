package games

import (
	"fmt"
	"slices"
)

// A Tiered game is an [Indexed] game whose positions can repeat. Endless play is
// a draw, and scores 0. The turn passes with every move, and no move has points.
//
// Its index is dense, and a key is called a slot. The slots fall into tiers: a
// move stays in its tier, or is an exit to one that the tier needs. Each tier is
// solved backwards from its ends and exits, so the game also gives its moves in
// reverse. Ranks need not fall with a move, and Layer is not used.
//
// Not every slot need be a position. Keys and Options name only those that are,
// and Position and Options are asked about no others. Lookups use Keys and never
// call Tiers. The proof uses Options, and the solver only the methods below.
//
// Those work on a word of a tier at a time: bit b of word w is the tier's slot
// 64w+b. A simple game loops over the bits. One that keeps a piece's square in
// the low six bits of a slot can move 64 positions in a few operations.
type Tiered interface {
	Indexed
	// Tiers lists the tiers in the order of their slots. Together they take all
	// Shape.Size slots. The methods below name a tier by its place in this list.
	Tiers() []Tier
	// Slots tells which slots of a word are positions, and which others are twins:
	// second copies of positions, such as mirror images, which it is quicker to
	// solve than to avoid. A twin takes part in the moves within its tier like any
	// position, but is not stored or counted, and no exit leads to it. The
	// remaining slots are void.
	Slots(tier int, word uint32) (positions, twins uint64)
	// Exits appends the exits and the ends of the slots in set, in any order. An
	// end worth 0 may be left out. Closed is those of set that are known to have no
	// move within the tier, as when a capture is forced; it may leave any out.
	Exits(tier int, word uint32, set uint64, dst []Exit) (exits []Exit, closed uint64)
	// Unmoves appends the slots that have a move within the tier to a slot in set.
	// It may repeat them, and may add void slots, closed slots and ends.
	Unmoves(tier int, word uint32, set uint64, dst []SlotSet) []SlotSet
	// Escapes returns those of set that have a move within the tier to a slot in
	// open, which has a bit for each of the tier's slots. No void slot is open, so
	// an illegal move that leads to one needs no test. No slot of set is closed.
	Escapes(tier int, word uint32, set uint64, open []uint64) uint64
}

// TierAlign divides the size of every tier, which void slots make up. It is the
// table's block, so that a tier can be stored, and taken over, on its own.
const TierAlign = 8192

// A Tier is a run of slots that is solved as one.
type Tier struct {
	// Group names the part of the game that the tier belongs to, such as the ending
	// "KRvK". A table counts and lists by group. A group's tiers are consecutive.
	// In two tables of one game, groups of one name have the same slots in the same
	// order, so that one table can take them from the other.
	Group string
	// Size is the number of slots: a multiple of TierAlign, from that to 2^38.
	Size uint64
	// Needs lists the tiers that its exits lead to. They may come earlier or later,
	// but no tier needs itself, directly or through others.
	Needs []int
}

// A SlotSet is some of the slots of one word of a tier.
type SlotSet struct {
	Word uint32
	Bits uint64
}

// An Exit is a move out of the tier for each of some slots of a word, or with
// Tier set to [Ended] says that they have no moves.
type Exit struct {
	Bits uint64
	// The slot of bit b leads to slot To+Offsets[b] of Tier, counted from that
	// tier's first. With nil Offsets they all lead to To.
	To      uint64
	Offsets *[64]uint32
	Tier    int32
	// End is what ended slots are worth to the player to move, as for [Ender]. In
	// an impartial game it is -1 in normal play and +1 in misère.
	End int32
}

// Ended is the Tier of an [Exit] that marks positions with no moves.
const Ended = -1

// CyclesParam is the parameter by which any game that is not [Tiered] declares,
// in Rules.Params, that its positions can repeat and that endless play is a draw.
// Such a game is recorded, and its moves have no points. Without the parameter a
// cycle is a fault in the rules.
func CyclesParam() Param { return Param{"cycles", "draw"} }

// Cyclic reports whether the rules hold [CyclesParam].
func (r Rules) Cyclic() bool { return r.Params.Get(CyclesParam().Name) == CyclesParam().Value }

// SolvingOrder returns the numbers of the tiers, each after those that it needs
// and otherwise as early as its number. Its error wraps [ErrRules], and says how
// the tiers break the contract for an index of size slots.
func SolvingOrder(tiers []Tier, size uint64) ([]int, error) {
	var slots uint64
	groups := map[string]bool{}
	for i, t := range tiers {
		switch {
		case t.Size == 0 || t.Size%TierAlign != 0 || t.Size > maxTierSize:
			return nil, fmt.Errorf("%w: tier %d has %d slots, which is not a multiple of %d up to 2^38", ErrRules, i, t.Size, TierAlign)
		case t.Group == "" || groups[t.Group] && tiers[i-1].Group != t.Group:
			return nil, fmt.Errorf("%w: tier %d has no group, or is apart from the others of %q", ErrRules, i, t.Group)
		case slices.ContainsFunc(t.Needs, func(n int) bool { return n < 0 || n >= len(tiers) }):
			return nil, fmt.Errorf("%w: tier %d needs a tier that there is not", ErrRules, i)
		}
		groups[t.Group] = true
		slots += t.Size
	}
	if slots != size || size == 0 {
		return nil, fmt.Errorf("%w: the tiers have %d slots, but Shape.Size is %d", ErrRules, slots, size)
	}
	order := make([]int, 0, len(tiers))
	entered, placed := make([]bool, len(tiers)), make([]bool, len(tiers))
	var place func(tier int) bool
	place = func(tier int) bool {
		if entered[tier] {
			return placed[tier]
		}
		entered[tier] = true
		if slices.ContainsFunc(tiers[tier].Needs, func(n int) bool { return !place(n) }) {
			return false
		}
		order, placed[tier] = append(order, tier), true
		return true
	}
	for tier := range tiers {
		if !place(tier) {
			return nil, fmt.Errorf("%w: the tiers that tier %d needs go round in a circle", ErrRules, tier)
		}
	}
	return order, nil
}

const maxTierSize = 1 << 38
