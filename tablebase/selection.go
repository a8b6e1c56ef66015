package tablebase

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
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
	tables []*Table
	// resized are the game's tables of another size than its name stands for. They
	// answer for their own positions, but never for the start.
	resized []*Table
	// namesake is the file that has the game's own name. It comes before the others.
	namesake *Table
	// failures are unreadable files that may be tables of this game.
	failures []Failure
	borrowed []*volume
	closing  sync.Once
}

// Close lets the selection's tables go.
func (s *Selection) Close() { s.closing.Do(func() { s.library.release(s.borrowed) }) }

// Skipped returns the unreadable files that might have been selected.
func (s *Selection) Skipped() []Failure { return slices.Clone(s.failures) }

// Covering returns the table that answers q: of those that cover its position,
// the one with the most values, then the smallest. If they differ in rules, or
// in start when q asks for the start, the error is [ErrAmbiguous].
func (s *Selection) Covering(q Query) (*Table, error) {
	return s.first(q, func(t *Table) error { return t.covers(q) })
}

// Lookup puts q to the table that Covering picks. If that one proves damaged and
// another covers the position, the other answers.
func (s *Selection) Lookup(q Query) (t *Table, a *Answer, err error) {
	t, err = s.first(q, func(t *Table) (err error) {
		a, err = t.Lookup(q)
		return err
	})
	return t, a, err
}

// Only returns the one table for a question about a whole table. The selected
// tables may differ in their values and nothing else.
func (s *Selection) Only() (*Table, error) {
	if s.namesake != nil {
		return s.namesake, nil
	}
	tables := s.holding(s.tables)
	if len(tables) == 0 {
		return nil, s.none(Query{}, nil)
	}
	if slices.ContainsFunc(tables, func(t *Table) bool { return !t.header.Rules.Equal(tables[0].header.Rules) }) {
		return nil, s.ambiguous("", tables)
	}
	if err := tables[0].load(); isDamage(err) {
		return nil, err
	}
	return tables[0], nil
}

func (t *Table) covers(q Query) (err error) {
	defer guard(&err)
	_, _, err = t.reach(q)
	return err
}

// holding returns the tables that have the values that are needed.
func (s *Selection) holding(tables []*Table) []*Table {
	if s.selector.Values == 0 {
		return tables
	}
	return slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return !t.header.Values.Has(s.selector.Values) })
}

// first returns the best table that ask succeeds on.
func (s *Selection) first(q Query, ask func(*Table) error) (*Table, error) {
	tables := s.holding(s.tables)
	if len(s.resized) > 0 && !asksForStart(q.Position) {
		tables = slices.Concat(tables, s.holding(s.resized))
	}
	if slices.Contains(tables, s.namesake) && ask(s.namesake) == nil {
		return s.namesake, nil
	}
	var refusals []error
	if disagree(tables, q) {
		// A damaged table keeps its say, so that damage never changes the rules in force.
		tables = slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool {
			err := t.covers(q)
			refused := errors.Is(err, ErrIllegal) || errors.Is(err, ErrNotCovered)
			if refused {
				refusals = append(refusals, err)
			}
			return refused
		})
		if disagree(tables, q) {
			return nil, s.ambiguous(q.Position, tables)
		}
	}
	for _, t := range tables {
		err := ask(t)
		if err == nil {
			return t, nil
		}
		refusals = append(refusals, err)
	}
	return nil, s.none(q, refusals)
}

// disagree reports whether the tables could answer q differently.
func disagree(tables []*Table, q Query) bool {
	return slices.ContainsFunc(tables, func(t *Table) bool {
		a, b := &t.header, &tables[0].header
		return !a.Rules.SameGame(b.Rules) || asksForStart(q.Position) && a.Start != b.Start
	})
}

func (s *Selection) ambiguous(position string, tables []*Table) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%d tables of %s fit", len(tables), s.selector.Name)
	switch {
	case slices.ContainsFunc(tables, func(t *Table) bool { return !t.header.Rules.SameGame(tables[0].header.Rules) }):
		b.WriteString(", and their rules differ")
	case disagree(tables, Query{Position: position}):
		b.WriteString(", and their starts differ")
	}
	b.WriteString("; name one of them, or add the flags that built it:")
	for _, t := range tables {
		fmt.Fprintf(&b, "\n  %s", t.name)
		spec := s.library.spec(t.header.Rules.Game)
		for _, p := range slices.Concat(t.header.Rules.Params, t.header.Rules.Extent) {
			if spec != nil {
				if _, isFlag := spec.Flag(p.Name); !isFlag { // such as the hash of a file
					continue
				}
			}
			fmt.Fprintf(&b, "  --%s=%s", p.Name, brief(p.Value))
		}
	}
	return errorf(ErrAmbiguous, "%s", b.String())
}

// none says why no table answers q, given what those that were asked said.
func (s *Selection) none(q Query, refusals []error) (err error) {
	defer guard(&err)
	for _, err := range refusals {
		if !errors.Is(err, ErrIllegal) && !errors.Is(err, ErrNotCovered) {
			return err
		}
	}
	err = s.diagnose(q)
	if e := (*NotCoveredError)(nil); errors.As(err, &e) {
		e.hint = s.nearMiss(e)
	}
	if len(s.failures) > 0 && errors.Is(err, ErrNotCovered) {
		// The position may well be covered, so the second error is only quoted.
		return fmt.Errorf("%w\nIt may be the table that is needed: apart from it, %s", s.failures[0].Err, err.Error())
	}
	return err
}
