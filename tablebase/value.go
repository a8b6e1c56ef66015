package tablebase

import (
	"cmp"
	"errors"
	"math/bits"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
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

// An Outcome is the outcome class of a position of an impartial game. In other
// games it is empty.
type Outcome string

// The outcome classes.
const (
	// N means that the next player wins: the one to move.
	N Outcome = "N"
	// P means that the previous player wins.
	P Outcome = "P"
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
	// Held says which of Grundy, Score, Remoteness and Distance are known; the
	// others are 0.
	Held                 games.Values
	Grundy               uint64
	Score                int64
	Remoteness, Distance uint64
	ToMove               games.Player
	// Points are those of player 1 and player 2 so far, in a scoring game.
	Points [2]int64
}

// Minimax returns +1 if player 1 wins, 0 for a draw and -1 if player 2 wins.
func (v Value) Minimax() int { return v.Result.Sign() * int(side(v.ToMove)) }

// FinalMargin returns player 1's points less player 2's at the end of a scoring game.
func (v Value) FinalMargin() int64 { return v.Points[0] - v.Points[1] + side(v.ToMove)*v.Score }

// side turns a margin for the player into one for player 1, and back.
func side(p games.Player) int64 { return int64(3 - 2*p) }

// Value returns the values of one position, and is the quickest way to ask.
// The empty text and "start" mean the game's start.
func (t *Table) Value(position string) (v Value, err error) {
	defer guard(&err)
	v, _, err = t.reach(Query{Position: position})
	return v, err
}

// reach returns the value of the position that q leads to, and the moves played on the way.
func (t *Table) reach(q Query) (Value, []string, error) {
	if err := t.load(); err != nil {
		return Value{}, nil, err
	}
	at, played, err := t.follow(q)
	if err != nil {
		return Value{}, nil, t.refusal(err, games.Position(strings.TrimSpace(q.Position)), q)
	}
	e, err := t.entry(at.position)
	if err != nil {
		return Value{}, nil, t.refusal(err, at.position, q)
	}
	return t.valueOf(at, e), played, nil
}

// valueOf turns what is stored for a position's key into the position's own value.
func (t *Table) valueOf(at state, e store.Entry) Value {
	v := Value{
		Position: at.position, ToMove: at.toMove, Points: at.points, Result: resultOf(int64(e.Result)),
		Held: e.Held, Grundy: e.Grundy, Score: e.Score, Remoteness: e.Remoteness, Distance: e.Distance,
	}
	switch {
	case t.kind == games.Scoring:
		if t.tallied != nil {
			v.Score = t.tallied.Score(at.position, e.Score)
		}
		v.Result = resultOf(side(v.ToMove) * v.FinalMargin())
	case t.kind == games.WinDrawLoss:
		if v.Result == Draw {
			v.Held, v.Remoteness = v.Held&^games.Remoteness, 0
		}
	case v.Result == Win:
		v.Outcome = N
	default:
		v.Outcome = P
	}
	return v
}

// errBeyond means that the table has no slot for a position.
var errBeyond = errors.New("beyond the table")

// entry returns what is stored for p, its parts combined. The functions below it
// work out a distance that is not stored only on request, since options need none.
func (t *Table) entry(p games.Position) (store.Entry, error) {
	if t.recorded != nil {
		return t.recordedEntry(p, true)
	}
	keys, ok := t.indexed.Keys(p, nil)
	if !ok {
		return store.Entry{}, errBeyond
	}
	return t.sumEntry(keys, true)
}

func (t *Table) recordedEntry(p games.Position, distance bool) (store.Entry, error) {
	slot, err := t.recorded.Slot(p)
	if err != nil {
		return store.Entry{}, err
	}
	e, err := t.file.Entry(slot)
	if err == nil && distance {
		e.Held |= games.Distance
		e.Distance, err = t.recorded.Distance(slot)
	}
	return e, err
}

// sumEntry adds up independent parts: Grundy values by xor, and distances as they are.
func (t *Table) sumEntry(keys []games.Key, distance bool) (store.Entry, error) {
	sum, err := t.keyEntry(keys[0], distance)
	if err != nil || len(keys) == 1 {
		return sum, err
	}
	for _, k := range keys[1:] {
		part, err := t.keyEntry(k, distance)
		if err != nil {
			return store.Entry{}, err
		}
		sum.Grundy ^= part.Grundy
		var overflow uint64
		if sum.Distance, overflow = bits.Add64(sum.Distance, part.Distance, 0); overflow != 0 {
			sum.Held &^= games.Distance
		}
	}
	if !sum.Held.Has(games.Distance) {
		sum.Distance = 0
	}
	sum.Result = nimResult(sum.Grundy)
	return sum, nil
}

func nimResult(grundy uint64) int8 {
	if grundy == 0 {
		return -1
	}
	return 1
}

func (t *Table) keyEntry(k games.Key, distance bool) (store.Entry, error) {
	slot, found := k.Lo, k.Lo < t.header.Positions || t.header.Period != nil
	if t.header.Index == store.Discovered {
		var err error
		if slot, found, err = t.file.Find(t.indexed.Layer(k), k); err != nil {
			return store.Entry{}, err
		}
	}
	if !found {
		return store.Entry{}, errBeyond
	}
	e, err := t.file.Entry(slot)
	if distance && t.shape.LayerIsDistance {
		e.Held, e.Distance = e.Held|games.Distance, t.indexed.Layer(k)
	}
	return e, err
}
