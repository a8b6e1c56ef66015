package tablebase

import (
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// The kinds of failure, for [errors.Is].
var (
	// ErrIllegal is a position, move, term or flag that the rules do not allow.
	ErrIllegal = errors.New("illegal")
	// ErrNotCovered is a legal position that no table holds; see [NotCoveredError].
	ErrNotCovered = errors.New("not covered")
	// ErrAmbiguous is a game's name that fits tables which would answer differently.
	ErrAmbiguous = errors.New("ambiguous")
	// ErrNotFound is a name that is neither a file nor a game.
	ErrNotFound = errors.New("no such table")
	// ErrUnsupported is a question that has no meaning for this game or table,
	// such as a sum in misère play.
	ErrUnsupported = errors.New("unsupported")
	// ErrUnknownGame is a table whose game the resolver cannot make.
	ErrUnknownGame = errors.New("unknown game")
	// ErrDamaged is a file that is damaged, unfinished, not a table, or from a newer format.
	ErrDamaged = store.ErrDamaged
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

	misere bool
	// detail is a remark on the position, and hint one on the flags that were given.
	detail, hint string
}

func (e *NotCoveredError) Error() string {
	game := e.Game
	if e.misere {
		game = "misère " + game
	}
	var text string
	switch {
	case e.Missing != 0 && e.Table != "":
		text = fmt.Sprintf("%s was built without %s values", e.Table, e.Missing)
	case e.Missing != 0:
		text = fmt.Sprintf("no table of %s has %s values for %s", game, e.Missing, brief(e.Position))
	case e.Table != "":
		text = fmt.Sprintf("%s does not cover %s", e.Table, brief(e.Position))
	case e.Position == "":
		text = fmt.Sprintf("the library has no table of %s that fits", game)
	default:
		text = fmt.Sprintf("no table of %s covers %s", game, brief(e.Position))
	}
	if e.TooLarge {
		text += ", and the position is too large for any table"
	}
	if e.detail != "" {
		text += ": " + e.detail
	}
	if e.hint != "" {
		text += "; " + e.hint
	}
	return text
}

// Is matches ErrNotCovered.
func (e *NotCoveredError) Is(target error) bool { return target == ErrNotCovered }

// kindError is an error of one of the kinds above, without the kind's own words.
type kindError struct {
	error
	kind error
}

func (e kindError) Unwrap() []error { return []error{e.error, e.kind} }

func errorf(kind error, format string, args ...any) error {
	return kindError{fmt.Errorf(format, args...), kind}
}

// blameInput marks an error from a game as the fault of the text that it was
// given, unless it is known to lie elsewhere.
func blameInput(err error, format string, args ...any) error {
	if isDamage(err) || errors.Is(err, games.ErrRules) {
		return err
	}
	return errorf(ErrIllegal, format+"%w", append(args, err)...)
}

// guard, when deferred, turns a panic in a game's code into an error: a forged
// table can hand a game keys that it never made.
func guard(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%w: %v; check the table with tablegen verify --deep", games.ErrRules, r)
	}
}

// brief shortens text for a message.
func brief[T ~string](text T) string { return games.Excerpt(text, 72) }

func isDamage(err error) bool { return errors.Is(err, ErrDamaged) }
