package record

import (
	"context"
	"errors"
	"time"

	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Forecast walks the game for a moment. There is no telling how much lies beyond,
// so a quick look takes none: MaxPositions bounds the job.
func Forecast(ctx context.Context, r *work.Request, e forecast.Effort) (_ forecast.Cost, err error) {
	if e == forecast.Quick {
		return forecast.Cost{}, nil
	}
	const budget = 1 << 30
	arena := memory.NewArena("", budget)
	defer func() { err = errors.Join(err, arena.Close()) }()
	short, cancel := context.WithTimeout(ctx, 2*time.Duration(e))
	defer cancel()
	s := forecast.Survey{Positions: 1, Certainty: forecast.Unknown, Bytes: 30, Serial: true}
	began := time.Now()
	graph, err := Explore(short, r.Game, Config{Workers: r.Workers, MaxPositions: r.MaxPositions,
		Arena: arena, Progress: func(found, _ uint64) { s.Positions = float64(found) }})
	s.Arrays = float64(budget - arena.Available())
	if err == nil {
		s.Positions, s.Certainty, s.Bytes = float64(graph.Shape().Size), forecast.Counted, 1
		err = graph.Blobs(func(series byte, data []byte) error {
			b, err := store.BlobBlock(series, 0, data)
			s.Bytes += float64(len(b.Payload)) / s.Positions
			return err
		})
	} else if ctx.Err() == nil && (short.Err() != nil || errors.Is(err, ErrTooLarge)) {
		err = nil
	}
	s.Seconds, s.Journal = time.Since(began).Seconds(), s.Arrays/2
	return s.Cost(r), err
}
