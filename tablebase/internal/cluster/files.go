package cluster

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// What follows a shard's name in the names of its task's other files.
const (
	draftMark  = ".tmp-"
	failedMark = ".failed"
)

// draftOf returns a name, beside path, that no other run has. It says where the run is.
func draftOf(path string) string {
	host, _ := os.Hostname() // it is only for people
	return fmt.Sprintf("%s%s%s-%d-%s", path, draftMark, host, os.Getpid(), rand.Text()[:8])
}

// place gives a synced draft its name, for good.
func place(draft, path string) error {
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return work.SyncFolder(filepath.Dir(path))
}

// writeWhole writes a small file, which appears whole or not at all.
func writeWhole(path string, data []byte) error {
	draft := draftOf(path)
	defer os.Remove(draft)
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return place(draft, path)
}

// removeDrafts removes what runs have begun of a file. It is only tidiness.
func removeDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), filepath.Base(path)+draftMark) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), e.Name()))
		}
	}
}
