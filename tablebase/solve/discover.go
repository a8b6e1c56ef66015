package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/journal"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A discovery finds the keys of a discovered index, from the top layer down.
//
// Workers expand a layer's keys and keep the options by layer. Full buffers are
// sorted into pieces in the journal. When its turn comes a layer has all its
// pieces, since every move lowers the layer, and they are merged into its key
// blocks. So memory holds one layer and the buffers, and the journal the rest.
type discovery struct {
	game    games.Indexed
	ledger  *ledger
	arena   *memory.Arena
	options Options
	meter   *meter
	scouts  []scout
	// ranges and sorted are scratch space for merging.
	ranges []keyRange
	sorted []games.Key
	// bufferKeys bounds the keys that a worker holds or sorts at once.
	bufferKeys int

	mu     sync.Mutex // guards pieces while workers run
	pieces map[uint64][]piece
	merged map[uint64]bool
	// The options of the layers above layer, and of its first expanded keys, are in pieces or buffers.
	layer, expanded uint64
	// reach is the most that a move lowers the layer. Layers are taken from the
	// top, so the first move to a key, which no scout skips, is the longest.
	reach uint64
}

func newDiscovery(g games.Indexed, l *ledger, arena *memory.Arena, o Options, m *meter) *discovery {
	// A key is 16 bytes, in buffers that grow by doubling, in the sorter and in the merge.
	const bytesPerKey = 128
	return &discovery{game: g, ledger: l, arena: arena, options: o, meter: m, scouts: make([]scout, o.Workers),
		bufferKeys: int(min(heapShare(o.Memory)/int64(o.Workers)/bytesPerKey, 1<<22)),
		pieces:     map[uint64][]piece{}, merged: map[uint64]bool{}, layer: games.MaxLayers}
}

func (d *discovery) replay(kind byte, payload []byte, ref journal.Ref) error {
	var layer uint64
	_, err := readNumbers(payload, &layer)
	switch {
	case err != nil:
	case kind == recordPiece:
		var p piece
		_, p, _, err = readPieceHead(payload)
		p.ref = ref
		d.pieces[layer] = append(d.pieces[layer], p)
	case kind == recordLayer:
		d.merged[layer] = true
		delete(d.pieces, layer)
	case kind == recordExpanded:
		_, err = readNumbers(payload, &d.layer, &d.expanded, &d.reach)
	default:
		err = errRecord
	}
	return err
}

// found returns the number of keys in blocks.
func (d *discovery) found() uint64 {
	var n uint64
	for s, sh := range d.ledger.shelves {
		if s == store.KeySeries(int(s.Sub)) {
			n += sh.entries
		}
	}
	return n
}

// rootKeys returns the keys from which a discovered index is found.
func rootKeys(g games.Indexed) ([]games.Key, error) {
	roots := []games.Position{g.Start()}
	if rooted, ok := g.(games.Rooted); ok {
		roots = append(roots, rooted.Roots()...)
	}
	var keys []games.Key
	for _, p := range roots {
		var ok bool
		if keys, ok = g.Keys(p, keys); !ok || len(keys) == 0 {
			return nil, fmt.Errorf("%w: the start %s has no key", games.ErrRules, p)
		}
	}
	for _, k := range keys {
		if g.Layer(k) >= games.MaxLayers {
			return nil, fmt.Errorf("%w: the start is in layer %d, and an index has at most %d", games.ErrRules, g.Layer(k), games.MaxLayers)
		}
	}
	return keys, nil
}

// run finds every key, and fills in the header's layers and positions.
func (d *discovery) run(ctx context.Context) error {
	roots, err := rootKeys(d.game)
	if err != nil {
		return err
	}
	var top uint64
	for _, k := range roots {
		top = max(top, d.game.Layer(k))
	}
	for i := range d.scouts {
		d.scouts[i].buffers = make([][]games.Key, top+1)
	}
	if d.layer > top {
		d.layer, d.expanded = top, 0
		for _, k := range roots {
			d.scouts[0].keep(d.game.Layer(k), k)
		}
	}
	if err := d.descend(ctx); err != nil {
		if errors.Is(err, ctx.Err()) {
			err = errors.Join(err, d.mark(context.WithoutCancel(ctx)))
		}
		return err
	}
	d.scouts, d.ranges, d.sorted = nil, nil, nil
	h := d.ledger.header
	for layer := range int(top) + 1 {
		h.Layers = append(h.Layers, d.ledger.entries(store.KeySeries(layer)))
		h.Positions += h.Layers[layer]
	}
	return nil
}

