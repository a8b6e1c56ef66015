// Package value describes each kind of value once, in a file of its own: the
// games that have it, its column, how it follows from a position's options, how
// it is proved, and how it is shown. The file, the engines, the proof and the
// reader all go by these descriptions.
//
// A new kind takes a bit and a name in games.Values, a field of [Entry], and a
// line in the list below.
package value

import (
	"iter"
	"math/bits"

	"github.com/mexbase/mexbase/games"
)

// kinds is in the order of the bits of games.Values.
var kinds = [...]*Kind{&outcome, &grundy, &score, &remoteness, &distance, &round, &canonical}

// A Kind is the description of one kind of value.
type Kind struct {
	// Value is its bit, which also has its name.
	Value games.Values
	// Since is the first format version that can hold it.
	Since int

	// Applies reports whether a game's positions have it.
	Applies func(Game) bool
	// Required, unless nil, reports whether every table of the game holds it.
	Required func(Game) bool
	// OnRequest keeps it out of a build that does not name it.
	OnRequest bool
	// Alone means that a table which holds it holds nothing else but what is Required.
	Alone bool

	// Tag names its column in a file.
	Tag byte
	// Implied, unless nil, reports whether a table that holds these values needs no column for it.
	Implied func(g Game, held games.Values) bool
	// Decode adds what an entry of the column says to e.
	Decode func(e Entry, g games.Kind, stored uint64) Entry
	// Tally sums up the entries from slot first on. It is nil if they do not say who wins.
	Tally func(g games.Kind, first uint64, entries Packed) Summary

	// Follow finds an entry from those of the options, for the engines.
	Follow Rule
	// Bit, unless nil, replaces Tally and Follow in the games where the column has one bit a slot.
	Bit *BitColumn
	// Add joins the value of one more independent part to a sum. It is nil if parts do not add.
	Add func(sum, part Entry) Entry
	// Define returns what Decode must give for a position with these moves, or
	// with none and this end value. It is the proof, so it shares no arithmetic with Follow.
	Define func(p *Proof, end int32) Entry

	// Number appends the value as a listing shows it. Phrase words it for an
	// answer, and Claim for a failed proof. The first two are nil if the result says it all.
	Number func(dst []byte, e Entry) []byte
	Phrase func(e Entry) string
	Claim  func(e Entry) string
}

// A BitColumn is a column that keeps 64 slots in a word.
type BitColumn struct {
	For   func(games.Kind) bool
	Tally func(count int, words []uint64) Summary
	// Follow sets a slot's bit or leaves it clear. Workers share words.
	Follow func(g games.Kind, words []uint64, slot uint64, options []games.Option)
}

// A Game is all about a game that decides which values it has.
type Game struct {
	Kind games.Kind
	// Parts and LayerIsDistance are as in games.Shape.
	Parts, LayerIsDistance bool
	// Heaps means that a proved period may answer for positions that have no slot.
	Heaps bool
	// Partisan means that its positions may have canonical forms.
	Partisan bool
	// Cycles means that positions can repeat, and endless play is a draw.
	// Tiered means that the moves are not at hand, as Grundy values would then need.
	Cycles, Tiered bool
}

// An Entry is the values of one position.
type Entry struct {
	// Held says which values it has. A draw has no remoteness, and the end of a
	// Poisoned game no Grundy value.
	Held games.Values
	// Result is +1, 0 or -1 for the player to move; in a Scoring game, the score's sign.
	Result int8
	// FormNumber is that of a canonical form in its table's dictionary.
	FormNumber           uint32
	Grundy               uint64
	Score                int64
	Remoteness, Distance uint64
	// Form is filled in by the reader of the dictionary.
	Form  *Form
	Round uint64
}

// Of returns the description of one kind of value: of a set, its first.
func Of(v games.Values) *Kind { return kinds[bits.TrailingZeros8(uint8(v))] }

// Each yields the descriptions of a set's members.
func Each(set games.Values) iter.Seq[*Kind] {
	return func(yield func(*Kind) bool) {
		for _, k := range kinds {
			if set.Has(k.Value) && !yield(k) {
				return
			}
		}
	}
}

// Count returns the number of a set's members.
func Count(set games.Values) int { return bits.OnesCount8(uint8(set)) }

// Tagged returns the kind whose column has this tag, or nil.
func Tagged(tag byte) *Kind {
	for _, k := range kinds {
		if k.Tag == tag {
			return k
		}
	}
	return nil
}

func where(test func(*Kind) bool) (set games.Values) {
	for _, k := range kinds {
		if test(k) {
			set |= k.Value
		}
	}
	return set
}

// Applicable returns the values that a table of g can hold.
func (g Game) Applicable() games.Values { return where(func(k *Kind) bool { return k.Applies(g) }) }

// Usual returns the values that a table of g holds unless others are asked for.
func (g Game) Usual() games.Values {
	return where(func(k *Kind) bool { return k.Applies(g) && !k.OnRequest })
}

// Required returns the values that every table of g holds.
func (g Game) Required() games.Values {
	return where(func(k *Kind) bool { return k.Applies(g) && k.Required != nil && k.Required(g) })
}

// Columns returns those of a table's values that are stored.
func (g Game) Columns(held games.Values) games.Values {
	if g.Cycles && held.Has(games.Grundy) {
		held |= Rounds
	}
	return held & where(func(k *Kind) bool { return k.Implied == nil || !k.Implied(g, held) })
}

// Deciding returns the one of these columns that positions are counted by.
func Deciding(columns games.Values) games.Values {
	set := columns & where(func(k *Kind) bool { return k.Tally != nil })
	return set & -set
}

// IsBit reports whether the column has one bit a slot in a game of this kind.
func (k *Kind) IsBit(g games.Kind) bool { return k.Bit != nil && k.Bit.For(g) }

// Plus returns the values of the sum of two independent parts.
func (e Entry) Plus(part Entry) Entry {
	for k := range Each(e.Held) {
		if k.Add != nil {
			e = k.Add(e, part)
		}
	}
	return e
}

func always(Game) bool { return true }
