package value

import (
	"fmt"
	"math"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/codec"
)

// An entry is the score, zigzagged.
var score = Kind{
	Value:    games.Score,
	Since:    1,
	Applies:  func(g Game) bool { return g.Kind == games.Scoring },
	Required: always,

	Tag:    's',
	Decode: func(e Entry, _ games.Kind, stored uint64) Entry { return e.withScore(codec.Unzigzag(stored)) },
	Tally:  tallyByParity,

	Follow: Rule{bestMargin[uint8], bestMargin[uint16], bestMargin[uint32], bestMargin[uint64]},
	Define: func(p *Proof, end int32) Entry {
		best := int64(end)
		for i, m := range p.moves {
			if margin := m.points + m.forMover(m.after.Score); i == 0 || margin > best {
				best = margin
			}
		}
		return Entry{}.withScore(best)
	},

	Number: func(dst []byte, e Entry) []byte { return strconv.AppendInt(dst, e.Score, 10) },
	Phrase: func(e Entry) string { return fmt.Sprintf("Score %+d from here", e.Score) },
	Claim:  func(e Entry) string { return fmt.Sprintf("the score %d", e.Score) },
}

func (e Entry) withScore(n int64) Entry {
	e.Held, e.Score, e.Result = e.Held|games.Score, n, sign(n)
	return e
}

// bestMargin cannot overflow: a move adds less than 2^31, and a game of 2^32
// moves would need more layers or positions than any index has.
func bestMargin[T Width](_ *Evaluator, scores []T, options []games.Option, end int32) uint64 {
	if len(options) == 0 {
		return codec.Zigzag(int64(end))
	}
	best := int64(math.MinInt64)
	for i := range options {
		o := &options[i]
		after := codec.Unzigzag(uint64(scores[o.Key.Lo]))
		if !o.Again {
			after = -after
		}
		best = max(best, int64(o.Points)+after)
	}
	return codec.Zigzag(best)
}
