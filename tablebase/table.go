package tablebase

import (
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/lend"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Resolver makes the game that a table's rules describe. The rules may come
// from a stranger's file. It is never called for a table that stores its own moves.
type Resolver func(games.Rules) (games.Game, error)

// A Table is an open table file. Opening loads next to nothing, and a table
// keeps at most 8 MiB of what it has read.
type Table struct {
	probe *probe.Table
	// lent marks a table that its lender closes: a Library, or solve.Peek.
	lent bool
}

// Open opens the table at path for reading. If resolve is nil or does not know
// the game, [Table.Info] still works, and questions fail with [ErrUnknownGame].
func Open(path string, resolve Resolver) (*Table, error) {
	opened, err := probe.Open(path, resolve)
	if err != nil {
		return nil, err
	}
	t := &Table{probe: opened}
	if err := t.probe.Load(); err != nil && !errors.Is(err, ErrUnknownGame) {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

func init() {
	lend.Table = func(f *store.File, kind *index.Kind, g games.Game) any {
		return &Table{probe: probe.Of(f, kind, func(games.Rules) (games.Game, error) { return g, nil }), lent: true}
	}
}

// Close releases the file. It does nothing to a table that came from a [Library].
func (t *Table) Close() error {
	if t.lent {
		return nil
	}
	return t.probe.File.Close()
}

// Name returns the name of the file, without its folder.
func (t *Table) Name() string { return t.probe.Name }

// Game returns the rules that the table answers by.
func (t *Table) Game() (games.Game, error) {
	if err := t.probe.Load(); err != nil {
		return nil, err
	}
	return t.probe.Game, nil
}

// Nimbers returns the Grundy values of the single heaps, for reading in bulk.
// It reports false unless this is a table of single heaps in normal play.
func (t *Table) Nimbers() (games.Nimbers, bool) {
	if t.probe.Load() != nil || t.probe.Heaps == nil || !t.probe.Header.Values.Has(games.Grundy) {
		return nil, false
	}
	return t.probe.File, true
}

// Draw describes a position that this table's answers named. It reports false
// if the game has no drawing or the position is too large for one.
func (t *Table) Draw(p games.Position) (games.Drawing, bool) {
	if t.probe.Load() != nil {
		return games.Drawing{}, false
	}
	drawer, ok := t.probe.Game.(games.Drawer)
	if !ok {
		return games.Drawing{}, false
	}
	p, err := t.probe.Game.Parse(string(p))
	if err != nil {
		return games.Drawing{}, false
	}
	return drawer.Draw(p)
}
