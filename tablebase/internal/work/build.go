package work

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A Build is one run of a request, from its journal to every block of its table.
//
// An engine whose slots become final in order calls Restore, fills Columns, and
// calls Advance as it goes; checkpoints and sealing follow from that. Any other
// adds to Blocks itself, and syncs the journal when it is due.
type Build struct {
	*Request
	Meter   *Meter
	Arena   *memory.Arena
	Blocks  *Blocks
	Columns *Columns
	// Resumed is the number of positions that earlier runs found or solved.
	Resumed uint64

	cursor uint64
}

// Cursor returns the number of slots that are final.
func (b *Build) Cursor() uint64 { return b.cursor }

// Solved returns the number of slots that the journal has in every column.
func (b *Build) Solved() uint64 {
	solved := uint64(math.MaxUint64)
	for _, c := range b.Columns.List {
		solved = min(solved, b.Blocks.Entries(c.Series))
	}
	return solved
}

// Restore makes room for so many slots, and fills the columns with what the journal has solved.
func (b *Build) Restore(ctx context.Context, room uint64) error {
	solved := b.Solved()
	if err := b.Columns.Reserve(ctx, room); err != nil {
		return err
	}
	if err := b.Columns.Unpack(ctx, b.Blocks.Block, solved, b.Meter.Counter("loading", "values")); err != nil {
		return err
	}
	b.Restored(solved)
	return nil
}

// Restored declares that the columns hold so many slots from earlier work.
func (b *Build) Restored(slots uint64) { b.cursor, b.Resumed = slots, max(b.Resumed, slots) }

// Advance declares the slots below cursor final.
func (b *Build) Advance(ctx context.Context, cursor uint64) error {
	if cursor < b.cursor || cursor > b.Header.Positions ||
		slices.ContainsFunc(b.Columns.List, func(c *Column) bool { return cursor > c.room }) {
		return fmt.Errorf("%w: a solver moved its cursor from %d to %d", games.ErrRules, b.cursor, cursor)
	}
	b.cursor = cursor
	b.Meter.Counter("solving", "positions")(cursor, b.Header.Positions)
	if err := ctx.Err(); err != nil {
		return err
	}
	if b.Blocks.Journal.Due() {
		if err := b.checkpoint(ctx); err != nil {
			return err
		}
	}
	for _, c := range b.Columns.List {
		// Wait until there is enough to keep the workers busy.
		span := b.Header.Span(c.Series)
		if whole := cursor / span * span; whole >= b.Blocks.Entries(c.Series)+8*span*uint64(b.Workers) {
			if err := b.Blocks.seal(ctx, c, whole); err != nil {
				return err
			}
		}
	}
	return nil
}

// Slide makes a column of bits hold the slots from the cursor to end. Those before go to the journal.
func (b *Build) Slide(ctx context.Context, c *Column, end uint64) error {
	first := b.cursor - b.cursor%b.Header.Span(c.Series)
	if err := b.Blocks.seal(ctx, c, first); err != nil {
		return err
	}
	return b.Columns.slide(c, first, end)
}

// Finish puts the rest of the columns in the journal, once every slot that the table stores is final.
func (b *Build) Finish(ctx context.Context) error {
	if b.cursor < b.Header.Slots() {
		return fmt.Errorf("%w: the solver stopped after %d of %d positions", games.ErrRules, b.cursor, b.Header.Positions)
	}
	return b.seal(ctx, b.Header.Slots())
}

func (b *Build) seal(ctx context.Context, end uint64) error {
	for _, c := range b.Columns.List {
		if err := b.Blocks.seal(ctx, c, end); err != nil {
			return err
		}
	}
	return nil
}

// checkpoint makes the final values durable.
func (b *Build) checkpoint(ctx context.Context) error {
	end := b.cursor
	if b.Columns.List[0].Bits == 1 && end < b.Header.Positions {
		end -= end % 64 // a fast solver may be writing the rest of that word
	}
	if err := b.seal(ctx, end); err != nil {
		return err
	}
	return b.Blocks.Journal.Sync()
}

// block returns a block of the finished table. The one in which a period's
// values end is in the journal at another length, so it is packed anew.
func (b *Build) block(s store.Series, number uint64) (store.Block, error) {
	scratch := &b.Blocks.Scratch[0]
	if end := b.Header.Slots(); b.Header.Period != nil && s == b.Columns.List[0].Series && number == (end-1)/b.Header.Span(s) {
		return b.Columns.List[0].Pack(scratch, b.Header, number, end), nil
	}
	return b.Blocks.Block(scratch, s, number)
}
