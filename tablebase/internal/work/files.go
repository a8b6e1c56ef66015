package work

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
)

// A build of FILE keeps its journal in FILE.partial, and only that outlives it.
// FILE.partial.lock keeps a second build out. FILE.partial.tmp-* are the mapped
// arrays and the table while it is written.

func lockPath(table string) string                { return table + ".partial.lock" }
func (r *Request) journalPath() string            { return r.Path + ".partial" }
func (r *Request) scratchPath(what string) string { return r.journalPath() + ".tmp-" + what }

// journalVersion is that of the journal's records. Another starts every unfinished build afresh.
const journalVersion = 1

// identity tells this build's journal from any other's.
func (r *Request) identity() string {
	return fmt.Sprintln(journalVersion, r.Header.Rules.Fingerprint(), r.Header.Index, r.Header.Columns, r.Header.Start)
}

// Reserve creates the folder of a table, checks that it has room for so many more
// bytes, and takes the lock.
func Reserve(path string, bytes int64) (release func(), err error) {
	if free := freeSpace(path); bytes > free {
		return nil, fault.Errorf(fault.ErrNoSpace, "%s needs %s more of disk, and %s has %s free; make room, or choose another folder",
			filepath.Base(path), Size(bytes), filepath.Dir(path), Size(free))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		if inTheWay := new(fs.PathError); errors.Is(err, fs.ErrExist) && errors.As(err, &inTheWay) {
			if target, err := os.Readlink(inTheWay.Path); err == nil {
				return nil, fmt.Errorf("%s is a link to %s, which does not exist; make or mount that folder, or choose another", inTheWay.Path, target)
			}
		}
		return nil, err
	}
	return lock(path)
}

// A killed process keeps its lock until its memory is freed, and a script may
// start the next build before that. So a lock is tried for half a second.
const (
	lockTries = 25
	lockPause = 20 * time.Millisecond
)

// lock takes a table's lock, which the system releases if the process dies.
func lock(table string) (unlock func(), err error) {
	path := lockPath(table)
	for range lockTries {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if ok, err := lock.TryLock(); err != nil {
			return nil, err
		} else if !ok {
			time.Sleep(lockPause)
			continue
		}
		// The last holder removes the file as it leaves, and a lock on a removed file excludes nobody.
		held, errHeld := lock.Stat()
		named, errNamed := os.Stat(path)
		if errHeld == nil && errNamed == nil && os.SameFile(held, named) {
			return func() {
				// Windows removes a file only once it is closed. A lock file that stays does no harm.
				removed := os.Remove(path) == nil
				if lock.Close() == nil && !removed {
					_ = os.Remove(path)
				}
			}, nil
		}
		if err := lock.Close(); err != nil {
			return nil, err
		}
	}
	return nil, fault.Errorf(fault.ErrLocked, "another build or install is already writing %s (it holds the lock); wait for it, or write another file", table)
}

// removeScratch removes the temporary files of this build or of a dead one.
func (r *Request) removeScratch() error {
	folder, prefix := filepath.Split(r.scratchPath(""))
	files, err := os.ReadDir(filepath.Clean(folder))
	for _, f := range files {
		if strings.HasPrefix(f.Name(), prefix) {
			if failed := os.Remove(filepath.Join(folder, f.Name())); !errors.Is(failed, fs.ErrNotExist) {
				err = errors.Join(err, failed)
			}
		}
	}
	return err
}

// Sweep removes what a build left that died just after it finished the table.
// It is only tidiness, so it gives up quietly, as on a read-only disk.
func (r *Request) Sweep() {
	_, errJournal := os.Stat(r.journalPath())
	_, errLock := os.Stat(lockPath(r.Path))
	if errJournal != nil && errLock != nil {
		return
	}
	if unlock, err := lock(r.Path); err == nil {
		_ = r.removeScratch()
		// Any other journal is the work on a table that is to replace this one.
		if journal.Belongs(r.journalPath(), r.identity()) {
			_ = os.Remove(r.journalPath())
		}
		unlock()
	}
}

// DiskRoom returns the bytes that the build can count on, its journal's among them.
func (r *Request) DiskRoom() int64 {
	free := freeSpace(r.Path)
	if info, err := os.Stat(r.journalPath()); err == nil {
		free += min(info.Size(), math.MaxInt64-free)
	}
	return free
}

// freeSpace returns the bytes free for a file, whose folder may not be there
// yet, or math.MaxInt64 if the system does not say.
func freeSpace(path string) int64 {
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if free, err := freeBytes(folder); err == nil {
			return free
		}
		if folder == filepath.Dir(folder) {
			return math.MaxInt64
		}
	}
}
