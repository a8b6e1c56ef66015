package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/plan"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/slurm"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase/solve"
)

func clusterCommand() *cli.Command {
	return &cli.Command{
		Name:      "cluster",
		Usage:     "build one table on many machines that share a folder",
		UsageText: "tablegen cluster COMMAND [arguments] [flags]",
		Description: `A plan is steps of tasks. The steps run in order. A step's tasks may run in any
order, at once, and more than once.

Example, with Slurm:
  tablegen cluster plan connect4 --rows 5 --cols 6 --work work --shards 64
  tablegen cluster submit work -- --partition short --time 30
  tablegen cluster status work

Without it, repeat this until the table is there:
  tablegen cluster status work --next | xargs -P8 -L1 tablegen cluster run work`,
		Subcommands: []*cli.Command{clusterPlanCommand(), clusterRunCommand(), clusterSubmitCommand(), clusterStatusCommand()},
	}
}

func clusterPlanCommand() *cli.Command {
	return &cli.Command{
		Name:      "plan",
		Usage:     "split a build into steps of tasks",
		UsageText: "tablegen cluster plan GAME [game flags] --work FOLDER --shards N [flags]",
		Description: `Example:
  tablegen cluster plan chess --pieces 5 --work /scratch/chess5 --shards 200`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "work", Usage: "keep the plan and the tasks' files in this `FOLDER`, which every machine sees"},
			&cli.IntFlag{Name: "shards", Usage: "give a step at most `N` tasks"},
			&cli.StringFlag{Name: "workers", Usage: "let a task of a tiered game work on `N` threads", DefaultText: "1"},
			&cli.StringFlag{Name: "memory", Usage: "keep each task within this `SIZE`, and use the disk for the rest", DefaultText: "what it needs"},
		}, settingFlags("output", "values", "force"), hidden(settingFlags("solver", "checkpoint-every", "from", "max-positions")), []cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Usage: "print the plan, and write nothing"}, jsonFlag("print the plan as JSON"), kit.DirFlag(),
		}, kit.GameFlags(specs())),
		Action: interruptible(planCluster),
	}
}

// hidden keeps out of the help the flags that a plan takes only so that a build's command line can be reused.
func hidden(flags []cli.Flag) []cli.Flag {
	for _, f := range flags {
		f.(*cli.StringFlag).Hidden = true
	}
	return flags
}

func planCluster(c *cli.Context) error {
	spec, err := gameArgument(c, "cluster plan")
	if err != nil {
		return err
	}
	dir := c.String("work")
	if c.Bool("dry-run") {
		dir = ""
	}
	if dir == "" && !c.Bool("dry-run") || !c.IsSet("shards") {
		return kit.Usagef("a plan needs --work, a folder that every machine sees, and --shards, the most tasks in a step")
	}
	given, err := givenSettings(c)
	if err != nil {
		return err
	}
	r := request{plan.Build{Spec: spec, Params: kit.GameParams(c, specs()), Settings: given}, kit.Dirs(c), "."}
	j, err := r.prepare(c.Context, progress.New(c.App.ErrWriter).Notice)
	if err != nil {
		return err
	}
	cluster, err := solve.PlanCluster(c.Context, j.game, j.path, j.options, solve.ClusterOptions{Dir: dir, Shards: c.Int("shards"), Version: kit.Version()})
	if err != nil {
		return err
	}
	return reportPlan(c, cluster, dir)
}

// openCluster opens the folder that the first argument names.
func openCluster(c *cli.Context) (*solve.Cluster, error) {
	if c.Args().First() == "" {
		return nil, kit.Usagef("give the folder that was planned with --work; see %s --help", c.App.Name)
	}
	return solve.OpenCluster(c.Args().First(), kit.Version())
}

func clusterRunCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "do one task",
		UsageText: "tablegen cluster run FOLDER STEP TASK",
		Description: `STEP is a name from the plan, and its tasks count from 0. A task that is done
only checks its file, and makes it again if it is damaged.

Example:
  tablegen cluster run work find-12 3`,
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "requeue", Usage: "in a Slurm array, go back into the queue when told to stop"}},
		Action: interruptible(runTask),
	}
}

