package solve

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/engine"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Certainty says how a Cost's number of positions is known.
type Certainty int

// The degrees of certainty.
const (
	// Counted is exact.
	Counted = Certainty(forecast.Counted)
	// Estimated comes from sampling the game, and errs on the low side.
	Estimated = Certainty(forecast.Estimated)
	// Unknown is a game too large to measure in a moment. The figures are lower bounds.
	Unknown = Certainty(forecast.Unknown)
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
	r, err := o.request(g, path)
	if err != nil {
		return Cost{}, err
	}
	defer r.Close()
	report, inTheWay := existing(ctx, r, o.Force)
	if inTheWay != nil && !errors.Is(inTheWay, ErrExists) {
		return Cost{}, inTheWay
	}
	if err := openFrom(r, o.From); err != nil {
		return Cost{}, err
	}
	f, err := costOf(ctx, r, forecast.Thorough)
	if err != nil {
		return Cost{}, err
	}
	c := Cost{Positions: f.Positions, Certainty: Certainty(f.Certainty), FileBytes: f.FileBytes, ScratchBytes: f.ScratchBytes,
		FreeBytes: r.DiskRoom(), MemoryBytes: f.MemoryBytes, Seconds: f.Seconds, Fast: f.Fast, MayEndEarly: f.MayEndEarly}
	switch {
	case report.Existed:
		c.Exists, c.Positions, c.Certainty, c.FileBytes = true, report.Positions, Counted, report.Bytes
	case inTheWay != nil:
		c.Refusal = inTheWay
	case !c.MayEndEarly:
		c.Refusal = f.Refusal(r)
	}
	return c, nil
}

// Fits reports whether the table and its scratch space would fit the disk. It
// is quick enough to search with, for the largest size that would.
func Fits(g games.Game, path string, o Options) bool {
	r, err := o.request(g, path)
	if err != nil {
		return false
	}
	c, err := costOf(context.Background(), r, forecast.Quick)
	return err == nil && !errors.Is(c.Refusal(r), ErrNoSpace)
}

// admit refuses a build that cannot fit the disk or the memory budget.
func admit(ctx context.Context, r *work.Request) error {
	c, err := costOf(ctx, r, forecast.Quick)
	if err == nil && c.Refusal(r) != nil && !c.MayEndEarly {
		c, err = costOf(ctx, r, forecast.Thorough) // a person will read it, beside Estimate's
	}
	if err != nil {
		return err
	}
	if err = c.Refusal(r); err != nil && c.MayEndEarly {
		r.Notice("every heap up to the limit would not fit the disk; starting anyway, since a proved period would end the work early")
		return nil
	}
	return err
}

func costOf(ctx context.Context, r *work.Request, e forecast.Effort) (_ forecast.Cost, err error) {
	defer fault.Guard(&err)
	return engine.For(r).Forecast(ctx, r, e)
}
