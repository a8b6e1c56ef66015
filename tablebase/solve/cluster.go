package solve

import (
	"cmp"
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/internal/cluster"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Cluster is a build that is split into steps of tasks, which meet only through
// the files of a shared folder. The steps run in order, and the last writes the
// table. A step's tasks may run in any order, at once, and more than once.
type Cluster struct {
	// Table is the absolute path of the table.
	Table string
	Steps []ClusterStep
	// PeakBytes is about the most that the folder holds, and TableBytes the table.
	PeakBytes, TableBytes int64

	folder *cluster.Folder
}

// A ClusterStep is a step, with the threads and the bytes of memory that each of its tasks may use.
type ClusterStep struct {
	Name           string
	Tasks, Workers int
	Memory         int64
}

// ClusterOptions say how a build is split.
type ClusterOptions struct {
	// Dir is the shared folder. If it is empty, the plan is only worked out.
	Dir string
	// Shards is the most tasks that a step may have.
	Shards int
	// Version names the program. Only one that gives [OpenCluster] the same can follow the plan.
	Version string
}

// PlanCluster splits the build of g into steps, and writes the plan into the shared
// folder. Of the options, Workers and Memory bound each task, and zero Workers means
// one. A game that cannot be split fails with ErrOptions.
func PlanCluster(ctx context.Context, g games.Game, path string, o Options, c ClusterOptions) (*Cluster, error) {
	if o.From != "" {
		return nil, fault.Errorf(ErrOptions, "a cluster cannot grow a table from another; leave out --from")
	}
	// The machine that plans says nothing of those that run the tasks.
	const unbounded = 1 << 50
	o.Workers, o.Memory = cmp.Or(o.Workers, 1), cmp.Or(o.Memory, unbounded)
	r, err := o.request(g, path)
	if err != nil {
		return nil, err
	}
	plan, err := cluster.NewPlan(ctx, r, c.Shards, c.Version, o.Force)
	if err != nil {
		return nil, err
	}
	folder := &cluster.Folder{Plan: plan, Dir: c.Dir, Fault: o.fault}
	digest, err := existingDigest(ctx, r, o.Force)
	if err == nil && c.Dir != "" {
		if err = folder.Create(); err == nil && digest != "" {
			err = folder.Finish(digest)
		}
	}
	if err != nil {
		return nil, err
	}
	return newCluster(folder), nil
}

// OpenCluster reads the plan in a folder, which must have been made with this [ClusterOptions.Version].
func OpenCluster(dir, version string) (*Cluster, error) {
	folder, err := cluster.Open(dir, version)
	if err != nil {
		return nil, err
	}
	return newCluster(folder), nil
}

func newCluster(f *cluster.Folder) *Cluster {
	c := &Cluster{Table: f.Table, PeakBytes: f.PeakBytes(), TableBytes: f.Steps[len(f.Steps)-1].Bytes, folder: f}
	for _, s := range f.Steps {
		c.Steps = append(c.Steps, ClusterStep{s.Name, s.Tasks, s.Workers, s.Memory})
	}
	return c
}

func existingDigest(ctx context.Context, r *work.Request, force bool) (string, error) {
	report, err := existing(ctx, r, force)
	return report.Digest, err
}

// Run does one task of the step that has this place in Steps, unless the task is
// done. It fails if an earlier step is not finished. If it meets a damaged shard,
// it removes it, to be made again, and fails with tablebase.ErrDamaged. Resolve
// makes the plan's game, and notice receives remarks for the user.
func (c *Cluster) Run(ctx context.Context, step, task int, resolve tablebase.Resolver, notice func(string)) error {
	if step < 0 || step >= len(c.Steps) {
		return fault.Errorf(ErrOptions, "the plan has no step %d", step)
	}
	if s := c.Steps[step]; task < 0 || task >= s.Tasks {
		return fault.Errorf(ErrOptions, "%s has no task %d; give a number from 0 to %d", s.Name, task, s.Tasks-1)
	}
	if notice == nil {
		notice = func(string) {}
	}
	return c.folder.Run(ctx, shard.ID{Step: step, Task: task}, cluster.Runner{Resolve: resolve, Existing: existingDigest, Notice: notice})
}

// A ClusterStatus is what a cluster's folder shows.
type ClusterStatus struct {
	// Digest is the table's, once that is in place.
	Digest string
	// Missing has, for each step, the tasks that are still to be run.
	Missing [][]int
	// Tried lists those of them that have been begun.
	Tried []ClusterAttempt
	// Bytes is the size of the tasks' files.
	Bytes int64
}

// A ClusterAttempt is a run of a task that has not finished it.
type ClusterAttempt struct {
	Step, Task int
	// Failure is why it failed. If that is empty, it is still under way as that
	// process of that host, or was killed there.
	Failure, Host, Process string
}

// Status looks at the folder, and changes nothing.
func (c *Cluster) Status() (ClusterStatus, error) {
	state, err := c.folder.Look()
	if err != nil {
		return ClusterStatus{}, err
	}
	status := ClusterStatus{Digest: state.Digest, Missing: state.Missing, Bytes: state.Bytes()}
	for _, t := range state.Troubles() {
		status.Tried = append(status.Tried, ClusterAttempt{t.Step, t.Task, t.Failure, t.Host, t.Process})
	}
	return status, nil
}
