package choose

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// keptOpen is how many of a library's tables have a file descriptor, and how many
// stay open between questions. It leaves a server most of a limit of 128.
const keptOpen = 32

// A card is as much of a table's header as choosing needs. It only ever picks the
// file to open: every answer comes from that file itself.
type card struct {
	Rules     games.Rules
	Values    games.Values
	Positions uint64
	Start     games.Position
	Index     string
	Digest    string

	SelfContained, Periodic bool
}

func cardOf(t *probe.Table) card {
	h := &t.Header
	return card{h.Rules, h.Values, h.Positions, h.Start, h.Index, h.Digest, t.IndexKind.SelfContained, h.Period != nil}
}

// A volume is one state of one file of a library, which need not be open.
type volume struct {
	library    *Library
	name, path string
	stamp      stamp
	// settled means that the stamp was so when the card was read.
	settled bool
	card
	// err, if there is no card, says why.
	err error

	making  sync.Once
	game    games.Game
	gameErr error

	// The library's lock guards the rest. The table closes when its last user lets
	// go, unless the library keeps it.
	table *probe.Table
	users int
}

// errReplaced is for a file that is not the one whose card chose it.
var errReplaced = errors.New("was replaced while it was being chosen; ask again")

// open returns the table, for as long as the caller is a user of v.
func (v *volume) open() (*probe.Table, error) {
	l := v.library
	l.mu.Lock()
	defer l.mu.Unlock()
	if v.table != nil {
		return v.table, nil
	}
	err := v.load()
	if err == nil && (v.table.Header.Digest != v.Digest || !v.table.Header.Rules.Equal(v.Rules)) {
		err = errors.Join(fmt.Errorf("%s %w", v.path, errReplaced), v.close())
	}
	if err != nil {
		l.forget(v)
	}
	return v.table, err
}

// load opens the file. The caller holds the library's lock, as for close and letGo.
func (v *volume) load() (err error) {
	l := v.library
	var resolve probe.Resolver
	if l.config.Resolve != nil {
		resolve = func(games.Rules) (games.Game, error) { return v.resolve() }
	}
	if v.table, err = probe.Open(v.path, resolve); err != nil {
		return err
	}
	if len(l.kept) < keptOpen {
		l.kept = append(l.kept, v)
		return nil
	}
	if l.crowded, err = true, v.table.File.Detach(); err != nil {
		return errors.Join(err, v.close())
	}
	return nil
}

func (v *volume) close() error {
	t, l := v.table, v.library
	v.table, l.kept = nil, slices.DeleteFunc(l.kept, func(o *volume) bool { return o == v })
	return t.File.Close()
}

func (v *volume) letGo() error {
	if v.users--; v.users > 0 || v.table == nil || slices.Contains(v.library.kept, v) && v.library.known[v.path] == v {
		return nil
	}
	return v.close()
}

// resolve makes the game once, for choosing and for the table alike.
func (v *volume) resolve() (games.Game, error) {
	v.making.Do(func() {
		defer fault.GuardReading(&v.gameErr)
		v.game, v.gameErr = v.library.config.Resolve(v.Rules)
	})
	return v.game, v.gameErr
}

// rules returns the table's game, or nil if that takes the file.
func (v *volume) rules() games.Game {
	if v.library.config.Resolve == nil || v.SelfContained {
		return nil
	}
	if g, err := v.resolve(); err == nil && g != nil && g.Rules().Equal(v.Rules) {
		return g
	}
	return nil
}

// foresee returns the kind of error with which the table is sure to refuse q, or
// nil. It spares opening a thousand tables to find the one that is large enough.
func (v *volume) foresee(q referee.Query) (err error) {
	defer fault.GuardReading(&err)
	g := v.rules()
	if g == nil {
		return nil
	}
	r := referee.New(g)
	at, _, err := r.Follow(q)
	switch {
	case errors.Is(err, fault.ErrIllegal):
		return fault.ErrIllegal
	case err == nil && index.Lacks(v.Index, v.Periodic, g, at.Position):
		return fault.ErrNotCovered
	}
	return nil
}

func (v *volume) reach(q referee.Query) (probe.Reached, error) {
	t, err := v.open()
	if err != nil {
		return probe.Reached{}, err
	}
	return t.Reach(q)
}

// covers returns why the table cannot answer q, or nil.
func (v *volume) covers(q referee.Query) error {
	if err := v.foresee(q); refused(err) {
		return err
	}
	_, err := v.reach(q)
	return err
}
