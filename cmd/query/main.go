// Query answers questions from tables that tablegen has built: who wins a
// position and how, what a sum of games is worth, and what a table holds.
// Run "query --help" for its commands.
package main

import (
	"os"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/chart"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
)

func main() {
	// The first collection then comes at 8 MiB and not 4, which is after a lookup has ended.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(program().Main())
}

func commands() []*cli.Command {
	return []*cli.Command{
		sumCommand(),
		equivCommand(),
		infoCommand(),
		listCommand(),
		playCommand(),
		plotCommand(),
		serveCommand(),
	}
}

func program() kit.Program {
	root := lookupCommand()
	root.Subcommands = commands()
	for _, cmd := range append(slices.Clone(root.Subcommands), root) {
		action := cmd.Action
		cmd.Action = func(c *cli.Context) error { return render.Error(action(c), c.String("dir")) }
	}
	return kit.Program{Root: root, Code: render.ExitCode, Complete: complete}
}

func complete(at kit.Cursor) []string {
	switch {
	case at.Flag == "format":
		return listFormats
	case at.Flag == "kind":
		return chart.KindNames()
	case at.Flag == "outcome":
		return []string{"N", "P", "D", "L", "R", "win", "draw", "loss"}
	case at.Flag == "to-move" || at.Flag == "side":
		return []string{"1", "2"}
	case at.Flag != "" || at.Command == "serve":
		return nil
	}
	names := at.Tables()
	for _, spec := range specs() {
		names = append(names, spec.Name)
	}
	switch {
	case at.Command == "sum" || at.Command == "equiv":
		for i := range names {
			names[i] += ":"
		}
	case len(at.Args) > 0:
		return nil
	}
	return names
}

// printing runs an action with a printer on standard output, and flushes it
// even after a failure, so that the answers before it are kept.
func printing(action func(*cli.Context, *render.Printer) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		out := render.New(c.App.Writer)
		err := action(c, out)
		if flushed := out.Flush(); err == nil {
			return flushed
		}
		return err
	}
}

func jsonFlag() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON, on one line"} }