func (d *discovery) descend(ctx context.Context) error {
	pace := newPacer(1<<20, d.options.CheckpointEvery)
	found := d.meter.counter("finding", "positions")
	for ; ; d.layer, d.expanded = d.layer-1, 0 {
		found(d.found(), 0)
		d.meter.layer(d.layer)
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
func (d *discovery) expand(ctx context.Context, pace *pacer) error {
	n := d.ledger.entries(store.KeySeries(int(d.layer)))
	if d.expanded >= n {
		return nil
	}
	keys, err := loadLayer(ctx, d.arena, d.ledger.block, d.ledger.packers, d.game.Shape(), int(d.layer), n)
	if err != nil {
		return err
	}
	defer keys.free()
	// Small buffers sort in cache; a large layer needs long runs to merge well.
	most := min(max(int(n/8), 1<<17), d.bufferKeys)
	// Moves that skip layers meet a key again long after; the others soon, if at all.
	remembered := min(int(16*min(n, 1<<20)), 1<<14)
	if d.scouts[0].reach > 1 {
		remembered = min(int(2*min(d.found(), 1<<17)), d.bufferKeys)
	}
	return pace.walk(d.expanded, n, func(from, to uint64) error {
		size := uint64(pieceSize(int(to-from), len(d.scouts)))
		err := parallel.Each(ctx, len(d.scouts), parallel.Pieces(to-from, size), func(worker, p int) error {
			s, first := &d.scouts[worker], from+uint64(p)*size
			s.remember(remembered, keys.hi != nil)
			if err := s.expand(d.game, keys, first, min(first+size, to), d.layer); err != nil {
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
		return d.checkpointIfDue(ctx)
	})
}

// spill turns one of a scout's buffers into pieces.
func (d *discovery) spill(s *scout, layer uint64) error {
	buffer := s.buffers[layer]
	s.buffers[layer], s.held = nil, s.held-len(buffer)
	if cap(buffer) > cap(s.free) {
		s.free = buffer[:0]
	}
	// A resumed run may expand again what led to a layer that is merged already.
	if len(buffer) == 0 || d.merged[layer] {
		return nil
	}
	for keys := range slices.Chunk(s.sorter.distinct(buffer), pieceKeys) {
		s.bytes = appendPiece(s.bytes[:0], layer, keys)
		ref, err := d.ledger.journal.Append(recordPiece, s.bytes)
		if err != nil {
			return err
		}
		d.mu.Lock()
		d.pieces[layer] = append(d.pieces[layer], piece{keys[0], keys[len(keys)-1], uint64(len(keys)), ref})
		d.mu.Unlock()
	}
	return nil
}

func (d *discovery) spillAll(s *scout) error {
	for layer := range s.buffers {
		if err := d.spill(s, uint64(layer)); err != nil {
			return err
		}
	}
	return nil
}

// mark journals how far the expansion is, after all that it has found.
func (d *discovery) mark(ctx context.Context) error {
	err := parallel.Each(ctx, len(d.scouts), len(d.scouts), func(_, i int) error { return d.spillAll(&d.scouts[i]) })
	if err != nil {
		return err
	}
	for i := range d.scouts {
		d.reach = max(d.reach, d.scouts[i].reach)
	}
	_, err = d.ledger.journal.Append(recordExpanded, appendNumbers(nil, d.layer, d.expanded, d.reach))
	return err
}

func (d *discovery) checkpointIfDue(ctx context.Context) error {
	if !d.ledger.journal.Due() {
		return nil
	}
	if err := d.mark(ctx); err != nil {
		return err
	}
	return d.ledger.journal.Sync()
}
