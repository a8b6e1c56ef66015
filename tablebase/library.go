package tablebase

import (
	"errors"
	"sync"
	"weak"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/choose"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// LibraryConfig says where a library is and which games it knows.
type LibraryConfig struct {
	// Dir is the folder. It need not exist.
	Dir string
	// Specs are the games whose flags can narrow a choice of tables, and for which
	// the library can say what to build. Other tables go by their stored name and flags.
	Specs   []games.Spec
	Resolve Resolver
	// MoreDirs are further folders. A file's name stands for the first that has it.
	MoreDirs []string
	// CacheDir, unless empty, is a folder in which to note what each table of a large
	// library is, so that the next program need not open them all. It never changes an answer.
	CacheDir string
}

// A Library is a folder of tables. It keeps a few open between questions, and
// looks at the folder again for each, so it suits a server that runs for months.
type Library struct {
	files *choose.Library

	mu sync.Mutex
	// lent has, by path, the Table that callers hold, so that one file is one *Table.
	lent map[string]weak.Pointer[Table]
}

// A Failure is a file in a library that cannot be used.
type Failure struct {
	// Table is the file's name.
	Table string
	Err   error
}

// NewLibrary returns a library. It opens no file until it is asked something.
func NewLibrary(c LibraryConfig) *Library {
	config := choose.Config{Dirs: append([]string{c.Dir}, c.MoreDirs...), Cache: c.CacheDir, Specs: c.Specs, Resolve: c.Resolve}
	return &Library{files: choose.NewLibrary(config), lent: map[string]weak.Pointer[Table]{}}
}

// Tables describes the library's tables in order of name, and apart from them
// the files that cannot be read. The error is for a folder that cannot be read.
func (l *Library) Tables() (infos []Info, failures []Failure, err error) {
	infos = []Info{}
	err = l.files.Each(func(name string, t *probe.Table, err error) {
		info := Info{Err: err}
		if err == nil {
			info = (&Table{probe: t}).Info()
		}
		if info.Err == nil || errors.Is(info.Err, ErrUnknownGame) {
			infos = append(infos, info)
		} else {
			failures = append(failures, Failure{name, info.Err})
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return infos, failures, nil
}

// Absent says which of the library's folders, and of the links in them, lead nowhere.
func (l *Library) Absent() []string { return l.files.Absent() }

// Close closes the tables; those of an open [Selection] close with it.
func (l *Library) Close() error { return l.files.Close() }

func (l *Library) lend(p *probe.Table) *Table {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.lent[p.File.Path()].Value()
	if t == nil || t.probe != p {
		t = &Table{probe: p, lent: true}
		l.lent[p.File.Path()] = weak.Make(t)
	}
	return t
}

// A Selector names the tables that a question may be put to.
type Selector struct {
	// Name is a file's name in the library, with or without ".tb", or a game's name.
	Name string
	// Flags narrow a game's tables to those that the same flags would build. Play
	// is normal unless they include misere=true.
	Flags games.Params
	// Values are those that a table must hold.
	Values games.Values
	// Paths lets Name be the path of any file. Leave it false for names from a network.
	Paths bool
}

// A Selection is the tables that a [Selector] named. They stay open until it is
// closed, even if their files are replaced or removed. In a large library that
// holds of the likeliest few, and of the others from when they are first asked.
type Selection struct {
	library *Library
	chosen  *choose.Selection
}

// Select finds the tables that s names. A game that has none still gives a
// Selection, which can tell an illegal position from one that is not covered.
func (l *Library) Select(s Selector) (*Selection, error) {
	chosen, err := l.files.Select(choose.Selector(s))
	if err != nil {
		return nil, err
	}
	return &Selection{l, chosen}, nil
}

// Close lets the selection's tables go.
func (s *Selection) Close() { s.chosen.Close() }

// Skipped returns the unreadable files that might have been selected.
func (s *Selection) Skipped() (failures []Failure) {
	for _, f := range s.chosen.Skipped() {
		failures = append(failures, Failure(f))
	}
	return failures
}

// Covering returns the table that answers q: of those that cover its position,
// the one with the most values, then the smallest. If they differ in rules, or
// in start when q asks for the start, the error is [ErrAmbiguous].
func (s *Selection) Covering(q Query) (*Table, error) {
	return s.first(q, func(t *Table) error { return t.probe.Covers(q.asked()) })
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

// first returns the best table that ask succeeds on.
func (s *Selection) first(q Query, ask func(*Table) error) (_ *Table, err error) {
	defer func() { err = exported(err) }()
	defer fault.GuardReading(&err)
	var why error
	for choice := s.chosen.Choose(q.asked()); ; {
		candidate, err := choice.Next(why)
		if err != nil {
			return nil, err
		}
		t := s.library.lend(candidate)
		if why = ask(t); why == nil {
			return t, nil
		}
	}
}

// Only returns the one table for a question about a whole table. The selected
// tables may differ in their values and nothing else.
func (s *Selection) Only() (*Table, error) {
	t, err := s.chosen.Only()
	if err != nil {
		return nil, exported(err)
	}
	return s.library.lend(t), nil
}
