package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/progress"
	"github.com/mexbase/mexbase/cmd/internal/slurm"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

type planJSON struct {
	File         string         `json:"file"`
	Bytes        int64          `json:"bytes"`
	ScratchBytes int64          `json:"scratch_bytes"`
	Steps        []planStepJSON `json:"steps"`
}

type planStepJSON struct {
	Name        string `json:"name"`
	Tasks       int    `json:"tasks"`
	Workers     int    `json:"workers"`
	MemoryBytes int64  `json:"memory_bytes"`
}

// nearby shortens an absolute path that lies in the current folder.
func nearby(path string) string {
	here, _ := os.Getwd() // without it Rel fails
	if short, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}

// reportPlan describes a plan, which is in dir unless that is empty.
func reportPlan(c *cli.Context, cluster *solve.Cluster, dir string) error {
	w := c.App.Writer
	if c.Bool("json") {
		out := planJSON{File: cluster.Table, Bytes: cluster.TableBytes, ScratchBytes: cluster.PeakBytes}
		for _, s := range cluster.Steps {
			out.Steps = append(out.Steps, planStepJSON{s.Name, s.Tasks, s.Workers, s.Memory})
		}
		printJSON(w, out)
		return nil
	}
	columns, tasks := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), 0
	fmt.Fprintln(columns, "Step\tTasks\tMemory of each")
	for _, s := range cluster.Steps {
		fmt.Fprintf(columns, "%s\t%d\t%s\n", s.Name, s.Tasks, progress.Size(s.Memory))
		tasks += s.Tasks
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(w, "%s: %s in %s\n", kit.Safe(nearby(cluster.Table)), counted(uint64(tasks), "task"), counted(uint64(len(cluster.Steps)), "step"))
	fmt.Fprintf(w, "  File:    about %s\n  Folder:  about %s at its peak\n", progress.Size(cluster.TableBytes), progress.Size(cluster.PeakBytes))
	if dir == "" {
		return nil
	}
	status, err := cluster.Status()
	if err == nil && status.Digest != "" {
		fmt.Fprintln(w, "  The table is already there, so no task has anything to do.")
	} else if err == nil {
		fmt.Fprintf(w, "  Next:    %s\n", kit.Command("tablegen", "cluster", "submit", dir))
	}
	return err
}

func clusterStatusCommand() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "say what is done, what failed and why, and what to run next",
		UsageText:   "tablegen cluster status FOLDER [flags]",
		Description: "It reads only the folder, and asks no scheduler.\n\nExample:\n  tablegen cluster status work",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "next", Usage: "print only the tasks that can run now, as STEP TASK, one a line"},
			jsonFlag("print the status as JSON"),
		},
		Action: clusterStatus,
	}
}

type statusJSON struct {
	File         string           `json:"file"`
	Finished     bool             `json:"finished"`
	Digest       *string          `json:"digest"`
	ScratchBytes int64            `json:"scratch_bytes"`
	Steps        []stepStatusJSON `json:"steps"`
	Failed       []failedJSON     `json:"failed"`
	Begun        []begunJSON      `json:"begun"`
	Next         *stepStatusJSON  `json:"next"`
}

type stepStatusJSON struct {
	Name    string `json:"name"`
	Tasks   int    `json:"tasks"`
	Done    int    `json:"done"`
	Missing []int  `json:"missing"`
}

type failedJSON struct {
	Step   string `json:"step"`
	Task   int    `json:"task"`
	Reason string `json:"reason"`
}

type begunJSON struct {
	Step    string `json:"step"`
	Task    int    `json:"task"`
	Host    string `json:"host"`
	Process string `json:"process"`
}

func clusterStatus(c *cli.Context) error {
	if err := atMost(c, 1); err != nil {
		return err
	}
	if c.Bool("next") && c.Bool("json") {
		return kit.Usagef("give --next or --json, not both; the JSON has a field next")
	}
	cluster, err := openCluster(c)
	if err != nil {
		return err
	}
	status, err := cluster.Status()
	if err != nil {
		return err
	}
	switch s := describeStatus(cluster, status); {
	case c.Bool("json"):
		printJSON(c.App.Writer, s)
	case !c.Bool("next"):
		s.print(c.App.Writer, c.Args().First())
	case s.Next != nil:
		for _, task := range s.Next.Missing {
			fmt.Fprintln(c.App.Writer, s.Next.Name, task)
		}
	}
	return nil
}

func describeStatus(cluster *solve.Cluster, status solve.ClusterStatus) statusJSON {
	out := statusJSON{File: cluster.Table, Finished: status.Digest != "", ScratchBytes: status.Bytes, Failed: []failedJSON{}, Begun: []begunJSON{}}
	if out.Finished {
		out.Digest = &status.Digest
	}
	for i, s := range cluster.Steps {
		step := stepStatusJSON{s.Name, s.Tasks, s.Tasks - len(status.Missing[i]), append([]int{}, status.Missing[i]...)}
		if out.Steps = append(out.Steps, step); out.Next == nil && len(step.Missing) > 0 {
			out.Next = &step
		}
	}
	for _, a := range status.Tried {
		if name := cluster.Steps[a.Step].Name; a.Failure != "" {
			out.Failed = append(out.Failed, failedJSON{name, a.Task, a.Failure})
		} else {
			out.Begun = append(out.Begun, begunJSON{name, a.Task, a.Host, a.Process})
		}
	}
	return out
}

func (s statusJSON) print(w io.Writer, dir string) {
	if s.Finished {
		fmt.Fprintf(w, "%s is finished, with the digest %s\n", kit.Safe(nearby(s.File)), *s.Digest)
		return
	}
	var tasks, done, steps int
	for _, step := range s.Steps {
		if tasks, done = tasks+step.Tasks, done+step.Done; step.Done == step.Tasks {
			steps++
		}
	}
	fmt.Fprintf(w, "%s is not finished\n  Done:    %d of %d tasks, %d of %d steps; their files take %s\n",
		kit.Safe(nearby(s.File)), done, tasks, steps, len(s.Steps), progress.Size(s.ScratchBytes))
	const mostShown = 10
	for _, f := range s.Failed[:min(len(s.Failed), mostShown)] {
		fmt.Fprintf(w, "  Failed:  %s.%d: %s\n", f.Step, f.Task, kit.Safe(games.Excerpt(f.Reason, 500)))
	}
	for _, b := range s.Begun[:min(len(s.Begun), mostShown)] {
		fmt.Fprintf(w, "  Begun:   %s.%d, which runs or was killed: process %s on %s\n", b.Step, b.Task, kit.Safe(b.Process), kit.Safe(b.Host))
	}
	if len(s.Failed) > mostShown || len(s.Begun) > mostShown {
		fmt.Fprintf(w, "  In all:  %d failed and %d begun, which --json lists\n", len(s.Failed), len(s.Begun))
	}
	if logs := filepath.Join(dir, slurm.Logs); exists(logs) {
		fmt.Fprintf(w, "  Logs:    %s\n", kit.Safe(filepath.Join(logs, s.Next.Name+".log")))
	}
	fmt.Fprintf(w, "  Next:    %s, task %s\n           %s\n", s.Next.Name, slurm.Ranges(s.Next.Missing, 0), kit.Command("tablegen", "cluster", "submit", dir))
	fmt.Fprintf(w, "           or one at a time: %s\n", kit.Command("tablegen", "cluster", "run", dir, s.Next.Name, fmt.Sprint(s.Next.Missing[0])))
}
