package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:        "list",
		Usage:       "print a table's positions with their values",
		UsageText:   "query list TABLE [--outcome N|P] [--distance D] [--by-distance] [--format FORMAT]",
		Description: "Examples:\n  query list chomp-4x7 --outcome P --by-distance\n  query list kayles --format bfile > b002186.txt",
		Flags: tableFlags(
			&cli.StringFlag{Name: "outcome", Usage: "only the positions of one `CLASS`: N or P; or win, draw or loss for the player to move"},
			&cli.Uint64Flag{Name: "distance", Usage: "only the positions at distance `D` from the end", DefaultText: "any"},
			&cli.BoolFlag{Name: "by-distance", Usage: "list from the end positions up"},
			&cli.StringFlag{Name: "format", Value: "csv", Usage: "the `FORMAT`: csv, jsonl, or for single heaps the OEIS's bfile"},
			&cli.BoolFlag{Name: "json", Usage: "the same as --format jsonl"},
		),
		Action: printing(list),
	}
}

func list(c *cli.Context, out *render.Printer) error {
	format, class := strings.ToLower(c.String("format")), strings.ToLower(c.String("outcome"))
	if c.Bool("json") && !c.IsSet("format") {
		format = "jsonl"
	}
	o := tablebase.ListOptions{ByDistance: c.Bool("by-distance"), Result: map[string]tablebase.Result{
		"n": tablebase.Win, "p": tablebase.Loss, "win": tablebase.Win, "draw": tablebase.Draw, "loss": tablebase.Loss,
	}[class]}
	if c.IsSet("distance") {
		distance := c.Uint64("distance")
		o.Distance = &distance
	}
	switch {
	case c.NArg() > 1:
		return kit.Usagef("list takes one table and no position")
	case format != "csv" && format != "jsonl" && format != "bfile":
		return kit.Usagef("--format is csv, jsonl or bfile, not %q", c.String("format"))
	case c.Bool("json") && format != "jsonl":
		return kit.Usagef("--json means --format jsonl; give one of the two")
	case c.IsSet("outcome") && o.Result == "":
		return kit.Usagef("--outcome is N or P, or win, draw or loss, not %q", c.String("outcome"))
	}
	return withTable(c, c.Args().First(), func(t *tablebase.Table) error {
		if _, err := t.Game(); err != nil {
			return err
		}
		_, heaps := t.Nimbers()
		switch rules := t.Info().Rules; {
		case (class == "n" || class == "p") && !rules.Kind.Impartial():
			return kit.Usagef("%s is not impartial, so its positions are neither N nor P; use --outcome win, draw or loss", rules.Game)
		case format == "csv":
			return out.CSV(t.List(o))
		case format == "jsonl":
			return out.JSONLines(t.Name(), rules.Game, t.List(o))
		case !heaps:
			return kit.Usagef("a b-file lists the Grundy values of single heaps, so it needs a heap game built with --max, which %s is not; use csv or jsonl", t.Name())
		default:
			return out.BFile(t.List(o))
		}
	})
}
