package discover

import (
	"context"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A solveTask solves the span that a findTask found. In its columns come the
// span's own values, and after them those of one batch's options.
type solveTask struct {
	*shard.Task
	ladder
	game  games.Indexed
	layer int

	finder  shard.ID // the task that found the span
	note    found
	detail  foundDetail
	own     *index.Layer
	part    *index.Layers
	columns *work.Columns

	lists   listReader
	scratch store.Scratch
}

// A question is a run of options, with its answers from the spans that it meets, in order.
type question struct {
	run
	answers []source
}

// asked is the questions to one layer that are not yet used, in the order of their batches.
type asked struct {
	layer     int
	questions []question
}

func (s *solveTask) run(ctx context.Context) (_ []uint64, err error) {
	s.finder = shard.ID{Step: s.finding(s.layer), Task: s.ID.Task}
	if s.note, err = readFound(s.Task, s.finder); err != nil {
		return nil, err
	}
	if s.detail, err = readDetail(s.Task, s.finder, s.note.detail); err != nil {
		return nil, err
	}
	if err := s.loadOwn(); err != nil {
		return nil, err
	}
	if err := s.solve(ctx); err != nil {
		return nil, err
	}
	end, err := s.seal(ctx)
	if err != nil {
		return nil, err
	}
	answered, err := s.answer(ctx)
	return appendSources([]uint64{end}, answered), err
}

// keysOf returns those of a run's keys that are in a span. They last until the next call.
func (s *solveTask) keysOf(id shard.ID, p run, within span) (_ []games.Key, err error) {
	if s.scratch.Bytes, err = s.In.Read(id, p.ref, s.scratch.Bytes); err != nil {
		return nil, err
	}
	s.scratch.Keys, err = appendRunKeys(s.scratch.Keys[:0], s.scratch.Bytes, within)
	return s.scratch.Keys, err
}

// load puts a run of the span's own shard into a layer.
func (s *solveTask) load(into *index.Layer, at uint64, p run) error {
	keys, err := s.keysOf(s.finder, p, allKeys)
	if err != nil {
		return err
	}
	return into.Put(at, keys)
}

func (s *solveTask) loadOwn() error {
	runs, err := s.lists.read(s.Task, source{s.finder, s.note.lists[len(s.note.lists)-1].ref})
	if err != nil {
		return err
	}
	if s.own, err = index.NewLayer(s.Arena, s.Shape, s.note.keys); err != nil {
		return err
	}
	var at uint64
	for _, p := range runs {
		if err := s.load(s.own, at, p); err != nil {
			return err
		}
		at += uint64(p.count)
	}
	s.part = index.NewPart(s.game, s.layer, s.own)
	return nil
}

// questions returns the span's runs in a lower layer, and where that layer's tasks answered them.
func (s *solveTask) questions(list runList) (asked, error) {
	runs, err := s.lists.read(s.Task, source{s.finder, list.ref})
	if err != nil {
		return asked{}, err
	}
	a := asked{list.layer, make([]question, len(runs))}
	for i, p := range runs {
		a.questions[i].run = p
	}
	step := s.solving(list.layer)
	for task := range s.Steps[step].Tasks {
		id := shard.ID{Step: step, Task: task}
		note, err := s.In.Note(id)
		if err != nil {
			return asked{}, err
		}
		for n := range slices.Chunk(note[1:], 3) {
			if to := sourceOf(n); to.ID == s.finder {
				pairs, err := s.In.Numbers(id, to.ref, nil)
				if err != nil {
					return asked{}, err
				}
				for pair := range slices.Chunk(pairs, 2) {
					q := &a.questions[pair[0]]
					q.answers = append(q.answers, source{id, shard.Ref(pair[1])})
				}
			}
		}
	}
	return a, nil
}

func (s *solveTask) solve(ctx context.Context) error {
	var below []asked
	options := make([]uint64, len(s.detail.batches)+1) // by batch
	for _, list := range s.note.lists[:len(s.note.lists)-1] {
		a, err := s.questions(list)
		if err != nil {
			return err
		}
		for _, q := range a.questions {
			options[q.part] += uint64(q.count)
		}
		below = append(below, a)
	}
	s.columns = work.NewColumns(s.Header, s.Arena)
	if err := s.columns.Reserve(ctx, s.note.keys+slices.Max(options)); err != nil {
		return err
	}
	var (
		solver    batchSolver
		first     uint64
		evaluator = &s.columns.Evaluators(s.Shape, 1)[0]
	)
	for batch, end := range s.detail.batches {
		at := s.note.keys
		for i := range below {
			n, err := s.holdOptions(ctx, &below[i], uint32(batch), at)
			if err != nil {
				return err
			}
			at += n
		}
		if err := s.columns.Widening(ctx, func() error { return solver.solve(s.game, s.part, evaluator, first, end) }); err != nil {
			return err
		}
		first = end
	}
	return nil
}

// holdOptions loads a batch's options in one layer, with their values from that place on, and counts them.
func (s *solveTask) holdOptions(ctx context.Context, a *asked, batch uint32, first uint64) (n uint64, err error) {
	questions := a.questions
	for ; len(a.questions) > 0 && a.questions[0].part == batch; a.questions = a.questions[1:] {
		n += uint64(a.questions[0].count)
	}
	return n, s.part.Refill(a.layer, first, n, func(keys *index.Layer) error {
		var at uint64
		for _, q := range questions[:len(questions)-len(a.questions)] {
			if err := s.load(keys, at, q.run); err != nil {
				return err
			}
			if err := s.loadAnswers(ctx, q, first+at); err != nil {
				return err
			}
			at += uint64(q.count)
		}
		return ctx.Err()
	})
}

func (s *solveTask) loadAnswers(ctx context.Context, q question, first uint64) (err error) {
	at, p := first, &s.scratch
	for _, answer := range q.answers {
		if p.Bytes, err = s.In.Read(answer.ID, answer.ref, p.Bytes); err != nil {
			return err
		}
		var n uint64
		data, err := readNumbers(p.Bytes, &n)
		for i := 0; err == nil && i < len(s.columns.List); i++ {
			data, err = s.columns.SetEntries(ctx, p, s.columns.List[i], at, n, data)
		}
		if err != nil {
			return err
		}
		at += n
	}
	if at-first != uint64(q.count) {
		return fmt.Errorf("%d options were answered with %d values; plan the build again in an empty folder", q.count, at-first)
	}
	return nil
}

// seal writes the span's fragments of the table, and returns the slot after its last.
func (s *solveTask) seal(ctx context.Context) (uint64, error) {
	start, err := layerEnd(s.Task, s.layer-1)
	if err != nil {
		return 0, err
	}
	var before uint64
	for task := range s.finder.Task {
		note, err := readFound(s.Task, shard.ID{Step: s.finder.Step, Task: task})
		if err != nil {
			return 0, err
		}
		before += note.keys
	}
	p := &s.scratch
	err = s.fragments(ctx, before, store.BlockValues, func(number, at uint64, count int) store.Block {
		p.Keys = p.Keys[:0]
		for i := range uint64(count) {
			p.Keys = append(p.Keys, s.own.At(at+i))
		}
		return p.Encoder.Keys(s.layer, number, p.Keys)
	})
	for i := 0; err == nil && i < len(s.columns.List); i++ {
		c := s.columns.List[i]
		err = s.fragments(ctx, start+before, s.Header.Span(c.Series), func(number, at uint64, count int) store.Block {
			return c.PackPart(p, s.Header, number, at, count)
		})
	}
	return start + before + s.note.keys, err
}

// fragments cuts the span where the blocks of a series end, given how many entries come before it there.
func (s *solveTask) fragments(ctx context.Context, before, perBlock uint64, pack func(number, at uint64, count int) store.Block) error {
	for at := uint64(0); at < s.note.keys && ctx.Err() == nil; {
		count := min(perBlock-(before+at)%perBlock, s.note.keys-at)
		if err := s.Out.Put(&s.scratch, pack((before+at)/perBlock, at, int(count))); err != nil {
			return err
		}
		at += count
	}
	return ctx.Err()
}
