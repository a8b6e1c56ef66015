package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/textfile"
	"github.com/mexbase/mexbase/tablebase/solve"
)

//go:embed starter.toml
var starterPlan string

func batchCommand() *cli.Command {
	return &cli.Command{
		Name:      "batch",
		Usage:     "build the tables of a plan, or with no plan the starter tables",
		UsageText: "tablegen batch [PLAN] [flags]",
		Description: `A plan is a TOML file whose keys are the flags of "tablegen build":

  [[build]]
  game = "divisors"
  n = "10..60"

It is checked whole before any work. Finished tables are skipped, and a failure
does not stop the rest. Flags given here win over the plan's.

Examples:
  tablegen batch
  tablegen batch night.toml --memory 8GiB --dry-run`,
		Flags: append(settingFlags("workers", "memory", "solver", "checkpoint-every", "force"),
			dryRunFlag(), jsonFlag("print a line of JSON for each table"), kit.DirFlag()),
		Action: interruptible(func(c *cli.Context) error { return resumable(batch(c)) }),
	}
}

// A task is a checked request. It holds no game, which may be large: that is made again in its turn.
type task struct {
	request
	path, fingerprint string
}

func batch(c *cli.Context) error {
	if err := atMost(c, 1); err != nil {
		return err
	}
	tasks, err := readPlan(c)
	if err != nil {
		return err
	}
	if c.Bool("dry-run") {
		return forecastAll(c, tasks)
	}
	return buildAll(c, tasks)
}

func planSchema() plan.Schema {
	return plan.Schema{Find: findGame, Settings: settings(), Check: func(p games.Param) error {
		_, err := options(games.Params{p})
		return err
	}}
}

func readPlan(c *cli.Context) ([]task, error) {
	overrides, err := givenSettings(c)
	if err != nil {
		return nil, err
	}
	name, text := "the starter plan", starterPlan
	if c.Args().Present() {
		name = c.Args().First()
		if text, err = textfile.ReadFile(name, plan.MaxBytes); err != nil {
			return nil, kit.Usagef("cannot read the plan: %w", err)
		}
	}
	builds, faults := planSchema().Parse(text, filepath.Dir(name))
	code := kit.ExitFailed // if the only faults are in users' rules
	if len(faults) > 0 {
		code = kit.ExitUsage
	}
	var tasks []task
	for _, b := range builds {
		for _, p := range overrides {
			b.Settings = b.Settings.With(p)
		}
		t, err := checkRequest(c.Context, request{b, kit.Dirs(c), filepath.Dir(name)}, tasks)
		switch {
		case c.Err() != nil:
			return nil, c.Err()
		case err == nil:
			tasks = append(tasks, t)
		case len(faults) == 0 || faults[len(faults)-1].Line != b.Line: // a range would repeat its fault
			faults = append(faults, plan.Fault{Line: b.Line, Err: err})
			code = max(code, kit.ExitCode(err, exitCode))
		}
	}
	if len(faults) > 0 {
		return nil, kit.WithCode(code, fmt.Errorf("nothing was built, because the plan has faults:\n%w", plan.Report(name, faults)))
	}
	return tasks, nil
}

// checkRequest finds all that can be known to be wrong before the earlier tasks have run.
func checkRequest(ctx context.Context, r request, earlier []task) (task, error) {
	j, err := r.prepare(ctx, nil)
	if err != nil {
		return task{}, err
	}
	name, err := solve.FileName(j.game, j.options.Values)
	if err != nil {
		return task{}, err
	}
	t := task{r, j.path, name + j.game.Rules().Fingerprint()}
	for _, e := range earlier {
		if e.path == t.path && e.fingerprint != t.fingerprint {
			return t, kit.Usagef("two different tables would be written to %s (see line %d); give each its own output, or none", t.path, e.Line)
		}
	}
	if t.awaits(earlier) {
		return t, nil
	}
	return t, j.checkFrom()
}

// awaits reports whether t grows a table that an earlier task writes.
func (t task) awaits(earlier []task) bool {
	from, ok := t.Settings.Lookup("from")
	if !ok {
		return false
	}
	paths := tablePaths(from, t.base, t.library)
	return slices.ContainsFunc(earlier, func(e task) bool { return slices.Contains(paths, e.path) })
}

func (t task) build(c *cli.Context, meter *progress.Meter) (existed bool, err error) {
	defer debug.FreeOSMemory() // the next table has the whole budget
	j, err := t.prepare(c.Context, meter.Notice)
	if err != nil {
		return false, err
	}
	res, err := j.run(c.Context, meter)
	if err != nil {
		return false, err
	}
	return res.Existed, j.report(c, res)
}

func buildAll(c *cli.Context, tasks []task) error {
	meter := progress.New(c.App.ErrWriter)
	began := time.Now()
	var built, skipped int
	var failures []string
	for i, t := range tasks {
		meter.Announce(fmt.Sprintf("Table %d of %d: %s", i+1, len(tasks), t.path))
		var existed bool
		err := kit.Guard(func() (err error) {
			existed, err = t.build(c, meter)
			return err
		})
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			reportFailure(c, t.path, err)
			reason, _, _ := strings.Cut(err.Error(), "\n")
			failures = append(failures, kit.Safe(fmt.Sprintf("%s (line %d): %s", t.path, t.Line, reason)))
		case existed:
			skipped++
		default:
			built++
		}
		if c.Err() != nil {
			break
		}
	}
	w := c.App.Writer
	if c.Bool("json") {
		w = c.App.ErrWriter
	}
	fmt.Fprintf(w, "\n%d built, %d skipped, %d failed", built, skipped, len(failures))
	left := len(tasks) - built - skipped - len(failures)
	if left > 0 {
		fmt.Fprintf(w, ", %d still to do", left)
	}
	fmt.Fprintf(w, ", in %s\n", progress.Duration(time.Since(began)))
	for _, failure := range failures {
		fmt.Fprintf(w, "  Failed: %s\n", failure)
	}
	if left > 0 {
		return c.Err()
	}
	return kit.Silent(min(len(failures), kit.ExitFailed))
}

type failureJSON struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

// reportFailure tells of one file's failure in a command that goes on with the others.
func reportFailure(c *cli.Context, path string, err error) {
	if c.Bool("json") {
		printJSON(c.App.Writer, failureJSON{path, err.Error()})
	}
	text := err.Error()
	if !strings.Contains(text, filepath.Base(path)) {
		text = path + ": " + text
	}
	fmt.Fprintf(c.App.ErrWriter, "tablegen: %s\n", kit.SafeLines(text))
}
