package record

import (
	"context"
	"errors"
	"math/bits"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Forecast walks the game for a moment, and then times its calls on a sample of the
// positions that were found and not expanded. There is no telling how much lies
// beyond those, so a quick look takes none: MaxPositions bounds the job.
func Forecast(ctx context.Context, r *work.Request, e forecast.Effort) (_ forecast.Cost, err error) {
	if e == forecast.Quick {
		return forecast.Cost{}, nil
	}
	const budget = 1 << 30
	arena := memory.NewArena("", budget)
	defer func() { err = errors.Join(err, arena.Close()) }()
	graph, err := seed(ctx, r.Game, arena)
	if err != nil {
		return forecast.Cost{}, err
	}
	short, cancel := context.WithTimeout(ctx, 2*time.Duration(e))
	defer cancel()
	began := time.Now()
	err = graph.walk(short, r.Game, Config{Workers: r.Workers, MaxPositions: r.MaxPositions, BothTurns: r.Header.Values.Has(games.Canonical)})
	if err != nil && (ctx.Err() != nil || short.Err() == nil && !errors.Is(err, ErrTooLarge)) {
		return forecast.Cost{}, err
	}
	s := forecast.Survey{Positions: float64(graph.names.len()), Certainty: forecast.Unknown, Serial: true}
	if err == nil {
		s.Certainty = forecast.Counted
		err = graph.measureFile(ctx, r.Workers, &s)
	}
	s.Seconds, s.Arrays = time.Since(began).Seconds(), float64(budget-arena.Available())
	if s.Certainty != forecast.Counted {
		err = graph.measureRest(ctx, r.Game, time.Duration(e), &s)
	}
	s.Journal = s.Arrays / 2
	return s.Cost(r), err
}

// measureFile packs a finished walk.
func (g *Graph) measureFile(ctx context.Context, workers int, s *forecast.Survey) error {
	if err := g.arrange(ctx, workers); err != nil {
		return err
	}
	s.Bytes = 1
	return g.Blobs(func(series byte, data []byte) error {
		b, err := store.BlobBlock(series, 0, data)
		s.Bytes += float64(len(b.Payload)) / s.Positions
		return err
	})
}

// measureRest adds the cost of the positions that an unfinished walk has not expanded.
func (g *Graph) measureRest(ctx context.Context, game games.Game, effort time.Duration, s *forecast.Survey) error {
	// Recording, solving and packing a move takes about this much.
	const moveSeconds, moveFileBytes, moveArrayBytes, nameFileBytes = 150e-9, 1.6, 6, 8
	const most = 1 << 10
	rest := g.names.len() - g.expanded()
	// Reversed bits spread any number of samples evenly: 1/2, 1/4, 3/4, 1/8 and so on.
	sample := make([]games.Position, min(rest, most))
	for i := range sample {
		sample[i] = games.Position(g.names.at(uint32(g.expanded()) + uint32(uint64(bits.Reverse32(uint32(i+1)))*uint64(rest)>>32)))
	}
	type timing struct {
		seconds, moves float64 // for each position
		err            error
	}
	done, x := make(chan timing, 1), g.newExpander(game)
	go func() { // a game may be slow to return, and an interruption does not wait for it
		const enough, patience = 15, 10
		var t timing
		var calls float64
		for began := time.Now(); int(calls) < len(sample) && t.err == nil && ctx.Err() == nil; {
			_, t.err = x.expand(nil, sample[int(calls)])
			calls++
			took := time.Since(began)
			t.seconds, t.moves = took.Seconds()/calls, t.moves+(float64(len(x.own))-t.moves)/calls
			if took > patience*effort || took > effort && calls >= enough {
				break
			}
		}
		done <- t
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case t := <-done:
		moves := float64(len(g.targets.items)) + float64(rest)*t.moves
		s.Seconds += float64(rest)*t.seconds + moves*moveSeconds
		s.Bytes, s.Arrays = nameFileBytes+moveFileBytes*moves/s.Positions, s.Arrays+moveArrayBytes*float64(rest)*t.moves
		s.Serial = rest < 2
		return t.err
	}
}
