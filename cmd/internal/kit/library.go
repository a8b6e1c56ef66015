package kit

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// DirFlag returns the flag --dir, which Dir reads.
func DirFlag() cli.Flag {
	return &cli.StringFlag{Name: "dir", Usage: "the `FOLDER` of the library, or a list of them as in PATH", DefaultText: "$TABLEBASE_DIR, else ./data"}
}

// Dir returns the library's first folder, where new tables go.
func Dir(c *cli.Context) string { return Dirs(c)[0] }

// Dirs returns the library's folders.
func Dirs(c *cli.Context) []string { return folders(c.String("dir")) }

// folders takes a value for a list only if it is no folder and every member is
// one, so that a name with a colon in it stays a name.
func folders(flag string) []string {
	value := cmp.Or(flag, os.Getenv("TABLEBASE_DIR"), "data")
	notFolder := func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	}
	if list := filepath.SplitList(value); len(list) > 1 && notFolder(value) && !slices.ContainsFunc(list, notFolder) {
		return list
	}
	return []string{value}
}

// Library opens the library that --dir names, with its cache among the user's others.
func Library(c *cli.Context, specs []games.Spec) *tablebase.Library {
	dirs := Dirs(c)
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = filepath.Join(dirs[0], ".cache")
	}
	return tablebase.NewLibrary(tablebase.LibraryConfig{
		Dir: dirs[0], MoreDirs: dirs[1:], CacheDir: filepath.Join(cache, "mexbase"), Specs: specs, Resolve: catalog.Resolve,
	})
}
