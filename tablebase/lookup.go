package tablebase

import (
	"cmp"
	"iter"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// The limits on how many moves an answer lists.
const (
	DefaultLimit = 1000
	MaxLimit     = 1_000_000
	// NoMoves asks for none.
	NoMoves = -1
)

// A Query is a position, with what is known of the game so far.
type Query struct {
	// Position is in the game's notation. Empty or "start" is the game's start.
	Position string
	// After holds moves to play first, separated by spaces; see [QuoteMove].
	After string
	// ToMove and Points are the state before those moves. Left unset, they are
	// what the position shows, or else player 1 at 0-0.
	ToMove games.Player
	Points *[2]int64
	// Limit is the most moves to list; 0 means DefaultLimit.
	Limit int
	// MaxText, unless 0, cuts the moves short once their positions pass so many
	// bytes. The best move always stays.
	MaxText int
}

// QuoteMove spells a move's name so that it is one word in [Query.After].
func QuoteMove(name string) string { return referee.QuoteMove(name) }

func (q Query) asked() referee.Query {
	return referee.Query{Position: q.Position, After: q.After, ToMove: q.ToMove, Points: q.Points}
}

// An Answer is a position's values and moves. A field that does not apply, or
// that the table does not hold, is nil. As JSON it is what "query --json" prints.
type Answer struct {
	// Table is the name of the file that answered.
	Table string `json:"table"`
	Game  string `json:"game"`
	// Position is spelt in the game's notation, and oriented as it was asked.
	Position games.Position `json:"position"`
	// Result is for the player to move, points so far included.
	Result     Result       `json:"result"`
	Outcome    Outcome      `json:"outcome"`
	Grundy     *uint64      `json:"grundy"`
	Infinite   *Infinite    `json:"infinite_grundy"`
	Score      *int64       `json:"score"`
	Distance   *uint64      `json:"distance"`
	Remoteness *uint64      `json:"remoteness"`
	ToMove     games.Player `json:"to_move"`
	// Points are those of player 1 and player 2 so far.
	Points *[2]int64 `json:"points"`
	// Minimax is +1 if player 1 wins, 0 for a draw and -1 if player 2 wins.
	Minimax int `json:"minimax"`
	// FinalMargin is player 1's points less player 2's at the end.
	FinalMargin *int64 `json:"final_margin"`
	// Canonical is the value whoever is to move.
	Canonical *Canonical `json:"canonical"`
	// Moves come best first, and equals in the game's order.
	Moves          []Move `json:"moves"`
	MovesTruncated bool   `json:"moves_truncated"`

	// Played are the names of the moves of Query.After.
	Played []string `json:"-"`
	// Notice warns that the position may not be the one that was meant, or that
	// best play runs into a rule that the table ignores.
	Notice string `json:"-"`

	entry value.Entry
	// asked is Query.Position, and chronicler the game if it is one.
	asked      string
	chronicler games.Chronicler
}

// Phrases words each of the position's values, as in "Grundy value *19" and "remoteness 18".
func (a *Answer) Phrases() (phrases []string) {
	if a.Infinite != nil {
		phrases = append(phrases, "Grundy value "+a.Infinite.String())
	}
	for k := range value.Each(a.entry.Held) {
		if k.Phrase != nil {
			phrases = append(phrases, k.Phrase(a.entry))
		}
	}
	return phrases
}

// A Move is a legal move with what it leads to.
type Move struct {
	Name string `json:"move"`
	// SAN is the move in standard algebraic notation, in a game that has one.
	SAN *string        `json:"san"`
	To  games.Position `json:"to"`
	// Result is for the player who makes the move.
	Result Result `json:"result"`
	// Best marks the quickest win, else a draw, else the slowest loss; in a scoring
	// game, the best margin, and with cycles the quickest or slowest way to it.
	// Without remoteness it marks every move of the best result.
	Best  bool  `json:"best"`
	After After `json:"after"`

	// Player makes the move. Margin is that player's lead at the end of a scoring game.
	Player games.Player `json:"-"`
	Margin int64        `json:"-"`
	// Repeats marks the last move of a [Table.Line] that has come back to one of its positions.
	Repeats bool `json:"-"`
}

// Label returns the name that people know the move by: its SAN if it has one.
func (m Move) Label() string {
	if m.SAN != nil {
		return *m.SAN
	}
	return m.Name
}

// After holds the values of the position that a move leaves.
type After struct {
	Outcome    Outcome      `json:"outcome"`
	Grundy     *uint64      `json:"grundy"`
	Infinite   *Infinite    `json:"infinite_grundy"`
	Score      *int64       `json:"score"`
	Remoteness *uint64      `json:"remoteness"`
	ToMove     games.Player `json:"to_move"`
	Points     *[2]int64    `json:"points"`
	Canonical  *Canonical   `json:"canonical"`
}

// Next returns the query for the position that m leaves.
func (m Move) Next() Query {
	return Query{Position: string(m.To), ToMove: m.After.ToMove, Points: m.After.Points}
}

// Lookup answers a query in full. Its cost follows the moves that it lists, even
// for a heap with 10^18 of them.
func (t *Table) Lookup(q Query) (a *Answer, err error) {
	defer fault.GuardReading(&err)
	if a, err = t.lookup(q); err != nil {
		return nil, err
	}
	if err := t.addCaveat(a); err != nil {
		return nil, err
	}
	return a, nil
}

func (t *Table) lookup(q Query) (a *Answer, err error) {
	defer fault.GuardReading(&err)
	limit, err := checkLimit(q.Limit)
	if err != nil {
		return nil, err
	}
	v, played, err := t.reach(q)
	if err != nil {
		return nil, err
	}
	options, truncated, err := t.bestWithin(&v, limit, q.MaxText)
	if err != nil {
		return nil, err
	}
	own := v.after()
	a = &Answer{
		Table: t.probe.Name, Game: t.probe.Header.Rules.Game, Position: v.Position, Result: v.Result, Outcome: v.Outcome,
		Grundy: own.Grundy, Infinite: v.Infinite, Score: own.Score, Distance: ifHeld(&v, games.Distance, &v.Distance), Remoteness: own.Remoteness,
		ToMove: v.ToMove, Points: own.Points, Minimax: v.Minimax(), FinalMargin: ifHeld(&v, games.Score, pointerTo(v.FinalMargin())),
		Moves: make([]Move, len(options)), MovesTruncated: truncated, Played: played, Notice: t.probe.Notice(q.Position), entry: v.entry(),
		asked: q.Position, chronicler: t.probe.Chronicler,
		Canonical: v.Canonical,
	}
	for i, o := range options {
		a.Moves[i] = o.move(&v, o.compare(options[0]) == 0)
	}
	return a, nil
}

// Line yields the moves of best play from q to the end of the game. On a huge
// heap that can be longer than anyone will wait, so stop when you have enough.
// In a game with cycles a line from a draw, or from a score of 0, ends at the first position that repeats.
func (t *Table) Line(q Query) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		q := q
		q.Limit = 1
		seen := map[games.Position]bool{}
		for {
			a, err := t.lookup(q)
			if err != nil {
				yield(Move{}, err)
				return
			}
			if len(a.Moves) == 0 {
				return
			}
			best := a.Moves[0]
			if a.Remoteness == nil && t.Cyclic() {
				seen[a.Position] = true
				best.Repeats = seen[best.To]
			}
			if !yield(best, nil) || best.Repeats {
				return
			}
			q = best.Next()
			q.Limit = 1
		}
	}
}

