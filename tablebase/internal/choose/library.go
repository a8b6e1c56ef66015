// Package choose finds the table that answers a question among the files of a
// library, and when none does, says why and what to build.
package choose

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// Extension ends the name of every table in a library.
const Extension = ".tb"

// Config says where a library is and which games it knows, as tablebase.LibraryConfig describes.
type Config struct {
	// Dirs has at least one folder.
	Dirs    []string
	Cache   string
	Specs   []games.Spec
	Resolve probe.Resolver
}

// A Library is some folders of tables. It remembers each file's card, and looks
// at the folders again for each question.
type Library struct {
	config Config

	mu sync.Mutex
	// known holds the current file at each path that has been looked at.
	known map[string]*volume
	// kept are the open tables that have a descriptor, the oldest first, and crowded
	// means that another has had to do without.
	kept    []*volume
	crowded bool
	// stale means that a card has proved wrong, so the cache is to be made anew.
	stale  bool
	closed bool
}

// A Failure is a file in a library that cannot be used.
type Failure struct {
	// Table is the file's name.
	Table string
	Err   error
}

// NewLibrary returns a library. It opens no file until it is asked something.
func NewLibrary(c Config) *Library {
	return &Library{config: c, known: map[string]*volume{}}
}

// Each visits every file of the library in order of name, with its table or the
// reason that it has none. The error is for a folder that cannot be read.
func (l *Library) Each(visit func(name string, t *probe.Table, err error)) error {
	volumes, err := l.borrowAll()
	if err != nil {
		return err
	}
	var first *volume
	for _, v := range volumes {
		if first == nil || first.name != v.name {
			first = v
		}
		switch {
		case v.err != nil:
			visit(v.name, nil, v.err)
		case v != first:
			visit(v.name, nil, fmt.Errorf("%s is another table than %s, which that name stands for; rename one", v.path, first.path))
		default:
			t, err := v.open()
			visit(v.name, t, err)
		}
		l.release(v)
	}
	return nil
}

// Close closes the tables; those of an open [Selection] close with it.
func (l *Library) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	var errs []error
	for path := range l.known {
		errs = append(errs, l.retire(path))
	}
	return errors.Join(errs...)
}

func (l *Library) release(volumes ...*volume) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range volumes {
		_ = v.letGo() // a file that was only read has nothing to lose
	}
	if i := slices.IndexFunc(l.kept, func(v *volume) bool { return v.users == 0 }); l.crowded && i >= 0 {
		l.crowded, _ = false, l.kept[i].close() // as above
	}
}

// retire forgets the file at path. The caller holds the lock, as for forget.
func (l *Library) retire(path string) error {
	v := l.known[path]
	delete(l.known, path)
	if v == nil || v.users > 0 || v.table == nil {
		return nil
	}
	return v.close()
}

// forget drops a card that its file has not borne out.
func (l *Library) forget(v *volume) {
	if l.stale = true; l.known[v.path] == v {
		delete(l.known, v.path)
	}
}

// spec returns the game of that name, in any letter case, or nil.
func (l *Library) spec(name string) *games.Spec {
	for i := range l.config.Specs {
		if strings.EqualFold(l.config.Specs[i].Name, name) {
			return &l.config.Specs[i]
		}
	}
	return nil
}
