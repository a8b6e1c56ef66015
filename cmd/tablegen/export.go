package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/export"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

func exportCommand() *cli.Command {
	var limits strings.Builder
	for _, f := range export.Formats() {
		fmt.Fprintf(&limits, "  %-8s %9s positions, %10s moves\n", f.Extension, humanize.Comma(int64(f.Positions)), humanize.Comma(int64(f.Moves)))
	}
	return &cli.Command{
		Name:      "export",
		Usage:     "write a table as a page that plays the game, a database or a graph",
		UsageText: "tablegen export TABLE -o FILE.html|FILE.sqlite|FILE.dot [flags]",
		Description: "An export holds what play reaches from the start, up to:\n" + limits.String() + `
Examples:
  tablegen export tictactoe -o tictactoe.html
  tablegen export connect4 -o opponent.sqlite --strategy 2
  tablegen export chomp --start 2x3 -o chomp.dot`,
		Flags: tableFlags(
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the `FILE` to write; its ending gives the format"},
			&cli.StringFlag{Name: "start", Usage: "begin at this `POSITION`", DefaultText: "the table's start"},
			&cli.StringFlag{Name: "strategy", Usage: "keep one best move for this `PLAYER`, 1 or 2, and every reply"},
		),
		Action: interruptible(exportTable),
	}
}

func exportTable(c *cli.Context) error {
	path := c.String("output")
	format, known := export.FormatOf(path)
	strategy := games.Player(slices.Index([]string{"1", "2"}, c.String("strategy")) + 1)
	switch info, err := os.Stat(path); {
	case !known:
		return kit.Usagef("name the file to write, with -o FILE.html, -o FILE.sqlite or -o FILE.dot")
	case err == nil && !info.Mode().IsRegular():
		return kit.Usagef("%s is not a regular file; give -o another name", path)
	case c.IsSet("strategy") && strategy == 0:
		return kit.Usagef("--strategy is the player whose best moves are kept, 1 or 2, not %q", c.String("strategy"))
	}
	flags := slices.DeleteFunc(kit.GameParams(c, specs()), func(p games.Param) bool { return p.Name == "start" })
	return withTable(c, flags, c.String("start"), func(t *tablebase.Table) error {
		meter := progress.New(c.App.ErrWriter)
		r := export.Request{Table: t, Start: c.String("start"), Strategy: strategy, Progress: func(phase string, done, total int) {
			meter.Update(progress.Step{Phase: phase, Done: uint64(done), Total: uint64(total), Unit: "positions"})
		}}
		if spec, err := findGame(t.Info().Game); err == nil {
			r.About = []string{spec.About, spec.Notation}
		}
		size, err := format.Write(c.Context, r, path)
		if meter.Done(); err != nil {
			return unfinished(err)
		}
		fmt.Fprintf(c.App.Writer, "Wrote %s: %s, %s, %s\n", kit.Safe(path), positions(uint64(size.Positions)), counted(uint64(size.Moves), "move"), progress.Size(size.Bytes))
		return nil
	})
}

// unfinished words the interruption of work that keeps nothing, and passes other errors on.
func unfinished(err error) error {
	if errors.Is(err, context.Canceled) {
		return kit.WithCode(kit.ExitInterrupted, errors.New("interrupted before the end"))
	}
	return err
}
