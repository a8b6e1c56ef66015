package value

import (
	"fmt"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
)

// Rounds is the bit of games.Values that has a name there, but no constant.
const Rounds = games.Distance << 1

// With cycles, Grundy values are found in rounds, from 1. An entry is that in
// which a position got its value, or 0 if it never did: the value is then infinite,
// and the Grundy column has 0. Nobody asks for rounds; they come with the values.
var round = Kind{
	Value:   Rounds,
	Since:   2,
	Applies: func(Game) bool { return false },

	Tag: 'n',
	Decode: func(e Entry, _ games.Kind, stored uint64) Entry {
		if e.Held, e.Round = e.Held|Rounds, stored; stored == 0 {
			e.Held &^= games.Grundy
		}
		return e
	},
}

// Infinite reports whether the Grundy value is an infinite one.
func (e Entry) Infinite() bool { return e.Held.Has(Rounds) && e.Round == 0 }

// DeriveRound adds to e the generalised Grundy value that a position must have,
// and its round. It takes the values of the options, and a way to those of theirs.
//
// The value can only be the mex n of the options' finite values. It is found once
// every lower value has been, and each option has either been labelled or has an
// option labelled n. If that never happens, the value is infinite.
func DeriveRound(e Entry, after []Entry, replies func(option int) ([]Entry, error)) (Entry, error) {
	const never = math.MaxUint64
	earliest := slices.Repeat([]uint64{never}, len(after)+1)
	for _, o := range after {
		if !o.Infinite() && o.Grundy < uint64(len(earliest)) {
			earliest[o.Grundy] = min(earliest[o.Grundy], o.Round)
		}
	}
	n := uint64(slices.Index(earliest, never))
	last := slices.Max(append(earliest[:n], 0))
	for i, o := range after {
		cleared := o.Round
		if o.Infinite() {
			cleared = never
		}
		if cleared <= last {
			continue
		}
		further, err := replies(i)
		if err != nil {
			return Entry{}, err
		}
		for _, reply := range further {
			if !reply.Infinite() && reply.Grundy == n {
				cleared = min(cleared, reply.Round)
			}
		}
		last = max(last, cleared)
	}
	if e.Held |= Rounds; last != never {
		e.Held, e.Grundy, e.Round = e.Held|games.Grundy, n, last+1
	}
	return e, nil
}

func claimRound(e Entry) string {
	if e.Infinite() && e.Grundy == 0 {
		return "an infinite Grundy value"
	}
	return fmt.Sprintf("the Grundy value %d from round %d", e.Grundy, e.Round)
}
