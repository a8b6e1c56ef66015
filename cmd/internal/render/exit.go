package render

import (
	"errors"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// ExitCode returns the exit code for an error from asking a table.
func ExitCode(err error) int {
	is := func(kind error) bool { return errors.Is(err, kind) }
	switch {
	case is(tablebase.ErrDamaged):
		return kit.ExitDamaged
	case is(tablebase.ErrNotCovered):
		return kit.ExitNotCovered
	case is(tablebase.ErrUnknownGame):
		return kit.ExitFailed
	case is(tablebase.ErrIllegal), is(tablebase.ErrAmbiguous), is(tablebase.ErrNotFound), is(tablebase.ErrUnsupported):
		return kit.ExitUsage
	}
	return kit.ExitFailed
}
