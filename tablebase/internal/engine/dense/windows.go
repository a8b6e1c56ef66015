package dense

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// maxWindow keeps a window's lists, and most of the values it reads, in cache.
const maxWindow = 1 << 18

// A windowSolver takes the ranks in windows, and each window layer by layer.
//
// An option has a lower rank and a lower layer, so it lies either before the
// window or in one of the window's earlier layers. Whole layers would do as
// well, but they are scattered over the index. With windows the finished ranks
// are a prefix, which is the checkpoint, and a mapped array is written once.
type windowSolver struct {
	game       games.Indexed
	evaluators []value.Evaluator
	meter      *work.Meter

	base   uint64   // the window's first rank
	layers []uint64 // by rank - base
	order  []uint32 // rank - base, by layer
	// turn is 0, then by rank - base the place of its layer in the window, from 1.
	turn   []uint32
	starts []uint32
}

// Windows solves the ranks from first to the last, and calls advance after each window.
func Windows(ctx context.Context, g games.Indexed, cs *work.Columns, o work.Settings, m *work.Meter, first uint64, advance func(uint64) error) error {
	s := windowSolver{game: g, evaluators: cs.Evaluators(g.Shape(), o.Workers), meter: m}
	pace := work.NewPacer(maxWindow, o.CheckpointEvery)
	return pace.Walk(first, cs.Header.Positions, func(from, to uint64) error {
		if err := cs.Reserve(ctx, to); err != nil {
			return err
		}
		if err := s.arrange(ctx, from, int(to-from)); err != nil {
			return err
		}
		if err := cs.Widening(ctx, func() error { return s.solveWindow(ctx) }); err != nil {
			return err
		}
		return advance(to)
	})
}

func resize[T uint32 | uint64](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// arrange sorts a window's ranks by layer.
func (s *windowSolver) arrange(ctx context.Context, base uint64, n int) error {
	s.base, s.layers, s.order, s.turn = base, resize(s.layers, n), resize(s.order, n), resize(s.turn, n+1)
	const chunk = 4096
	err := parallel.Each(ctx, len(s.evaluators), parallel.Chunks(n, chunk), func(_, p int) error {
		for i := p * chunk; i < min(n, (p+1)*chunk); i++ {
			s.layers[i] = s.game.Layer(games.Key{Lo: base + uint64(i)})
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.turn[0] = 0
	turn, lowest := s.turn[1:], slices.Min(s.layers)
	turns := slices.Max(s.layers) - lowest
	if turns < maxWindow {
		for i, layer := range s.layers {
			turn[i] = uint32(layer-lowest) + 1
		}
	} else {
		// The layers are far apart, so number those that occur.
		distinct := slices.Compact(slices.Sorted(slices.Values(s.layers)))
		for i, layer := range s.layers {
			at, _ := slices.BinarySearchFunc(distinct, layer, cmp.Compare)
			turn[i] = uint32(at) + 1
		}
		turns = uint64(len(distinct) - 1)
	}
	// A counting sort, which leaves the end of turn t in starts[t].
	s.starts = resize(s.starts, int(turns)+3)
	clear(s.starts)
	for _, t := range turn {
		s.starts[t+1]++
	}
	for t := 1; t < len(s.starts); t++ {
		s.starts[t] += s.starts[t-1]
	}
	for i, t := range turn {
		s.order[s.starts[t]] = uint32(i)
		s.starts[t]++
	}
	return nil
}

func (s *windowSolver) solveWindow(ctx context.Context) error {
	workers := len(s.evaluators)
	for t := 1; t < len(s.starts)-1; t++ {
		layer := s.order[s.starts[t-1]:s.starts[t]]
		if len(layer) == 0 {
			continue
		}
		s.meter.Layer(s.layers[layer[0]])
		chunk := parallel.ChunkSize(len(layer), workers)
		chunks := parallel.Chunks(len(layer), chunk)
		err := parallel.Each(ctx, workers, chunks, func(worker, p int) error {
			return s.solveChunk(&s.evaluators[worker], layer[p*chunk:min(len(layer), (p+1)*chunk)], uint32(t))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *windowSolver) solveChunk(e *value.Evaluator, chunk []uint32, turn uint32) error {
	for _, i := range chunk {
		key := games.Key{Lo: s.base + uint64(i)}
		var end int32
		e.Options, end = s.game.Options(key, e.Options[:0])
		if !s.precede(e.Options, key.Lo, turn) {
			return fmt.Errorf("%w: a move from %s does not lower both the rank and the layer", games.ErrRules, s.game.Position(key))
		}
		if err := e.Solve(key.Lo, e.Options, end); err != nil {
			return err
		}
	}
	return nil
}

// precede reports whether every option is solved by now. A game that broke that
// promise would otherwise get wrong values in silence.
func (s *windowSolver) precede(options []games.Option, rank uint64, turn uint32) bool {
	turns, before := s.turn, int64(s.base)-1
	var latest uint32
	for i := range options {
		to := options[i].Key.Lo
		if to >= rank {
			return false
		}
		at := int64(to) - before
		latest = max(latest, turns[at&^(at>>63)])
	}
	return latest < turn
}
