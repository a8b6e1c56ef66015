package kit

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/games"
)

// IsTableName reports whether a file's name is that of a table.
func IsTableName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".tb") }

// Tables returns the paths of the table files in a folder, in order of name, without opening any.
func Tables(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, e := range entries {
		if !e.IsDir() && IsTableName(e.Name()) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths, err
}

// gameCategory marks the flags that help lists by name only.
const gameCategory = "game"

// GameFlags returns the flags of all these games, each name once. Values stay
// text until the chosen game's Spec checks them.
func GameFlags(specs []games.Spec) []cli.Flag {
	var flags []cli.Flag
	for _, f := range distinctFlags(specs) {
		switch f.Type {
		case games.BoolFlag:
			flags = append(flags, &cli.BoolFlag{Name: f.Name, Category: gameCategory})
		case games.ListFlag:
			flags = append(flags, &cli.StringSliceFlag{Name: f.Name, Category: gameCategory, KeepSpace: true})
		default:
			flags = append(flags, &cli.StringFlag{Name: f.Name, Category: gameCategory})
		}
	}
	return flags
}

// withoutIdleGameFlags drops the games' flags that were not given. They have no
// defaults, and urfave/cli would spend a tenth of a lookup's time on their names.
func withoutIdleGameFlags(flags []cli.Flag, given games.Params) []cli.Flag {
	return slices.DeleteFunc(slices.Clone(flags), func(f cli.Flag) bool {
		sorted, ok := f.(cli.CategorizableFlag)
		return ok && sorted.GetCategory() == gameCategory && !given.Has(flagNames(f)[0])
	})
}

// GameParams returns those of GameFlags(specs) that the command line sets.
func GameParams(c *cli.Context, specs []games.Spec) games.Params {
	var params games.Params
	set := c.LocalFlagNames()
	for _, f := range distinctFlags(specs) {
		if !slices.Contains(set, f.Name) {
			continue
		}
		values := []string{c.String(f.Name)}
		switch f.Type {
		case games.BoolFlag:
			values[0] = strconv.FormatBool(c.Bool(f.Name))
		case games.ListFlag:
			values = c.StringSlice(f.Name)
		}
		for _, value := range values {
			params = append(params, games.Param{Name: f.Name, Value: value})
		}
	}
	return params
}

func distinctFlags(specs []games.Spec) []games.Flag {
	var flags []games.Flag
	for _, spec := range specs {
		for _, f := range spec.Flags {
			if !slices.ContainsFunc(flags, func(o games.Flag) bool { return o.Name == f.Name }) {
				flags = append(flags, f)
			}
		}
	}
	return flags
}

// FlagWords spells parameters as arguments, not yet quoted for a shell.
func FlagWords(params games.Params) []string {
	var words []string
	for _, p := range params {
		switch {
		case p.Name == games.MisereFlag().Name && p.Value == "true":
			words = append(words, "--"+p.Name)
		case p.Value == "true" || p.Value == "false" || strings.HasPrefix(p.Value, "--"):
			words = append(words, "--"+p.Name+"="+p.Value)
		default:
			words = append(words, "--"+p.Name, p.Value)
		}
	}
	return words
}

// BuildCommand returns the shell command that builds a game's table with these flags.
func BuildCommand(game string, flags games.Params) string {
	return Command(append([]string{"tablegen", "build", game}, FlagWords(flags)...)...)
}
