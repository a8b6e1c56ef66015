package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/chart"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

func plotCommand() *cli.Command {
	return &cli.Command{
		Name:      "plot",
		Usage:     "draw a table's values as an SVG or PNG file",
		UsageText: "query plot TABLE [POSITION] -o FILE.svg|FILE.png [--kind KIND] [--dark]",
		Description: "The kind \"values\" is a heap game's Grundy values with the period marked, or a game's own chart, " +
			"such as Wythoff's heat map and Chomp's winning first bites. The kind \"distance\" counts any table's " +
			"wins, draws and losses by distance, and \"remoteness\" its wins and losses by remoteness. \"auto\" is the first of these that the table has. " +
			"In a table of canonical values it is \"thermograph\": that of POSITION, or of the start.\n\n" +
			"Examples:\n  query plot kayles -o kayles.svg\n  query plot chomp --kind distance -o chomp.png",
		Flags: tableFlags(
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write this `FILE`, whose name ends in .svg or .png"},
			&cli.StringFlag{Name: "kind", Usage: "the `KIND` of plot: auto, values, distance, remoteness or thermograph", Value: string(chart.Auto)},
			&cli.BoolFlag{Name: "dark", Usage: "draw on a dark ground"},
		),
		Action: plot,
	}
}

func plot(c *cli.Context) error {
	path := c.String("output")
	format, ok := chart.ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	switch {
	case c.NArg() == 0:
		return kit.Usagef("plot takes one TABLE, as in: query plot kayles -o kayles.svg")
	case path == "":
		return kit.Usagef("name the file to write, with -o FILE.svg or -o FILE.png")
	case !ok:
		return kit.Usagef("-o %s does not say which format to write; end the name in .svg or .png", kit.Quote(path))
	}
	kind, err := chart.ParseKind(c.String("kind"))
	if err != nil {
		return kit.BadInput(err)
	}
	figure, err := figureOf(c, kind)
	if err != nil {
		return err
	}
	image, err := figure.Render(format, c.Bool("dark"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, image, 0o666); err != nil {
		return fmt.Errorf("cannot write the plot: %w; give -o a file in a folder that you can write to", err)
	}
	_, err = fmt.Fprintln(c.App.Writer, kit.Safe(fmt.Sprintf("Wrote %s. %s. %s", path, figure.Title, figure.Note)))
	return err
}

func figureOf(c *cli.Context, kind chart.Kind) (figure chart.Figure, err error) {
	if c.NArg() == 1 {
		err = withTable(c, c.Args().First(), func(t *tablebase.Table) error {
			figure, err = chart.New(c.Context, t, kind)
			return err
		})
		return figure, err
	}
	if kind != chart.Auto && kind != chart.Thermograph {
		return figure, kit.Usagef("--kind %s is of a whole table, so it takes no position", kind)
	}
	library := openLibrary(c)
	defer library.Close()
	selection, err := library.Select(selector(c, c.Args().First()))
	if err != nil {
		return figure, err
	}
	defer selection.Close()
	_, a, err := selection.Lookup(tablebase.Query{Position: strings.Join(c.Args().Tail(), " "), Limit: tablebase.NoMoves})
	if err != nil {
		return figure, err
	}
	return chart.OfPosition(a)
}
