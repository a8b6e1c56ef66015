// Package record solves a game that has no index, and stores its moves too.
//
// [Explore] walks the game breadth first, numbers its positions, refuses a
// cycle unless the rules allow it, and returns a [Graph]. That is a dense game for the solver, and its
// positions and moves go into the table as the blobs that package recorded reads.
//
// A position's id is its place in the order of discovery, and its slot is its
// place in the order of (distance, name). With cycles every distance counts as 0.
package record

import (
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine/canonical"
	"github.com/mexbase/mexbase/tablebase/internal/engine/dense"
	"github.com/mexbase/mexbase/tablebase/internal/engine/retro"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// recordBatch is the kind of the journal's records that hold a batch of the walk.
const recordBatch = 'X'

type solver struct {
	*work.Build
	batches []journal.Ref
}

// Begin returns the solver of a game that has no index.
func Begin(b *work.Build) work.Solver { return &solver{Build: b} }

func (s *solver) Replay(kind byte, _ []byte, ref journal.Ref) error {
	if kind != recordBatch {
		return work.ErrRecord
	}
	s.batches = append(s.batches, ref)
	return nil
}

func (s *solver) Solve(ctx context.Context) error {
	progress := s.Meter.Counter("finding", "positions")
	graph, err := Explore(ctx, s.Game, Config{Workers: s.Workers, MaxPositions: s.MaxPositions, BothTurns: s.Header.Values.Has(games.Canonical),
		Arena: s.Arena, Log: journalLog{s.Blocks.Journal, s.batches}, Progress: func(found, _ uint64) { progress(found, 0) }})
	if err != nil {
		return err
	}
	s.Resumed, s.Header.Positions = graph.Resumed(), graph.Shape().Size
	if err := s.storeBlobs(ctx, graph); err != nil {
		return err
	}
	if graph.bothTurns {
		return canonical.SolveRecorded(ctx, s.Build, graph)
	}
	if err := s.Restore(ctx, s.Header.Positions); err != nil {
		return err
	}
	if err := s.fill(ctx, graph); err != nil {
		return err
	}
	return s.Finish(ctx)
}

func (s *solver) fill(ctx context.Context, graph *Graph) error {
	if !graph.rules.Cyclic() {
		return dense.Windows(ctx, graph, s.Columns, s.Settings, s.Meter, s.Cursor(), func(cursor uint64) error { return s.Advance(ctx, cursor) })
	}
	// No value is final before all are, so the walk must be safe first.
	if err := s.Blocks.Journal.SyncIfDue(); err != nil {
		return err
	}
	if err := retro.SolveGraph(ctx, s.Build, graph); err != nil {
		return err
	}
	return s.Advance(ctx, s.Header.Positions)
}

// storeBlobs adds those blobs that the journal lacks, and lists them all in the header.
func (s *solver) storeBlobs(ctx context.Context, graph *Graph) error {
	var (
		counts [256]uint64
		done   uint64
	)
	progress := s.Meter.Counter("packing", "blocks")
	err := graph.Blobs(func(series byte, data []byte) error {
		number := counts[series]
		counts[series]++
		done++
		progress(done, 0)
		if err := ctx.Err(); err != nil || number < s.Blocks.Entries(store.BlobsOf(series)) {
			return err
		}
		b, err := store.BlobBlock(series, number, data)
		if err == nil {
			err = s.Blocks.Add(b)
		}
		if err != nil {
			return err
		}
		return s.Blocks.Journal.SyncIfDue()
	})
	for series, count := range counts {
		if count > 0 {
			s.Header.Blobs = append(s.Header.Blobs, store.BlobSeries{Series: byte(series), Count: count})
		}
	}
	return err
}

// A journalLog keeps the walk's batches in the build's journal.
type journalLog struct {
	journal *journal.Journal
	earlier []journal.Ref
}

func (l journalLog) Replay(use func(batch []byte) error) error {
	var batch []byte
	for _, ref := range l.earlier {
		var err error
		if batch, err = l.journal.Read(ref, batch); err != nil {
			return err
		}
		if err := use(batch); err != nil {
			return err
		}
	}
	return nil
}

func (l journalLog) Append(batch []byte) error {
	if _, err := l.journal.Append(recordBatch, batch); err != nil {
		return err
	}
	return l.journal.SyncIfDue()
}
