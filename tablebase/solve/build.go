package solve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Report describes a finished table.
type Report struct {
	Positions uint64
	Bytes     int64
	Digest    string
	// Resumed counts the positions that were found or solved before this run.
	Resumed uint64
	// Existed means that the table was there already, and nothing was done.
	Existed bool
}

// A task is a checked request for a table.
type task struct {
	game    games.Game
	shape   games.Shape
	path    string
	options Options
	header  *store.Header
	from    *store.File
}

func newTask(g games.Game, path string, o Options) (*task, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	values, err := heldValues(g, o.Values)
	if err != nil {
		return nil, err
	}
	shape, index := shapeOf(g)
	h := &store.Header{Rules: g.Rules(), Values: values, Columns: store.ColumnsFor(values, shape.LayerIsDistance),
		Index: index, Start: g.Start(), Positions: shape.Size}
	texts := []string{h.Rules.Game, h.Rules.Text, string(h.Start)}
	for _, p := range append(append(games.Params{}, h.Rules.Params...), h.Rules.Extent...) {
		texts = append(texts, p.Name, p.Value)
	}
	switch {
	case h.Rules.Game == "" || !utf8.ValidString(strings.Join(texts, " ")):
		return nil, fmt.Errorf("%w: a game needs a name, and its rules and start must be UTF-8 text", games.ErrRules)
	case shape.Size > store.MaxPositions:
		return nil, refuse(ErrNoSpace, "%d positions are more than a table can hold", shape.Size)
	}
	return &task{game: g, shape: shape, path: path, options: o, header: h}, nil
}

func (t *task) close() {
	if t.from != nil {
		_ = t.from.Close() // it was only read
	}
}

// Build solves g and writes its table to path, whose folder it creates.
//
// If that table is there already, Build does nothing. Otherwise the file at
// path is untouched until the new one is whole. After a failure, or when ctx is
// done, the work so far stays in path+".partial", and the same call goes on from it.
// A failed Build does not wait for a call to g.Moves that is under way.
func Build(ctx context.Context, g games.Game, path string, o Options) (Report, error) {
	t, err := newTask(g, path, o)
	if err != nil {
		return Report{}, err
	}
	defer t.close()
	if report, err := t.existing(ctx); report.Existed || err != nil {
		if report.Existed {
			t.sweep()
		}
		return report, err
	}
	if err := t.openFrom(); err != nil {
		return Report{}, err
	}
	if err := t.admit(ctx); err != nil {
		return Report{}, err
	}
	unlock, err := Reserve(path, 0)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	// Another build may have finished since the first look.
	if report, err := t.existing(ctx); report.Existed || err != nil {
		return report, err
	}
	report, err := t.build(ctx)
	if diskFull(err) {
		err = refuse(ErrNoSpace, "the disk is full (%v); the work so far is kept: make room, then run the same command again", err)
	} else if errors.Is(err, syscall.EFBIG) {
		err = fmt.Errorf("%w; the work so far is kept: lift the limit on a file's size (ulimit -f), or move %s to a file system that has none, then run the command again", err, t.journalPath())
	}
	return report, err
}

// checkedBytes is the largest table that is read through before it counts as already there.
const checkedBytes = 256 << 20

// existing reports on the file at the path: nothing if the build may go ahead.
func (t *task) existing(ctx context.Context) (Report, error) {
	info, err := os.Stat(t.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Report{}, nil
	case err != nil:
		return Report{}, err
	case !info.Mode().IsRegular():
		return Report{}, refuse(ErrOptions, "%s is not a regular file; name a file for the table, such as %s", t.path, filepath.Join("data", "my.tb"))
	case t.options.Force:
		return Report{}, nil
	}
	f, err := store.Open(t.path)
	if errors.Is(err, store.ErrDamaged) {
		return Report{}, refuse(ErrExists, "%s exists and is not a readable table; replace it with --force, or choose another file with -o", t.path)
	} else if err != nil {
		return Report{}, err
	}
	defer f.Close()
	h := f.Header()
	if !h.Rules.Equal(t.header.Rules) || h.Values != t.header.Values {
		return Report{}, refuse(ErrExists, "%s holds another table; replace it with --force, or choose another file with -o", t.path)
	}
	if f.Size() <= checkedBytes {
		var damage *store.DamagedError
		if err := f.CheckSums(ctx); errors.As(err, &damage) {
			return Report{}, refuse(ErrExists, "%s %s; replace it with --force", t.path, damage.Reason)
		} else if err != nil {
			return Report{}, err
		}
	}
	return Report{Positions: h.Positions, Bytes: f.Size(), Digest: h.Digest, Resumed: h.Positions, Existed: true}, nil
}

