package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Certainty says how a Cost's number of positions is known.
type Certainty int

// The degrees of certainty.
const (
	// Counted is exact.
	Counted Certainty = iota
	// Estimated comes from sampling the game, and errs on the low side.
	Estimated
	// Unknown is a game too large to measure in a moment. The figures are lower bounds.
	Unknown
)

// A Cost is a forecast of a build. All but Positions is rough.
type Cost struct {
	Positions uint64
	Certainty Certainty
	FileBytes int64
	// ScratchBytes is the disk needed meanwhile, besides the file.
	ScratchBytes int64
	// FreeBytes is the disk that the build can count on, or math.MaxInt64 if the system does not say.
	FreeBytes   int64
	MemoryBytes int64
	// Seconds is no time.Duration, since a job may need more than its 292 years.
	Seconds float64
	// Fast means that the game's own solver would run.
	Fast bool
	// MayEndEarly means that a proved period would cut all these figures short.
	MayEndEarly bool
	// Exists means that the table is there already.
	Exists bool
	// Refusal is the error with which Build would refuse the job, if any.
	Refusal error
}

// Estimate forecasts a build in a fraction of a second, and writes nothing.
func Estimate(ctx context.Context, g games.Game, path string, o Options) (Cost, error) {
	t, err := newTask(g, path, o)
	if err != nil {
		return Cost{}, err
	}
	defer t.close()
	report, inTheWay := t.existing(ctx)
	if inTheWay != nil && !errors.Is(inTheWay, ErrExists) {
		return Cost{}, inTheWay
	}
	if err := t.openFrom(); err != nil {
		return Cost{}, err
	}
	survey, err := t.survey(ctx, thorough)
	if err != nil {
		return Cost{}, err
	}
	c := t.cost(survey)
	c.FreeBytes = t.diskRoom()
	switch {
	case report.Existed:
		c.Exists, c.Positions, c.Certainty, c.FileBytes = true, report.Positions, Counted, report.Bytes
	case inTheWay != nil:
		c.Refusal = inTheWay
	case !c.MayEndEarly:
		c.Refusal = t.refusal(c)
	}
	return c, nil
}

// Fits reports whether the table and its scratch space would fit the disk. It
// is quick enough to search with, for the largest size that would.
func Fits(g games.Game, path string, o Options) bool {
	t, err := newTask(g, path, o)
	if err != nil {
		return false
	}
	c, err := t.quickCost(context.Background())
	return err == nil && !errors.Is(t.refusal(c), ErrNoSpace)
}

// admit refuses a job that cannot fit the disk or the memory budget.
func (t *task) admit(ctx context.Context) error {
	c, err := t.quickCost(ctx)
	if err != nil {
		return err
	}
	if err = t.refusal(c); err != nil && c.MayEndEarly {
		t.options.Notice("every heap up to the limit would not fit the disk; starting anyway, since a proved period would end the work early")
		return nil
	}
	return err
}

// quickCost takes only as much care as it needs to tell whether the job fits.
func (t *task) quickCost(ctx context.Context) (Cost, error) {
	switch t.header.Index {
	case store.Recorded:
		return Cost{}, nil // MaxPositions bounds it
	case store.Dense:
		worst := survey{positions: float64(t.shape.Size), bytes: 4 * float64(len(store.Each(t.header.Columns)))}
		if t.header.IsBits(store.ColumnSeries(t.header.Columns)) {
			worst.bytes = 0.13
		}
		best := survey{positions: worst.positions, bytes: worst.bytes / 1000}
		if c := t.cost(worst); t.refusal(c) == nil {
			return c, nil
		}
		if c := t.cost(best); c.MayEndEarly || t.refusal(c) != nil && c.ScratchBytes > 1<<50 {
			return t.cost(worst), nil
		}
	}
	s, err := t.survey(ctx, quick)
	return t.cost(s), err
}

// cost works out what the surveyed game needs.
func (t *task) cost(s survey) Cost {
	h, o := t.header, t.options
	c := Cost{Positions: uint64(min(s.positions, store.MaxPositions)), Certainty: s.certainty}
	if h.Index == store.Dense {
		c.Positions = h.Positions
	}
	_, c.MayEndEarly = mayRepeat(t.game)

	const emptyFile, baseHeap = 6 * 4096, 12 << 20
	file := emptyFile + s.positions*s.bytes
	arrays, seconds := s.arrays, s.seconds
	for _, v := range store.Each(h.Columns) {
		if h.IsBits(store.ColumnSeries(v)) {
			arrays += s.positions / 8
		} else {
			arrays += s.positions * max(s.width, 1)
		}
	}
	heap := float64(min(baseHeap+int64(min(s.positions*16, 1<<25))*int64(o.Workers), heapShare(o.Memory)))
	if _, fast, ok := t.fastSolver(); ok {
		// Packing and hashing come to some nanoseconds for each byte of the arrays.
		c.Fast, seconds = true, fast.Seconds+arrays*3e-9
		heap, arrays = baseHeap+float64(fast.Memory), arrays+float64(fast.Scratch)
	}
	// The journal holds the blocks once more. Arrays that pass the budget are
	// mapped whole, so count them all.
	scratch := file + s.journal
	if room := float64(o.Memory - heapShare(o.Memory)); arrays > room {
		scratch, arrays = scratch+arrays, room
	}
	saturate := func(v float64) int64 { return int64(min(v, math.MaxInt64/4)) }
	c.FileBytes, c.ScratchBytes, c.MemoryBytes = saturate(file), saturate(scratch), saturate(arrays+heap)
	c.Seconds = seconds/s.speedup(o.Workers) + file/200e6
	return c
}

// refusal returns why a job of this cost cannot be done, or nil.
func (t *task) refusal(c Cost) error {
	about := "about"
	if c.Certainty != Counted {
		about = "an estimated"
	}
	if free := t.diskRoom(); c.FileBytes+c.ScratchBytes > free {
		return refuse(ErrNoSpace, "the table needs %s %s of disk (%s for the file, the rest while it is built), and %s has %s free",
			about, size(c.FileBytes+c.ScratchBytes), size(c.FileBytes), filepath.Dir(t.path), size(free))
	}
	// The place of every block in the journal is kept on the heap.
	var places uint64
	for _, v := range store.Each(t.header.Columns) {
		places += c.Positions / t.header.Span(store.ColumnSeries(v)) * 16
	}
	if need := int64(places) * 4; need > heapShare(t.options.Memory) {
		return refuse(ErrMemory, "a table of %d positions cannot be built within %s of memory; allow at least %s with --memory",
			c.Positions, size(t.options.Memory), size(4*need))
	}
	return nil
}

// guard turns a panic in a game's code into an error.
func guard(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("panic: %v", r)
	}
}
