// Package games is the contract between a game's rules and the rest of mexbase.
//
// A [Game] is four methods, and that is enough to build a table: the solver
// walks the game from its start and records every position and move, so the
// file answers without the game's code. A game that also implements [Indexed]
// is solved far faster and stored far smaller, because only values (and perhaps
// keys) are kept; reading its tables needs the game again.
//
// Two things are kept apart throughout. A [Position] is text, as the user sees
// and orients it. A [Key] is what is stored, and may stand for many positions.
//
// Every method must be safe to call from many goroutines. Package gametest
// checks a game against this contract.
package games

import (
	"errors"
	"strings"
)

// A Position is a position in its game's notation, spelt as [Game.Parse] spells
// it. It says all that the future of the game depends on. Methods that take one
// may assume that it came from Parse, Start or a Move of the same rules.
type Position string

// A Move is one legal move from some position.
type Move struct {
	// Name tells the move from the others of its position. It has no control
	// characters, and no space at either end. Empty means that the move goes by
	// the position it leaves.
	Name string
	To   Position
	// SAN is the move in standard algebraic notation, in a game that has one. It
	// is shown beside Name, and the game's [MoveParser] takes either.
	SAN string
	// Points is what the mover gains and Conceded what the opponent gains, in
	// a Scoring game. Each, and their difference, lies within ±MaxPoints.
	Points, Conceded int64
	// Again means that the mover keeps the turn. Impartial games never set it.
	Again bool
	// Cells means that Name is cells of a [Grid] joined by "-", as in a1-b2. They
	// are the cells to click, and turn with the board; see [Declaration].
	Cells bool
}

// MaxPoints bounds the points of one move and of one end position, so that no
// margin can overflow.
const MaxPoints = 1_000_000_000

// A Game is a finite two-player game without chance or hidden information.
type Game interface {
	Rules() Rules
	Start() Position
	// Parse checks what a person typed and returns its one spelling. It accepts
	// every legal position of the rules, also beyond Rules.Extent. Its error
	// says what is wrong and shows a right position.
	Parse(text string) (Position, error)
	// Moves returns every legal move, always in the same order; none when the
	// game is over.
	Moves(p Position) ([]Move, error)
}

// An Ender values the positions that have no moves. Without it the player to
// move at the end has lost a WinDrawLoss game, and gains nothing in a Scoring
// one. Impartial games need none: their Kind decides.
type Ender interface {
	// End is for the player to move: +1, 0 or -1 in a WinDrawLoss game, and the
	// points still to be gained in a Scoring game.
	End(p Position) (int64, error)
}

// A Player is 1 or 2.
type Player int

// Other returns the opponent.
func (p Player) Other() Player { return 3 - p }

// A Sided game's positions say whose turn it is.
type Sided interface {
	ToMove(p Position) Player
	// WithToMove returns p with the turn given to player, or an error if the
	// position settles the turn otherwise.
	WithToMove(p Position, player Player) (Position, error)
}

// A Tallied game is an [Indexed] Scoring game whose positions show the points so
// far. Its keys may keep score in a unit of their own; a table's counts of wins,
// losses and draws then go by the sign of that score.
type Tallied interface {
	// Points returns those of player 1 and of player 2.
	Points(p Position) [2]int64
	// Score turns the score stored for p's key into p's own.
	Score(p Position, stored int64) int64
}

// A Rooted game has positions to be solved that its start may not reach.
type Rooted interface {
	Roots() []Position
}

// A MoveParser reads the names of its own moves, so it can take other spellings
// and say why a move is illegal. Without it a name is looked for in Moves.
type MoveParser interface {
	// ParseMove returns the move of p that has this name, or why there is none.
	ParseMove(p Position, name string) (Move, error)
}

// A SeveralMovesError is how a [MoveParser] says that a name stands for these moves
// in turn, as 4453 does for four columns of Connect Four. They are then played.
type SeveralMovesError []string

func (e SeveralMovesError) Error() string {
	return "it is several moves; give them one at a time, as in " + Excerpt(strings.Join(e, " "), 40)
}

// A Noticer warns of text that is legal but may not mean what its writer meant.
type Noticer interface {
	// Notice returns one sentence, or "" for none.
	Notice(text string) string
}

// ErrRules marks a fault in rules that a user wrote: a script that fails, a
// cycle, a move that breaks this contract.
var ErrRules = errors.New("fault in the rules")
