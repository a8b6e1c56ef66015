package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check that tables are whole, or prove that their values are right",
		UsageText: "tablegen verify [--deep | --sample N] PATH...",
		Description: `A PATH is a table, a folder of tables, or a table's name in the library. Every
check covers the structure, the checksums, the counts and the digest.

Examples:
  tablegen verify data
  tablegen verify --deep data/chomp-4x7.tb`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "deep", Usage: "prove every value from its options by the plain rules"},
			&cli.Uint64Flag{Name: "sample", Usage: "prove only `N` positions, chosen at random"},
		}, append(settingFlags("workers", "memory"), jsonFlag("print a line of JSON for each table"), kit.DirFlag())...),
		Action: interruptible(verify),
	}
}

type verifiedJSON struct {
	File      string `json:"file"`
	Positions uint64 `json:"positions"`
	Proved    uint64 `json:"proved"`
	Digest    string `json:"digest"`
}

var errInterrupted = kit.WithCode(kit.ExitInterrupted, errors.New("interrupted"))

func verify(c *cli.Context) error {
	given, err := givenSettings(c)
	if err != nil {
		return err
	}
	if c.IsSet("sample") && c.Uint64("sample") == 0 {
		return kit.Usagef("--sample must be at least 1")
	}
	paths, err := tablesToVerify(c)
	if err != nil {
		return err
	}
	budget, _ := options(given)
	limitHeap(budget.Memory)
	meter := progress.New(c.App.ErrWriter)
	o := solve.VerifyOptions{
		Deep: c.Bool("deep"), Sample: c.Uint64("sample"),
		Workers: budget.Workers, Memory: budget.Memory, Resolve: catalog.Resolve, Progress: show(meter),
	}
	var failed, code int
	for _, path := range paths {
		meter.Announce("Checking " + path)
		r, err := solve.Verify(c.Context, path, o)
		meter.Done()
		switch {
		case c.Err() != nil:
			return errInterrupted
		case err != nil:
			reportFailure(c, path, err)
			failed, code = failed+1, max(code, kit.ExitCode(err, exitCode))
		case c.Bool("json"):
			printJSON(c.App.Writer, verifiedJSON{path, r.Positions, r.Proved, r.Digest})
		case o.Deep || o.Sample > 0:
			fmt.Fprintf(c.App.Writer, "ok  %s: %s, %s proved\n", kit.Safe(path), positions(r.Positions), proved(r))
		default:
			fmt.Fprintf(c.App.Writer, "ok  %s: %s\n", kit.Safe(path), positions(r.Positions))
		}
	}
	if len(paths) > 1 && !c.Bool("json") {
		fmt.Fprintf(c.App.Writer, "%d ok, %d failed\n", len(paths)-failed, failed)
	}
	return kit.Silent(code)
}

func proved(r solve.VerifyReport) string {
	if r.Proved == r.Positions {
		return "all"
	}
	return fmt.Sprint("a sample of ", r.Proved)
}

func tablesToVerify(c *cli.Context) ([]string, error) {
	if !c.Args().Present() {
		return nil, kit.Usagef("verify needs a table or a folder, as in: %s", kit.Command("tablegen", "verify", kit.Dir(c)))
	}
	var paths []string
	for _, arg := range c.Args().Slice() {
		path := findTable(arg, ".", kit.Dirs(c))
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, os.ErrNotExist):
			return nil, kit.Usagef("there is no file or folder %s, nor a table of that name in %s", arg, strings.Join(kit.Dirs(c), " or "))
		case err == nil && info.IsDir():
			found, err := tablesIn(path)
			if err != nil {
				return nil, err
			}
			paths = append(paths, found...)
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func tablesIn(dir string) ([]string, error) {
	paths, err := kit.Tables(dir)
	if err != nil {
		return nil, kit.Usagef("cannot list the folder: %w", err)
	}
	if len(paths) == 0 {
		return nil, kit.Usagef("%s holds no tables (files that end in .tb)", dir)
	}
	return paths, nil
}
