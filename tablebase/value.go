package tablebase

import (
	"cmp"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A Result is how the game ends for one player, under best play by both.
type Result string

// The results.
const (
	Win  Result = "win"
	Draw Result = "draw"
	Loss Result = "loss"
)

func resultOf(margin int64) Result { return [...]Result{Loss, Draw, Win}[cmp.Compare(margin, 0)+1] }

// Sign returns +1 for a win, 0 for a draw and -1 for a loss.
func (r Result) Sign() int {
	switch r {
	case Win:
		return 1
	case Loss:
		return -1
	}
	return 0
}

// An Outcome is the outcome class of a position of an impartial game, or of a
// [Canonical] value. A position of any other game has the empty one.
type Outcome string

// The outcome classes.
const (
	// N means that the next player wins: the one to move.
	N Outcome = "N"
	// P means that the previous player wins.
	P Outcome = "P"
	// D means that neither can force a win, in a game with cycles.
	D Outcome = "D"
)

// MarshalJSON writes the empty outcome as null.
func (o Outcome) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return strconv.AppendQuote(nil, string(o)), nil
}

// A Value is what a table knows of one position, without its moves.
type Value struct {
	Position games.Position
	// Result is for the player to move, points so far included.
	Result  Result
	Outcome Outcome
	// Held says which of Grundy, Score, Remoteness, Distance and Canonical are
	// known; the others are zero.
	Held                 games.Values
	Grundy               uint64
	Score                int64
	Remoteness, Distance uint64
	ToMove               games.Player
	// Points are those of player 1 and player 2 so far, in a scoring game.
	Points [2]int64
	// Infinite, unless nil, is the Grundy value, which Held then lacks.
	Infinite *Infinite
	// Canonical is nil unless the table holds canonical values.
	Canonical *Canonical

	// round is that in which a game with cycles got this Grundy value. A won sum makes progress by it.
	round uint64
}

// Minimax returns +1 if player 1 wins, 0 for a draw and -1 if player 2 wins.
func (v Value) Minimax() int { return v.Result.Sign() * int(side(v.ToMove)) }

// FinalMargin returns player 1's points less player 2's at the end of a scoring game.
func (v Value) FinalMargin() int64 { return v.Points[0] - v.Points[1] + side(v.ToMove)*v.Score }

// AppendValue appends one kind of value as a listing shows it, such as 19 for the
// Grundy value *19. It reports false, and appends nothing, if v does not hold it.
func (v *Value) AppendValue(dst []byte, kind games.Values) ([]byte, bool) {
	if kind == 0 || !v.Held.Has(kind) || value.Of(kind).Number == nil {
		return dst, false
	}
	return value.Of(kind).Number(dst, v.entry()), true
}

func (v *Value) entry() value.Entry {
	return value.Entry{Held: v.Held, Result: int8(v.Result.Sign()), Grundy: v.Grundy, Score: v.Score, Remoteness: v.Remoteness, Distance: v.Distance, Form: v.Canonical.form()}
}

func (v *Value) state() referee.State {
	return referee.State{Position: v.Position, ToMove: v.ToMove, Points: v.Points}
}

// side turns a margin for the player into one for player 1, and back.
func side(p games.Player) int64 { return int64(3 - 2*p) }

// Value returns the values of one position, and is the quickest way to ask.
// The empty text and "start" mean the game's start.
func (t *Table) Value(position string) (v Value, err error) {
	defer fault.GuardReading(&err)
	v, _, err = t.reach(Query{Position: position})
	return v, err
}

// reach returns the value of the position that q leads to, and the moves played on the way.
func (t *Table) reach(q Query) (Value, []string, error) {
	r, err := t.probe.Reach(q.asked())
	if err != nil {
		return Value{}, nil, exported(err)
	}
	v, err := t.wholeValue(r.State, r.Entry)
	return v, r.Played, err
}

// valueOf turns what is stored for a position's key into the position's own value.
func (t *Table) valueOf(at referee.State, e value.Entry) Value {
	v := Value{
		Position: at.Position, ToMove: at.ToMove, Points: at.Points, Result: resultOf(int64(e.Result)),
		Held: e.Held &^ value.Rounds, Grundy: e.Grundy, Score: e.Score, Remoteness: e.Remoteness, Distance: e.Distance, round: e.Round,
	}
	switch {
	case e.Form != nil:
		v.Canonical = canonicalOf(e.Form)
		v.Result = v.Canonical.Outcome.ResultFor(v.ToMove)
	case t.probe.Kind == games.Scoring:
		if t.probe.Tallied != nil {
			v.Score = t.probe.Tallied.Score(at.Position, e.Score)
		}
		v.Result = resultOf(side(v.ToMove) * v.FinalMargin())
	case t.probe.Kind == games.WinDrawLoss:
		if v.Result == Draw {
			v.Held, v.Remoteness = v.Held&^games.Remoteness, 0
		}
	case v.Result == Draw:
		v.Outcome = D
	case v.Result == Win:
		v.Outcome = N
	default:
		v.Outcome = P
	}
	return v
}
