package discover

import (
	"context"
	"time"

	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// An outlook forecasts the time left while the keys are still being found. It
// takes the layers' proportions from a survey, and corrects their sizes by the
// latest that has been found, and the pace by the work so far.
type outlook struct {
	// This run began at that time, after so many keys of that layer.
	began           time.Time
	layer, expanded uint64
	// By layer: the keys as surveyed, and the work that each of them is.
	keys, work []float64
}

// surveyAfter spares a short build the survey.
const surveyAfter = 20 * time.Duration(forecast.Thorough)

// foresee tells the meter how long the rest of the build will take.
func (d *discovery) foresee(ctx context.Context) {
	o := &d.outlook
	took := time.Since(o.began)
	if d.Progress == nil || took < surveyAfter {
		return
	}
	if o.keys == nil {
		o.keys, o.work = make([]float64, d.top+1), make([]float64, d.top+1)
		_, beams, err := survey(ctx, d.Request, forecast.Thorough)
		for layer := 0; err == nil && layer < len(o.keys); layer++ { // the build will meet any error itself
			o.keys[layer], _ = recapture(beams[0], beams[1], layer)
			o.work[layer] = beams[0].options[layer] + 1
		}
		o.began = time.Now().Add(-took)
	}
	found := make([]float64, d.top+1)
	for layer := d.layer; layer <= d.top; layer++ {
		found[layer] = float64(d.Blocks.Entries(store.KeySeries(int(layer))))
	}
	d.Meter.Foresee(time.Duration(min(float64(took)*o.toCome(found, d.layer, d.expanded), 1<<62)))
}

// toCome returns the work that is left as a multiple of this run's so far, or 0 if it
// cannot say. Found has the keys of the layers from this one up. Solving a key takes about as long as expanding it.
func (o *outlook) toCome(found []float64, layer, expanded uint64) float64 {
	var actual, surveyed, all, before, done float64
	for l := layer; l < min(layer+3, uint64(len(found))); l++ {
		actual, surveyed = actual+found[l], surveyed+o.keys[l]
	}
	for l, n := range found {
		if uint64(l) < layer {
			n = o.keys[l] * actual / max(surveyed, 1)
		}
		if all += n * o.work[l]; uint64(l) > layer {
			done += n * o.work[l]
		}
		if uint64(l) > o.layer {
			before += n * o.work[l]
		}
	}
	done, before = done+float64(expanded)*o.work[layer], before+float64(o.expanded)*o.work[o.layer]
	if done <= before {
		return 0
	}
	return (2*all - done) / (done - before)
}
