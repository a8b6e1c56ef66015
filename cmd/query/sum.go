package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/tablebase"
)

const aboutTerms = "A TERM is TABLE:POSITION, or a value such as '*5', 3/4, '^*' or '{2|0}' (quoted, or\n" +
	"the shell may read it). Terms are games in normal play: impartial ones, and partisan\n" +
	"ones built with --values canonical. Chomp is played without its poison.\n\n"

func sumCommand() *cli.Command {
	return &cli.Command{
		Name:        "sum",
		Usage:       "find the value and the winning moves of a sum of games",
		UsageText:   "query sum TERM [+] TERM... [--explain] [--json]",
		Description: aboutTerms + "Examples:\n  query sum nim:5 + kayles:7,4 + chomp:3x4 + '*2'\n  query sum domineering:2x3 + '{1|-2}' + nim:2",
		Flags:       tableFlags(&cli.BoolFlag{Name: "explain", Usage: "show the xor in binary, or which options were dominated or reversed"}, limitFlag(), jsonFlag()),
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
	if !c.IsSet("limit") {
		limit = kit.LimitWithin(terms, limit, maxText)
	}
	a, err := tablebase.Evaluate(terms, limit)
	if err != nil {
		return err
	}
	var explanation *tablebase.Explanation
	if c.Bool("explain") {
		if explanation, err = a.Explain(); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return out.JSON(struct {
			*tablebase.Evaluation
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
		Usage:       "say whether two sums are equivalent, or which is the greater",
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
	e, err := tablebase.Compare(sums[0], sums[1])
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return out.JSON(e)
	}
	out.Equivalence(e)
	return nil
}
