package value

import (
	"fmt"
	"math"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// An entry is that of the outcome, plus 2r for a win or a loss in r moves. A
// scoring game has it only with cycles; the side that is ahead then counts as winning.
var remoteness = Kind{
	Value:   games.Remoteness,
	Since:   1,
	Applies: func(g Game) bool { return (g.Kind != games.Scoring || g.Cycles) && !g.Parts },
	// Without it, neither best play nor a proof could tell a win from going round in a circle.
	Required: func(g Game) bool { return g.Cycles },

	Tag: 'r',
	Decode: func(e Entry, g games.Kind, stored uint64) Entry {
		if g != games.Scoring {
			e.Held |= games.Outcome
		}
		if e.Result = 0; stored != Drawn {
			e.Held, e.Result, e.Remoteness = e.Held|games.Remoteness, 1-2*int8(stored&1), (stored-1)/2
		}
		return e
	},
	Tally: tallyByParity,

	Follow: Rule{quickest[uint8], quickest[uint16], quickest[uint32], quickest[uint64]},
	Define: func(p *Proof, end int32) Entry {
		best := p.bestResult(end)
		if best.Result == 0 {
			return Entry{Held: games.Outcome}
		}
		best.Held = games.Outcome | games.Remoteness
		return best
	},

	Number: func(dst []byte, e Entry) []byte { return strconv.AppendUint(dst, e.Remoteness, 10) },
	Phrase: func(e Entry) string { return fmt.Sprintf("remoteness %d", e.Remoteness) },
	Claim: func(e Entry) string {
		if !e.Held.Has(games.Remoteness) {
			return claimResult(e)
		}
		return fmt.Sprintf("%s in %d moves", claimResult(e), e.Remoteness)
	},
}

// quickest returns the quickest win, else a draw, else the slowest loss.
func quickest[T Width](e *Evaluator, results []T, options []games.Option, end int32) uint64 {
	if len(options) == 0 {
		return Ending(e.game.Kind, end)
	}
	// All three are from the opponent's side. leastLost stays at its start unless some entry is odd.
	leastLost, least, most := uint64(math.MaxUint64), uint64(math.MaxUint64), uint64(0)
	if e.game.Kind.Impartial() {
		for i := range options {
			v := uint64(results[options[i].Key.Lo])
			leastLost, most = min(leastLost, v|(v&1-1)), max(most, v)
		}
	} else {
		for i := range options {
			v := uint64(results[options[i].Key.Lo])
			if options[i].Again && v != Drawn {
				v = (v - 1) ^ 1 + 1
			}
			leastLost, least, most = min(leastLost, v|(v&1-1)), min(least, v), max(most, v)
		}
	}
	switch {
	case leastLost != math.MaxUint64:
		return leastLost - Lost + Won + 2
	case least == Drawn:
		return Drawn
	}
	return most - Won + Lost + 2
}

// bestResult has the winner hurry and the loser stall.
func (p *Proof) bestResult(end int32) Entry {
	best := Entry{Result: 1}
	switch p.Game {
	case games.Normal:
		best.Result = -1
	case games.WinDrawLoss:
		best.Result = sign(int64(end))
	default:
	}
	for i, m := range p.moves {
		result, length := int8(m.forMover(int64(m.after.Result))), m.after.Remoteness+1
		if i == 0 || result > best.Result || result == best.Result && (length < best.Remoteness) == (result > 0) {
			best.Result, best.Remoteness = result, length
		}
	}
	return best
}
