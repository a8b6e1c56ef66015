package solve

import (
	"context"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A keyRange is the keys from least to greatest, and the pieces that may have some.
type keyRange struct {
	least, greatest games.Key
	pieces          []piece
	keys            []games.Key
}

// A rangeCutter cuts a layer's pieces into consecutive ranges of keys. Workers
// gather and sort the ranges apart, so the merge is parallel, holds no state
// for each run, and can start again at any key.
type rangeCutter struct {
	waiting []piece // by first key
	open    []piece // begun before least, and not over
	least   games.Key
	done    bool
}

// cut makes r the next range, in which about size keys begin.
func (c *rangeCutter) cut(r *keyRange, size uint64) {
	r.least, r.greatest = c.least, games.Key{Hi: math.MaxUint64, Lo: math.MaxUint64}
	for count := uint64(0); len(c.waiting) > 0 && (count < size || !c.least.Less(c.waiting[0].first)); c.waiting = c.waiting[1:] {
		if p := c.waiting[0]; !p.last.Less(c.least) {
			c.open, count = append(c.open, p), count+p.count
		}
	}
	r.pieces = append(r.pieces[:0], c.open...)
	if c.done = len(c.waiting) == 0; !c.done {
		c.least = c.waiting[0].first
		if r.greatest = (games.Key{Hi: c.least.Hi, Lo: c.least.Lo - 1}); c.least.Lo == 0 {
			r.greatest.Hi--
		}
		c.open = slices.DeleteFunc(c.open, func(p piece) bool { return p.last.Less(c.least) })
	}
}

// merge turns the current layer's pieces into its key blocks.
func (d *discovery) merge(ctx context.Context) error {
	workers := len(d.scouts)
	err := parallel.Each(ctx, workers, workers, func(_, i int) error { return d.spill(&d.scouts[i], d.layer) })
	if err != nil || d.merged[d.layer] {
		return err
	}
	cutter := rangeCutter{waiting: d.pieces[d.layer], done: len(d.pieces[d.layer]) == 0}
	slices.SortFunc(cutter.waiting, func(a, b piece) int { return a.first.Compare(b.first) })
	// An earlier run may have merged some blocks. The last is made again, to find where to go on.
	var number uint64
	if have := d.ledger.entries(store.KeySeries(int(d.layer))); have > 0 {
		number = (have - 1) / store.BlockValues
		b, err := d.ledger.block(&d.ledger.packers[0], store.KeySeries(int(d.layer)), number)
		if err != nil {
			return err
		}
		keys, err := b.Keys(nil)
		if err != nil {
			return err
		}
		cutter.least = keys[0]
	}
	if d.ranges == nil {
		d.ranges = make([]keyRange, workers)
	}
	// Ranges sort best in cache, but must be long beside the pieces that straddle their ends.
	size := uint64(min(max(len(cutter.waiting)*pieceKeys/256, 1<<15), d.bufferKeys/2))
	for d.sorted = d.sorted[:0]; !cutter.done; {
		n := 0
		for ; n < workers && !cutter.done; n++ {
			cutter.cut(&d.ranges[n], size)
		}
		err := parallel.Each(ctx, workers, n, func(worker, i int) error { return d.gather(&d.scouts[worker], &d.ranges[i]) })
		if err != nil {
			return err
		}
		for _, r := range d.ranges[:n] {
			d.sorted = append(d.sorted, r.keys...)
		}
		if err := d.shelveSorted(ctx, &number, cutter.done); err != nil {
			return err
		}
		if err := d.checkpointIfDue(ctx); err != nil {
			return err
		}
	}
	d.merged[d.layer] = true
	delete(d.pieces, d.layer)
	_, err = d.ledger.journal.Append(recordLayer, appendNumbers(nil, d.layer))
	return err
}

// gather reads a range's keys from its pieces and sorts them.
func (d *discovery) gather(s *scout, r *keyRange) (err error) {
	keys := r.keys[:0]
	for _, p := range r.pieces {
		if s.bytes, err = d.ledger.journal.Read(p.ref, s.bytes); err != nil {
			return err
		}
		if keys, err = appendPieceKeys(keys, s.bytes, r.least, r.greatest); err != nil {
			return err
		}
	}
	r.keys = s.sorter.distinct(keys)
	return nil
}

// shelveSorted moves the full blocks of d.sorted, or all of it, to the ledger.
func (d *discovery) shelveSorted(ctx context.Context, number *uint64, all bool) error {
	n := len(d.sorted) / store.BlockValues
	if all {
		n = parallel.Pieces(len(d.sorted), store.BlockValues)
	}
	err := d.ledger.addAll(ctx, n, func(p *packer, i int) store.Block {
		return p.Keys(int(d.layer), *number+uint64(i), d.sorted[i*store.BlockValues:min(len(d.sorted), (i+1)*store.BlockValues)])
	})
	*number += uint64(n)
	d.sorted = append(d.sorted[:0], d.sorted[min(len(d.sorted), n*store.BlockValues):]...)
	return err
}
