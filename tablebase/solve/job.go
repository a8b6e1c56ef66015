package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/record"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A job is one run of a build, from its journal to a full ledger.
type job struct {
	*task
	meter     *meter
	arena     *memory.Arena
	ledger    *ledger
	columns   *columns
	discovery *discovery
	explored  []journal.Ref

	// cursor is the number of slots that are final.
	cursor uint64
	// resumed is the number of positions that earlier runs found or solved.
	resumed uint64
	// searched is the cursor at the last search for a period.
	searched uint64
}

// errPeriod stops a solver once a period is proved.
var errPeriod = errors.New("the period is proved")

// replay takes in one record of an earlier run.
func (j *job) replay(kind byte, payload []byte, ref journal.Ref) error {
	switch kind {
	case recordBlock:
		b, err := store.UnmarshalBlock(payload)
		if err == nil {
			j.ledger.shelve(b, ref)
		}
		return err
	case recordExplored:
		j.explored = append(j.explored, ref)
		return nil
	}
	if j.discovery == nil {
		return fmt.Errorf("the journal has a record of the unknown kind %q", kind)
	}
	return j.discovery.replay(kind, payload, ref)
}

// run finds and solves every position, and leaves every block in the ledger.
func (j *job) run(ctx context.Context) (err error) {
	defer guard(&err)
	indexed, _ := j.game.(games.Indexed)
	switch j.header.Index {
	case store.Recorded:
		indexed, err = j.explore(ctx)
	case store.Discovered:
		j.resumed = j.discovery.found()
		err = j.discovery.run(ctx)
	}
	if err == nil {
		err = j.restore(ctx)
	}
	if err == nil {
		err = j.advance(ctx, j.cursor)
	}
	if err == nil && j.cursor < j.header.Positions {
		err = j.solve(ctx, indexed)
	}
	if errors.Is(err, errPeriod) {
		err = nil
	} else if err == nil && j.cursor < j.header.Positions {
		err = fmt.Errorf("%w: the solver stopped after %d of %d positions", games.ErrRules, j.cursor, j.header.Positions)
	}
	if err != nil {
		return err
	}
	return j.seal(ctx, j.header.Slots())
}

func (j *job) solve(ctx context.Context, g games.Indexed) error {
	advance := func(cursor uint64) error { return j.advance(ctx, cursor) }
	if j.header.Index == store.Discovered {
		return j.discovery.solve(ctx, j.columns, j.cursor, advance)
	}
	if fast, _, ok := j.fastSolver(); ok {
		ws := &workspace{ctx: ctx, job: j}
		defer ws.free()
		return fast.Solve(ws)
	}
	return solveDense(ctx, g, j.columns, j.options, j.meter, j.cursor, j.header.Positions, advance)
}

// restore fills the columns with what the journal, or the table to grow from, has solved.
func (j *job) restore(ctx context.Context) error {
	j.cursor = math.MaxUint64
	for _, c := range j.columns.list {
		j.cursor = min(j.cursor, j.ledger.entries(c.series))
	}
	solved := j.cursor
	j.cursor = 0 // until the columns hold them
	room := j.header.Positions
	if _, ok := j.game.(games.Heaps); ok {
		room = solved // the rest may never be needed
	} else if _, _, fast := j.fastSolver(); fast && solved == 0 && j.from == nil {
		room = 0 // it asks for its own widths, and there is nothing to copy into them
	}
	err := j.columns.reserve(ctx, room)
	if err != nil {
		return err
	}
	progress := j.meter.counter("loading", "values")
	if j.from != nil && j.inherited() > solved {
		solved, err = j.inherited(), j.inherit(ctx, progress)
	} else {
		err = j.columns.unpack(ctx, j.ledger.block, solved, progress)
	}
	if err == nil {
		j.cursor, j.resumed = solved, max(j.resumed, solved)
	}
	return err
}

