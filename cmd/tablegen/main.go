// Tablegen solves finite two-player games and stores the results as tables, which
// the query command reads. It also checks tables, and shares them through folders
// and web servers. Run "tablegen --help" for its commands.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func main() { os.Exit(program().Main()) }

func program() kit.Program {
	return kit.Program{
		Root: &cli.Command{
			Name:      "tablegen",
			Usage:     "solve finite two-player games and store them as tables for query",
			UsageText: "tablegen COMMAND [arguments] [flags]",
			Description: `Examples:
  tablegen batch                           build the starter tables
  tablegen build chomp --rows 8 --cols 10  build one table
  tablegen build --help                    describe a command`,
			Subcommands: []*cli.Command{
				buildCommand(), batchCommand(), clusterCommand(), sweepCommand(), checkCommand(), exportCommand(),
				gamesCommand(), verifyCommand(), manifestCommand(), installCommand(),
			},
		},
		Code:     exitCode,
		Complete: complete,
	}
}

func exitCode(err error) int {
	switch {
	case errors.Is(err, tablebase.ErrDamaged):
		return kit.ExitDamaged
	case errors.Is(err, solve.ErrOptions):
		return kit.ExitUsage
	}
	return 0
}

func complete(at kit.Cursor) []string {
	switch {
	case at.Flag == "solver":
		return []string{"auto", "general"}
	case at.Flag == "format":
		return sweepFormats
	case at.Flag == "strategy":
		return []string{"1", "2"}
	case at.Flag == "values":
		return (^games.Values(0)).Names()
	case at.Flag == "from" || at.Flag == "" && (at.Command == "verify" || at.Command == "check" || at.Command == "export"):
		return at.Tables()
	case at.Flag == "" && len(at.Args) == 0 && (at.Command == "build" || at.Command == "cluster plan" || at.Command == "sweep" || at.Command == "games"):
		return gameNames()
	}
	return nil
}

// interruptible gives an action a context that a signal cancels.
func interruptible(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		var stop func()
		c.Context, stop = kit.Interruptible(c.Context)
		defer stop()
		return action(c)
	}
}

func jsonFlag(usage string) cli.Flag { return &cli.BoolFlag{Name: "json", Usage: usage} }

// printJSON writes one line. The kit reports a failed write when the command ends.
func printJSON[T builtJSON | costJSON | failureJSON | verifiedJSON | planJSON | statusJSON](w io.Writer, v T) {
	text, _ := json.Marshal(v)
	_, _ = w.Write(append(text, '\n'))
}

// atMost refuses positional arguments past the first n.
func atMost(c *cli.Context, n int) error {
	if c.NArg() > n {
		return kit.Usagef("unexpected %q; see %s --help", strings.Join(c.Args().Slice()[n:], " "), c.App.Name)
	}
	return nil
}
