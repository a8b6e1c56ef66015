// Package engine names the way of solving that goes with each kind of index. An
// engine is a package beneath this one, and stands on package work.
package engine

import (
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine/canonical"
	"github.com/mexbase/mexbase/tablebase/internal/engine/dense"
	"github.com/mexbase/mexbase/tablebase/internal/engine/discover"
	"github.com/mexbase/mexbase/tablebase/internal/engine/quotient"
	"github.com/mexbase/mexbase/tablebase/internal/engine/record"
	"github.com/mexbase/mexbase/tablebase/internal/engine/retro"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// An Engine is a way of solving.
type Engine struct {
	// Forecast looks at the game for a moment, and writes nothing.
	Forecast func(context.Context, *work.Request, forecast.Effort) (forecast.Cost, error)
	// Begin returns the solver for a build whose journal is about to be read.
	Begin func(*work.Build) work.Solver
	// Grows reports whether a table of this shape can ever be grown from another.
	Grows func(games.Shape) bool
	// CheckFrom says why the request cannot take values from this table of the same
	// game, at that path, if it cannot. It is nil in an engine that never Grows.
	CheckFrom func(r *work.Request, old *store.Header, path string) error
	// Split shares a build out among machines. It is nil in an engine that cannot.
	Split *shard.Method
}

var engines = map[*index.Kind]Engine{
	index.Dense:      {dense.Forecast, dense.Begin, byExtent, dense.CheckFrom, nil},
	index.Discovered: {discover.Forecast, discover.Begin, never, nil, discover.Split},
	index.Tiered:     {retro.Forecast, retro.Begin, always, retro.CheckFrom, retro.Split},
	index.Quotient:   {quotient.Forecast, quotient.Begin, byExtent, dense.CheckFrom, nil},
	index.Regions:    {canonical.Forecast, canonical.Begin, never, nil, nil},
	index.Recorded:   {record.Forecast, record.Begin, never, nil, nil},
}

func byExtent(s games.Shape) bool { return s.Grows != "" }
func always(games.Shape) bool     { return true }
func never(games.Shape) bool      { return false }

// For returns the engine that solves a request.
func For(r *work.Request) Engine { return engines[r.Kind] }