// advance declares the slots below cursor final.
func (j *job) advance(ctx context.Context, cursor uint64) error {
	if cursor < j.cursor || cursor > j.header.Positions ||
		slices.ContainsFunc(j.columns.list, func(c *column) bool { return cursor > c.room }) {
		return fmt.Errorf("%w: a solver moved its cursor from %d to %d", games.ErrRules, j.cursor, cursor)
	}
	j.cursor = cursor
	j.meter.counter("solving", "positions")(cursor, j.header.Positions)
	if err := ctx.Err(); err != nil {
		return err
	}
	if j.ledger.journal.Due() {
		if err := j.checkpoint(ctx); err != nil {
			return err
		}
	}
	for _, c := range j.columns.list {
		// Wait until there is enough to keep the workers busy.
		span := j.header.Span(c.series)
		if whole := cursor / span * span; whole >= j.ledger.entries(c.series)+8*span*uint64(j.options.Workers) {
			if err := j.ledger.seal(ctx, c, whole); err != nil {
				return err
			}
		}
	}
	return j.searchPeriod(ctx)
}

// searchPeriod looks whenever the heaps have grown by an eighth, which costs
// linear time in all, and at the end, so that the table does not depend on when it looked.
func (j *job) searchPeriod(ctx context.Context) error {
	heaps, ok := mayRepeat(j.game)
	if !ok || j.cursor <= j.searched+j.searched/8 && j.cursor < j.header.Positions {
		return nil
	}
	j.searched = j.cursor
	period, err := provePeriod(ctx, heaps, j.columns.get(games.Grundy), j.cursor, j.arena)
	if period != nil {
		j.header.Period = period
		return errPeriod
	}
	return err
}

func (j *job) seal(ctx context.Context, end uint64) error {
	for _, c := range j.columns.list {
		if err := j.ledger.seal(ctx, c, end); err != nil {
			return err
		}
	}
	return nil
}

// checkpoint makes the final values durable.
func (j *job) checkpoint(ctx context.Context) error {
	end := j.cursor
	if j.columns.list[0].Bits == 1 && end < j.header.Positions {
		end -= end % 64 // a fast solver may be writing the rest of that word
	}
	if err := j.seal(ctx, end); err != nil {
		return err
	}
	return j.ledger.journal.Sync()
}

// block returns a block of the finished table. The one in which a period's
// values end is in the journal at another length, so it is packed anew.
func (j *job) block(s store.Series, number uint64) (store.Block, error) {
	p := &j.ledger.packers[0]
	if end := j.header.Slots(); j.header.Period != nil && number == (end-1)/store.BlockValues {
		return p.pack(j.header, j.columns.get(games.Grundy), number, end), nil
	}
	return j.ledger.block(p, s, number)
}

// explore records a game that has no index, and returns it as a dense one.
func (j *job) explore(ctx context.Context) (games.Indexed, error) {
	progress := j.meter.counter("finding", "positions")
	graph, err := record.Explore(ctx, j.game, record.Config{Workers: j.options.Workers, MaxPositions: j.options.MaxPositions,
		Arena: j.arena, Log: exploreLog{j}, Progress: func(found, _ uint64) { progress(found, 0) }})
	if err != nil {
		return nil, err
	}
	j.resumed, j.header.Positions = graph.Resumed(), graph.Shape().Size
	var (
		counts [256]uint64
		done   uint64
	)
	progress = j.meter.counter("packing", "blocks")
	err = graph.Blobs(func(series byte, data []byte) error {
		number := counts[series]
		counts[series]++
		done++
		progress(done, 0)
		if err := ctx.Err(); err != nil || number < j.ledger.entries(store.BlobsOf(series)) {
			return err
		}
		b, err := store.BlobBlock(series, number, data)
		if err == nil {
			err = j.ledger.add(b)
		}
		if err == nil && j.ledger.journal.Due() {
			err = j.ledger.journal.Sync()
		}
		return err
	})
	for series, count := range counts {
		if count > 0 {
			j.header.Blobs = append(j.header.Blobs, store.BlobSeries{Series: byte(series), Count: count})
		}
	}
	return graph, err
}

// exploreLog keeps package record's batches in the journal.
type exploreLog struct{ *job }

func (l exploreLog) Replay(use func(batch []byte) error) error {
	var batch []byte
	for _, ref := range l.explored {
		var err error
		if batch, err = l.ledger.journal.Read(ref, batch); err != nil {
			return err
		}
		if err := use(batch); err != nil {
			return err
		}
	}
	return nil
}

func (l exploreLog) Append(batch []byte) error {
	_, err := l.ledger.journal.Append(recordExplored, batch)
	if err == nil && l.ledger.journal.Due() {
		return l.ledger.journal.Sync()
	}
	return err
}
