package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

var listFormats = []string{"csv", "jsonl", "bfile", "grid", "latex", "latex-grid"}

func listCommand() *cli.Command {
	return &cli.Command{
		Name:      "list",
		Usage:     "print a table's positions with their values",
		UsageText: "query list TABLE [--outcome N|P] [--grundy G] [--format FORMAT] [flags]",
		Description: `Examples:
  query list chomp-4x7 --outcome P --by-distance
  query list kayles --format bfile > b002186.txt
  query list wythoff --format grid`,
		Flags: tableFlags(
			&cli.StringFlag{Name: "outcome", Usage: "only the positions of one `CLASS`: N, P or D, or with canonical values L, R, N or P; or win, draw or loss for the player to move"},
			&cli.Uint64Flag{Name: "grundy", Usage: "only the positions with the Grundy value `G`", DefaultText: "any"},
			&cli.Uint64Flag{Name: "distance", Usage: "only the positions at distance `D` from the end", DefaultText: "any"},
			&cli.Uint64Flag{Name: "remoteness", Usage: "only the wins and losses in `R` moves", DefaultText: "any"},
			&cli.StringFlag{Name: "group", Usage: "only one `NAME` of the groups that info lists, such as an ending"},
			&cli.StringFlag{Name: "temperature", Usage: "only the positions of temperature `T`, such as 3/2, or of a range: 1..2, 2.. or ..0"},
			&cli.IntFlag{Name: "hottest", Usage: "only the `N` hottest positions, hottest first", DefaultText: "all, in the table's order"},
			&cli.BoolFlag{Name: "by-distance", Usage: "list from the end positions up"},
			&cli.StringFlag{Name: "format", Value: "csv", Usage: "the `FORMAT`: csv, jsonl or latex; for single heaps or numbers the OEIS's bfile; for pairs grid or latex-grid"},
			&cli.BoolFlag{Name: "split", Usage: "add a column for each member of a tuple: p1, p2 and so on"},
			&cli.BoolFlag{Name: "json", Usage: "the same as --format jsonl"},
		),
		Action: printing(list),
	}
}

func list(c *cli.Context, out *render.Printer) error {
	if c.NArg() > 1 {
		return kit.Usagef("list takes one table and no position")
	}
	format, err := kit.Format(c, listFormats)
	if err != nil {
		return err
	}
	if c.Bool("split") && format != "csv" && format != "latex" {
		return kit.Usagef("--split adds columns, so it needs --format csv or latex")
	}
	return withTable(c, c.Args().First(), func(t *tablebase.Table) error {
		if _, err := t.Game(); err != nil {
			return err
		}
		o, err := listOptions(c, t)
		if err != nil {
			return err
		}
		rows, err := listRows(c, t, o, format)
		if err != nil {
			return err
		}
		switch format {
		case "jsonl":
			return out.JSONLines(t.Name(), t.Info().Game, rows)
		case "bfile":
			return listBFile(c, t, o, out)
		case "grid":
			return listGrid(t, o, out.Grid)
		case "latex-grid":
			return listGrid(t, o, out.LaTeXGrid)
		case "latex":
			return listColumns(t, rows, c.Bool("split"), out.LaTeX)
		}
		return listColumns(t, rows, c.Bool("split"), out.CSV)
	})
}

// listOptions reads the flags that choose and order t's positions.
func listOptions(c *cli.Context, t *tablebase.Table) (tablebase.ListOptions, error) {
	class := strings.ToLower(c.String("outcome"))
	o := tablebase.ListOptions{ByDistance: c.Bool("by-distance"), Group: c.String("group"), Result: map[string]tablebase.Result{
		"n": tablebase.Win, "p": tablebase.Loss, "d": tablebase.Draw, "win": tablebase.Win, "draw": tablebase.Draw, "loss": tablebase.Loss,
	}[class]}
	if c.IsSet("grundy") {
		grundy := c.Uint64("grundy")
		o.Grundy = &grundy
	}
	if c.IsSet("remoteness") {
		remoteness := c.Uint64("remoteness")
		o.Remoteness = &remoteness
	}
	if c.IsSet("distance") {
		distance := c.Uint64("distance")
		o.Distance = &distance
	}
	if c.IsSet("temperature") {
		var err error
		if o.Temperatures, err = temperatures(c.String("temperature")); err != nil {
			return o, err
		}
	}
	switch rules := t.Info().Rules; {
	case t.Partisan() && slices.Contains([]string{"l", "r", "n", "p"}, class):
		o.Result, o.Outcome = "", tablebase.Outcome(strings.ToUpper(class))
	case c.IsSet("outcome") && o.Result == "":
		return o, kit.Usagef("--outcome is N or P, or win, draw or loss, not %q; a game with cycles also has D, and canonical values L and R", c.String("outcome"))
	case len(class) == 1 && !rules.Kind.Impartial():
		return o, kit.Usagef("%s is not impartial, so its positions are neither N nor P; use --outcome win, draw or loss", rules.Game)
	}
	return o, nil
}

// listRows returns the positions to list: all that o asks for, or the hottest of them.
func listRows(c *cli.Context, t *tablebase.Table, o tablebase.ListOptions, format string) (render.Rows, error) {
	if !c.IsSet("hottest") {
		return t.List(o), nil
	}
	if format != "csv" && format != "jsonl" && format != "latex" {
		return nil, kit.Usagef("--hottest orders the rows, so it needs --format csv, jsonl or latex")
	}
	values, err := t.Hottest(c.Context, o, c.Int("hottest"))
	return render.RowsOf(values), err
}

func listColumns(t *tablebase.Table, rows render.Rows, split bool, write func([]render.Column, render.Rows) error) error {
	columns := render.Columns(t)
	if split {
		syntax := tuple.SyntaxOf(t, specs())
		if syntax == games.TextSyntax {
			return kit.Usagef("the positions of %s are not tuples; leave --split out", t.Name())
		}
		members, err := render.MemberColumns(syntax, rows)
		if err != nil {
			return err
		}
		columns = append(columns, members...)
	}
	return write(columns, rows)
}

func listGrid(t *tablebase.Table, o tablebase.ListOptions, write func([][]string)) error {
	grid, err := pairGrid(t, tuple.SyntaxOf(t, specs()), o)
	if err == nil {
		write(grid)
	}
	return err
}
