package kit

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
)

// The exit codes of both commands.
const (
	ExitFailed      = 1
	ExitUsage       = 2
	ExitNotCovered  = 3
	ExitDamaged     = 4
	ExitInterrupted = 130
)

type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// WithCode gives err an exit code. It keeps nil as nil.
func WithCode(code int, err error) error {
	if err == nil {
		return nil
	}
	return exitError{err, code}
}

// Usagef returns an error with ExitUsage.
func Usagef(format string, args ...any) error {
	return WithCode(ExitUsage, fmt.Errorf(format, args...))
}

// BadInput gives an error from making a game or parsing text its exit code:
// ExitUsage, or ExitFailed for a fault in rules that a user wrote.
func BadInput(err error) error {
	if errors.Is(err, games.ErrRules) {
		return WithCode(ExitFailed, err)
	}
	return WithCode(ExitUsage, err)
}

// Silent ends a command that has already said what went wrong. Silent(0) is nil.
func Silent(code int) error {
	if code == 0 {
		return nil
	}
	return WithCode(code, errors.New(""))
}

// ExitCode returns the code that err carries, else the one that classify (which
// may be nil) gives it, else ExitFailed. A cancelled context is ExitInterrupted.
func ExitCode(err error, classify func(error) int) int {
	var coded exitError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &coded):
		return coded.code
	case errors.Is(err, context.Canceled):
		return ExitInterrupted
	case classify != nil && classify(err) != 0:
		return classify(err)
	}
	return ExitFailed
}
