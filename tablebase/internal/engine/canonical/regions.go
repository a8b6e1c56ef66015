package canonical

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

type solver struct {
	*work.Build
	game   games.Regions
	layers *index.Layers
	table  *table
}

// Begin returns the solver of a game that lists its regions.
func Begin(b *work.Build) work.Solver { return &solver{Build: b, game: b.Game.(games.Regions)} }

// Replay has no records to take: the blocks are the whole checkpoint.
func (*solver) Replay(byte, []byte, journal.Ref) error { return work.ErrRecord }

// Forecast goes by the game's estimate, and by what a region of Domineering costs.
func Forecast(_ context.Context, r *work.Request, _ forecast.Effort) (forecast.Cost, error) {
	each := forecast.Survey{Positions: 1, Certainty: forecast.Estimated, Bytes: 7, Width: 2.5, Arrays: 120, Seconds: 4e-6, Serial: true}
	return each.Scaled(max(r.Shape.Estimate, 1)).Cost(r), nil
}

func (s *solver) Solve(ctx context.Context) (err error) {
	if err := s.listKeys(ctx); err != nil {
		return err
	}
	if s.table, err = newTable(ctx, s.Build); err != nil {
		return err
	}
	s.layers = index.NewLayers(s.game, s.Header.Layers, s.Arena, s.Blocks.Block, s.Blocks.Scratch)
	for layer := range s.Header.Layers {
		if _, end := s.layers.Span(layer); s.Cursor() >= end {
			continue
		}
		s.Meter.Layer(uint64(layer))
		if err := s.layers.Focus(ctx, layer, layer); err != nil {
			return err
		}
		if err := s.solveLayer(ctx, layer); err != nil {
			return err
		}
	}
	return s.table.finish(ctx)
}

// listKeys puts the keys in the journal. They come in order, so each layer's are a stream.
func (s *solver) listKeys(ctx context.Context) (err error) {
	var pending [][]games.Key
	h, progress := s.Header, s.Meter.Counter("finding", "positions")
	flush := func(layer int) error {
		keys, first := pending[layer], h.Layers[layer]
		pending[layer], h.Layers[layer], h.Positions = keys[:0], first+uint64(len(keys)), h.Positions+uint64(len(keys))
		progress(h.Positions, 0)
		if err := ctx.Err(); err != nil || s.Blocks.Entries(store.KeySeries(layer)) >= h.Layers[layer] {
			return err
		}
		return s.Blocks.Add(s.Blocks.Scratch[0].Encoder.Keys(layer, first/store.BlockValues, keys))
	}
	for k := range s.game.Each {
		layer := int(s.game.Layer(k))
		if layer >= games.MaxLayers {
			return fault.Errorf(games.ErrRules, "the position %s is in layer %d, and an index has at most %d", s.game.Position(k), layer, games.MaxLayers)
		}
		for len(pending) <= layer {
			pending, h.Layers = append(pending, nil), append(h.Layers, 0)
		}
		if pending[layer] = append(pending[layer], k); len(pending[layer]) == store.BlockValues {
			if err := flush(layer); err != nil {
				return err
			}
		}
	}
	for layer := 0; err == nil && layer < len(pending); layer++ {
		err = flush(layer)
	}
	return err
}

// The slots are listed and solved stepBatches batches at a time.
const batchSlots, stepBatches = 256, 16

// A batch is the options of some slots, with slots for keys.
type batch struct {
	options []games.Option
	slots   []pending
	finder  index.Finder
}

// pending is a slot whose options end at that index of its batch, or else one
// that is the negative of an earlier slot.
type pending struct {
	end      int
	negated  bool
	negative uint64
}

// solveLayer solves the layer in focus from the cursor on. While one worker does
// a step's arithmetic, the others list the next step's options.
func (s *solver) solveLayer(ctx context.Context, layer int) error {
	_, end := s.layers.Span(layer)
	var listed, next []batch
	for from := s.Cursor(); s.Cursor() < end; {
		to := min(from+stepBatches*batchSlots, end)
		next = slices.Grow(next[:0], stepBatches)[:parallel.Chunks(to-from, batchSlots)]
		err := parallel.Each(ctx, s.Workers, 1+len(next), func(_, i int) error {
			if i == 0 {
				return s.value(listed)
			}
			first := from + uint64(i-1)*batchSlots
			return s.expand(&next[i-1], layer, first, min(first+batchSlots, to))
		})
		if err == nil {
			err = errors.Join(s.Advance(ctx, from), s.table.checkMemory())
		}
		if err != nil {
			return err
		}
		listed, next, from = next, listed, to
	}
	return nil
}

// value solves the slots from the cursor on, whose options these are.
func (s *solver) value(batches []batch) (err error) {
	t, slot := s.table, s.Cursor()
	formAt := t.formAt
	for _, b := range batches {
		start := 0
		for _, p := range b.slots {
			var f conway.Form
			if p.negated {
				f = formAt(p.negative).Neg()
			} else if f, err = t.Derive(t.arena, b.options[start:p.end], formAt); err != nil {
				return unworkable(s.game.Position(s.layers.KeyAt(slot)), err)
			}
			if err := t.set(slot, f, conway.Left); err != nil {
				return err
			}
			slot, start = slot+1, p.end
		}
	}
	return nil
}

func (s *solver) expand(b *batch, layer int, from, to uint64) error {
	b.options, b.slots = b.options[:0], b.slots[:0]
	first, _ := s.layers.Span(layer)
	for slot := from; slot < to; slot++ {
		var p pending
		k := s.layers.KeyAt(slot)
		if negative, ok := s.game.Negative(k); ok && negative.Less(k) {
			p.negative = first + uint64(sort.Search(int(slot-first), func(i int) bool { return !s.layers.KeyAt(first + uint64(i)).Less(negative) }))
			p.negated = s.layers.KeyAt(p.negative) == negative
		}
		if !p.negated {
			b.options, _ = s.game.Options(k, b.options)
		}
		p.end = len(b.options)
		b.slots = append(b.slots, p)
	}
	if found := b.finder.Slots(s.layers, b.options); found < len(b.options) {
		return fault.Errorf(games.ErrRules, "a move leaves %s, which is no region of a lower layer", s.game.Position(b.options[found].Key))
	}
	return nil
}
