package work

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Solver is an engine at work on one Build.
type Solver interface {
	// Replay takes in a record that the engine added to the journal in an earlier
	// run. Each must state a fact that stays true, so that any prefix of the journal
	// is a point to resume from. The payload lasts only for the call.
	Replay(kind byte, payload []byte, ref journal.Ref) error
	// Solve completes the header, and leaves every block of the table in the journal.
	Solve(ctx context.Context) error
}

// ErrRecord is a record that passes its checksum and makes no sense.
var ErrRecord = errors.New("a record of the journal cannot be read; remove the .partial file to start afresh")

// Run solves the game, or goes on from its journal, and puts the table in place. The
// caller holds the path's lock. It returns Build.Resumed, and leaves the digest in the header.
func (r *Request) Run(ctx context.Context, begin func(*Build) Solver) (resumed uint64, err error) {
	resumed, err = r.run(ctx, begin)
	if r.Lend != nil {
		return resumed, err
	}
	if DiskFull(err) {
		err = fault.Errorf(fault.ErrNoSpace, "the disk is full (%v); the work so far is kept: make room, then run the same command again", err)
	} else if errors.Is(err, syscall.EFBIG) {
		err = fmt.Errorf("%w; the work so far is kept: lift the limit on a file's size (ulimit -f), or move %s to a file system that has none, then run the command again", err, r.journalPath())
	}
	return resumed, err
}

func (r *Request) run(ctx context.Context, begin func(*Build) Solver) (_ uint64, err error) {
	if r.Lend == nil {
		if err := r.removeScratch(); err != nil {
			return 0, err
		}
	}
	b := &Build{Request: r, Meter: &Meter{}, Blocks: newBlocks(r.Header, r.Workers),
		Arena: memory.NewArena(r.scratchPath("array"), ArrayShare(r.Memory))}
	defer func() { err = errors.Join(err, b.Arena.Close()) }()
	defer b.Meter.Run(r.Progress)()
	b.Columns = NewColumns(r.Header, b.Arena)
	solver := begin(b)
	b.Meter.Counter("loading", "values")(0, 0)
	log, err := journal.Open(ctx, r.journalPath(), journal.Config{Identity: r.identity(), Every: r.CheckpointEvery, Notice: r.Notice, Fault: r.Fault, Scratch: r.Lend != nil},
		func(kind byte, payload []byte, ref journal.Ref) error {
			if kind == recordBlock {
				return b.Blocks.replay(payload, ref)
			}
			return solver.Replay(kind, payload, ref)
		})
	if err != nil {
		return 0, err
	}
	b.Blocks.Journal = log
	if r.Lend != nil {
		return 0, errors.Join(b.lend(ctx, solver), log.Close())
	}
	if err = solve(ctx, solver); err == nil {
		err = b.publish(ctx)
	}
	if err != nil {
		return 0, b.abandon(ctx, err)
	}
	return b.Resumed, errors.Join(log.Close(), os.Remove(r.journalPath()))
}

func solve(ctx context.Context, s Solver) (err error) {
	defer fault.Guard(&err)
	return s.Solve(ctx)
}

// lastCheckpoint bounds the packing of values once a build is stopped. Solving
// leaves only a moment's worth, but a table that is grown from can leave billions.
const lastCheckpoint = 750 * time.Millisecond

// abandon keeps what work is worth keeping, and returns the cause.
func (b *Build) abandon(ctx context.Context, cause error) error {
	log := b.Blocks.Journal
	// First, since on a full disk this makes room for the checkpoint.
	cleanup := b.removeScratch()
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastCheckpoint)
	defer cancel()
	kept := b.checkpoint(brief)
	if errors.Is(kept, context.DeadlineExceeded) {
		kept = log.Sync()
	}
	// Faulty rules will be mended, and so become other rules.
	useless := log.Empty() || errors.Is(cause, games.ErrRules)
	cleanup = errors.Join(cleanup, log.Close())
	if useless {
		cleanup = errors.Join(cleanup, os.Remove(b.journalPath()))
	}
	if kept != nil && !errors.Is(cause, kept) {
		b.Notice(fmt.Sprintf("the work since the last checkpoint could not be kept: %v", kept))
	}
	return errors.Join(cause, cleanup)
}

// lend solves the game, and hands its table over straight from the journal.
func (b *Build) lend(ctx context.Context, s Solver) error {
	if err := solve(ctx, s); err != nil {
		return err
	}
	f, err := store.Unsealed(ctx, b.Path, b.Header, b.source())
	if err != nil {
		return err
	}
	return b.Lend(f)
}

func (b *Build) source() store.Source {
	return store.Source{Block: b.block, Progress: b.Meter.Counter("writing", "blocks"), Fault: b.Fault,
		Column: func(first uint64, dst []uint64) error {
			for i := range dst {
				dst[i] = b.Columns.List[0].At(first + uint64(i))
			}
			return nil
		}}
}

// publish writes the table and puts it in place.
func (b *Build) publish(ctx context.Context) error {
	// Writing a large table takes a while, and must not put the solving at risk.
	if b.Header.Slots() > 1<<28 {
		if err := b.Blocks.Journal.Sync(); err != nil {
			return err
		}
	}
	sealing := b.scratchPath("table")
	if err := store.Write(ctx, sealing, b.Header, b.source()); err != nil {
		return err
	}
	if err := b.Fault("rename table"); err != nil {
		return err
	}
	// The table that was grown may be the one replaced, which Windows forbids while it is open.
	b.Close()
	if err := os.Rename(sealing, b.Path); err != nil {
		return fmt.Errorf("%w; the finished work is kept: stop any program that has %s open, such as query serve, and run the same command again", err, b.Path)
	}
	if err := b.Fault("sync folder"); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(b.Path))
}
