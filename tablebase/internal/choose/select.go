package choose

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/value"
)

// A Selector names the tables that a question may be put to, as tablebase.Selector describes.
type Selector struct {
	Name   string
	Flags  games.Params
	Values games.Values
	Paths  bool
}

// openedFirst is how many of the likeliest tables a Selection opens at once, which
// holds them and tests their cards. The others wait until they are asked.
const openedFirst = 4

// Select finds the tables that s names. A game that has none still gives a
// Selection, which can tell an illegal position from one that is not covered.
func (l *Library) Select(s Selector) (*Selection, error) {
	sel, err := l.selectOnce(s)
	if err != nil {
		return nil, err
	}
	for _, v := range sel.tables[:min(len(sel.tables), openedFirst)] {
		if _, err := v.open(); err != nil {
			sel.Close()
			return l.selectOnce(s)
		}
	}
	return sel, nil
}

func (l *Library) selectOnce(s Selector) (sel *Selection, err error) {
	defer fault.GuardReading(&err)
	sel = &Selection{library: l, selector: s, spec: l.spec(s.Name)}
	if err := sel.fill(); err != nil {
		sel.Close()
		return nil, err
	}
	slices.SortStableFunc(sel.tables, byPreference)
	slices.SortStableFunc(sel.resized, byPreference)
	return sel, nil
}

// byPreference puts first a table with values that had to be asked for, then the one with the most values, then the smallest.
func byPreference(a, b *volume) int {
	return cmp.Or(cmp.Compare(b.Values&games.Canonical, a.Values&games.Canonical), cmp.Compare(value.Count(b.Values), value.Count(a.Values)),
		cmp.Compare(a.Positions, b.Positions), cmp.Compare(a.stamp.Size, b.stamp.Size))
}

