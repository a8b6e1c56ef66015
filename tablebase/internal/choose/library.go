// Package choose finds the table that answers a question among the files of a
// library, and when none does, says why and what to build.
package choose

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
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

// borrowAll returns every table file in order of name and then of folder, to be
// released. Of copies with one name it returns the first.
func (l *Library) borrowAll() (volumes []*volume, err error) {
	for _, dir := range l.config.Dirs {
		found, err := l.borrowFolder(dir)
		if volumes = append(volumes, found...); err != nil {
			l.release(volumes...)
			return nil, err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stale = false; len(l.known) > len(volumes) {
		gone := maps.Clone(l.known)
		for _, v := range volumes {
			delete(gone, v.path)
		}
		for path := range gone {
			_ = l.retire(path) // a file that was only read has nothing to lose
		}
	}
	slices.SortStableFunc(volumes, func(a, b *volume) int { return strings.Compare(a.name, b.name) })
	distinct := volumes[:0]
	for _, v := range volumes {
		if n := len(distinct); n > 0 && distinct[n-1].name == v.name && distinct[n-1].Digest == v.Digest && v.err == nil {
			_ = v.letGo() // as above
		} else {
			distinct = append(distinct, v)
		}
	}
	return distinct, nil
}

func (l *Library) borrowFolder(dir string) (volumes []*volume, err error) {
	entries, err := os.ReadDir(filepath.Clean(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the library cannot be read: %w", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return !hasExtension(e.Name()) || strings.HasPrefix(e.Name(), "._") // macOS leaves such files on other systems' disks
	})
	// A small folder is as soon opened as its cards are read.
	var cards func() map[string]*filed
	cache, outdated := l.drawerPath(dir), false
	if len(entries) > keptOpen {
		cards = sync.OnceValue(func() map[string]*filed { return readDrawer(cache) })
	}
	for _, e := range entries {
		if v, isNew := l.borrow(filepath.Join(dir, e.Name()), cards); v != nil {
			volumes, outdated = append(volumes, v), outdated || isNew
		}
	}
	if outdated && cards != nil && cache != "" {
		_ = writeDrawer(cache, volumes) // the next question is only slower without it
	}
	return volumes, nil
}

func hasExtension(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }

// borrow returns the file that is at path now, to be released; nil if there is none.
// It takes the card from cards, which may be nil, or else from the file, and then reports it as new.
func (l *Library) borrow(path string, cards func() map[string]*filed) (v *volume, isNew bool) {
	now := time.Now()
	stamp, isDir, err := stampOf(path)
	l.mu.Lock()
	defer l.mu.Unlock()
	// An open file keeps its inode, so no other file can have taken its stamp.
	if v = l.known[path]; v != nil && err == nil && v.stamp == stamp && (v.settled || v.table != nil) {
		v.users++
		return v, false
	}
	_ = l.retire(path) // as above
	v = &volume{library: l, name: filepath.Base(path), path: path, stamp: stamp, settled: stamp.settled(now), err: err, users: 1}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return v, false
	case err != nil || isDir:
		return nil, false
	case l.closed:
		v.err = fmt.Errorf("the library is closed: %w", fs.ErrClosed)
		return v, false
	}
	if cards != nil && !l.stale {
		if f := cards()[v.name]; f != nil && f.Stamp == stamp {
			v.card, v.settled, l.known[path] = f.Card, true, v
			return v, false
		}
	}
	if v.err = v.load(); v.err == nil {
		if v.card = cardOf(v.table); cards != nil || !slices.Contains(l.kept, v) {
			v.err = v.close()
		}
	}
	// Any other failure, such as a lock, may pass with no change to the file.
	if v.err == nil || fault.IsDamage(v.err) {
		l.known[path] = v
	}
	return v, v.err == nil && v.settled
}

func (l *Library) release(volumes ...*volume) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range volumes {
		_ = v.letGo() // as above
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
