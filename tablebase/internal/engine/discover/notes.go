package discover

import (
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
)

// What tasks tell each other, and how it is written as numbers. A record that
// passes its checksum was written by this code, so it is not checked again.

// A found is the note of a task that found a span of a layer.
type found struct {
	keys uint64
	// detail locates its foundDetail.
	detail shard.Ref
	// above has the layers above its own that have options below its own.
	above []uint64
	// lists locate its runs, by layer from the lowest: options, and last its own keys.
	lists []runList
}

type runList struct {
	layer int
	ref   shard.Ref
}

func (f *found) numbers() []uint64 {
	out := append([]uint64{f.keys, uint64(f.detail), uint64(len(f.above))}, f.above...)
	for _, l := range f.lists {
		out = append(out, uint64(l.layer), uint64(l.ref))
	}
	return out
}

func readFound(t *shard.Task, id shard.ID) (found, error) {
	n, err := t.In.Note(id)
	if err != nil {
		return found{}, err
	}
	f := found{keys: n[0], detail: shard.Ref(n[1]), above: n[3:][:n[2]]}
	for l := range slices.Chunk(n[3+n[2]:], 2) {
		f.lists = append(f.lists, runList{int(l[0]), shard.Ref(l[1])})
	}
	return f, nil
}

// A source is a record of some task's: its list of runs in a layer, or the answers to them.
type source struct {
	shard.ID
	ref shard.Ref
}

func appendSources(dst []uint64, sources []source) []uint64 {
	for _, s := range sources {
		dst = append(dst, uint64(s.Step), uint64(s.Task), uint64(s.ref))
	}
	return dst
}

func sourceOf(n []uint64) source {
	return source{shard.ID{Step: int(n[0]), Task: int(n[1])}, shard.Ref(n[2])}
}

// A foundDetail is what only the task that solves the same span needs.
type foundDetail struct {
	span
	// batches has the number of keys up to the end of each.
	batches []uint64
	// sources are the lists that have runs in the span.
	sources []source
}

func (d *foundDetail) numbers() []uint64 {
	head := []uint64{d.least.Hi, d.least.Lo, d.greatest.Hi, d.greatest.Lo, uint64(len(d.batches))}
	return appendSources(append(head, d.batches...), d.sources)
}

func readDetail(t *shard.Task, id shard.ID, ref shard.Ref) (foundDetail, error) {
	n, err := t.In.Numbers(id, ref, nil)
	if err != nil {
		return foundDetail{}, err
	}
	d := foundDetail{span: span{games.Key{Hi: n[0], Lo: n[1]}, games.Key{Hi: n[2], Lo: n[3]}}, batches: n[5:][:n[4]]}
	for s := range slices.Chunk(n[5+n[4]:], 3) {
		d.sources = append(d.sources, sourceOf(s))
	}
	return d, nil
}

func runNumbers(runs []run) []uint64 {
	var (
		out      []uint64
		previous run
	)
	for _, p := range runs {
		out = append(out, uint64(p.part), uint64(p.count), uint64(p.ref-previous.ref),
			p.first.Hi-previous.last.Hi, p.first.Lo-previous.last.Lo, p.last.Hi-p.first.Hi, p.last.Lo-p.first.Lo)
		previous = p
	}
	return out
}

// A listReader reads lists of runs. Each lasts until the next is read.
type listReader struct {
	numbers []uint64
	runs    []run
}

func (r *listReader) read(t *shard.Task, s source) (_ []run, err error) {
	if r.numbers, err = t.In.Numbers(s.ID, s.ref, r.numbers[:0]); err != nil {
		return nil, err
	}
	var p run
	r.runs = r.runs[:0]
	for n := range slices.Chunk(r.numbers, 7) {
		p.part, p.count, p.ref = uint32(n[0]), uint32(n[1]), p.ref+shard.Ref(n[2])
		p.first = games.Key{Hi: p.last.Hi + n[3], Lo: p.last.Lo + n[4]}
		p.last = games.Key{Hi: p.first.Hi + n[5], Lo: p.first.Lo + n[6]}
		r.runs = append(r.runs, p)
	}
	return r.runs, nil
}

// The note of a task that solved a span is the slot after its last, and then a
// source for each task that it answered. That locates, in its own shard, pairs of
// a run's number and its answer: how many of its keys are in the span, and each column's entries for them.

// layerEnd returns the slot after the last of a solved layer.
func layerEnd(t *shard.Task, layer int) (uint64, error) {
	if layer < 0 {
		return 0, nil
	}
	step := ladderOf(t).solving(layer)
	note, err := t.In.Note(shard.ID{Step: step, Task: t.Steps[step].Tasks - 1})
	if err != nil {
		return 0, err
	}
	return note[0], nil
}
