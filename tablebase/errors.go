package tablebase

import (
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// The kinds of failure, for [errors.Is].
var (
	// ErrIllegal is a position, move, term or flag that the rules do not allow.
	ErrIllegal = fault.ErrIllegal
	// ErrNotCovered is a legal position that no table holds; see [NotCoveredError].
	ErrNotCovered = fault.ErrNotCovered
	// ErrAmbiguous is a game's name that fits tables which would answer differently.
	ErrAmbiguous = fault.ErrAmbiguous
	// ErrNotFound is a name that is neither a file nor a game.
	ErrNotFound = fault.ErrNotFound
	// ErrUnsupported is a question that has no meaning for this game or table,
	// such as a sum in misère play.
	ErrUnsupported = fault.ErrUnsupported
	// ErrUnknownGame is a table whose game the resolver cannot make.
	ErrUnknownGame = fault.ErrUnknownGame
	// ErrDamaged is a file that is damaged, unfinished, not a table, or from a newer format.
	ErrDamaged = fault.ErrDamaged
)

// A NotCoveredError says which table would hold a position.
type NotCoveredError struct {
	// Position is empty if the question named none, or there are no rules to read it by.
	Position games.Position
	// Table is the file that was asked, or "" if it was the library.
	Table string
	// Missing are the values that were needed, where a table holds the position without them.
	Missing games.Values
	// Game and Flags are the arguments of "tablegen build" for such a table. Rules
	// that came from a file that is not known have the placeholder FILE.
	Game  string
	Flags games.Params
	// TooLarge means that the position is past the game's limits, so that no
	// table can hold it. Flags is then empty.
	TooLarge bool

	remarks choose.Remarks
}

func (e *NotCoveredError) Error() string {
	return (&choose.Advice{Position: e.Position, Table: e.Table, Missing: e.Missing, Game: e.Game, Flags: e.Flags, TooLarge: e.TooLarge, Remarks: e.remarks}).Error()
}

// Is matches ErrNotCovered.
func (e *NotCoveredError) Is(target error) bool { return target == ErrNotCovered }

func notCovered(a *choose.Advice) *NotCoveredError {
	return &NotCoveredError{a.Position, a.Table, a.Missing, a.Game, a.Flags, a.TooLarge, a.Remarks}
}

// exported gives an error from beneath this package the type that callers know.
func exported(err error) error {
	if advice := (*choose.Advice)(nil); errors.As(err, &advice) {
		return notCovered(advice)
	}
	if o := (*probe.Outside)(nil); errors.As(err, &o) {
		return outside{o}
	}
	return err
}

// outside is a NotCoveredError that is worked out only if it is looked at.
type outside struct{ *probe.Outside }

func (o outside) Error() string { return choose.Advise(o.Outside).Error() }

func (o outside) As(target any) bool {
	e, ok := target.(**NotCoveredError)
	if ok {
		*e = notCovered(choose.Advise(o.Outside))
	}
	return ok
}
