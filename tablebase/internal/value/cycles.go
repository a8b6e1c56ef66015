package value

import "github.com/mexbase/mexbase/games"

// DeriveCyclic returns the result, score and remoteness that a position of a game
// with cycles must have, given all the values of each of its options.
//
// That is a proof only because remoteness is part of it. It falls with each move
// of the side that is ahead, so a win cannot go round in a circle. And a position
// is drawn only if its best move leaves a draw, so no win hides among the draws.
func DeriveCyclic(g games.Kind, options []games.Option, after []Entry, end int32) Entry {
	margin := func(e Entry) int64 {
		if g == games.Scoring {
			return e.Score
		}
		return int64(e.Result)
	}
	best, length := int64(end), uint64(0)
	if g != games.Scoring {
		best = int64((&Proof{Game: g}).bestResult(end).Result)
	}
	for i, e := range after {
		m := move{again: options[i].Again}
		if v, n := m.forMover(margin(e)), e.Remoteness+1; i == 0 || v > best || v == best && (n < length) == (v > 0) {
			best, length = v, n
		}
	}
	want := Entry{Held: games.Outcome, Result: sign(best)}
	if g == games.Scoring {
		want = Entry{}.withScore(best)
	}
	if best != 0 {
		want.Held, want.Remoteness = want.Held|games.Remoteness, length
	}
	return want
}

// ClaimCyclic words what DeriveCyclic and DeriveRound return.
func ClaimCyclic(e Entry) string {
	if e.Held.Has(games.Score) {
		return score.Claim(e) + ", " + remoteness.Claim(e)
	}
	if e.Held.Has(Rounds) {
		return claimRound(e) + ", " + remoteness.Claim(e)
	}
	return remoteness.Claim(e)
}
