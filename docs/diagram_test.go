package docs_test

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// imports returns what each package of tablebase imports of the others, by their last names.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	err := filepath.WalkDir("../tablebase", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" || entry.Name() == "tabletest" {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(dir, 0) // a folder with no code has no imports
		for _, imported := range pkg.Imports {
			if strings.Contains(imported, "mexbase/tablebase") {
				all[entry.Name()] = append(all[entry.Name()], path.Base(imported))
			}
		}
		return nil
	})
	if err != nil || len(all) == 0 {
		t.Fatal("there are no packages:", err)
	}
	return all
}

func TestTheDiagramIsTheImports(t *testing.T) {
	actual, drawn := imports(t), map[string][]string{}
	for line := range strings.Lines(read(t, "architecture.md")) {
		if from, to, ok := strings.Cut(strings.TrimSpace(line), " --> "); ok {
			drawn[from] = strings.Split(to, " & ")
		}
	}
	var leads func(from, to string) bool
	leads = func(from, to string) bool {
		return from == to || slices.ContainsFunc(drawn[from], func(next string) bool { return leads(next, to) })
	}
	for from, list := range drawn {
		for _, to := range list {
			if !slices.Contains(actual[from], to) {
				t.Errorf("%s --> %s is drawn, but is no import", from, to)
			}
		}
	}
	for from, list := range actual {
		for _, to := range list {
			if !leads(from, to) {
				t.Errorf("%s imports %s, but no arrows lead there", from, to)
			}
		}
	}
}
