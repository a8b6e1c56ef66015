package choose

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
	"github.com/mexbase/mexbase/tablebase/internal/referee"
)

// A Selection is the tables that a [Selector] named. Once open they stay so until
// it is closed, even if their files are replaced or removed.
type Selection struct {
	library  *Library
	selector Selector
	// spec is nil for a game that the library does not know.
	spec *games.Spec
	// byFile means that the selector named the one table, and not a game.
	byFile bool
	// tables are in order of preference: the most values, then the smallest.
	tables []*volume
	// resized are the game's tables of another size than its name stands for. They
	// answer for their own positions, but never for the start.
	resized []*volume
	// namesake is the file that has the game's own name. It comes before the others.
	namesake *volume
	// failures are unreadable files that may be tables of this game.
	failures []Failure
	borrowed []*volume
	closing  sync.Once
}

// Close lets the selection's tables go.
func (s *Selection) Close() { s.closing.Do(func() { s.library.release(s.borrowed...) }) }

// Skipped returns the unreadable files that might have been selected.
func (s *Selection) Skipped() []Failure { return slices.Clone(s.failures) }

// Rules yields those of the selected tables, in order of preference. With a
// position, it leaves out the tables that do not cover it.
func (s *Selection) Rules(position string) iter.Seq[games.Rules] {
	return func(yield func(games.Rules) bool) {
		for _, v := range s.tables {
			if (position == "" || v.covers(referee.Query{Position: position}) == nil) && !yield(v.Rules) {
				return
			}
		}
	}
}

// refused reports whether an error lies with the question, and not with the table.
func refused(err error) bool {
	return errors.Is(err, fault.ErrIllegal) || errors.Is(err, fault.ErrNotCovered)
}

// Only returns the one table for a question about a whole table. The selected
// tables may differ in their values and nothing else.
func (s *Selection) Only() (*probe.Table, error) {
	if s.namesake != nil {
		return s.namesake.open()
	}
	tables := s.holding(s.tables)
	if len(tables) == 0 {
		return nil, s.diagnose(referee.Query{})
	}
	if slices.ContainsFunc(tables, func(t *volume) bool { return !t.Rules.Equal(tables[0].Rules) }) {
		return nil, s.ambiguous("", tables)
	}
	t, err := tables[0].open()
	if err == nil && fault.IsDamage(t.Load()) {
		return nil, t.Load()
	}
	return t, err
}

// holding returns the tables that have the values that are needed.
func (s *Selection) holding(tables []*volume) []*volume {
	if s.selector.Values == 0 {
		return tables
	}
	return slices.DeleteFunc(slices.Clone(tables), func(t *volume) bool { return !t.Values.Has(s.selector.Values) })
}

// disagree reports whether the tables could answer q differently.
func disagree(tables []*volume, q referee.Query) bool {
	return slices.ContainsFunc(tables, func(t *volume) bool {
		a, b := t, tables[0]
		return !a.Rules.SameGame(b.Rules) || referee.AsksForStart(q.Position) && a.Start != b.Start
	})
}

func (s *Selection) ambiguous(position string, tables []*volume) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%d tables of %s fit", len(tables), s.selector.Name)
	switch {
	case slices.ContainsFunc(tables, func(t *volume) bool { return !t.Rules.SameGame(tables[0].Rules) }):
		b.WriteString(", and their rules differ")
	case disagree(tables, referee.Query{Position: position}):
		b.WriteString(", and their starts differ")
	case len(readings(tables, position)) > 1:
		b.WriteString(", and they take the text for different positions")
	}
	b.WriteString("; name one of them, or add the flags that built it:")
	for i, t := range tables {
		if i == 50 {
			fmt.Fprintf(&b, "\n  and %d more", len(tables)-i)
			break
		}
		fmt.Fprintf(&b, "\n  %s", t.name)
		spec := s.library.spec(t.Rules.Game)
		for _, p := range slices.Concat(t.Rules.Params, t.Rules.Extent) {
			if spec != nil {
				if _, isFlag := spec.Flag(p.Name); !isFlag { // such as the hash of a file
					continue
				}
			}
			fmt.Fprintf(&b, "  --%s=%s", p.Name, fault.Brief(p.Value))
		}
	}
	return fault.Errorf(fault.ErrAmbiguous, "%s", b.String())
}
