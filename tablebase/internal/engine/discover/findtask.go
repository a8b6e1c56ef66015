package discover

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
)

// A findTask finds the keys of one span of a layer, and their options.
type findTask struct {
	*shard.Task
	ladder
	game  games.Indexed
	layer int

	expander expander
	keys     index.Layer // of the range that is being expanded
	batch    int         // the options at which the current one ends
	lists    listReader
	runs     [][]run // that it has written, by layer
	note     found
	detail   foundDetail
}

func (f *findTask) run(ctx context.Context) ([]uint64, error) {
	sources, err := f.sources()
	if err != nil {
		return nil, err
	}
	if f.detail.span, err = f.ownSpan(sources); err != nil {
		return nil, err
	}
	f.runs, f.expander.buffers = make([][]run, f.layer+1), make([][]games.Key, f.layer+1)
	if !f.detail.greatest.Less(f.detail.least) {
		if err := f.merge(ctx, sources); err != nil {
			return nil, err
		}
	}
	for layer, runs := range f.runs {
		if len(runs) > 0 || layer == f.layer {
			ref, err := f.Out.AddNumbers(runNumbers(runs))
			if err != nil {
				return nil, err
			}
			f.note.lists = append(f.note.lists, runList{layer, ref})
		}
	}
	f.note.detail, err = f.Out.AddNumbers(f.detail.numbers())
	return f.note.numbers(), err
}

// sources returns every list of runs in this layer. The layer above says which
// others may have one, so a game whose moves go down one layer reads no more than that.
func (f *findTask) sources() (sources []source, err error) {
	if f.layer == f.top {
		return nil, nil
	}
	next, err := readFound(f.Task, shard.ID{Step: f.finding(f.layer + 1)})
	if err != nil {
		return nil, err
	}
	for _, above := range append(next.above, uint64(f.layer+1)) {
		step, lowest := f.finding(int(above)), f.layer
		for task := range f.Steps[step].Tasks {
			id := shard.ID{Step: step, Task: task}
			note, err := readFound(f.Task, id)
			if err != nil {
				return nil, err
			}
			lowest = min(lowest, note.lists[0].layer)
			if i := slices.IndexFunc(note.lists, func(l runList) bool { return l.layer == f.layer }); i >= 0 {
				sources = append(sources, source{id, note.lists[i].ref})
			}
		}
		if lowest < f.layer {
			f.note.above = append(f.note.above, above)
		}
	}
	return sources, nil
}

// ownSpan cuts the layer into spans with about as much to merge in each. Every task
// of the step makes the same cuts from the same sample, so none waits for another.
func (f *findTask) ownSpan(sources []source) (span, error) {
	tasks := uint64(f.Plan().Tasks)
	if tasks == 1 {
		return allKeys, nil
	}
	type weighed struct {
		key    games.Key
		weight uint64
	}
	var (
		sample []weighed
		total  uint64
		each   = max(64*int(tasks)/max(len(sources), 1), 4)
	)
	for _, s := range sources {
		runs, err := f.lists.read(f.Task, s)
		if err != nil {
			return span{}, err
		}
		for group := range slices.Chunk(runs, len(runs)/each+1) {
			w := weighed{key: group[len(group)/2].first}
			for _, p := range group {
				w.weight += uint64(p.count)
			}
			sample, total = append(sample, w), total+w.weight
		}
	}
	slices.SortFunc(sample, func(a, b weighed) int { return a.key.Compare(b.key) })
	// cut returns the least key of a task's span.
	cut := func(task uint64) (k games.Key) {
		for i, passed := 0, uint64(0); task > 0 && i < len(sample) && passed <= total/tasks*task; i++ {
			k, passed = sample[i].key, passed+sample[i].weight
		}
		return k
	}
	task := uint64(f.ID.Task)
	switch least, next := cut(task), cut(task+1); {
	case task+1 == tasks:
		return span{least, allKeys.greatest}, nil
	case least == next:
		return span{allKeys.greatest, allKeys.least}, nil
	default:
		return span{least, before(next)}, nil
	}
}

