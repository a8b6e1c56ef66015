package dense

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Forecast knows the number of positions, so a quick look solves none if the
// job would fit however badly they pack, or would not however well.
func Forecast(ctx context.Context, r *work.Request, e forecast.Effort) (forecast.Cost, error) {
	if e == forecast.Quick {
		worst := forecast.Survey{Positions: float64(r.Shape.Size), Bytes: 4 * float64(value.Count(r.Header.Columns))}
		if value.Count(r.Header.Columns) == 1 && value.Of(r.Header.Columns).IsBit(r.Header.Rules.Kind) {
			worst.Bytes = 0.13
		}
		best := cost(r, forecast.Survey{Positions: worst.Positions, Bytes: worst.Bytes / 1000})
		if c := cost(r, worst); c.Refusal(r) == nil || best.MayEndEarly || best.Refusal(r) != nil && best.ScratchBytes > 1<<50 {
			return c, nil
		}
	}
	s, err := survey(ctx, r, e)
	fast, _, hasFast := fastSolver(r)
	if _, heaps := r.Game.(games.Heaps); err != nil || !heaps || !hasFast || e == forecast.Quick {
		return cost(r, s), err
	}
	heaps, seconds, err := tryFast(ctx, r, fast, e)
	c := cost(r, s.Scaled(heaps/s.Positions))
	c.Seconds = seconds
	return c, err
}

func cost(r *work.Request, s forecast.Survey) forecast.Cost {
	if _, fast, ok := fastSolver(r); ok {
		s.Fast, s.Serial = &fast, s.Serial || fast.Serial
	}
	c := s.Cost(r)
	c.Positions = r.Shape.Size
	_, c.MayEndEarly = index.MayRepeat(r.Game)
	return c
}

// sampledOption is the effort that a survey counts for an option.
const sampledOption = 40 * time.Nanosecond

var errEnough = errors.New("the survey has seen enough")

// survey solves and packs the first ranks, and scales their cost by the options
// of ranks from all over the index.
func survey(ctx context.Context, r *work.Request, e forecast.Effort) (_ forecast.Survey, err error) {
	const most = 1 << 20
	g, h := r.Game.(games.Indexed), *r.Header
	// The sample is measured in options and not in time, so that one job always gets one size.
	h.Positions = 64
	for h.Positions < min(most, r.Shape.Size) && float64(h.Positions)*meanOptions(g, h.Positions) < float64(time.Duration(e)/sampledOption) {
		h.Positions *= 2
	}
	h.Positions = min(h.Positions, r.Shape.Size)
	arena := memory.NewArena("", 64*most)
	defer func() { err = errors.Join(err, arena.Close()) }()
	cs := work.NewColumns(&h, arena)
	var solved uint64
	began := time.Now()
	err = Windows(ctx, g, cs, work.Settings{Workers: 1, CheckpointEvery: time.Duration(e)}, &work.Meter{}, 0, func(cursor uint64) error {
		if solved = cursor; time.Since(began) > 10*time.Duration(e) {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return forecast.Survey{}, err
	}
	took := time.Since(began).Seconds()

	s := forecast.Survey{Positions: float64(r.Shape.Size)}
	var scratch store.Scratch
	for _, c := range cs.List {
		b := c.Pack(&scratch, &h, max(solved/h.Span(c.Series), 1)-1, solved)
		s.Bytes += float64(len(b.Payload)) / float64(b.Count)
		s.Width = max(s.Width, float64(c.Bits/8))
	}
	growth := 1.0
	if _, s.Serial = g.(games.Heaps); s.Serial {
		// A huge heap has too many options to list. They grow with the heap, if at all.
		if meanOptions(g, solved) > 1.25*meanOptions(g, solved/2+1) {
			growth = s.Positions / float64(solved)
		}
	} else {
		growth = meanOptions(g, r.Shape.Size) / meanOptions(g, solved)
	}
	if value.Count(h.Columns) == 1 && value.Of(h.Columns).IsBit(h.Rules.Kind) && !s.Serial {
		s.Bytes /= math.Pow(max(growth, 1), 0.85) // the more options, the fewer P-positions, but the more bits each
	}
	s.Seconds = took * s.Positions / float64(solved) * growth
	return s, nil
}

// meanOptions samples the ranks below end. A position itself counts as a few options' work.
func meanOptions(g games.Indexed, end uint64) float64 {
	const samples, overhead = 64, 8
	var options []games.Option
	total := 0
	for i := range uint64(samples) {
		options, _ = g.Options(games.Key{Lo: index.Hash(games.Key{Lo: i}) % end}, options[:0])
		total += len(options)
	}
	return float64(total)/samples + overhead
}
