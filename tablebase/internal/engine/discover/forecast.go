package discover

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/index"
	"github.com/mexbase/mexbase/tablebase/internal/parallel"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// A discovered index is sized as fish in a lake are, by capture and recapture.
// Two beams go down the layers, each expanding its own random sample of a layer.
// If they meet a and b keys of a layer, and m of them both, it has about ab/m.
// Keys that many paths reach are met too often, so the figure errs low, which is
// the safe side for refusing a job. While nothing was left out it is exact.

// A beam is the keys that one walk met, by layer.
type beam struct {
	met      [][]games.Key
	whole    []bool // no layer above it was sampled
	options  []float64
	reach    uint64
	expanded int // options in all
}

// walkBeam expands at most width keys of each layer.
func walkBeam(ctx context.Context, g games.Indexed, roots []games.Key, width int, seed uint64) (*beam, error) {
	top := topLayer(g, roots)
	b := &beam{met: make([][]games.Key, top+1), whole: make([]bool, top+1), options: make([]float64, top+1)}
	for _, k := range roots {
		b.met[g.Layer(k)] = append(b.met[g.Layer(k)], k)
	}
	var (
		sorter  keySorter
		options []games.Option
		random  = rand.New(rand.NewPCG(seed, 0))
		whole   = true
	)
	for layer := int(top); layer >= 0; layer-- {
		b.met[layer], b.whole[layer] = sorter.distinct(b.met[layer]), whole
		sample := b.met[layer]
		if len(sample) > width {
			sample, whole = slices.Clone(sample), false
			for i := range width {
				j := i + random.IntN(len(sample)-i)
				sample[i], sample[j] = sample[j], sample[i]
			}
			sample = sample[:width]
		}
		for _, k := range sample {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			options, _ = g.Options(k, options[:0])
			for _, o := range options {
				to := g.Layer(o.Key)
				if to >= uint64(layer) {
					return nil, notLowered(g, k)
				}
				b.met[to], b.reach = append(b.met[to], o.Key), max(b.reach, uint64(layer)-to)
			}
			b.options[layer] += float64(len(options)) / float64(len(sample))
			b.expanded += len(options)
		}
	}
	return b, nil
}

// shared counts the keys in both sorted lists.
func shared(a, b []games.Key) (n int) {
	for len(a) > 0 && len(b) > 0 {
		order := a[0].Compare(b[0])
		if order == 0 {
			n++
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return n
}

// recapture returns about how many keys a layer has, and how many of them both beams met.
func recapture(a, b *beam, layer int) (size, both float64) {
	size = float64(len(a.met[layer]))
	if a.whole[layer] {
		return size, size
	}
	both = float64(shared(a.met[layer], b.met[layer]))
	return max(size, size*float64(len(b.met[layer]))/(both+1)), both
}

// Forecast samples the game.
func Forecast(ctx context.Context, r *work.Request, e forecast.Effort) (forecast.Cost, error) {
	s, _, err := survey(ctx, r, e)
	return s.Cost(r), err
}

// survey widens the beams while that is cheap and can still change the verdict.
func survey(ctx context.Context, r *work.Request, e forecast.Effort) (forecast.Survey, [2]*beam, error) {
	var beams [2]*beam
	g := r.Game.(games.Indexed)
	roots, err := index.RootKeys(g)
	if err != nil {
		return forecast.Survey{}, beams, err
	}
	// The beams' keys must stay well within the heap.
	mostKeys := int(min(work.HeapShare(r.Memory)/128, 2_000_000))
	for width := 16; ; width *= 3 {
		var took [2]time.Duration
		began := time.Now()
		err := parallel.Each(ctx, r.Workers, 2, func(_, i int) (err error) {
			began := time.Now()
			beams[i], err = walkBeam(ctx, g, roots, width, uint64(i))
			took[i] = time.Since(began)
			return err
		})
		if err != nil {
			return forecast.Survey{}, beams, err
		}
		s, resolved := compare(r, beams, took[0].Seconds()/float64(beams[0].expanded+1))
		if !resolved {
			s.Certainty = forecast.Unknown
		}
		// Both figures err low.
		if s.Certainty != forecast.Counted && r.Shape.Estimate > s.Positions {
			s = s.Scaled(r.Shape.Estimate / s.Positions)
			s.Certainty = forecast.Estimated
		}
		// Work ends it, so that one job always gets one size; time only if moves are very slow.
		if s.Certainty == forecast.Counted || 3*beams[0].expanded > mostKeys || time.Since(began) > 5*time.Duration(forecast.Thorough) {
			return s, beams, nil
		}
		// A quick look may take the game's word, and may stop once even ten times
		// its own figure fits, or the figure itself does not.
		if e == forecast.Quick && (r.Shape.Estimate > 0 || resolved && s.Scaled(10).Cost(r).Refusal(r) == nil || s.Cost(r).Refusal(r) != nil) {
			return s, beams, nil
		}
	}
}

// compare makes a survey of two beams. Resolved means that they met often enough to measure the game.
func compare(r *work.Request, beams [2]*beam, secondsPerOption float64) (s forecast.Survey, resolved bool) {
	a, b := beams[0], beams[1]
	sizes := make([]float64, len(a.met))
	var options, guessed, keyBits float64
	for layer := range sizes {
		n, both := recapture(a, b, layer)
		if !a.whole[layer] {
			if s.Certainty = forecast.Estimated; both < 2 {
				guessed += n
			}
		}
		sizes[layer] = n
		s.Positions += n
		options += n * a.options[layer]
		keyBits += n * gapBits(a.met[layer], n)
	}
	// A layer and those that it reaches are unpacked and hashed together.
	perKey := 24.0
	if r.Shape.KeyBits > 64 {
		perKey += 8
	}
	var loaded float64
	for layer, n := range sizes {
		if loaded += n; layer > int(a.reach) {
			loaded -= sizes[layer-int(a.reach)-1]
		}
		s.Arrays = max(s.Arrays, loaded*perKey)
	}
	s.Bytes = keyBits/8/s.Positions + 0.4*float64(value.Count(r.Header.Columns))
	s.Journal = keyBits/8 + options/2
	// Every option is made twice, and the second time looked up. Moves that skip layers
	// land all over them, which costs more the further they outgrow the cache.
	lookup := 12e-9
	if a.reach > 1 {
		lookup += 6e-9 * max(math.Log2(s.Arrays/(64<<20)), 0)
	}
	s.Seconds = options * (secondsPerOption + lookup*forecast.Pace())
	return s, guessed <= s.Positions/2
}

// gapBits guesses the bits that a key takes in a layer of n, from a sorted sample.
func gapBits(sample []games.Key, n float64) float64 {
	if len(sample) < 2 {
		return 16
	}
	var total float64
	for i, k := range sample[1:] {
		if k.Hi != sample[i].Hi {
			total += 64
		} else {
			total += math.Log2(float64(k.Lo - sample[i].Lo))
		}
	}
	return max(total/float64(len(sample)-1)-math.Log2(n/float64(len(sample))), 0) + 2
}
