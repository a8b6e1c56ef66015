package discover

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/shard"
	"github.com/mexbase/mexbase/tablebase/internal/store"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Split gives each layer two steps, whose tasks each have a span of its keys.
//
// Going down, a task merges what the layers above left in its span, and expands
// those keys a batch at a time. It leaves each batch's options as sorted runs.
// Going up, such a run is a question: the task that solves a span answers every
// run that met it, with the values of those keys. So a task needs its own keys,
// and one batch's options with their answers, and never a whole layer.
var Split = &shard.Method{Plan: plan, Run: runTask, Describe: describe}

// A ladder numbers the steps: one for each layer from the top down, and then up again.
type ladder struct{ top int }

func ladderOf(t *shard.Task) ladder { return ladder{(len(t.Steps) - 3) / 2} }

func (l ladder) finding(layer int) int { return l.top - layer }
func (l ladder) solving(layer int) int { return l.top + 1 + layer }

func runTask(ctx context.Context, t *shard.Task) ([]uint64, error) {
	l, g := ladderOf(t), t.Game.(games.Indexed)
	if t.Step <= l.top {
		return (&findTask{Task: t, ladder: l, game: g, layer: l.top - t.Step}).run(ctx)
	}
	return (&solveTask{Task: t, ladder: l, game: g, layer: t.Step - l.top - 1}).run(ctx)
}

func describe(t *shard.Task) error {
	l, h := ladderOf(t), t.Header
	for layer := range l.top + 1 {
		end, err := layerEnd(t, layer)
		if err != nil {
			return err
		}
		h.Layers, h.Positions = append(h.Layers, end-h.Positions), end
	}
	return nil
}

// A layerSurvey is about what a layer has: keys, their options, and bytes for a key in a block.
type layerSurvey struct{ keys, options, keyBytes float64 }

func plan(ctx context.Context, r *work.Request, shards int) ([]shard.Step, int64, error) {
	layers, err := surveyLayers(ctx, r)
	if err != nil {
		return nil, 0, err
	}
	l, largest := ladder{len(layers) - 1}, 1.0
	for _, s := range layers {
		largest = max(largest, s.keys)
	}
	columns, keyWidth := float64(value.Count(r.Header.Columns)), 8.0
	if index.Wide(r.Shape) {
		keyWidth = 16
	}
	const (
		// A sample errs low, and spans are not quite even.
		margin = 2
		// A batch's options and a range of the merge are each in a buffer that grows, beside the sorter's.
		heapPerOption = 128
		hashPerKey    = 16
		blockBytes    = 0.4
	)
	steps := make([]shard.Step, 2*len(layers))
	var table float64
	for layer, s := range layers {
		// Tasks are of one size in all layers, since a small one costs more to start than to run.
		tasks := max(math.Round(float64(shards)*s.keys/largest), 1)
		batch := min(max(s.options/tasks/4, 256), 1<<22, float64(work.HeapShare(r.Memory)/heapPerOption))
		blocks, asked := s.keys*(s.keyBytes+blockBytes*columns), s.keys
		if layer < l.top {
			asked = max(asked, layers[layer+1].options)
		}
		find := shard.Step{Name: fmt.Sprint("find-", layer), Tasks: int(tasks), Workers: 1, Batch: int(batch),
			Until: l.solving(layer), Bytes: bytesOf((s.keys + s.options) * (s.keyBytes + 1))}
		find.Allow(r, int64(batch*heapPerOption), 0)
		solve := shard.Step{Name: fmt.Sprint("solve-", layer), Tasks: int(tasks), Workers: 1,
			Until: len(steps), Bytes: bytesOf(blocks + asked*columns)}
		solve.Allow(r, int64(margin*batch*(keyWidth+hashPerKey)), bytesOf(margin*(s.keys/tasks+batch)*(keyWidth+columns)))
		steps[l.finding(layer)], steps[l.solving(layer)] = find, solve
		table += blocks
	}
	return steps, bytesOf(table), nil
}

func bytesOf(n float64) int64 { return int64(min(n, store.MaxPositions/games.MaxLayers/4)) }

// surveyLayers widens two beams until they measure the largest layer well. Unlike
// a forecast it goes by counts and not by the clock, so that a plan can be made again.
func surveyLayers(ctx context.Context, r *work.Request) ([]layerSurvey, error) {
	const enoughInBoth, mostOptions = 100, 1 << 21
	g := r.Game.(games.Indexed)
	roots, err := index.RootKeys(g)
	if err != nil {
		return nil, err
	}
	for width := 64; ; width *= 3 {
		var beams [2]*beam
		for i := range beams {
			if beams[i], err = walkBeam(ctx, g, roots, width, uint64(i)); err != nil {
				return nil, err
			}
		}
		a := beams[0]
		layers := make([]layerSurvey, len(a.met))
		var total, largest, inBoth float64
		for layer := range layers {
			n, both := recapture(a, beams[1], layer)
			layers[layer] = layerSurvey{n, n * a.options[layer], gapBits(a.met[layer], n) / 8}
			if total += n; n > largest {
				largest, inBoth = n, both
			}
		}
		measured := inBoth >= enoughInBoth || !slices.Contains(a.whole, false)
		if !measured && a.expanded < mostOptions {
			continue
		}
		if scale := r.Shape.Estimate / total; !measured && scale > 1 {
			for i := range layers {
				layers[i].keys, layers[i].options = scale*layers[i].keys, scale*layers[i].options
			}
		}
		return layers, nil
	}
}
