package tablebase

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/record"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Resolver makes the game that a table's rules describe. The rules may come
// from a stranger's file. It is never called for a table that stores its own moves.
type Resolver func(games.Rules) (games.Game, error)

// A Table is an open table file. Opening loads next to nothing, and a table
// keeps at most 8 MiB of what it has read.
type Table struct {
	name   string
	file   *store.File
	header store.Header
	// lent marks a table that a Library closes.
	lent bool

	// load sets the fields below, once; a library opens many tables and asks few.
	load func() error
	referee
	// Exactly one of indexed and recorded is set.
	indexed  games.Indexed
	shape    games.Shape
	recorded *record.Game
}

// Open opens the table at path for reading. If resolve is nil or does not know
// the game, [Table.Info] still works, and questions fail with [ErrUnknownGame].
func Open(path string, resolve Resolver) (*Table, error) {
	t, err := openFile(path, resolve)
	if err != nil {
		return nil, err
	}
	if err := t.load(); err != nil && !errors.Is(err, ErrUnknownGame) {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

func openFile(path string, resolve Resolver) (*Table, error) {
	file, err := store.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, kindError{err, ErrNotFound}
	}
	if err != nil {
		return nil, err
	}
	t := &Table{name: filepath.Base(path), file: file, header: file.Header()}
	t.load = sync.OnceValue(func() (err error) {
		defer guard(&err)
		if t.header.Index == store.Recorded {
			return t.loadRecorded()
		}
		return t.loadIndexed(resolve)
	})
	return t, nil
}

func (t *Table) loadRecorded() error {
	h := &t.header
	g, err := record.Open(h.Rules, h.Start, h.Positions, t.file)
	if err != nil {
		return err
	}
	t.recorded, t.referee = g, newReferee(g)
	return nil
}

func (t *Table) loadIndexed(resolve Resolver) error {
	h := &t.header
	if resolve == nil {
		return errorf(ErrUnknownGame, "%s needs the rules of %s to answer; open it with a resolver", t.name, h.Rules.Game)
	}
	g, err := resolve(h.Rules)
	if err != nil {
		return errorf(ErrUnknownGame, "%s needs the rules of %s to answer, which this program cannot supply: %w", t.name, h.Rules.Game, err)
	}
	indexed, ok := g.(games.Indexed)
	if !ok || !g.Rules().Equal(h.Rules) {
		return errorf(ErrUnknownGame, "%s was built from other rules of %s than the resolver made; build it again", t.name, h.Rules.Game)
	}
	t.indexed, t.shape, t.referee = indexed, indexed.Shape(), newReferee(g)
	switch dense := h.Index == store.Dense; {
	case dense != (t.shape.Size > 0):
		return t.file.Damaged("its kind of index is not that of its game")
	case dense && t.shape.Size != h.Positions:
		return t.file.Damaged("it holds %d positions where its rules have %d", h.Positions, t.shape.Size)
	case t.shape.Parts && !h.Values.Has(games.Grundy):
		return t.file.Damaged("its game is a sum of parts, but it holds no Grundy values")
	case h.Period != nil && t.heaps == nil:
		return t.file.Damaged("it records a period, but its game is not played on heaps")
	}
	return nil
}

// Close releases the file. It does nothing to a table that came from a [Library].
func (t *Table) Close() error {
	if t.lent {
		return nil
	}
	return t.file.Close()
}

// Name returns the name of the file, without its folder.
func (t *Table) Name() string { return t.name }

// Game returns the rules that the table answers by.
func (t *Table) Game() (games.Game, error) {
	if err := t.load(); err != nil {
		return nil, err
	}
	return t.game, nil
}

// Nimbers returns the Grundy values of the single heaps, for reading in bulk.
// It reports false unless this is a table of single heaps.
func (t *Table) Nimbers() (games.Nimbers, bool) {
	if t.load() != nil || t.heaps == nil {
		return nil, false
	}
	return t.file, true
}

// Draw describes a position that this table's answers named. It reports false
// if the game has no drawing or the position is too large for one.
func (t *Table) Draw(p games.Position) (games.Drawing, bool) {
	if t.load() != nil {
		return games.Drawing{}, false
	}
	drawer, ok := t.game.(games.Drawer)
	if !ok {
		return games.Drawing{}, false
	}
	p, err := t.game.Parse(string(p))
	if err != nil {
		return games.Drawing{}, false
	}
	return drawer.Draw(p)
}
