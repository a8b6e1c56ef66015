// Package lend lets package solve make a table that has no file, with no export from package tablebase.
package lend

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Table returns a *tablebase.Table, a type that cannot be named beneath that package, which sets it.
var Table func(f *store.File, kind *index.Kind, g games.Game) any
