package retro

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A Graph is a game whose moves are all at hand. Its positions are the ranks below Shape.Size.
type Graph interface {
	Shape() games.Shape
	Options(k games.Key, dst []games.Option) (options []games.Option, end int32)
}

// SolveGraph fills a build's columns, which have room for the graph's positions.
//
// It turns the moves round, and counts each position's undecided ones. That takes
// every move once, whereas levels would cost a pass each, and a user's game may
// have as many levels as positions. It also lets a move keep the turn.
func SolveGraph(ctx context.Context, b *work.Build, g Graph) error {
	r := &reversed{Build: b, graph: g, size: g.Shape().Size}
	if err := r.turnRound(ctx); err != nil {
		return err
	}
	if err := r.solveResults(ctx); err != nil || !b.Header.Columns.Has(games.Grundy) {
		return err
	}
	return r.solveGrundy(ctx)
}

// A reversed is a graph with its moves turned round.
type reversed struct {
	*work.Build
	graph Graph
	size  uint64
	// origins holds where each move starts, in the order of where they lead; ends[p] is the end of those to p.
	origins []uint32
	ends    []uint64
	// again has a bit for each of origins that keeps the turn.
	again []uint64

	options []games.Option
	steps   int
}

// array allocates n entries unless an earlier allocation has failed. They last as long as the build.
func array[T comparable](r *reversed, n uint64, err *error) (entries []T) {
	if *err == nil {
		entries, _, *err = memory.Make[T](r.Arena, n)
	}
	return entries
}

// optionsOf returns a position's options, which last until the next call.
func (r *reversed) optionsOf(p uint32) (options []games.Option, end int32) {
	r.options, end = r.graph.Options(games.Key{Lo: uint64(p)}, r.options[:0])
	return r.options, end
}

// into returns the range of origins that lead to p.
func (r *reversed) into(p uint32) (first, end uint64) {
	if p > 0 {
		first = r.ends[p-1]
	}
	return first, r.ends[p]
}

func (r *reversed) originsOf(p uint32) []uint32 {
	first, end := r.into(p)
	return r.origins[first:end]
}

// pace counts some steps of work, and now and then reports progress and looks for an interruption.
func (r *reversed) pace(ctx context.Context, steps int, phase string, done uint64) error {
	if r.steps += steps + 1; r.steps < 1<<16 {
		return nil
	}
	r.steps = 0
	r.Meter.Counter(phase, "positions")(done, r.size)
	return ctx.Err()
}

func (r *reversed) eachMove(ctx context.Context, visit func(from uint32, o *games.Option)) error {
	for p := range uint32(r.size) {
		options, _ := r.optionsOf(p)
		for i := range options {
			visit(p, &options[i])
		}
		if err := r.pace(ctx, len(options), "reversing", uint64(p)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reversed) turnRound(ctx context.Context) (err error) {
	if r.ends = array[uint64](r, r.size, &err); err != nil {
		return err
	}
	if err := r.eachMove(ctx, func(_ uint32, o *games.Option) { r.ends[o.Key.Lo]++ }); err != nil {
		return err
	}
	var moves uint64
	for p, count := range r.ends {
		r.ends[p], moves = moves, moves+count
	}
	if r.origins, r.again = array[uint32](r, moves, &err), array[uint64](r, moves/64+1, &err); err != nil {
		return err
	}
	return r.eachMove(ctx, func(from uint32, o *games.Option) {
		at := r.ends[o.Key.Lo]
		if r.origins[at], r.ends[o.Key.Lo] = from, at+1; o.Again {
			r.again[at/64] |= 1 << (at % 64)
		}
	})
}

// solveResults settles the positions from the highest level down. So the first
// winning move that is found is the best, and the last losing one the least bad.
func (r *reversed) solveResults(ctx context.Context) (err error) {
	worths, undecided := array[worth](r, r.size, &err), array[uint32](r, r.size, &err)
	ends, queue := array[uint32](r, r.size, &err), array[uint32](r, r.size, &err)
	if err != nil {
		return err
	}
	ends, queue = ends[:0], queue[:0]
	for p := range uint32(r.size) {
		options, end := r.optionsOf(p)
		if undecided[p] = uint32(len(options)); len(options) == 0 {
			if worths[p] = ending(r.Header.Rules.Kind, end); worths[p] != 0 {
				ends = append(ends, p)
			}
		}
		if err := r.pace(ctx, len(options), "solving", 0); err != nil {
			return err
		}
	}
	slices.SortFunc(ends, func(a, b uint32) int { return cmp.Compare(worths[b].level(), worths[a].level()) })
	for next := 0; next < len(queue) || len(ends) > 0; next++ {
		if next == len(queue) {
			for level := worths[ends[0]].level(); len(ends) > 0 && worths[ends[0]].level() == level; {
				queue, ends = append(queue, ends[0]), ends[1:]
			}
		}
		first, end := r.into(queue[next])
		for at := first; at < end; at++ {
			from, w := r.origins[at], worths[queue[next]].before()
			if r.again[at/64]>>(at%64)&1 != 0 {
				w = -w
			}
			if undecided[from] == 0 {
				continue
			}
			if undecided[from]--; w > 0 || undecided[from] == 0 {
				worths[from], undecided[from], queue = w, 0, append(queue, from)
			}
		}
		if err := r.pace(ctx, int(end-first), "solving", uint64(next)); err != nil {
			return err
		}
	}
	for _, column := range []games.Values{games.Score, games.Remoteness} {
		if err := r.store(ctx, column, func(p uint64) uint64 { return worths[p].entry(column) }); err != nil {
			return err
		}
	}
	return nil
}

// store fills a column, if the table has it.
func (r *reversed) store(ctx context.Context, column games.Values, entry func(p uint64) uint64) error {
	c := r.Columns.Get(column)
	if c == nil {
		return nil
	}
	batch := make([]uint64, store.BlockValues)
	for first := uint64(0); first < r.size; first += store.BlockValues {
		batch = batch[:min(store.BlockValues, r.size-first)]
		var all uint64
		for i := range batch {
			batch[i] = entry(first + uint64(i))
			all |= batch[i]
		}
		if err := r.Columns.Fit(ctx, c, bits.Len64(all), 0); err != nil {
			return err
		}
		c.Store(first, batch)
	}
	return nil
}
