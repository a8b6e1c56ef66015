package main

import (
	"fmt"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// specs are the games whose names and flags choose tables.
var specs = sync.OnceValue(func() []games.Spec { return append(catalog.All(), scriptSpec()) })

// gameFlags are made once: one command runs, but all of them are described.
var gameFlags = sync.OnceValue(func() []cli.Flag { return kit.GameFlags(specs()) })

// tableFlags returns a command's own flags, and those that choose a table.
func tableFlags(more ...cli.Flag) []cli.Flag {
	return slices.Concat(more, []cli.Flag{kit.DirFlag()}, gameFlags())
}

func openLibrary(c *cli.Context) *tablebase.Library {
	return kit.Library(c, specs())
}

func selector(c *cli.Context, name string) tablebase.Selector {
	return tablebase.Selector{Name: name, Flags: kit.GameParams(c, specs()), Paths: true}
}

// withSelection runs use on the tables that name and the game flags describe.
func withSelection(c *cli.Context, name string, use func(*tablebase.Selection) error) error {
	if name == "" {
		return kit.Usagef("name a table or a game; query info lists the library, and %s --help has an example", c.App.Name)
	}
	library := openLibrary(c)
	defer library.Close()
	sel, err := library.Select(selector(c, name))
	if err != nil {
		return err
	}
	defer sel.Close()
	if err := use(sel); err != nil {
		return err
	}
	warnOf(c, sel.Skipped())
	return nil
}

// withTable is withSelection for a question about one whole table.
func withTable(c *cli.Context, name string, use func(*tablebase.Table) error) error {
	return withSelection(c, name, func(sel *tablebase.Selection) error {
		t, err := sel.Only()
		if err != nil {
			return err
		}
		return use(t)
	})
}

func warnOf(c *cli.Context, failures []tablebase.Failure) {
	for _, f := range failures {
		notice(c, "skipped: "+f.Err.Error())
	}
}

func notice(c *cli.Context, text string) {
	if text != "" {
		fmt.Fprintln(c.App.ErrWriter, "query:", kit.Safe(text))
	}
}
