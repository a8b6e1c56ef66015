package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/claim"
	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
)

const (
	maxCounterexamples = 100_000
	// Only a period can stand for more positions than maxChecked, which would take days.
	maxChecked = 1_000_000_000_000
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "test a claim against every position of a table",
		UsageText: "tablegen check TABLE --claim EXPRESSION [flags]",
		Description: `The claim is a Starlark (Python-like) expression. It sees the position as p, the
fields of "query list", math, and value(q) for the fields of another position.
The exit status is 0 if it always holds, 1 if not, and 2 if it has a fault.

Examples:
  tablegen check nim --claim 'grundy == p'
  tablegen check kayles --claim 'p < 71 or grundy == value(p + 12).grundy'
  tablegen check chomp --claim 'outcome == "N" or sum(p) % 2 == 1'`,
		Flags: tableFlags(append([]cli.Flag{
			&cli.StringFlag{Name: "claim", Usage: "the `EXPRESSION` that should be true everywhere"},
			&cli.IntFlag{Name: "limit", Value: 10, Usage: "show the `N` smallest counterexamples"},
			jsonFlag("print the verdict as JSON"),
		}, settingFlags("workers")...)...),
		Action: interruptible(check),
	}
}

func check(c *cli.Context) error {
	given, err := givenSettings(c)
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(c.String("claim")) == "":
		return kit.Usagef("give the claim to test, as in --claim 'grundy == p'")
	case c.Int("limit") > maxCounterexamples:
		return kit.Usagef("--limit is at most %d", maxCounterexamples)
	}
	o := claim.Options{Limit: c.Int("limit"), Workers: cmp.Or(int(given.Int("workers")), runtime.GOMAXPROCS(0))}
	limitHeap(solve.DefaultMemory())
	return withTable(c, kit.GameParams(c, specs()), "", func(t *tablebase.Table) error {
		verdict, err := tryClaim(c, t, o)
		if errors.As(err, new(claim.Fault)) {
			return kit.WithCode(kit.ExitUsage, err)
		} else if err != nil {
			return unfinished(err)
		}
		if err := printVerdict(c, t, verdict); err != nil {
			return err
		}
		return kit.Silent(int(min(verdict.Failed, kit.ExitFailed)))
	})
}

func tryClaim(c *cli.Context, t *tablebase.Table, o claim.Options) (claim.Verdict, error) {
	info := t.Info()
	if info.Err != nil {
		return claim.Verdict{}, info.Err
	}
	if info.Positions > maxChecked {
		return claim.Verdict{}, kit.Usagef("%s stands for %s, and check takes at most 10^12; build a smaller table", t.Name(), positions(info.Positions))
	}
	compiled, err := claim.Compile(c.String("claim"), t, tuple.SyntaxOf(t, specs()))
	if err != nil {
		return claim.Verdict{}, err
	}
	meter := progress.New(c.App.ErrWriter)
	defer meter.Done()
	for _, name := range compiled.Lacking() {
		meter.Notice(t.Name() + " has no " + name + ", so that is None at every position")
	}
	o.Notice = meter.Notice
	o.Progress = func(checked uint64) {
		meter.Update(progress.Step{Phase: "checking", Done: checked, Total: info.Positions, Unit: "positions"})
	}
	return compiled.Check(c.Context, o)
}

type verdictJSON struct {
	Checked         uint64            `json:"checked"`
	Failed          uint64            `json:"failed"`
	Counterexamples []json.RawMessage `json:"counterexamples"`
}

func printVerdict(c *cli.Context, t *tablebase.Table, v claim.Verdict) error {
	out := render.New(c.App.Writer)
	switch {
	case c.Bool("json"):
		var lines bytes.Buffer
		listing := render.New(&lines)
		if err := errors.Join(listing.JSONLines(t.Name(), t.Info().Game, render.RowsOf(v.Counterexamples)), listing.Flush()); err != nil {
			return err
		}
		whole := verdictJSON{v.Checked, v.Failed, []json.RawMessage{}}
		for line := range bytes.Lines(lines.Bytes()) {
			whole.Counterexamples = append(whole.Counterexamples, line)
		}
		return errors.Join(out.JSON(whole), out.Flush())
	case v.Failed == 0:
		out.Say("The claim holds at all %s of %s.", positions(v.Checked), t.Name())
	case len(v.Counterexamples) == 0:
		out.Say("The claim fails at %s of the %s of %s.", humanize.Comma(int64(v.Failed)), positions(v.Checked), t.Name())
	default:
		out.Say("The claim fails at %s of the %s of %s. The smallest:", humanize.Comma(int64(v.Failed)), positions(v.Checked), t.Name())
		out.Listing(render.Columns(t), v.Counterexamples)
	}
	return out.Flush()
}
