// Package canonical solves a partisan game in canonical forms: one that lists its
// regions, or one that has been recorded with both turns of every position.
//
// All the arithmetic is done in one arena, on one goroutine, since nearly all its
// speed comes from sums and comparisons that are already known. The workers list
// the options and find their slots.
package canonical

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forms"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A table takes the slots' forms in order, and fills the columns and the dictionary.
type table struct {
	*work.Build
	forms.Deriver
	arena    *conway.Arena
	writer   *forms.Writer
	numbers  []uint32
	outcomes []uint8
}

var dictionary = store.BlobsOf(forms.Series)

// newTable restores the columns, whose every slot must be known to the header.
func newTable(ctx context.Context, b *work.Build) (*table, error) {
	if err := b.Restore(ctx, b.Header.Positions); err != nil {
		return nil, err
	}
	column := b.Columns.Get(games.Canonical)
	if err := b.Columns.Fit(ctx, column, 32, 0); err != nil {
		return nil, err
	}
	t := &table{Build: b, arena: conway.NewArena(), numbers: games.Entries[uint32](column.Array), outcomes: b.Columns.Get(games.Outcome).Data}
	t.writer = forms.NewWriter(func(number uint64, blob []byte) error {
		if number < b.Blocks.Entries(dictionary) {
			return nil
		}
		block, err := store.BlobBlock(forms.Series, number, blob)
		if err != nil {
			return err
		}
		return b.Blocks.Add(block)
	})
	return t, t.resume(ctx)
}

// resume numbers the forms of the journal's slots again. It has only whole blobs,
// so the work goes on from the first slot whose form is in none of them.
func (t *table) resume(ctx context.Context) error {
	var (
		last uint64
		blob []byte
	)
	reader := forms.NewReader(t.arena, func(number uint64) ([]byte, error) {
		if blob != nil && number == last {
			return blob, nil
		}
		block, err := t.Blocks.Block(&t.Blocks.Scratch[0], dictionary, number)
		if err == nil {
			last = number
			blob, err = block.Blob()
		}
		return blob, err
	}, work.ErrRecord)
	progress, kept := t.Meter.Counter("loading", "values"), t.Blocks.Entries(dictionary)*forms.PerBlob
	for slot := range t.Cursor() {
		number := t.numbers[slot]
		if uint64(number) >= kept {
			t.Restored(slot)
			break
		}
		if int(number) < len(t.writer.Forms) {
			continue
		}
		progress(slot, t.Cursor())
		t.arena.Allow(conway.DefaultWork)
		f, err := reader.Form(uint64(number))
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if again, err := t.writer.Number(f); err != nil || again != number {
			return errors.Join(err, work.ErrRecord)
		}
	}
	return nil
}

func (t *table) formAt(slot uint64) conway.Form { return t.writer.Forms[t.numbers[slot]] }

// set gives the next slot its form.
func (t *table) set(slot uint64, f conway.Form, toMove conway.Side) (err error) {
	if t.outcomes[slot] = value.Lost; f.Outcome().Wins(toMove) {
		t.outcomes[slot] = value.Won
	}
	t.numbers[slot], err = t.writer.Number(f)
	return err
}

// bytesPerForm is what the dictionary's writer keeps of a form.
const bytesPerForm = 64

// checkMemory stops a build whose forms pass the budget: unlike the arrays, they cannot go to disk.
func (t *table) checkMemory() error {
	if used := t.arena.Bytes() + bytesPerForm*int64(len(t.writer.Forms)); used > t.Memory {
		return fault.Errorf(fault.ErrMemory, "the canonical forms have passed %s of memory, with %d of %d positions solved; the work so far is kept: allow more with --memory",
			work.Size(t.Memory), t.Cursor(), t.Header.Positions)
	}
	return nil
}

func (t *table) finish(ctx context.Context) error {
	if err := t.writer.Flush(); err != nil {
		return err
	}
	t.Header.Blobs = append(t.Header.Blobs, store.BlobSeries{Series: forms.Series, Count: t.writer.Blobs()})
	slices.SortFunc(t.Header.Blobs, func(a, b store.BlobSeries) int { return int(a.Series) - int(b.Series) })
	return t.Finish(ctx)
}

func unworkable(p games.Position, err error) error {
	if errors.Is(err, games.ErrRules) {
		return fmt.Errorf("at %s: %w", fault.Brief(p), err)
	}
	return fmt.Errorf("the value of %s is %w; build a smaller table, or one without --values canonical", fault.Brief(p), err)
}
