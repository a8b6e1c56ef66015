package tablebase_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// largeShelf has nim up to each of 1 to 8, in 80 files, and returns a maker of libraries that share a cache.
func largeShelf(t *testing.T) (open func() *tablebase.Library, dir, cache string) {
	t.Helper()
	dir, cache = t.TempDir(), t.TempDir()
	for i := range 80 {
		path := filepath.Join(dir, fmt.Sprintf("t%02d.tb", i))
		if i%10 == 0 {
			write(path, game(fmt.Sprint("nim max=", 1+i/10)), 0)
		} else {
			copyFile(t, filepath.Join(dir, fmt.Sprintf("t%02d.tb", i-1)), path)
		}
	}
	time.Sleep(50 * time.Millisecond) // a file that has only just been written is not cached
	return func() *tablebase.Library {
		l := tablebase.NewLibrary(tablebase.LibraryConfig{Dir: dir, CacheDir: cache, Specs: catalog.All(), Resolve: catalog.Resolve})
		t.Cleanup(func() { _ = l.Close() })
		return l
	}, dir, cache
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	if err := os.WriteFile(to, must(os.ReadFile(from)), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	open, dir, cache := largeShelf(t)
	for range 2 {
		wantTable(t, open(), "nim", "7", "t60.tb")
		_, err := ask(open(), "nim", "9")
		wantError(t, err, tablebase.ErrNotCovered, "9")
	}

	// Another table in the same file, with the same size and time.
	other, path := filepath.Join(t.TempDir(), "k.tb"), filepath.Join(dir, "t33.tb")
	write(other, game("kayles max=5"), 0)
	before := must(os.Stat(path))
	copyFile(t, other, path)
	if err := errors.Join(os.Chtimes(path, before.ModTime(), before.ModTime()), os.Remove(filepath.Join(dir, "t60.tb"))); err != nil {
		t.Fatal(err)
	}
	wantTable(t, open(), "kayles", "5", "t33.tb")
	wantTable(t, open(), "nim", "7", "t61.tb")

	for _, file := range must(filepath.Glob(filepath.Join(cache, "*"))) {
		data := must(os.ReadFile(file))
		data[len(data)/2]++
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantTable(t, open(), "kayles", "5", "t33.tb")
}

func TestTablesInUseHoldFewDescriptors(t *testing.T) {
	open, dir, _ := largeShelf(t)
	before, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Skip("descriptors cannot be counted here")
	}
	library := open()
	if infos, failures, err := library.Tables(); len(infos) != 80 || err != nil {
		t.Fatal(len(infos), failures, err)
	}
	var tables []*tablebase.Table
	for i := range 80 {
		sel := must(library.Select(tablebase.Selector{Name: fmt.Sprintf("t%02d", i)}))
		defer sel.Close()
		tables = append(tables, must(sel.Only()))
	}
	if held := len(must(os.ReadDir("/proc/self/fd"))) - len(before); held > 40 {
		t.Errorf("80 tables hold %d descriptors", held)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	for i, table := range tables {
		if v, err := table.Value(fmt.Sprint(1 + i/10)); err != nil || v.Grundy != uint64(1+i/10) {
			t.Errorf("%s gives %+v, %v", table.Name(), v, err)
		}
	}
}
