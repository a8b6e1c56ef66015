package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// tableFlags returns a command's own flags, and those others that choose a table.
func tableFlags(own ...cli.Flag) []cli.Flag {
	choosing := slices.DeleteFunc(kit.GameFlags(specs()), func(f cli.Flag) bool {
		return slices.ContainsFunc(own, func(o cli.Flag) bool { return o.Names()[0] == f.Names()[0] })
	})
	return slices.Concat(own, []cli.Flag{kit.DirFlag()}, choosing)
}

// withTable runs use on the table that the command's argument and these game flags
// describe, and which holds position unless that is empty. It fails as query would.
func withTable(c *cli.Context, flags games.Params, position string, use func(*tablebase.Table) error) (err error) {
	defer func() {
		err = kit.WithCode(kit.ExitCode(err, render.ExitCode), render.Error(err, c.String("dir")))
	}()
	if !c.Args().Present() {
		return kit.Usagef("name a table or a game; query info lists the library, and %s --help has an example", c.App.Name)
	}
	if err := atMost(c, 1); err != nil {
		return err
	}
	library := kit.Library(c, specs())
	defer library.Close()
	selection, err := library.Select(tablebase.Selector{Name: c.Args().First(), Flags: flags, Paths: true})
	if err != nil {
		return err
	}
	defer selection.Close()
	var t *tablebase.Table
	if position == "" {
		t, err = selection.Only()
	} else {
		t, err = selection.Covering(tablebase.Query{Position: position})
	}
	if err != nil {
		return err
	}
	return use(t)
}
