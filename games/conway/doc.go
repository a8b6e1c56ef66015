// Package conway is the arithmetic of short partisan games in normal play:
// canonical forms, their sums, negatives and order, their thermographs, and the
// notation of CGSuite.
//
// A game is {Left's options | Right's options}. Dropping the dominated options
// and bypassing the reversible ones leaves a [Form] that is unique to the game's
// value. An [Arena] holds each form once, so two of its forms are equal in value
// exactly when they are ==.
//
// Forms can grow exponentially under addition. So that text from a stranger is
// safe to evaluate, an arena does a bounded amount of work and then fails with
// [ErrTooLarge]; see [Arena.Allow]. A number plus ups plus a nimber is kept as
// those three, so 1000000 or *1000000 costs no more than 1.
package conway

import (
	"errors"
	"fmt"
)

// The limits. Whatever passes one fails with [ErrTooLarge].
const (
	// MaxNumber bounds the size of a number, and the count of ups. A
	// denominator is at most 2^64.
	MaxNumber = 1_000_000_000_000_000_000
	// MaxDepth bounds the nesting of a form and of text. It also bounds the ups
	// and the nimber of a [NumberUpStar] whose options are needed, as they are to
	// add it to any other kind of form.
	MaxDepth = 1024
	// MaxText bounds the bytes of text, read or written.
	MaxText = 1 << 20
	// DefaultWork is the steps that a new arena may take: about a second's worth.
	DefaultWork = 100_000_000
)

// ErrTooLarge marks a game or a calculation that passes a limit.
var ErrTooLarge = errors.New("too large")

// A Side is one of the two players.
type Side int

// The players. Left gains from positive values.
const (
	Left Side = iota
	Right
)

var sides = [...]Side{Left, Right}

// Other returns the opponent.
func (s Side) Other() Side { return 1 - s }

func (s Side) String() string { return [...]string{"Left", "Right"}[s] }

// A failure unwinds a recursion, which would otherwise test for an error at
// every comparison. It never leaves the package.
type failure struct{ error }

func tooLarge(format string, args ...any) failure {
	return failure{fmt.Errorf("%w: %s", ErrTooLarge, fmt.Sprintf(format, args...))}
}

// catch, deferred, turns a failure into an error.
func (a *Arena) catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err, a.stack = r.error, a.stack[:0]
	default:
		panic(r)
	}
}
