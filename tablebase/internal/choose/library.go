// Package choose finds the table that answers a question among the files of a
// library, and when none does, says why and what to build.
package choose

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/probe"
)

// Extension ends the name of every table in a library.
const Extension = ".tb"

// Config says where a library is and which games it knows, as tablebase.LibraryConfig describes.
type Config struct {
	Dir     string
	Specs   []games.Spec
	Resolve probe.Resolver
}

// A Library is a folder of tables. It keeps them open between questions, and
// looks at the folder again for each.
type Library struct {
	config Config

	mu sync.Mutex
	// open holds the current file at each path that has been asked for.
	open   map[string]*volume
	closed bool
}

// A volume is one state of one file. It closes when its last user lets go; the
// library counts as one while the file is current.
type volume struct {
	name  string
	stat  fs.FileInfo
	table *probe.Table
	// err, if there is no table, says why.
	err   error
	users int
}

// A Failure is a file in a library that cannot be used.
type Failure struct {
	// Table is the file's name.
	Table string
	Err   error
}

// NewLibrary returns a library. It opens no file until it is asked something.
func NewLibrary(c Config) *Library {
	return &Library{config: c, open: map[string]*volume{}}
}

// Each visits every file of the library in order of name, with its table or the
// reason that it has none. The error is for a folder that cannot be read.
func (l *Library) Each(visit func(name string, t *probe.Table, err error)) error {
	volumes, err := l.borrowAll()
	if err != nil {
		return err
	}
	defer l.release(volumes)
	for _, v := range volumes {
		visit(v.name, v.table, v.err)
	}
	return nil
}

// Close closes the tables; those of an open [Selection] close with it.
func (l *Library) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	var errs []error
	for path := range l.open {
		errs = append(errs, l.retire(path))
	}
	return errors.Join(errs...)
}

// borrowAll returns every table file of the folder, to be released.
func (l *Library) borrowAll() ([]*volume, error) {
	entries, err := os.ReadDir(filepath.Clean(l.config.Dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the library cannot be read: %w", err)
	}
	var volumes []*volume
	for _, e := range entries {
		if !hasExtension(e.Name()) || strings.HasPrefix(e.Name(), "._") { // macOS leaves such files on other systems' disks
			continue
		}
		if v := l.borrow(filepath.Join(l.config.Dir, e.Name())); v != nil {
			volumes = append(volumes, v)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.open) > len(volumes) {
		for path, v := range l.open {
			if !slices.Contains(volumes, v) {
				_ = l.retire(path) // a file that was only read has nothing to lose
			}
		}
	}
	return volumes, nil
}

func hasExtension(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }

// borrow returns the file that is at path now, to be released; nil if there is none.
func (l *Library) borrow(path string) *volume {
	stat, err := os.Stat(path)
	l.mu.Lock()
	defer l.mu.Unlock()
	v := l.open[path]
	if v != nil && err == nil && unchanged(v.stat, stat) {
		v.users++
		return v
	}
	_ = l.retire(path) // as above
	v = &volume{name: filepath.Base(path), stat: stat, err: err, users: 1}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return v
	case err != nil || stat.IsDir():
		return nil
	case l.closed:
		v.err = fmt.Errorf("the library is closed: %w", fs.ErrClosed)
		return v
	}
	v.table, v.err = probe.Open(path, l.config.Resolve)
	// Any other failure, such as a lock, may pass with no change to the file.
	if v.err == nil || fault.IsDamage(v.err) {
		l.open[path] = v
		v.users++
	}
	return v
}

func unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (l *Library) release(volumes []*volume) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range volumes {
		_ = v.letGo() // as above
	}
}

// retire forgets the file at path. The caller holds the lock, as for letGo.
func (l *Library) retire(path string) error {
	v := l.open[path]
	if v == nil {
		return nil
	}
	delete(l.open, path)
	return v.letGo()
}

func (v *volume) letGo() error {
	if v.users--; v.users > 0 || v.table == nil {
		return nil
	}
	return v.table.File.Close()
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
