// Package discover solves a game whose keys are found by walking forward from
// its start. It finds them from the top layer down, and solves them from the
// bottom up, with only the layers that a move can reach in memory.
//
// On one machine the layers' keys and values meet in the journal. Among many they
// meet in shards: see [Split]. Both expand, merge and solve with the same code.
package discover

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// The kinds of record that a discovery adds to the journal.
const (
	recordRun      = 'P' // some keys of a layer, sorted
	recordLayer    = 'L' // all of a layer's keys are in blocks
	recordExpanded = 'E' // the options of the keys up to some point are all in runs
)

// A discovery finds the keys of a discovered index, from the top layer down.
//
// Workers expand a layer's keys and keep the options by layer. Full buffers are
// sorted into runs in the journal. When its turn comes a layer has all its
// runs, since every move lowers the layer, and they are merged into its key
// blocks. So memory holds one layer and the buffers, and the journal the rest.
type discovery struct {
	*work.Build
	game      games.Indexed
	expanders []expander
	// ranges and sorted are scratch space for merging.
	ranges []keyRange
	sorted []games.Key
	// top is the highest layer.
	top uint64
	// bufferKeys bounds the keys that a worker holds or sorts at once.
	bufferKeys int

	mu     sync.Mutex // guards runs while workers run
	runs   map[uint64][]run
	merged map[uint64]bool
	// The options of the layers above layer, and of its first expanded keys, are in runs or buffers.
	layer, expanded uint64
	// reach is the most that a move lowers the layer. Layers are taken from the
	// top, so the first move to a key, which no expander skips, is the longest.
	reach uint64

	outlook outlook
	memo    *memo
}

// Begin returns the solver of a game with a discovered index.
func Begin(b *work.Build) work.Solver {
	// A key is 16 bytes, in buffers that grow by doubling, in the sorter and in the merge.
	const bytesPerKey = 128
	return &discovery{Build: b, game: b.Game.(games.Indexed), expanders: make([]expander, b.Workers),
		bufferKeys: int(min(work.HeapShare(b.Memory)/int64(b.Workers)/bytesPerKey, 1<<22)),
		runs:       map[uint64][]run{}, merged: map[uint64]bool{}, layer: games.MaxLayers, memo: newMemo(b.Arena, b.Shape)}
}

func (d *discovery) Replay(kind byte, payload []byte, ref journal.Ref) error {
	var layer uint64
	_, err := readNumbers(payload, &layer)
	switch {
	case err != nil:
	case kind == recordRun:
		var p run
		_, p, _, err = readRunHead(payload)
		p.ref = ref
		d.runs[layer] = append(d.runs[layer], p)
	case kind == recordLayer:
		d.merged[layer] = true
		delete(d.runs, layer)
	case kind == recordExpanded:
		_, err = readNumbers(payload, &d.layer, &d.expanded, &d.reach)
	default:
		err = work.ErrRecord
	}
	return err
}

// found returns the number of keys in blocks.
func (d *discovery) found() uint64 {
	var n uint64
	for layer := range d.top + 1 {
		n += d.Blocks.Entries(store.KeySeries(int(layer)))
	}
	return n
}

func topLayer(g games.Indexed, roots []games.Key) (top uint64) {
	for _, k := range roots {
		top = max(top, g.Layer(k))
	}
	return top
}

// findKeys finds every key, and fills in the header's layers and positions.
func (d *discovery) findKeys(ctx context.Context) error {
	roots, err := index.RootKeys(d.game)
	if err != nil {
		return err
	}
	d.top = topLayer(d.game, roots)
	d.Resumed = d.found()
	for i := range d.expanders {
		d.expanders[i].buffers = make([][]games.Key, d.top+1)
	}
	if d.layer > d.top {
		d.layer, d.expanded = d.top, 0
		for _, k := range roots {
			d.expanders[0].keep(d.game.Layer(k), k)
		}
	}
	if err := d.descend(ctx); err != nil {
		if errors.Is(err, ctx.Err()) {
			err = errors.Join(err, d.mark(context.WithoutCancel(ctx)))
		}
		return err
	}
	d.expanders, d.ranges, d.sorted = nil, nil, nil
	h := d.Header
	for layer := range int(d.top) + 1 {
		h.Layers = append(h.Layers, d.Blocks.Entries(store.KeySeries(layer)))
		h.Positions += h.Layers[layer]
	}
	return nil
}

