// Package fault holds the kinds of failure that tablebase and solve export, so
// that the packages beneath them can return those kinds.
package fault

import (
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
)

// The failures of reading. Package tablebase documents them.
var (
	ErrIllegal     = errors.New("illegal")
	ErrNotCovered  = errors.New("not covered")
	ErrAmbiguous   = errors.New("ambiguous")
	ErrNotFound    = errors.New("no such table")
	ErrUnsupported = errors.New("unsupported")
	ErrUnknownGame = errors.New("unknown game")
	ErrDamaged     = errors.New("the table is damaged")
)

// The reasons for which a build is refused.
var (
	ErrOptions = errors.New("the options do not suit the game")
	ErrExists  = errors.New("another file is in the way")
	ErrLocked  = errors.New("another build is writing the table")
	ErrNoSpace = errors.New("not enough disk space")
	ErrMemory  = errors.New("not enough memory")
)

type marked struct {
	error
	kind error
}

func (e marked) Unwrap() []error { return []error{e.error, e.kind} }

// Mark makes err match a kind, without the kind's own words.
func Mark(kind, err error) error { return marked{err, kind} }

// Errorf is fmt.Errorf for an error of one kind.
func Errorf(kind error, format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), kind}
}

// BlameInput marks an error from a game as the fault of the text that it was
// given, unless it is known to lie elsewhere.
func BlameInput(err error, format string, args ...any) error {
	if IsDamage(err) || errors.Is(err, games.ErrRules) {
		return err
	}
	return Errorf(ErrIllegal, format+"%w", append(args, err)...)
}

// IsDamage reports whether err lies with a table's file.
func IsDamage(err error) bool { return errors.Is(err, ErrDamaged) }

// GuardReading, when deferred, turns a panic in a game's code into an error: a
// forged table can hand a game keys that it never made.
func GuardReading(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%w: %v; check the table with tablegen verify --deep", games.ErrRules, r)
	}
}

// Guard, when deferred, turns a panic in a game's code into an error.
func Guard(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("panic: %v", r)
	}
}

// Brief shortens text for a message.
func Brief[T ~string](text T) string { return games.Excerpt(text, 72) }