// merge takes the span's keys in order, a range at a time, and expands them.
func (f *findTask) merge(ctx context.Context, sources []source) error {
	roots, err := index.RootKeys(f.game)
	if err != nil {
		return err
	}
	roots = slices.DeleteFunc(roots, func(k games.Key) bool { return f.game.Layer(k) != uint64(f.layer) })
	runs, err := f.runsInSpan(sources)
	if err != nil {
		return err
	}
	read := func(p run, scratch []byte) ([]byte, error) {
		return f.In.Read(f.detail.sources[p.part].ID, p.ref, scratch)
	}
	// Small batches are sorted and solved in cache, but each should have a run or so for every span.
	most := f.Plan().Batch
	f.batch = min(max(inCache, f.Plan().Tasks*runKeys/4), most)
	// Room from the start spares a short task the fresh pages of growing.
	room := f.batch + f.batch/4
	r := keyRange{keys: make([]games.Key, 0, room)}
	f.expander.free, f.expander.sorter.spare = make([]games.Key, 0, room), make([]games.Key, 0, room)
	for cutter := newCutter(runs, f.detail.least); !cutter.done; {
		if cutter.cut(&r, uint64(cutter.nextSize(f.runLength(), most))); cutter.done {
			r.greatest = f.detail.greatest
		}
		for _, k := range roots {
			if r.meets(k, k) {
				r.keys = append(r.keys, k)
			}
		}
		if err := f.expander.gather(&r, read); err != nil {
			return err
		}
		if err := f.expand(ctx, r.keys); err != nil {
			return err
		}
	}
	return f.endBatch()
}

// runsInSpan returns the runs that meet the span, and notes their sources.
func (f *findTask) runsInSpan(sources []source) (inSpan []run, err error) {
	for _, s := range sources {
		runs, err := f.lists.read(f.Task, s)
		if err != nil {
			return nil, err
		}
		had := len(inSpan)
		for _, p := range runs {
			if p.part = uint32(len(f.detail.sources)); f.detail.meets(p.first, p.last) {
				inSpan = append(inSpan, p)
			}
		}
		if len(inSpan) > had {
			f.detail.sources = append(f.detail.sources, s)
		}
	}
	return inSpan, nil
}

// expand writes the span's next keys, and keeps their options.
func (f *findTask) expand(ctx context.Context, sorted []games.Key) error {
	if len(sorted) == 0 {
		return nil
	}
	keys := &f.keys
	keys.Resize(f.Shape, uint64(len(sorted)))
	if err := keys.Put(0, sorted); err != nil {
		return err
	}
	if err := f.write(f.layer, sorted, runKeys); err != nil {
		return err
	}
	const stride = 64
	s := &f.expander
	for first := uint64(0); first < keys.Len(); first += stride {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Moves that skip layers meet a key again long after; the others soon, if at all.
		if s.recent.remember(min(f.batch/8+1, 1<<14), keys.Wide()); s.reach > 1 {
			s.recent.remember(min(f.batch, 1<<18), keys.Wide())
		}
		end := min(first+stride, keys.Len())
		if err := s.expand(f.game, keys, first, end, uint64(f.layer)); err != nil {
			return err
		}
		if f.note.keys += end - first; s.held >= f.batch {
			if err := f.endBatch(); err != nil {
				return err
			}
		}
	}
	return nil
}

// endBatch writes the options of the keys since the last batch: all of them, since it is solved alone.
func (f *findTask) endBatch() error {
	s, written := &f.expander, 0
	for layer := range f.layer {
		options := s.sorter.distinct(s.take(uint64(layer)))
		if err := f.write(layer, options, f.runLength()); err != nil {
			return err
		}
		written += len(options)
	}
	// Where many options are repeats, a larger batch will drop more of them.
	if written < s.met/3*2 {
		f.batch = min(4*f.batch, f.Plan().Batch)
	}
	s.met = 0
	f.detail.batches = append(f.detail.batches, f.note.keys)
	s.recent.forget()
	return nil
}

// runLength is short in a small layer, so that even that can be cut evenly.
func (f *findTask) runLength() int { return min(max(f.Plan().Batch/32, 8), runKeys) }

func (f *findTask) write(layer int, sorted []games.Key, length int) error {
	s := &f.expander
	for keys := range slices.Chunk(sorted, length) {
		s.bytes = appendRun(s.bytes[:0], uint64(layer), keys)
		ref, err := f.Out.Add(s.bytes)
		if err != nil {
			return err
		}
		p := runOf(keys, ref)
		p.part = uint32(len(f.detail.batches))
		f.runs[layer] = append(f.runs[layer], p)
	}
	return nil
}
