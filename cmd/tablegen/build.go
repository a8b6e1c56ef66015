package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:      "build",
		Usage:     "solve a game and write its table",
		UsageText: "tablegen build GAME [game flags] [flags]",
		Description: `After an interruption of any kind, the same command goes on from the last
checkpoint. A table that is already there is left alone.

Examples:
  tablegen build chomp --rows 8 --cols 10
  tablegen build kayles --total 30 --misere
  tablegen build chomp --rows 16 --cols 16 --values outcome --dry-run`,
		Flags: slices.Concat(settingFlags(), []cli.Flag{
			dryRunFlag(), jsonFlag("print the result as JSON"), kit.DirFlag(),
		}, kit.GameFlags(specs())),
		Action: interruptible(func(c *cli.Context) error { return resumable(build(c)) }),
	}
}

// gameArgument returns the game that a command's one argument names.
func gameArgument(c *cli.Context, command string) (games.Spec, error) {
	if !c.Args().Present() {
		return games.Spec{}, kit.Usagef("%s needs a game: %s", command, strings.Join(gameNames(), ", "))
	}
	spec, err := findGame(c.Args().First())
	if err == nil && c.NArg() > 1 {
		err = kit.Usagef("unexpected %q; a game is described by flags, as in: %s", c.Args().Get(1), exampleCommand(spec))
	}
	return spec, err
}

func build(c *cli.Context) error {
	spec, err := gameArgument(c, "build")
	if err != nil {
		return err
	}
	given, err := givenSettings(c)
	if err != nil {
		return err
	}
	meter := progress.New(c.App.ErrWriter)
	r := request{plan.Build{Spec: spec, Params: kit.GameParams(c, specs()), Settings: given}, kit.Dirs(c), "."}
	j, err := r.prepare(c.Context, meter.Notice)
	if err != nil {
		return err
	}
	if c.Bool("dry-run") {
		_, err := j.forecast(c)
		return err
	}
	res, err := j.run(c.Context, meter)
	if err != nil {
		return err
	}
	return j.report(c, res)
}

type builtJSON struct {
	File      string    `json:"file"`
	Positions uint64    `json:"positions"`
	Bytes     int64     `json:"bytes"`
	Digest    string    `json:"digest"`
	Seconds   float64   `json:"seconds"`
	Resumed   uint64    `json:"resumed_positions"`
	Existed   bool      `json:"existed"`
	Start     startJSON `json:"start"`
}

// report prints what was built, the value of its start, and a query to try.
func (j *job) report(c *cli.Context, r result) error {
	w := c.App.Writer
	if c.Bool("json") {
		return withBuilt(j.path, j.game, func(t *tablebase.Table) error {
			start, err := startOf(t)
			if err == nil {
				printJSON(w, builtJSON{j.path, r.Positions, r.Bytes, r.Digest, r.took.Seconds(), r.Resumed, r.Existed, start})
			}
			return err
		})
	}
	facts := fmt.Sprintf("%s, %s", positions(r.Positions), progress.Size(r.Bytes))
	switch {
	case r.Existed:
		fmt.Fprintf(w, "%s is already there: %s\n", kit.Safe(j.path), facts)
	case r.Resumed > 0:
		fmt.Fprintf(w, "Built %s: %s, %s, going on from %s\n", kit.Safe(j.path), facts, progress.Duration(r.took), positions(r.Resumed))
	default:
		fmt.Fprintf(w, "Built %s: %s, %s\n", kit.Safe(j.path), facts, progress.Duration(r.took))
	}
	return withBuilt(j.path, j.game, func(t *tablebase.Table) error { return j.introduce(w, t, c.IsSet("dir")) })
}

func positions(n uint64) string { return counted(n, "position") }

func counted(n uint64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

func (j *job) introduce(w io.Writer, t *tablebase.Table, dirGiven bool) error {
	start, err := t.Lookup(tablebase.Query{Limit: tablebase.NoMoves})
	if err != nil {
		return err
	}
	value := games.Excerpt(kit.Safe(string(start.Position)), 60) + ". " + render.Verdict(start)
	if start.Grundy != nil {
		value += fmt.Sprintf(" Grundy value %d.", *start.Grundy)
	} else if worth := render.GameValue(tablebase.GameValue{Infinite: start.Infinite, Canonical: start.Canonical}); worth != "" {
		value += " Value " + games.Excerpt(worth, 60) + "."
	}
	fmt.Fprintln(w, kit.Wrap("  Start: ", value))

	words := []string{"query", strings.TrimSuffix(filepath.Base(j.path), ".tb")}
	if underGoRun() {
		words = append([]string{"go", "run", "./cmd/query"}, words[1:]...)
	}
	inLibrary := !j.Settings.Has("output")
	if !inLibrary {
		words[len(words)-1] = j.path
		if j.path == filepath.Base(j.path) { // a bare name could be a game's or a flag
			words[len(words)-1] = "./" + j.path
		}
	}
	if example := j.Spec.ExamplePosition; example != "" && j.game.Rules().Text == "" {
		if v, err := t.Value(example); err == nil && v.Position != start.Position {
			words = append(words, example)
		}
	}
	if inLibrary && dirGiven {
		words = append(words, "--dir", j.library[0])
	}
	fmt.Fprintf(w, "  Try:   %s\n", kit.Command(words...))
	return nil
}

// underGoRun reports whether this runs in a checkout with no query beside it, as
// under "go run". An archive and "go install" put the two together.
func underGoRun() bool {
	self, err := os.Executable()
	return err == nil && exists(filepath.Join("cmd", "query")) && !exists(filepath.Join(filepath.Dir(self), "query"+filepath.Ext(self)))
}