func runTask(c *cli.Context) error {
	if c.NArg() != 3 {
		return kit.Usagef("run takes a folder, a step and a task; see %s --help", c.App.Name)
	}
	cluster, err := openCluster(c)
	if err != nil {
		return err
	}
	steps, name := cluster.Steps, c.Args().Get(1)
	step := slices.IndexFunc(steps, func(s solve.ClusterStep) bool { return s.Name == name })
	if step < 0 {
		return kit.Usagef("the plan has no step %q; its steps are %s to %s", name, steps[0].Name, steps[len(steps)-1].Name)
	}
	task, err := strconv.Atoi(c.Args().Get(2))
	if err != nil {
		return kit.Usagef("%q is not a task; give a number from 0 to %d", c.Args().Get(2), steps[step].Tasks-1)
	}
	limitHeap(steps[step].Memory)
	err = cluster.Run(c.Context, step, task, catalog.Resolve, progress.New(c.App.ErrWriter).Notice)
	if errors.Is(err, context.Canceled) && c.Bool("requeue") {
		requeued, failed := slurm.Requeue(context.WithoutCancel(c.Context))
		if requeued {
			return kit.WithCode(kit.ExitInterrupted, fmt.Errorf("task %s.%d was told to stop, and is requeued", name, task))
		}
		return errors.Join(err, failed)
	}
	if err == nil && step == len(steps)-1 {
		fmt.Fprintf(c.App.Writer, "%s is finished\n", kit.Safe(nearby(cluster.Table)))
	}
	return err
}

func clusterSubmitCommand() *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "send the tasks that are missing to Slurm",
		UsageText: "tablegen cluster submit FOLDER [flags] [-- sbatch's options]",
		Description: `Each step is a job array that waits for the step before. After a failure, run
the same command again.

Example:
  tablegen cluster submit work -- --account games --time 1:00:00`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "max-array", Usage: "put at most `N` tasks in an array", DefaultText: "the site's limit"},
			&cli.IntFlag{Name: "max-jobs", Usage: "have at most `N` jobs in the queue at once", DefaultText: "half of the room that the site has"},
		},
		Action: interruptible(submitTasks),
	}
}

func submitTasks(c *cli.Context) error {
	cluster, err := openCluster(c)
	if err != nil {
		return err
	}
	o := slurm.Options{Args: c.Args().Tail(), MaxArray: c.Int("max-array"), MaxJobs: c.Int("max-jobs")}
	if err := o.Check(); err != nil {
		return kit.BadInput(err)
	}
	if o.Program, err = os.Executable(); err != nil {
		return err
	}
	// The jobs of a folder are known by its path, which must not depend on the way to it.
	dir, err := filepath.Abs(c.Args().First())
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return err
	}
	queue, err := slurm.ReadQueue(c.Context, dir)
	if err != nil {
		return err
	}
	status, err := cluster.Status()
	if err != nil {
		return err
	}
	w := c.App.Writer
	if status.Digest != "" {
		fmt.Fprintf(w, "Nothing to submit: %s is finished\n", kit.Safe(nearby(cluster.Table)))
		return nil
	}
	var steps []slurm.Step
	for i, s := range cluster.Steps {
		steps = append(steps, slurm.Step{Name: s.Name, Workers: s.Workers, Memory: s.Memory, Missing: status.Missing[i]})
	}
	result, err := queue.Submit(c.Context, steps, o)
	if err == nil || result.Sent > 0 {
		parts := []string{fmt.Sprintf("Submitted %s in %s", counted(uint64(result.Sent), "task"), counted(uint64(result.Arrays), "array"))}
		if result.Queued > 0 {
			parts = append(parts, fmt.Sprintf("%d in the queue already", result.Queued))
		}
		if result.Later > 0 && err == nil {
			parts = append(parts, fmt.Sprintf("a last job submits the other %d when there is room", result.Later))
		}
		fmt.Fprintln(w, strings.Join(parts, "; "))
	}
	return err
}