// build does the work, under the lock.
func (t *task) build(ctx context.Context) (_ Report, err error) {
	o := t.options
	if err := t.removeScratch(); err != nil {
		return Report{}, err
	}
	j := &job{task: t, meter: &meter{}, ledger: newLedger(t.header, o.Workers),
		arena: memory.NewArena(t.scratchPath("array"), o.Memory-heapShare(o.Memory))}
	defer func() { err = errors.Join(err, j.arena.Close()) }()
	defer j.meter.run(o.Progress)()
	j.columns = newColumns(t.header, j.arena)
	if indexed, ok := t.game.(games.Indexed); ok && t.header.Index == store.Discovered {
		j.discovery = newDiscovery(indexed, j.ledger, j.arena, o, j.meter)
	}
	j.meter.counter("loading", "values")(0, 0)
	log, err := journal.Open(ctx, t.journalPath(),
		journal.Config{Identity: t.identity(), Every: o.CheckpointEvery, Notice: o.Notice, Fault: o.fault}, j.replay)
	if err != nil {
		return Report{}, err
	}
	j.ledger.journal = log
	if err = j.run(ctx); err == nil {
		err = j.publish(ctx)
	}
	if err != nil {
		return Report{}, j.abandon(ctx, err)
	}
	info, err := os.Stat(t.path)
	if err = errors.Join(err, log.Close(), os.Remove(t.journalPath())); err != nil {
		return Report{}, err
	}
	return Report{Positions: t.header.Positions, Bytes: info.Size(), Digest: t.header.Digest, Resumed: j.resumed}, nil
}

// lastCheckpoint bounds the packing of values once a build is stopped. Solving
// leaves only a moment's worth, but a table that is grown from can leave billions.
const lastCheckpoint = 750 * time.Millisecond

// abandon keeps what work is worth keeping, and returns the cause.
func (j *job) abandon(ctx context.Context, cause error) error {
	log := j.ledger.journal
	// First, since on a full disk this makes room for the checkpoint.
	cleanup := j.removeScratch()
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastCheckpoint)
	defer cancel()
	kept := j.checkpoint(brief)
	if errors.Is(kept, context.DeadlineExceeded) {
		kept = log.Sync()
	}
	// Faulty rules will be mended, and so become other rules.
	useless := log.Empty() || errors.Is(cause, games.ErrRules)
	cleanup = errors.Join(cleanup, log.Close())
	if useless {
		cleanup = errors.Join(cleanup, os.Remove(j.journalPath()))
	}
	if kept != nil && !errors.Is(cause, kept) {
		j.options.Notice(fmt.Sprintf("the work since the last checkpoint could not be kept: %v", kept))
	}
	return errors.Join(cause, cleanup)
}

// publish writes the table and puts it in place.
func (j *job) publish(ctx context.Context) error {
	// Writing a large table takes a while, and must not put the solving at risk.
	if j.header.Slots() > 1<<28 {
		if err := j.ledger.journal.Sync(); err != nil {
			return err
		}
	}
	sealing := j.scratchPath("table")
	progress := j.meter.counter("writing", "blocks")
	err := store.Write(ctx, sealing, j.header, store.Source{Block: j.block, Progress: progress, Fault: j.options.fault,
		Nimbers: func(first uint64, dst []uint64) error {
			j.columns.get(games.Grundy).load(first, len(dst), dst)
			return nil
		}})
	if err != nil {
		return err
	}
	if err := j.options.fault("rename table"); err != nil {
		return err
	}
	// The table that was grown may be the one replaced, which Windows forbids while it is open.
	j.close()
	if err := os.Rename(sealing, j.path); err != nil {
		return err
	}
	if err := j.options.fault("sync folder"); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(j.path))
}
