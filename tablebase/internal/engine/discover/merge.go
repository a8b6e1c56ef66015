package discover

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// A keyRange is a span of keys, and the runs that may have some.
type keyRange struct {
	span
	runs []run
	keys []games.Key
}

// A rangeCutter cuts a layer's runs into consecutive ranges of keys. Workers
// gather and sort the ranges apart, so the merge is parallel, holds no state
// for each spill, and can start again at any key.
type rangeCutter struct {
	waiting []run // by first key
	open    []run // begun before least, and not over
	least   games.Key
	done    bool
}

func newCutter(runs []run, least games.Key) rangeCutter {
	slices.SortFunc(runs, func(a, b run) int { return a.first.Compare(b.first) })
	return rangeCutter{waiting: runs, least: least}
}

// inCache is about as many keys as sort within the processor's cache.
const inCache = 1 << 15

// nextSize returns a size for the next range, up to most. Ranges sort best in
// cache, but must be long beside the runs, of that length, that straddle their ends.
func (c *rangeCutter) nextSize(runLength, most int) int {
	return min(max(inCache, 2*len(c.open)*runLength), most)
}

// cut makes r the next range, in which about size keys begin.
func (c *rangeCutter) cut(r *keyRange, size uint64) {
	r.span = span{c.least, allKeys.greatest}
	var count uint64
	for ; len(c.waiting) > 0 && (count < size || !c.least.Less(c.waiting[0].first)); c.waiting = c.waiting[1:] {
		if p := c.waiting[0]; !p.last.Less(c.least) {
			c.open, count = append(c.open, p), count+uint64(p.count)
		}
	}
	r.runs, r.keys = append(r.runs[:0], c.open...), slices.Grow(r.keys[:0], int(min(count, size)*5/4))
	if c.done = len(c.waiting) == 0; !c.done {
		c.least = c.waiting[0].first
		r.greatest = before(c.least)
		c.open = slices.DeleteFunc(c.open, func(p run) bool { return p.last.Less(c.least) })
	}
}

// merge turns the current layer's runs into its key blocks.
func (d *discovery) merge(ctx context.Context) error {
	workers := len(d.expanders)
	err := parallel.Each(ctx, workers, workers, func(_, i int) error { return d.spill(&d.expanders[i], d.layer) })
	if err != nil || d.merged[d.layer] {
		return err
	}
	cutter := newCutter(d.runs[d.layer], allKeys.least)
	cutter.done = len(cutter.waiting) == 0
	// An earlier build may have merged some blocks. The last is made again, to find where to go on.
	var number uint64
	if have := d.Blocks.Entries(store.KeySeries(int(d.layer))); have > 0 {
		number = (have - 1) / store.BlockValues
		b, err := d.Blocks.Block(&d.Blocks.Scratch[0], store.KeySeries(int(d.layer)), number)
		if err != nil {
			return err
		}
		keys, err := b.Keys(nil)
		if err != nil {
			return err
		}
		cutter.least = keys[0]
	}
	// Several ranges for each worker, while they are small, keep the workers level.
	const rangesEach = 2
	if d.ranges == nil {
		d.ranges = make([]keyRange, rangesEach*workers)
	}
	for d.sorted = d.sorted[:0]; !cutter.done; {
		n := 0
		for room := workers * (d.bufferKeys / 2); n < len(d.ranges) && !cutter.done; n++ {
			size := cutter.nextSize(runKeys, d.bufferKeys/2)
			if room -= size; room < 0 {
				break
			}
			cutter.cut(&d.ranges[n], uint64(size))
		}
		err := parallel.Each(ctx, workers, n, func(worker, i int) error { return d.expanders[worker].gather(&d.ranges[i], d.readRun) })
		if err != nil {
			return err
		}
		for _, r := range d.ranges[:n] {
			d.sorted = append(d.sorted, r.keys...)
		}
		if !cutter.done {
			clear(d.ranges[n:]) // there is no room for their buffers
		}
		if err := d.storeSorted(ctx, &number, cutter.done); err != nil {
			return err
		}
		if err := d.checkpointIfDue(ctx); err != nil {
			return err
		}
	}
	d.merged[d.layer] = true
	delete(d.runs, d.layer)
	_, err = d.Blocks.Journal.Append(recordLayer, appendNumbers(nil, d.layer))
	return err
}

func (d *discovery) readRun(p run, scratch []byte) ([]byte, error) {
	return d.Blocks.Journal.Read(p.ref, scratch)
}

// gather adds to a range's keys those of its runs, and sorts them.
func (s *expander) gather(r *keyRange, read func(p run, scratch []byte) ([]byte, error)) (err error) {
	keys := r.keys
	for _, p := range r.runs {
		if s.bytes, err = read(p, s.bytes); err != nil {
			return err
		}
		if keys, err = appendRunKeys(keys, s.bytes, r.span); err != nil {
			return err
		}
	}
	r.keys = s.sorter.distinct(keys)
	return nil
}

// storeSorted moves the full blocks of d.sorted, or all of it, to the journal.
func (d *discovery) storeSorted(ctx context.Context, number *uint64, all bool) error {
	n := len(d.sorted) / store.BlockValues
	if all {
		n = parallel.Chunks(len(d.sorted), store.BlockValues)
	}
	err := d.Blocks.AddAll(ctx, n, func(p *store.Scratch, i int) store.Block {
		return p.Encoder.Keys(int(d.layer), *number+uint64(i), d.sorted[i*store.BlockValues:min(len(d.sorted), (i+1)*store.BlockValues)])
	})
	*number += uint64(n)
	d.sorted = append(d.sorted[:0], d.sorted[min(len(d.sorted), n*store.BlockValues):]...)
	return err
}
