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

	"github.com/mexbase/mexbase/tablebase/internal/fault"
)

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
	if len(l.config.Dirs) == 1 {
		return volumes, nil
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

// A sighting is what the file system said of a path, at a time.
type sighting struct {
	name, path string
	stamp      stamp
	isDir      bool
	err        error
	time       time.Time
}

func (l *Library) borrowFolder(dir string) ([]*volume, error) {
	dir = filepath.Clean(dir)
	folder, names, err := listTables(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("the library cannot be read: %w", err)
	}
	defer folder.Close()

	// A small folder is as soon opened as its cards are read.
	var cards func() map[string]*cachedCard
	cache, outdated := l.cardCachePath(dir), false
	if len(names) > keptOpen {
		cards = sync.OnceValue(func() map[string]*cachedCard { return readCards(cache) })
		l.mu.Lock()
		if len(l.known) < len(names)/2 {
			go cards() // meanwhile, since each takes as long as the other
			l.known = grown(l.known, len(names))
		}
		l.mu.Unlock()
	}
	seen, now, prefix := make([]sighting, len(names)), time.Now(), strings.TrimSuffix(filepath.Join(dir, "x"), "x")
	for i, name := range names {
		s := &seen[i]
		s.name, s.path, s.time = name, prefix+name, now
		s.stamp, s.isDir, s.err = stampOf(folder, s.path)
	}
	volumes := make([]*volume, 0, len(names))
	for i := range seen {
		if v, isNew := l.borrowSeen(&seen[i], cards); v != nil {
			volumes, outdated = append(volumes, v), outdated || isNew
		}
	}
	if outdated && cards != nil && cache != "" {
		_ = writeCards(cache, volumes) // the next question is only slower without it
	}
	return volumes, nil
}

func grown(known map[string]*volume, more int) map[string]*volume {
	larger := make(map[string]*volume, len(known)+more)
	maps.Copy(larger, known)
	return larger
}

// listTables opens a folder, and returns the names of its tables in order.
func listTables(dir string) (folder *os.File, names []string, err error) {
	// The last dot makes it fail on anything but a folder, where a pipe would hang.
	if folder, err = os.Open(dir + string(filepath.Separator) + "."); err != nil {
		return nil, nil, err
	}
	if names, err = folder.Readdirnames(0); err != nil {
		return nil, nil, errors.Join(err, folder.Close())
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !hasExtension(name) || strings.HasPrefix(name, "._") // macOS leaves such files on other systems' disks
	})
	slices.Sort(names)
	return folder, names, nil
}

func hasExtension(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }

// borrow returns the file that is at path now, to be released; nil if there is none.
func (l *Library) borrow(path string) *volume {
	s := sighting{name: filepath.Base(path), path: path, time: time.Now()}
	s.stamp, s.isDir, s.err = stampOf(nil, path)
	v, _ := l.borrowSeen(&s, nil)
	return v
}

// borrowSeen takes the file's card from cards, which may be nil, or else from the
// file, and then reports it as new.
func (l *Library) borrowSeen(s *sighting, cards func() map[string]*cachedCard) (v *volume, isNew bool) {
	path, stamp, err := s.path, s.stamp, s.err
	l.mu.Lock()
	defer l.mu.Unlock()
	// An open file keeps its inode, so no other file can have taken its stamp.
	if v = l.known[path]; v != nil && err == nil && v.stamp == stamp && (v.settled || v.table != nil) {
		v.users++
		return v, false
	}
	_ = l.retire(path) // a file that was only read has nothing to lose
	v = &volume{library: l, name: s.name, path: path, stamp: stamp, settled: stamp.settled(s.time), err: err, users: 1}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return v, false
	case err != nil || s.isDir:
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
