package retro

import (
	"context"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Split puts each tier in the step after the last of those that it needs, and
// shares a step's tiers out among its tasks. A tier is never cut. A task's shard is
// its tiers' blocks, from which later tasks load them as a build does from its journal.
var Split = &shard.Method{Plan: plan, Run: runTask, Describe: describeShards}

func plan(_ context.Context, r *work.Request, shards int) ([]shard.Step, int64, error) {
	tiers := r.Game.(games.Tiered).Tiers()
	order, err := games.SolvingOrder(tiers, r.Shape.Size)
	if err != nil {
		return nil, 0, err
	}
	stepOf := make([]int, len(tiers))
	for _, number := range order {
		for _, n := range tiers[number].Needs {
			stepOf[number] = max(stepOf[number], stepOf[n]+1)
		}
	}
	members := make([][]int, slices.Max(stepOf)+1)
	slots := make([]uint64, len(members))
	for number, step := range stepOf {
		members[step], slots[step] = append(members[step], number), slots[step]+tiers[number].Size
	}
	columns := uint64(value.Count(r.Header.Columns))
	bytes := func(slots uint64) int64 { return int64(float64(slots*columns) * fileBytes) }
	steps := make([]shard.Step, len(members))
	for i := range steps {
		// A small step gets fewer tasks, since each costs something to start.
		share := (max(slots[i], slices.Max(slots)/4)-1)/uint64(shards) + 1
		s := shard.Step{Name: fmt.Sprint("tiers-", i), Until: len(steps), Workers: r.Workers,
			Parts: bundle(tiers, members[i], share), Bytes: bytes(slots[i])}
		var arrays uint64
		for _, number := range members[i] {
			arrays = max(arrays, arrayBytes(tiers, number, columns))
		}
		// The arena rounds large arrays up, and the heap has the list of tiers and of the inputs' blocks.
		const tierBytes = 256
		s.Allow(r, int64(len(tiers)*tierBytes)+int64(arrays/store.BlockValues)*shard.FragmentBytes*8, int64(arrays+arrays/4)+8<<20)
		s.Tasks = len(s.Parts)
		steps[i] = s
	}
	return steps, bytes(r.Shape.Size), nil
}

// bundle cuts a step's tiers into runs of at least so many slots, all but the last.
// Neighbours need much the same tiers, so a run also takes in each that would
// cost more to load for, in a task of its own, than to solve.
func bundle(tiers []games.Tier, numbers []int, share uint64) (parts [][]int) {
	// About so many slots are loaded in the time that one is solved.
	const loadsPerSolve = 3
	var slots uint64
	loaded := map[int]bool{}
	for _, number := range numbers {
		t := tiers[number]
		var shared uint64
		for _, n := range t.Needs {
			if loaded[n] {
				shared += tiers[n].Size
			}
		}
		if parts == nil || slots >= share && shared < loadsPerSolve*t.Size {
			parts, slots = append(parts, nil), 0
			clear(loaded)
		}
		parts[len(parts)-1], slots = append(parts[len(parts)-1], number), slots+t.Size
		for _, n := range t.Needs {
			loaded[n] = true
		}
	}
	return parts
}

// shardShelf keeps a task's finished tiers in its shard, and has earlier tasks' to load.
type shardShelf struct {
	*shard.Writer
	*shard.Fragments
}

// taskSolver returns a solver that has no journal.
func taskSolver(t *shard.Task) *solver {
	b := &work.Build{Request: t.Request, Meter: &work.Meter{}, Arena: t.Arena, Blocks: &work.Blocks{Scratch: make([]store.Scratch, t.Workers)}}
	s := newSolver(b)
	s.listTiers()
	return s
}

// runTask returns the facts of the task's tiers, in their order.
func runTask(ctx context.Context, t *shard.Task) (note []uint64, err error) {
	s, own := taskSolver(t), t.Plan().Parts[t.Task]
	for _, number := range own {
		for _, n := range s.tiers[number].Needs {
			s.users[n]++
		}
	}
	var inputs []shard.ID
	for step := range t.Step {
		for task, numbers := range t.Steps[step].Parts {
			if slices.ContainsFunc(numbers, func(n int) bool { return s.users[n] > 0 }) {
				inputs = append(inputs, shard.ID{Step: step, Task: task})
			}
		}
	}
	fragments, err := t.In.Fragments(t.Header, inputs)
	if err != nil {
		return nil, err
	}
	s.shelf, s.record = shardShelf{t.Out, fragments}, func(finished) error { return nil }
	for _, number := range own {
		if err := s.solveWave(ctx, []int{number}); err != nil {
			return nil, err
		}
	}
	for _, f := range s.records {
		c := f.Facts.Counts
		note = append(note, c.Win, c.Loss, c.Draw, f.Facts.LongestWin, f.Facts.LongestLoss)
	}
	return note, nil
}

func describeShards(t *shard.Task) error {
	s := taskSolver(t)
	for step := range t.Step {
		for task, numbers := range t.Steps[step].Parts {
			note, err := t.In.Note(shard.ID{Step: step, Task: task})
			if err != nil {
				return err
			}
			for i, number := range numbers {
				n := note[5*i:]
				facts := store.Group{Counts: value.Counts{Win: n[0], Loss: n[1], Draw: n[2]}, LongestWin: n[3], LongestLoss: n[4]}
				s.records = append(s.records, finished{number, number + 1, facts})
			}
		}
	}
	s.describe()
	return nil
}
