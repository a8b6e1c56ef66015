package value

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// An entry is the value. In a Poisoned game it is the value plus 1, and 0 at the
// end, which is an option of every other position: so the plain mex serves for both.
var grundy = Kind{
	Value:    games.Grundy,
	Since:    1,
	Applies:  func(g Game) bool { return g.Kind == games.Normal && !g.Tiered || g.Kind == games.Poisoned && !g.Cycles },
	Required: func(g Game) bool { return g.Parts },

	Tag: 'g',
	Decode: func(e Entry, g games.Kind, stored uint64) Entry {
		if zero := grundyZero(g); stored >= zero {
			return e.withGrundy(stored - zero)
		}
		e.Held, e.Result = e.Held|games.Outcome, 1
		return e
	},
	Tally: tallyGrundy,

	Follow: Rule{mex[uint8], mex[uint16], mex[uint32], mex[uint64]},
	Add:    func(sum, part Entry) Entry { return sum.withGrundy(sum.Grundy ^ part.Grundy) },
	Define: defineGrundy,

	Number: func(dst []byte, e Entry) []byte { return strconv.AppendUint(dst, e.Grundy, 10) },
	Phrase: func(e Entry) string { return fmt.Sprintf("Grundy value *%d", e.Grundy) },
	Claim: func(e Entry) string {
		if !e.Held.Has(games.Grundy) {
			return "no Grundy value"
		}
		return fmt.Sprintf("the Grundy value %d", e.Grundy)
	},
}

// Nimber returns the entry of a position with this Grundy value.
func Nimber(n uint64) Entry { return Entry{}.withGrundy(n) }

func (e Entry) withGrundy(n uint64) Entry {
	e.Held, e.Grundy, e.Result = e.Held|games.Outcome|games.Grundy, n, 1
	if n == 0 {
		e.Result = -1
	}
	return e
}

// grundyZero is how the value 0 is stored.
func grundyZero(g games.Kind) uint64 {
	if g == games.Poisoned {
		return 1
	}
	return 0
}

func tallyGrundy(g games.Kind, first uint64, entries Packed) Summary {
	zero := grundyZero(g)
	losses := entries.equal(zero)
	sum := Summary{Counts: Counts{Win: uint64(entries.Count) - losses, Loss: losses}}
	if top, at := entries.largest(); top >= zero {
		sum.Largest = &Largest{top - zero, first + uint64(at)}
	}
	return sum
}

// mex returns the least value that no option has. It is at most their number,
// so larger values all go to the last place of seen.
func mex[T Width](e *Evaluator, values []T, options []games.Option, _ int32) uint64 {
	seen := slices.Grow(e.seen[:0], len(options)+2)[:len(options)+2]
	e.seen = seen
	clear(seen)
	last := uint64(len(seen) - 1)
	if e.game.Parts {
		var sum uint64
		for i := range options {
			if sum ^= uint64(values[options[i].Key.Lo]); !options[i].More {
				seen[min(sum, last)], sum = 1, 0
			}
		}
	} else {
		markSeen(values, options, seen)
	}
	return uint64(bytes.IndexByte(seen, 0))
}

func markSeen[T Width](values []T, options []games.Option, seen []byte) {
	last := uint64(len(seen) - 1)
	for i := range options {
		// Arithmetic, since the compiler would turn min into a branch that mispredicts.
		v := uint64(values[options[i].Key.Lo])
		v += (last - v) & uint64(int64(last-v)>>63)
		seen[v] = 1
	}
}

func defineGrundy(p *Proof, _ int32) Entry {
	if len(p.moves) == 0 && p.Game == games.Poisoned {
		return Entry{Held: games.Outcome, Result: 1}
	}
	p.seen = slices.Grow(p.seen[:0], len(p.moves)+1)[:len(p.moves)+1]
	clear(p.seen)
	for _, m := range p.moves {
		if after := &m.after; after.Held.Has(games.Grundy) && after.Grundy < uint64(len(p.seen)) {
			p.seen[after.Grundy] = true
		}
	}
	return Nimber(uint64(slices.Index(p.seen, false)))
}
