package solve

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// A build of FILE keeps its journal in FILE.partial, and only that outlives it.
// FILE.partial.lock keeps a second build out. FILE.partial.tmp-* are the mapped
// arrays and the table while it is written.

func (t *task) journalPath() string            { return t.path + ".partial" }
func (t *task) lockPath() string               { return t.journalPath() + ".lock" }
func (t *task) scratchPath(what string) string { return t.journalPath() + ".tmp-" + what }

// lock takes the build's lock, which the system releases if the process dies.
func (t *task) lock() (unlock func(), err error) {
	path := t.lockPath()
	for range 10 {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if ok, err := lock.TryLock(); err != nil {
			return nil, err
		} else if !ok {
			break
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
	return nil, refuse(ErrLocked, "another build is already writing %s (it holds the lock); wait for it, or choose another file with -o", t.path)
}

// removeScratch removes the temporary files of this build or of a dead one.
func (t *task) removeScratch() error {
	folder, prefix := filepath.Split(t.scratchPath(""))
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

// sweep removes what a build left that died just after it finished the table.
// It is only tidiness, so it gives up quietly, as on a read-only disk.
func (t *task) sweep() {
	_, errJournal := os.Stat(t.journalPath())
	_, errLock := os.Stat(t.lockPath())
	if errJournal != nil && errLock != nil {
		return
	}
	if unlock, err := t.lock(); err == nil {
		_, _ = t.removeScratch(), os.Remove(t.journalPath())
		unlock()
	}
}

// freeSpace returns the bytes that the build can count on, or false if the system does not say.
func (t *task) freeSpace() (int64, bool) {
	var kept int64
	if info, err := os.Stat(t.journalPath()); err == nil {
		kept = info.Size()
	}
	// The folder may not be there yet.
	for folder := filepath.Dir(t.path); ; folder = filepath.Dir(folder) {
		if free, err := freeBytes(folder); err == nil {
			return free + kept, true
		}
		if folder == filepath.Dir(folder) {
			return 0, false
		}
	}
}
