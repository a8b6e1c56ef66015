// Package probe reads the stored values of positions from one open table: it
// follows a query by the rules, finds the slots, and adds up the parts.
package probe

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/monoid"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Resolver makes the game that a table's rules describe.
type Resolver = func(games.Rules) (games.Game, error)

// A Table is an open table file. It is safe for goroutines.
type Table struct {
	// Name is that of the file, without its folder.
	Name      string
	File      *store.File
	Header    store.Header
	IndexKind *index.Kind

	// Load sets the fields below, once; a library opens many tables and asks few.
	Load func() error
	referee.Referee
	Index index.Index
	Shape games.Shape
	// Quotient is nil unless the table holds a misère quotient, which needs no game to read.
	Quotient *monoid.Quotient

	forms, scanned formCache
}

// Open opens a table, and reads only its header.
func Open(path string, resolve Resolver) (*Table, error) {
	file, kind, err := index.OpenFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Mark(fault.ErrNotFound, err)
	}
	if err != nil {
		return nil, err
	}
	return Of(file, kind, resolve), nil
}

// Of returns the table in an open file, which has that kind of index.
func Of(file *store.File, kind *index.Kind, resolve Resolver) *Table {
	t := &Table{Name: filepath.Base(file.Path()), File: file, Header: file.Header(), IndexKind: kind}
	t.Load = sync.OnceValue(func() error { return t.load(resolve) })
	return t
}

func (t *Table) load(resolve Resolver) (err error) {
	defer fault.GuardReading(&err)
	if t.Quotient, err = t.IndexKind.Quotient(t.File); err != nil {
		return err
	}
	var g games.Game
	if !t.IndexKind.SelfContained {
		if g, err = t.resolve(resolve); err != nil {
			return err
		}
		if missing := index.Describe(g).Required() &^ t.Header.Values; missing != 0 {
			return t.File.Damaged("it lacks the %v values that every table of its game holds", missing)
		}
	}
	if t.Index, err = t.IndexKind.Open(t.File, g); err != nil {
		return err
	}
	t.Referee, t.Shape = referee.New(t.Index.Game()), t.Index.Shape()
	return nil
}

func (t *Table) resolve(resolve Resolver) (games.Game, error) {
	rules := t.Header.Rules
	if resolve == nil {
		return nil, fault.Errorf(fault.ErrUnknownGame, "%s needs the rules of %s to answer; open it with a resolver", t.Name, rules.Game)
	}
	g, err := resolve(rules)
	if err != nil {
		return nil, fault.Errorf(fault.ErrUnknownGame, "%s needs the rules of %s to answer, which this program cannot supply: %w", t.Name, rules.Game, err)
	}
	if _, ok := g.(games.Indexed); !ok || !g.Rules().Equal(rules) {
		return nil, fault.Errorf(fault.ErrUnknownGame, "%s was built from other rules of %s than the resolver made; build it again", t.Name, rules.Game)
	}
	return index.GameFor(g, t.Header.Values), nil
}
