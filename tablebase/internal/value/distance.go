package value

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

var distance = Kind{
	Value: games.Distance,
	Since: 1,
	// No theorem carries distances along with a period.
	Applies: func(g Game) bool { return (!g.Heaps || g.LayerIsDistance) && !g.Cycles },

	Tag:     'd',
	Implied: func(g Game, _ games.Values) bool { return g.LayerIsDistance },
	Decode:  func(e Entry, _ games.Kind, stored uint64) Entry { return e.WithDistance(stored) },

	Follow: Rule{longest[uint8], longest[uint16], longest[uint32], longest[uint64]},
	// The parts of a sum are played out one after another.
	Add: func(sum, part Entry) Entry {
		var overflow uint64
		if sum.Distance, overflow = bits.Add64(sum.Distance, part.Distance, 0); overflow != 0 {
			sum.Held, sum.Distance = sum.Held&^games.Distance, 0
		}
		return sum
	},
	Define: func(p *Proof, _ int32) Entry {
		var most uint64
		for _, m := range p.moves {
			most = max(most, m.after.Distance+1)
		}
		return Entry{}.WithDistance(most)
	},

	Number: func(dst []byte, e Entry) []byte { return strconv.AppendUint(dst, e.Distance, 10) },
	Phrase: func(e Entry) string { return fmt.Sprintf("distance %d", e.Distance) },
	Claim:  func(e Entry) string { return fmt.Sprintf("the distance %d", e.Distance) },
}

// WithDistance returns e with a distance, which an index may know without a column.
func (e Entry) WithDistance(n uint64) Entry {
	e.Held, e.Distance = e.Held|games.Distance, n
	return e
}

func longest[T Width](_ *Evaluator, distances []T, options []games.Option, _ int32) uint64 {
	var most, sum uint64
	for i := range options {
		if sum += uint64(distances[options[i].Key.Lo]); !options[i].More {
			most, sum = max(most, sum+1), 0
		}
	}
	return most
}