func (s *Selection) fill() error {
	l, name := s.library, s.selector.Name
	isPath := strings.ContainsAny(name, `/\`) || !filepath.IsLocal(name)
	inLibrary := func(name string) (paths []string) {
		for _, dir := range l.config.Dirs {
			paths = append(paths, filepath.Join(dir, name))
		}
		return paths
	}
	var paths []string
	switch {
	case isPath && !s.selector.Paths, name == "":
		return fault.Errorf(fault.ErrNotFound, "%q is not the name of a table or a game", fault.Brief(name))
	case isPath:
		paths = []string{name, name + Extension}
	case s.spec != nil:
		// A file that is called after a game is found among that game's tables.
	case !hasExtension(name):
		paths = inLibrary(name + Extension)
	case s.selector.Paths:
		paths = append([]string{name}, inLibrary(name)...)
	default:
		paths = inLibrary(name)
	}
	if found, err := s.takeFile(paths...); found {
		return err
	}
	if isPath {
		return fault.Errorf(fault.ErrNotFound, "%s", cmp.Or(dangling(name), dangling(name+Extension), "there is no file "+name))
	}
	known, err := s.takeGame()
	if known || err != nil {
		return err
	}
	if s.selector.Paths {
		if found, err := s.takeFile(name, name+Extension); found {
			return err
		}
	}
	if len(s.failures) > 0 && !hasExtension(name) && strings.HasPrefix(s.failures[0].Table, strings.ToLower(name)+"-") {
		return s.failures[0].Err
	}
	return s.notFound()
}

// takeFile selects the first of these files that exists.
func (s *Selection) takeFile(paths ...string) (found bool, err error) {
	for _, path := range paths {
		v := s.library.borrow(path)
		if v == nil {
			continue
		}
		s.borrowed = append(s.borrowed, v)
		if v.err != nil {
			return true, v.err
		}
		s.tables, s.failures, s.byFile, s.spec = []*volume{v}, nil, true, s.library.spec(v.Rules.Game)
		if len(s.selector.Flags) == 0 {
			return true, nil
		}
		flags := s.selector.Flags
		if misere, ok := v.Rules.Params.Lookup(misereFlag); ok && !flags.Has(misereFlag) {
			flags = flags.With(games.Param{Name: misereFlag, Value: misere})
		}
		if !(&matcher{spec: s.spec, name: v.Rules.Game, flags: flags}).matches(v) {
			return true, fault.Errorf(fault.ErrIllegal, "the flags do not describe %s; leave them out, or give a game's name in place of the file's", v.name)
		}
		return true, nil
	}
	return false, nil
}

// takeGame selects the tables of the game of that name, and reports whether there is such a game.
func (s *Selection) takeGame() (known bool, err error) {
	name, flags := s.selector.Name, s.selector.Flags
	if s.spec != nil {
		if err := checkFlags(s.spec, flags); err != nil {
			return true, err
		}
	}
	if s.borrowed, err = s.library.borrowAll(); err != nil {
		return false, err
	}
	m := matcher{spec: s.spec, name: name, flags: flags}
	loose := m
	loose.anyExtent = true
	settlesExtent := s.spec != nil && slices.ContainsFunc(s.spec.Flags, func(f games.Flag) bool {
		return f.Extent && f.Type == games.IntFlag && f.Default != ""
	})
	known = s.spec != nil
	for _, v := range s.borrowed {
		if v.err != nil {
			s.failures = append(s.failures, Failure{v.name, v.err})
			continue
		}
		known = known || m.calls(v.Rules)
		namesake := v.name == name+Extension && len(flags) == 0 && s.namesake == nil
		if namesake {
			s.namesake = v
		}
		if namesake || m.matches(v) {
			s.tables = append(s.tables, v)
		} else if settlesExtent && loose.matches(v) {
			s.resized = append(s.resized, v)
		}
	}
	if s.namesake != nil {
		// The name is first of all that file's, so its rules hold beyond its extent too.
		s.tables = slices.DeleteFunc(s.tables, func(t *volume) bool { return !t.Rules.SameGame(s.namesake.Rules) })
	}
	if len(s.failures) > 0 {
		s.failures = slices.DeleteFunc(s.failures, s.ofAnotherGame())
	}
	return known, nil
}

// ofAnotherGame returns a test for files that cannot be the one that is wanted.
// An unreadable file has only its name to go by.
func (s *Selection) ofAnotherGame() func(Failure) bool {
	ours := []string{strings.ToLower(s.selector.Name)}
	if s.spec != nil {
		if g, _, err := improvise(s.spec, s.selector.Flags); err == nil {
			label, _, _ := strings.Cut(g.Rules().Label, "-")
			ours = append(ours, g.Rules().Game, label)
		}
	}
	return func(f Failure) bool {
		calledAfter := func(game string) bool {
			return strings.HasPrefix(f.Table, game+"-") || f.Table == game+Extension
		}
		return !slices.ContainsFunc(ours, calledAfter) &&
			slices.ContainsFunc(s.library.config.Specs, func(spec games.Spec) bool { return calledAfter(spec.Name) })
	}
}

func (s *Selection) notFound() error {
	const most = 12
	var files, names []string
	for _, v := range s.borrowed {
		files = append(files, strings.TrimSuffix(v.name, Extension))
		if v.err == nil {
			names = append(names, v.Rules.Game)
		}
	}
	for _, spec := range s.library.config.Specs {
		names = append(names, spec.Name)
	}
	slices.Sort(names)
	text := fmt.Sprintf("%q is neither a table in %s nor a game", fault.Brief(s.selector.Name), strings.Join(s.library.config.Dirs, " or "))
	for _, cause := range s.library.Absent() {
		text += "; " + cause
	}
	if len(files) > most {
		files = append(files[:most], fmt.Sprintf("and %d more", len(files)-most))
	}
	if len(files) > 0 {
		text += "\nThe tables are " + strings.Join(files, ", ")
	}
	if len(names) > 0 {
		text += "\nThe games are " + strings.Join(slices.Compact(names), ", ")
	}
	return fault.Errorf(fault.ErrNotFound, "%s", text)
}