func (d *discovery) descend(ctx context.Context) error {
	pace := work.NewPacer(1<<20, d.CheckpointEvery)
	found := d.Meter.Counter("finding", "positions")
	d.outlook = outlook{began: time.Now(), layer: d.layer, expanded: d.expanded}
	for ; ; d.layer, d.expanded = d.layer-1, 0 {
		found(d.found(), 0)
		d.Meter.Layer(d.layer)
		if err := d.merge(ctx); err != nil {
			return err
		}
		if err := d.expand(ctx, &pace); err != nil {
			return err
		}
		if d.layer == 0 {
			return d.mark(ctx)
		}
	}
}

// expand collects the options of the current layer's keys.
func (d *discovery) expand(ctx context.Context, pace *work.Pacer) error {
	n := d.Blocks.Entries(store.KeySeries(int(d.layer)))
	if d.expanded >= n {
		return nil
	}
	keys, err := index.LoadLayer(ctx, d.Arena, d.Blocks.Block, d.Blocks.Scratch, d.game.Shape(), int(d.layer), n)
	if err != nil {
		return err
	}
	defer keys.Free()
	// Small buffers sort in cache; a large layer needs long spills to merge well.
	most := min(max(int(n/8), 1<<17), d.bufferKeys)
	// Moves that skip layers meet a key again long after; the others soon, if at all.
	remembered := min(int(16*min(n, 1<<20)), 1<<14)
	if d.expanders[0].reach > 1 {
		remembered = min(int(2*min(d.found(), 1<<18)), d.bufferKeys)
	}
	return pace.Walk(d.expanded, n, func(from, to uint64) error {
		err := parallel.Ranges(ctx, d.Workers, from, to, func(worker int, first, end uint64) error {
			s := &d.expanders[worker]
			s.recent.remember(remembered, keys.Wide())
			err := d.memo.record(&s.recorder, d.game, d.layer, first, end, func(g games.Indexed) error {
				return s.expand(g, keys, first, end, d.layer)
			})
			if err != nil {
				return err
			}
			if s.held >= most {
				return d.spillAll(s)
			}
			return nil
		})
		if err != nil {
			return err
		}
		d.expanded = to
		d.foresee(ctx)
		return d.checkpointIfDue(ctx)
	})
}

// spill turns one of an expander's buffers into runs.
func (d *discovery) spill(s *expander, layer uint64) error {
	buffer := s.take(layer)
	// A resumed build may expand again what led to a layer that is merged already.
	if len(buffer) == 0 || d.merged[layer] {
		return nil
	}
	for keys := range slices.Chunk(s.sorter.distinct(buffer), runKeys) {
		s.bytes = appendRun(s.bytes[:0], layer, keys)
		ref, err := d.Blocks.Journal.Append(recordRun, s.bytes)
		if err != nil {
			return err
		}
		d.mu.Lock()
		d.runs[layer] = append(d.runs[layer], runOf(keys, ref))
		d.mu.Unlock()
	}
	return nil
}

func (d *discovery) spillAll(s *expander) error {
	for layer := range s.buffers {
		if err := d.spill(s, uint64(layer)); err != nil {
			return err
		}
	}
	return nil
}

// mark journals how far the expansion is, after all that it has found.
func (d *discovery) mark(ctx context.Context) error {
	err := parallel.Each(ctx, len(d.expanders), len(d.expanders), func(_, i int) error { return d.spillAll(&d.expanders[i]) })
	if err != nil {
		return err
	}
	for i := range d.expanders {
		d.reach = max(d.reach, d.expanders[i].reach)
	}
	_, err = d.Blocks.Journal.Append(recordExpanded, appendNumbers(nil, d.layer, d.expanded, d.reach))
	return err
}

func (d *discovery) checkpointIfDue(ctx context.Context) error {
	if !d.Blocks.Journal.Due() {
		return nil
	}
	if err := d.mark(ctx); err != nil {
		return err
	}
	return d.Blocks.Journal.Sync()
}
