// Package shard is what an engine stands on when a build is split among machines:
// the steps, the task, and the file that each task leaves, which is called a shard.
//
// A task is a function from the finished shards of earlier steps to one new
// shard, which is never changed. Two runs of a task must leave shards that say
// the same, since a later task may read either. Package cluster runs the tasks.
package shard

import (
	"context"

	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Method is an engine's way of splitting a build.
type Method struct {
	// Plan returns the steps before the one that writes the table, each of at most
	// so many tasks, and about how large the table is. The same request gives the same plan.
	Plan func(ctx context.Context, r *work.Request, shards int) (steps []Step, tableBytes int64, err error)
	// Run does a task. It returns the note that later tasks get from Inputs.Note.
	Run func(ctx context.Context, t *Task) (note []uint64, err error)
	// Describe completes the header, once the shards hold every block of the table.
	Describe func(t *Task) error
}

// A Step is some tasks that can run side by side, once all earlier steps are finished.
type Step struct {
	Name  string `json:"name"`
	Tasks int    `json:"tasks"`
	// Until is the last step that reads this one's shards. The step that writes the
	// table takes its blocks from those that last until then.
	Until int `json:"until"`
	// Workers and Memory are what a task may use. Arrays is the part of Memory that
	// is for its arena, which goes on in mapped files if the plan was too hopeful.
	Workers int   `json:"workers"`
	Memory  int64 `json:"memory"`
	Arrays  int64 `json:"arrays"`
	// Bytes is about what all its shards take.
	Bytes int64 `json:"bytes"`

	// Batch and Parts are for the engine: how much a task takes on at a time, and
	// which parts of the game each task has.
	Batch int     `json:"batch,omitempty"`
	Parts [][]int `json:"parts,omitempty"`
}

// baseMemory is the program, its game, and the buffers of its files.
const baseMemory = 48 << 20

// Allow sets the memory of a task that has these needs, within the request's budget.
func (s *Step) Allow(r *work.Request, heap, arrays int64) {
	const unit = 1 << 20
	s.Memory = min((baseMemory+heap+arrays+unit-1)/unit*unit, r.Memory)
	s.Arrays = max(s.Memory-baseMemory-heap, 0)
}

// An ID names a task, and its shard.
type ID struct{ Step, Task int }

// A Task is one run of a task.
type Task struct {
	*work.Request
	ID
	Steps []Step
	Arena *memory.Arena
	In    *Inputs
	// Out is nil in the task that writes the table.
	Out *Writer
}

// Plan returns the task's step.
func (t *Task) Plan() *Step { return &t.Steps[t.Step] }
