package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
)

// specs adds scripts to the catalogue. Only this command runs them.
func specs() []games.Spec { return append(catalog.All(), scriptSpec()) }

func gameNames() []string {
	var names []string
	for _, spec := range specs() {
		names = append(names, spec.Name)
	}
	slices.Sort(names)
	return names
}

func findGame(name string) (games.Spec, error) {
	for _, spec := range specs() {
		if strings.EqualFold(spec.Name, name) {
			return spec, nil
		}
	}
	return games.Spec{}, kit.Usagef("unknown game %q; the games are %s", name, strings.Join(gameNames(), ", "))
}

func exampleCommand(spec games.Spec) string { return kit.BuildCommand(spec.Name, spec.Example) }

func gamesCommand() *cli.Command {
	return &cli.Command{
		Name:        "games",
		Usage:       "list the games, or give one's rules, flags and notation",
		UsageText:   "tablegen games [GAME]",
		Description: "Example:\n  tablegen games chomp",
		Flags:       []cli.Flag{kit.DirFlag()},
		Action: func(c *cli.Context) error {
			if err := atMost(c, 1); err != nil {
				return err
			}
			if !c.Args().Present() {
				listGames(c.App.Writer)
				return nil
			}
			spec, err := findGame(c.Args().First())
			if err == nil {
				describeGame(c.App.Writer, spec)
			}
			return err
		},
	}
}

func listGames(w io.Writer) {
	fmt.Fprintln(w, `For a game's rules, flags and notation, run "tablegen games GAME".`)
	var rows [][2]string
	for _, spec := range specs() {
		rows = append(rows, [2]string{spec.Name, spec.Summary})
	}
	kit.Columns(w, "Games", rows)
}

func describeGame(w io.Writer, spec games.Spec) {
	fmt.Fprintf(w, "%s\n\nRules:\n%s\n\nNotation:\n%s\n",
		kit.Wrap(spec.Name+": ", spec.Summary), kit.Wrap("  ", spec.About), kit.Wrap("  ", spec.Notation))
	var rows [][2]string
	for _, f := range spec.Flags {
		rows = append(rows, describeFlag(f))
	}
	if len(rows) > 0 {
		kit.Columns(w, "Flags", rows)
	}
	query := []string{"query", spec.Name}
	for _, p := range spec.Example {
		if f, _ := spec.Flag(p.Name); !f.Extent && f.Type != games.FileFlag {
			query = append(query, kit.FlagWords(games.Params{p})...)
		}
	}
	if spec.ExamplePosition != "" {
		query = append(query, spec.ExamplePosition)
	}
	fmt.Fprintf(w, "\nExample:\n  %s\n  %s\n", exampleCommand(spec), kit.Command(query...))
}

func describeFlag(f games.Flag) [2]string {
	name := "--" + f.Name
	var notes []string
	switch f.Type {
	case games.IntFlag:
		name, notes = name+" N", append(notes, fmt.Sprintf("%d to %d", f.Min, f.Max))
	case games.FileFlag:
		name += " FILE"
	case games.TextFlag, games.ListFlag:
		name += " TEXT"
	case games.BoolFlag:
		if f.Default == "true" {
			notes = append(notes, name+"=false turns it off")
		}
	}
	if f.Default != "" {
		notes = slices.Insert(notes, 0, "default: "+f.Default)
	} else if f.Required {
		notes = slices.Insert(notes, 0, "required")
	}
	if len(notes) == 0 {
		return [2]string{name, f.Usage}
	}
	return [2]string{name, f.Usage + " (" + strings.Join(notes, "; ") + ")"}
}
