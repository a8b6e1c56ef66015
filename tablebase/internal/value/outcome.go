package value

import (
	"math/bits"
	"sync/atomic"

	"github.com/mexbase/mexbase/games"
)

// The entries of an outcome column, for the player to move. An impartial game
// has a bit instead, which is set in a P-position.
const (
	Drawn = 0
	Lost  = 1
	Won   = 2
)

var outcome = Kind{
	Value:    games.Outcome,
	Since:    1,
	Applies:  func(g Game) bool { return g.Kind != games.Scoring },
	Required: always,

	Tag:     'o',
	Implied: func(_ Game, held games.Values) bool { return held&(games.Grundy|games.Remoteness) != 0 },
	Decode:  decodeOutcome,
	Tally:   tallyByParity,

	Follow: Rule{bestOutcome[uint8], bestOutcome[uint16], bestOutcome[uint32], bestOutcome[uint64]},
	Bit:    &BitColumn{For: games.Kind.Impartial, Tally: tallyBits, Follow: markP},
	Define: func(p *Proof, end int32) Entry {
		return Entry{Held: games.Outcome, Result: p.bestResult(end).Result}
	},

	Claim: claimResult,
}

func decodeOutcome(e Entry, g games.Kind, stored uint64) Entry {
	e.Held |= games.Outcome
	if stored != Drawn || g.Impartial() {
		e.Result = 1 - 2*int8(stored&1)
	}
	return e
}

// tallyByParity counts outcomes, remoteness and zigzagged scores alike: 0 draws, odd loses.
func tallyByParity(_ games.Kind, _ uint64, entries Packed) Summary {
	losses, draws := entries.odd(), entries.equal(Drawn)
	return Summary{Counts: Counts{Win: uint64(entries.Count) - losses - draws, Loss: losses, Draw: draws}}
}

func tallyBits(count int, words []uint64) Summary {
	var losses uint64
	for _, w := range words {
		losses += uint64(bits.OnesCount64(w))
	}
	return Summary{Counts: Counts{Win: uint64(count) - losses, Loss: losses}}
}

func bestOutcome[T Width](e *Evaluator, results []T, options []games.Option, end int32) uint64 {
	v := quickest(e, results, options, end)
	if v == Drawn {
		return Drawn
	}
	return Won - v&1
}

func markP(g games.Kind, words []uint64, slot uint64, options []games.Option) {
	if len(options) == 0 && g != games.Normal {
		return
	}
	for i := range options {
		if to := options[i].Key.Lo; atomic.LoadUint64(&words[to/64])>>(to%64)&1 != 0 {
			return
		}
	}
	atomic.OrUint64(&words[slot/64], 1<<(slot%64))
}

// Ending returns the entry of a position that has no moves.
func Ending(g games.Kind, end int32) uint64 {
	switch {
	case g == games.Normal || g == games.WinDrawLoss && end < 0:
		return Lost
	case g == games.WinDrawLoss && end == 0:
		return Drawn
	}
	return Won
}

func claimResult(e Entry) string { return [...]string{"a loss", "a draw", "a win"}[e.Result+1] }