// Cyclic reports whether the game's positions can repeat. Endless play is then a draw.
func (t *Table) Cyclic() bool { return t.probe.Header.Game().Cycles }

func checkLimit(limit int) (int, error) {
	if limit > MaxLimit {
		return 0, fault.Errorf(ErrUnsupported, "a limit of %d moves is too large; the most is %d", limit, MaxLimit)
	}
	return max(cmp.Or(limit, DefaultLimit), 0), nil
}

func ifHeld[T any](v *Value, kind games.Values, field *T) *T {
	if !v.Held.Has(kind) {
		return nil
	}
	return field
}

// after points into v, which saves an allocation a field.
func (v *Value) after() After {
	return After{
		Outcome: v.Outcome, ToMove: v.ToMove, Infinite: v.Infinite, Canonical: v.Canonical,
		Grundy:     ifHeld(v, games.Grundy, &v.Grundy),
		Score:      ifHeld(v, games.Score, &v.Score),
		Remoteness: ifHeld(v, games.Remoteness, &v.Remoteness),
		Points:     ifHeld(v, games.Score, &v.Points),
	}
}

func (o *option) move(from *Value, best bool) Move {
	m := Move{Name: referee.MoveName(o.Move), To: o.To, Result: resultOf(o.rank), Best: best, After: o.left.after(), Player: from.ToMove}
	if o.SAN != "" {
		m.SAN = &o.SAN
	}
	if from.Held.Has(games.Score) {
		m.Margin = o.rank
	}
	return m
}
