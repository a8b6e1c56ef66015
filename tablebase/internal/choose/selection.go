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

// A Selection is the tables that a [Selector] named. They stay open until it is
// closed, even if their files are replaced or removed.
type Selection struct {
	library  *Library
	selector Selector
	// spec is nil for a game that the library does not know.
	spec *games.Spec
	// byFile means that the selector named the one table, and not a game.
	byFile bool
	// tables are in order of preference: the most values, then the smallest.
	tables []*probe.Table
	// resized are the game's tables of another size than its name stands for. They
	// answer for their own positions, but never for the start.
	resized []*probe.Table
	// namesake is the file that has the game's own name. It comes before the others.
	namesake *probe.Table
	// failures are unreadable files that may be tables of this game.
	failures []Failure
	borrowed []*volume
	closing  sync.Once
}

// Close lets the selection's tables go.
func (s *Selection) Close() { s.closing.Do(func() { s.library.release(s.borrowed) }) }

// Skipped returns the unreadable files that might have been selected.
func (s *Selection) Skipped() []Failure { return slices.Clone(s.failures) }

// Tables returns those that were selected, in order of preference.
func (s *Selection) Tables() []*probe.Table { return s.tables }

// Candidates yields the tables to put q to, best first. If those that cover q
// would answer differently, it ends with an error. After the last, see Diagnose.
func (s *Selection) Candidates(q referee.Query) iter.Seq2[*probe.Table, error] {
	return func(yield func(*probe.Table, error) bool) {
		tables := s.holding(s.tables)
		if len(s.resized) > 0 && !referee.AsksForStart(q.Position) {
			tables = slices.Concat(tables, s.holding(s.resized))
		}
		if slices.Contains(tables, s.namesake) && !yield(s.namesake, nil) {
			return
		}
		if disagree(tables, q) {
			// A damaged table keeps its say, so that damage never changes the rules in force.
			tables = slices.DeleteFunc(slices.Clone(tables), func(t *probe.Table) bool { return refused(t.Covers(q)) })
			if disagree(tables, q) {
				yield(nil, s.ambiguous(q.Position, tables))
				return
			}
		}
		for _, t := range tables {
			if !yield(t, nil) {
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
		return s.namesake, nil
	}
	tables := s.holding(s.tables)
	if len(tables) == 0 {
		return nil, s.Diagnose(referee.Query{}, nil)
	}
	if slices.ContainsFunc(tables, func(t *probe.Table) bool { return !t.Header.Rules.Equal(tables[0].Header.Rules) }) {
		return nil, s.ambiguous("", tables)
	}
	if err := tables[0].Load(); fault.IsDamage(err) {
		return nil, err
	}
	return tables[0], nil
}

// holding returns the tables that have the values that are needed.
func (s *Selection) holding(tables []*probe.Table) []*probe.Table {
	if s.selector.Values == 0 {
		return tables
	}
	return slices.DeleteFunc(slices.Clone(tables), func(t *probe.Table) bool { return !t.Header.Values.Has(s.selector.Values) })
}

// disagree reports whether the tables could answer q differently.
func disagree(tables []*probe.Table, q referee.Query) bool {
	return slices.ContainsFunc(tables, func(t *probe.Table) bool {
		a, b := &t.Header, &tables[0].Header
		return !a.Rules.SameGame(b.Rules) || referee.AsksForStart(q.Position) && a.Start != b.Start
	})
}

func (s *Selection) ambiguous(position string, tables []*probe.Table) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%d tables of %s fit", len(tables), s.selector.Name)
	switch {
	case slices.ContainsFunc(tables, func(t *probe.Table) bool { return !t.Header.Rules.SameGame(tables[0].Header.Rules) }):
		b.WriteString(", and their rules differ")
	case disagree(tables, referee.Query{Position: position}):
		b.WriteString(", and their starts differ")
	}
	b.WriteString("; name one of them, or add the flags that built it:")
	for _, t := range tables {
		fmt.Fprintf(&b, "\n  %s", t.Name)
		spec := s.library.spec(t.Header.Rules.Game)
		for _, p := range slices.Concat(t.Header.Rules.Params, t.Header.Rules.Extent) {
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
