package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/render"
)

var sweepFormats = []string{"csv", "jsonl", "bfile"}

func sweepCommand() *cli.Command {
	return &cli.Command{
		Name:      "sweep",
		Usage:     "solve a family of games, and print a row for the start of each",
		UsageText: "tablegen sweep GAME [game flags] [flags]",
		Description: `A range such as 1..20 may stand anywhere in a game's flag. Builds with the same
rules give one row, and a failure does not stop the rest.

Examples:
  tablegen sweep node-kayles --family grid:3x1..12 --format bfile
  tablegen sweep subtract --set 1..20,1..20,1..20 --max 1000
  tablegen sweep chomp --rows 2..4 --cols 2..9 --format jsonl`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "format", Value: "csv", Usage: "the `FORMAT`: csv, jsonl, or for one range the OEIS's bfile"},
			jsonFlag("the same as --format jsonl"),
			&cli.BoolFlag{Name: "keep", Usage: "keep the tables, in the library"},
		}, settingFlags("values", "workers", "memory", "solver", "max-positions"), []cli.Flag{kit.DirFlag()}, kit.GameFlags(specs())),
		Action: interruptible(func(c *cli.Context) error {
			if c.Bool("keep") {
				return resumable(sweep(c))
			}
			return unfinished(sweep(c))
		}),
	}
}

func sweep(c *cli.Context) error {
	spec, err := gameArgument(c, "sweep")
	if err != nil {
		return err
	}
	points, err := plan.NewSweep(spec, kit.GameParams(c, specs()))
	if err != nil {
		return kit.BadInput(err)
	}
	format, err := kit.Format(c, sweepFormats)
	if err != nil {
		return err
	}
	if n := len(points.At(0).Numbers); format == "bfile" && n != 1 {
		return kit.Usagef("a b-file needs exactly one range, and the flags have %d; use --format csv", n)
	}
	meter := progress.New(c.App.ErrWriter)
	defer meter.Done()
	// A b-file must have every number, even where two of them give the same rules.
	s, err := newSweeper(c, spec, meter.Notice, format == "bfile")
	if err != nil {
		return err
	}
	report := sweepReport{out: render.New(c.App.Writer), spec: spec, format: format, meter: meter}
	_, onTerminal := kit.Terminal(c.App.Writer) // where the rows are progress enough
	err = s.run(c.Context, points, func(r *sweepRow) error {
		if !onTerminal {
			meter.Update(progress.Step{Phase: "sweeping", Done: uint64(r.place + 1), Total: uint64(points.Len()), Unit: "builds"})
		}
		return report.add(r)
	})
	if err != nil {
		return err
	}
	return report.end()
}
