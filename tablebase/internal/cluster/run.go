package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Runner is what a task needs beside the plan.
type Runner struct {
	// Resolve makes the plan's game.
	Resolve func(games.Rules) (games.Game, error)
	// Existing returns the digest of the requested table if that is in place, and an error if another file is.
	Existing func(ctx context.Context, r *work.Request, force bool) (digest string, err error)
	Notice   func(string)
}

// Run does one task, unless it need not be run. Then it checks the task's shard, if that is still needed.
func (f *Folder) Run(ctx context.Context, id shard.ID, with Runner) error {
	state, err := f.Look()
	if err != nil {
		return err
	}
	if !state.missing(id) && state.needed[id.Step] {
		var damaged *shard.Damaged
		if err := f.check(ctx, id); errors.As(err, &damaged) {
			with.Notice(fmt.Sprintf("%s is damaged, and is made again", f.path(id)))
			if err := f.discard(id, id); err != nil {
				return err
			}
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if state, err = f.Look(); err != nil {
			return err
		}
	}
	if next := state.Next(); state.missing(id) && next < id.Step {
		err = fmt.Errorf("its inputs are not finished: %s must run first; see tablegen cluster status %s",
			f.Name(shard.ID{Step: next, Task: state.Missing[next][0]}), f.Dir)
	} else if state.missing(id) {
		err = f.attempt(ctx, id, with)
	}
	// Another run may have finished the task, and swept away what this one was using.
	state, errLook := f.Look()
	if errLook == nil {
		if state.sweep(); !state.missing(id) {
			return nil
		}
	}
	if err = errors.Join(err, errLook); err != nil {
		return fmt.Errorf("task %s: %w", f.Name(id), err)
	}
	return nil
}

func (f *Folder) check(ctx context.Context, id shard.ID) error {
	in := shard.NewInputs(f.ID, f.path)
	defer in.Close()
	return in.Check(ctx, id)
}

// attempt runs a task, and writes down why if it fails.
func (f *Folder) attempt(ctx context.Context, id shard.ID, with Runner) error {
	_ = os.Remove(f.path(id) + failedMark) // there is seldom one
	err := f.work(ctx, id, with)
	var damaged *shard.Damaged
	switch {
	case err == nil:
		return nil
	case errors.As(err, &damaged):
		if err := f.discard(damaged.ID, id); err != nil {
			return err
		}
		err = fault.Errorf(fault.ErrDamaged, "its input %s is damaged, and has been removed to be made again; see tablegen cluster status %s", f.path(damaged.ID), f.Dir)
	case work.DiskFull(err):
		// Killed runs of this task may hold the room. One that still runs has no more room than this one had.
		removeDrafts(f.path(id))
		err = fault.Errorf(fault.ErrNoSpace, "the disk is full (%v); the finished tasks are kept: make room, then run this one again", err)
	case errors.Is(err, syscall.EFBIG):
		err = fmt.Errorf("%w; lift the limit on a file's size (ulimit -f), then run the task again", err)
	case ctx.Err() != nil:
		err = fault.Errorf(context.Canceled, "interrupted; run it again, with more time if it ran out")
	}
	f.noteFailure(id, err.Error())
	return err
}

func (f *Folder) noteFailure(id shard.ID, why string) {
	// On a full disk the note may be empty, or missing. The task's own error says it too.
	_ = os.WriteFile(f.path(id)+failedMark, []byte(why+"\n"), 0o666)
}

// discard removes a damaged shard, which makes its task one to be run.
func (f *Folder) discard(id, foundBy shard.ID) error {
	if err := os.Remove(f.path(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.noteFailure(id, fmt.Sprintf("its shard was damaged, as task %s found, and has been removed", f.Name(foundBy)))
	return nil
}

func (f *Folder) work(ctx context.Context, id shard.ID, with Runner) (err error) {
	defer fault.Guard(&err)
	r, err := f.request(id, with)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.shardsPath(), 0o777); err != nil {
		return err
	}
	// Even the last task, which has no shard, shows by a draft that it has begun.
	draft := draftOf(f.path(id))
	defer os.Remove(draft)
	t := &shard.Task{Request: r, ID: id, Steps: f.Steps, In: shard.NewInputs(f.ID, f.path),
		Arena: memory.NewArena(draft, f.Steps[id.Step].Arrays)}
	defer t.In.Close()
	defer func() { err = errors.Join(err, t.Arena.Close()) }()
	method := engine.For(r).Split
	if id.Step == len(f.Steps)-1 {
		if err := os.WriteFile(draft, nil, 0o666); err != nil {
			return err
		}
		return f.assemble(ctx, t, method, with)
	}
	if t.Out, err = shard.Create(ctx, draft, f.ID, id, r.Fault); err != nil {
		return err
	}
	note, err := method.Run(ctx, t)
	if err == nil {
		err = t.Out.Finish(note)
	}
	if err = errors.Join(err, t.Out.Close()); err != nil {
		return err
	}
	// Replacing another run's shard would pull it from under its readers on other machines.
	if _, err := os.Stat(f.path(id)); err == nil {
		return nil
	}
	if err := r.Fault("rename shard"); err != nil {
		return err
	}
	return place(draft, f.path(id))
}

// request makes the plan's game again.
func (f *Folder) request(id shard.ID, with Runner) (*work.Request, error) {
	g, err := with.Resolve(f.Rules)
	if err != nil {
		return nil, fmt.Errorf("%s was planned for rules that this program does not have: %w", f.Dir, err)
	}
	step := f.Steps[id.Step]
	r, err := work.NewRequest(g, f.Table, f.Values, work.Settings{Workers: step.Workers, Memory: step.Memory, Notice: with.Notice, Fault: f.Fault})
	if err == nil && (!r.Header.Rules.Equal(f.Rules) || engine.For(r).Split == nil) {
		err = fmt.Errorf("%s was planned for other rules than this program's %s; plan again in an empty folder", f.Dir, f.Rules.Game)
	}
	return r, err
}
