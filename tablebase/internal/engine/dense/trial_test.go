package dense

import (
	"math"
	"testing"
)

func TestExtrapolationTellsLinearFromQuadratic(t *testing.T) {
	for name, seconds := range map[string]func(heaps float64) float64{
		"linear":       func(n float64) float64 { return n / 1000 },
		"quadratic":    func(n float64) float64 { return n * n / 1e6 },
		"a slow start": func(n float64) float64 { return n/1000 + min(n, 100)/100 },
	} {
		var marks []mark
		for n := 0.0; n <= 1000; n += 50 {
			marks = append(marks, mark{n, seconds(n)})
		}
		for _, heaps := range []float64{1000, 50_000} {
			if got, want := extrapolate(marks, heaps), seconds(heaps); math.Abs(got/want-1) > 0.01 {
				t.Errorf("%s: %g heaps take %g s, want %g", name, heaps, got, want)
			}
		}
	}
}
