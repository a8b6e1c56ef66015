package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

const aboutTerms = "A TERM is TABLE:POSITION, or a nimber such as '*5' (quoted, or the shell may\n" +
	"expand it). Terms must be impartial games in normal play; Chomp is played\nwithout its poison.\n\n"

func sumCommand() *cli.Command {
	return &cli.Command{
		Name:        "sum",
		Usage:       "find the value and the winning moves of a sum of games",
		UsageText:   "query sum TERM [+] TERM... [--explain] [--json]",
		Description: aboutTerms + "Example:\n  query sum nim:5 + kayles:7,4 + chomp:3x4 + '*2'",
		Flags:       tableFlags(&cli.BoolFlag{Name: "explain", Usage: "show the xor in binary"}, limitFlag(), jsonFlag()),
		Action:      printing(sum),
	}
}

func sum(c *cli.Context, out *render.Printer) error {
	limit, err := readLimit(c)
	if err != nil {
		return err
	}
	library := openLibrary(c)
	defer library.Close()
	terms, release, err := library.Terms(selector(c, ""), c.Args().Slice()...)
	if err != nil {
		return err
	}
	defer release()
	a, err := tablebase.Sum(terms, limit)
	if err != nil {
		return err
	}
	var explanation *tablebase.Explanation
	if c.Bool("explain") {
		explanation = a.Explain()
	}
	if c.Bool("json") {
		return out.JSON(struct {
			*tablebase.SumAnswer
			Explanation *tablebase.Explanation `json:"explanation,omitzero"`
		}{a, explanation})
	}
	out.Sum(a)
	if explanation != nil {
		out.Explanation(explanation)
	}
	return nil
}

func equivCommand() *cli.Command {
	return &cli.Command{
		Name:        "equiv",
		Usage:       "say whether two sums are equivalent",
		UsageText:   "query equiv 'SUM' 'SUM' [--json]",
		Description: aboutTerms + "Example:\n  query equiv 'kayles:5' 'nim:1 + nim:5'",
		Flags:       tableFlags(jsonFlag()),
		Action:      printing(equiv),
	}
}

func equiv(c *cli.Context, out *render.Printer) error {
	if c.NArg() != 2 {
		return kit.Usagef("equiv takes two sums, each in quotes, as in: query equiv 'kayles:5' 'nim:1 + nim:5'")
	}
	library := openLibrary(c)
	defer library.Close()
	var sums [2][]tablebase.Term
	for i, which := range []string{"first", "second"} {
		terms, release, err := library.Terms(selector(c, ""), c.Args().Get(i))
		if err != nil {
			return fmt.Errorf("the %s sum: %w", which, err)
		}
		defer release()
		sums[i] = terms
	}
	e, err := tablebase.Equiv(sums[0], sums[1])
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return out.JSON(e)
	}
	out.Equivalence(e)
	return nil
}
