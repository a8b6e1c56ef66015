package main

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// searchTime keeps a refusal within a second of the job's start.
const searchTime = 750 * time.Millisecond

// advise adds the largest size that would fit to a refusal for want of disk space.
func (j *job) advise(err error, began time.Time) error {
	if outgrown := (*solve.OutgrownError)(nil); errors.As(err, &outgrown) {
		return fmt.Errorf("%w\nTo store that much: %s", err, j.commandWith(games.IntParam("max", outgrown.Reached)))
	}
	if !errors.Is(err, solve.ErrNoSpace) {
		return err
	}
	o := j.options
	o.From = ""
	found := "the largest size that would fit"
	smaller, ok := shrink(j.Spec, j.Params, func(params games.Params) bool {
		g, err := j.Spec.Make(games.Args{Params: params})
		if err != nil {
			return true // too small for the game's other flags, so look higher
		}
		if time.Since(began) > searchTime {
			found = "the largest size quickly found to fit"
			return false
		}
		return solve.Fits(g, j.path, o)
	})
	if !ok {
		return err
	}
	if _, invalid := j.Spec.Make(games.Args{Params: smaller}); invalid != nil {
		return err
	}
	if values, given := j.Settings.Lookup("values"); given {
		smaller = append(smaller, games.Param{Name: "values", Value: values})
	}
	return fmt.Errorf("%w\n%s is: %s", err, found, kit.BuildCommand(j.Spec.Name, smaller))
}

// A size is one number in a parameter: all of it, or part of a text such as grid:5x8.
type size struct {
	param, from, to int
	value, least    uint64
}

var sizedText = regexp.MustCompile(`^[a-zA-Z-]+:(\d+)(?:[xX](\d+))?`)

// sizes returns the numbers that say how large a table is.
func sizes(spec games.Spec, params games.Params) []size {
	var found []size
	for i, p := range params {
		f, _ := spec.Flag(p.Name)
		var spans []int
		if f.Type == games.IntFlag && f.Extent {
			spans = []int{0, len(p.Value)}
		} else if m := sizedText.FindStringSubmatchIndex(p.Value); m != nil && f.Type == games.TextFlag && !f.Extent {
			spans = m[2:]
		}
		for ; len(spans) > 0 && spans[0] >= 0; spans = spans[2:] {
			least := uint64(max(f.Min, 1))
			if value, err := strconv.ParseUint(p.Value[spans[0]:spans[1]], 10, 63); err == nil && value >= least {
				found = append(found, size{i, spans[0], spans[1], value, least})
			}
		}
	}
	return found
}

// shrink lowers the sizes in params together, keeping their proportions, until
// they fit, and then raises each again as far as it will go.
func shrink(spec games.Spec, params games.Params, fits func(games.Params) bool) (games.Params, bool) {
	asked := sizes(spec, params)
	with := func(values []uint64) games.Params {
		out := slices.Clone(params)
		for i, s := range slices.Backward(asked) {
			text := out[s.param].Value
			out[s.param].Value = text[:s.from] + strconv.FormatUint(values[i], 10) + text[s.to:]
		}
		return out
	}
	var top uint64
	for _, s := range asked {
		top = max(top, s.value)
	}
	scaled := func(n uint64) []uint64 {
		values := make([]uint64, len(asked))
		for i, s := range asked {
			hi, lo := bits.Mul64(s.value, n)
			share, _ := bits.Div64(hi, lo, top)
			values[i] = max(share, s.least)
		}
		return values
	}
	n := largest(0, top, func(n uint64) bool { return fits(with(scaled(n))) })
	if n == 0 || n == top {
		return nil, false
	}
	values := scaled(n)
	if len(asked) == 1 {
		return with(values), true
	}
	for i, s := range asked {
		values[i] = largest(values[i], s.value, func(n uint64) bool {
			trial := slices.Clone(values)
			trial[i] = n
			return fits(with(trial))
		})
	}
	return with(values), true
}

// largest returns the greatest n in (low, high] that is ok, or else low. Numbers
// are ok up to some point. Each try may be a survey, so it finds the magnitude
// first, and then only three figures.
func largest(low, high uint64, ok func(uint64) bool) uint64 {
	for low < high {
		mid := high - (high-low)/2
		if high/16 > low {
			mid = uint64(math.Sqrt(float64(low+1) * float64(high)))
		}
		unit := uint64(1)
		for mid/unit >= 1000 {
			unit *= 10
		}
		if mid -= mid % unit; mid <= low {
			mid += unit
		}
		switch {
		case mid > high:
			return low
		case ok(mid):
			low = mid
		default:
			high = mid - 1
		}
	}
	return low
}

// commandWith returns the command for the job's table with one flag changed, in the same library.
func (j *job) commandWith(flag games.Param) string {
	params := j.Params.With(flag)
	if j.library[0] != "data" {
		params = params.With(games.Param{Name: "dir", Value: j.library[0]})
	}
	return kit.BuildCommand(j.Spec.Name, params)
}
