package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:        "info",
		Usage:       "describe a table, or list the library",
		UsageText:   "query info [TABLE] [--rules] [--json]",
		Description: "Examples:\n  query info\n  query info kayles",
		Flags:       tableFlags(&cli.BoolFlag{Name: "rules", Usage: "print the rules that the table stores as text, such as its script"}, jsonFlag()),
		Action:      printing(info),
	}
}

func info(c *cli.Context, out *render.Printer) error {
	switch {
	case c.NArg() > 1:
		return kit.Usagef("info takes one table, or none for the whole library")
	case c.NArg() == 0 && (c.Bool("rules") || len(kit.GameParams(c, specs())) > 0):
		return kit.Usagef("those flags are for one table; name it, as in: query info chomp --rows 4")
	case c.NArg() == 0:
		return libraryInfo(c, out)
	}
	return withTable(c, c.Args().First(), func(t *tablebase.Table) error {
		switch info := t.Info(); {
		case info.Err != nil && !errors.Is(info.Err, tablebase.ErrUnknownGame):
			return info.Err
		case c.Bool("rules") && c.Bool("json"):
			return out.JSON(info.Rules)
		case c.Bool("json"):
			return out.JSON(info)
		case !c.Bool("rules"):
			out.Info(info)
		case info.Rules.Text == "":
			return kit.Usagef("%s stores no text: its game's name and flags are all its rules, and tablegen games describes those", info.Table)
		default:
			out.Text(info.Rules.Text)
		}
		return nil
	})
}

func libraryInfo(c *cli.Context, out *render.Printer) error {
	library := openLibrary(c)
	defer library.Close()
	infos, failures, err := library.Tables()
	if err != nil {
		return err
	}
	warnOf(c, failures)
	for _, cause := range library.Absent() {
		notice(c, cause)
	}
	if len(infos) == 0 {
		notice(c, fmt.Sprintf("the library %s has no tables; tablegen batch builds a starter set", kit.Dir(c)))
	}
	if c.Bool("json") {
		return out.JSON(infos)
	}
	out.Library(infos)
	return nil
}
