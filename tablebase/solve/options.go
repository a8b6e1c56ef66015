// Package solve builds tables and proves them right.
//
// [Build] works through a game from the end backwards, a layer at a time and
// each layer in parallel, into plain arrays. As values become final they are
// packed into a journal beside the output, which is the checkpoint; at the end
// the journal's blocks become the table, by rename. The table's digest is the
// same for any number of workers, any memory budget, any solver and any
// interruption.
package solve

import (
	"cmp"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Options steer a build. The zero value builds all values with the defaults.
type Options struct {
	// Values are those to hold; zero means all that apply. Who wins is always held.
	Values games.Values
	// Workers is the number of goroutines; zero means one for each processor.
	Workers int
	// Memory is the budget in bytes; zero means DefaultMemory. Arrays that do not
	// fit go to mapped files beside the output. See also HeapLimit.
	Memory int64
	// General turns a game's own fast solver off.
	General bool
	// CheckpointEvery is the most work that a crash may lose; zero means 30 s.
	CheckpointEvery time.Duration
	// From is the path of a smaller table of the same game to grow from.
	From string
	// Force replaces whatever file is at the path.
	Force bool
	// MaxPositions stops a game without an index that does not stop growing;
	// zero means DefaultMaxPositions.
	MaxPositions uint64
	// Progress, if set, is called about ten times a second, from one goroutine.
	Progress func(Progress)
	// Notice, if set, receives remarks for the user.
	Notice func(string)

	// fault, if set, can fail each write and sync.
	fault func(operation string) error
}

// DefaultMaxPositions is the default of Options.MaxPositions.
const DefaultMaxPositions = 10_000_000

// The reasons for which a build is refused.
var (
	ErrOptions = fault.ErrOptions
	ErrExists  = fault.ErrExists
	ErrLocked  = fault.ErrLocked
	ErrNoSpace = fault.ErrNoSpace
	ErrMemory  = fault.ErrMemory
)

// Progress is how far a build or a verification is.
type Progress struct {
	// Phase is a word such as "finding", "solving" or "writing".
	Phase string
	// Layer is the one being worked on, if HasLayer.
	Layer    uint64
	HasLayer bool
	// Done counts Units, and starts above 0 in resumed work. Total is 0 if unknown.
	Done, Total uint64
	Unit        string
	// Left, unless 0, forecasts the time left in the whole build, in a phase with no Total.
	Left time.Duration
}

func reportTo(progress func(Progress)) func(work.Progress) {
	if progress == nil {
		return nil
	}
	return func(p work.Progress) { progress(Progress(p)) }
}

func (o Options) request(g games.Game, path string) (*work.Request, error) {
	return work.NewRequest(g, path, o.Values, work.Settings{
		Workers: o.Workers, Memory: o.Memory, General: o.General, CheckpointEvery: o.CheckpointEvery,
		MaxPositions: cmp.Or(o.MaxPositions, DefaultMaxPositions), Progress: reportTo(o.Progress), Notice: o.Notice, Fault: o.fault,
	})
}

// MinMemory is the least budget that a build promises to stay near: within a
// quarter above it. Budgets down to 16 MiB are tried without that promise.
const MinMemory = work.MinMemory

// DefaultMemory returns three quarters of the memory that the machine has, or
// that this process's cgroup allows.
func DefaultMemory() int64 { return work.DefaultMemory() }

// HeapLimit returns what a program that does nothing but build should pass to
// runtime/debug.SetMemoryLimit, so that garbage too stays within the budget.
func HeapLimit(budget int64) int64 {
	if budget == 0 {
		budget = DefaultMemory()
	}
	return work.HeapShare(budget) + budget/8
}
