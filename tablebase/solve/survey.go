package solve

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/record"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A survey is what a short look at a game says of its table.
type survey struct {
	positions float64
	certainty Certainty
	bytes     float64 // of the file, for each position
	width     float64 // of a column's entry, in bytes
	arrays    float64 // bytes of work arrays other than the columns
	journal   float64 // bytes of journal other than the blocks
	seconds   float64 // on one worker
	serial    bool    // layers are too narrow to share out
}

// scaled returns the survey of a game so many times as large.
func (s survey) scaled(by float64) survey {
	s.positions, s.arrays, s.journal, s.seconds = by*s.positions, by*s.arrays, by*s.journal, by*s.seconds
	return s
}

func (s survey) speedup(workers int) float64 {
	if s.serial {
		return 1
	}
	return 1 + 0.8*float64(min(workers, runtime.NumCPU())-1)
}

// effort is how long a survey may take.
type effort time.Duration

const (
	quick    = effort(20 * time.Millisecond)
	thorough = effort(200 * time.Millisecond)
)

func (t *task) survey(ctx context.Context, e effort) (_ survey, err error) {
	defer guard(&err)
	g, ok := t.game.(games.Indexed)
	switch {
	case !ok:
		return t.surveyRecorded(ctx, e)
	case t.header.Index == store.Dense:
		return t.surveyDense(ctx, g, e)
	}
	return t.surveyDiscovered(ctx, g, e)
}

var errEnough = errors.New("the survey has seen enough")

// surveyDense solves and packs the first ranks, and scales their cost by the
// options of ranks from all over the index.
func (t *task) surveyDense(ctx context.Context, g games.Indexed, e effort) (_ survey, err error) {
	const most = 1 << 20
	h := *t.header
	h.Positions = min(h.Positions, most)
	arena := memory.NewArena("", 64*most)
	defer func() { err = errors.Join(err, arena.Close()) }()
	cs := newColumns(&h, arena)
	var solved uint64
	began := time.Now()
	err = solveDense(ctx, g, cs, Options{Workers: 1, CheckpointEvery: time.Duration(e)}, &meter{}, 0, h.Positions, func(cursor uint64) error {
		if solved = cursor; time.Since(began) > time.Duration(e)/2 {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return survey{}, err
	}
	took := time.Since(began).Seconds()

	s := survey{positions: float64(t.shape.Size)}
	p := packer{entries: make([]uint64, store.BlockValues)}
	for _, c := range cs.list {
		b := p.pack(&h, c, max(solved/h.Span(c.series), 1)-1, solved)
		s.bytes += float64(len(b.Payload)) / float64(b.Count)
		s.width = max(s.width, float64(c.Bits/8))
	}
	growth := 1.0
	if _, s.serial = g.(games.Heaps); s.serial {
		// A huge heap has too many options to list. They grow with the heap, if at all.
		if meanOptions(g, solved) > 1.25*meanOptions(g, solved/2+1) {
			growth = s.positions / float64(solved)
		}
	} else {
		growth = meanOptions(g, t.shape.Size) / meanOptions(g, solved)
	}
	s.seconds = took * s.positions / float64(solved) * growth
	return s, nil
}

// meanOptions samples the ranks below end. A position itself counts as a few options' work.
func meanOptions(g games.Indexed, end uint64) float64 {
	const samples, overhead = 64, 8
	var options []games.Option
	total := 0
	for i := range uint64(samples) {
		options, _ = g.Options(games.Key{Lo: hashKey(games.Key{Lo: i}) % end}, options[:0])
		total += len(options)
	}
	return float64(total)/samples + overhead
}

// surveyRecorded walks the game for a moment. There is no telling how much lies beyond.
func (t *task) surveyRecorded(ctx context.Context, e effort) (_ survey, err error) {
	const budget = 1 << 30
	arena := memory.NewArena("", budget)
	defer func() { err = errors.Join(err, arena.Close()) }()
	short, cancel := context.WithTimeout(ctx, 2*time.Duration(e))
	defer cancel()
	s := survey{positions: 1, certainty: Unknown, bytes: 30, serial: true}
	began := time.Now()
	graph, err := record.Explore(short, t.game, record.Config{Workers: t.options.Workers, MaxPositions: t.options.MaxPositions,
		Arena: arena, Progress: func(found, _ uint64) { s.positions = float64(found) }})
	s.arrays = float64(budget - arena.Available())
	if err == nil {
		s.positions, s.certainty, s.bytes = float64(graph.Shape().Size), Counted, 1
		err = graph.Blobs(func(series byte, data []byte) error {
			b, err := store.BlobBlock(series, 0, data)
			s.bytes += float64(len(b.Payload)) / s.positions
			return err
		})
	} else if ctx.Err() == nil && (short.Err() != nil || errors.Is(err, record.ErrTooLarge)) {
		err = nil
	}
	s.seconds, s.journal = time.Since(began).Seconds(), s.arrays/2
	return s, err
}
