package solve_test

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// slider takes 1, 3 or 4 tokens from one heap. Its fast solver has a window, and
// reads every earlier outcome back, so a wrong one spoils those that follow.
type slider struct {
	size, window uint64
	// stopAt, unless 0, is the cursor at which the solver fails.
	stopAt uint64
}

var errSliderStops = errors.New("the solver stops")

func (g slider) Rules() games.Rules {
	return games.Rules{Game: "slider", Kind: games.Normal, Extent: games.Params{games.IntParam("size", g.size)}}
}
func (g slider) Start() games.Position                    { return g.Position(games.Key{Lo: g.size - 1}) }
func (slider) Parse(text string) (games.Position, error)  { return games.Position(text), nil }
func (slider) Moves(games.Position) ([]games.Move, error) { return nil, errors.ErrUnsupported }
func (g slider) Shape() games.Shape                       { return games.Shape{Size: g.size, Grows: "size"} }
func (slider) Position(k games.Key) games.Position        { return games.Position(fmt.Sprint(k.Lo)) }
func (slider) Layer(k games.Key) uint64                   { return k.Lo }

func (slider) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	n, err := strconv.ParseUint(string(p), 10, 64)
	return append(dst, games.Key{Lo: n}), err == nil
}

func (slider) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for _, take := range [...]uint64{1, 3, 4} {
		if take <= k.Lo {
			dst = append(dst, games.Option{Key: games.Key{Lo: k.Lo - take}})
		}
	}
	return dst, 0
}

func (g slider) FastCost(games.Values, int64) (games.Cost, bool) {
	return games.Cost{Window: g.window}, true
}

func (g slider) Solve(ws games.Workspace) error {
	var recent uint64 // bit i is the outcome of the heap i+1 smaller
	solved := ws.Cursor()
	for heap := uint64(0); heap < g.size; {
		end := min(heap+g.window, g.size)
		column, err := ws.Column(games.Outcome, 1, end)
		if err != nil {
			return err
		}
		if uint64(len(column.Data)) > (g.window+1<<18)/4 {
			return fmt.Errorf("the column takes %d bytes", len(column.Data))
		}
		for words := games.Entries[uint64](column); heap < end; heap++ {
			at := heap - column.First
			if heap >= solved && recent&0b1101 == 0 {
				words[at/64] |= 1 << (at % 64)
			}
			recent = recent<<1 | words[at/64]>>(at%64)&1
		}
		if end < solved {
			continue
		}
		if err := ws.Advance(end); err != nil {
			return err
		}
		if g.stopAt != 0 && end >= g.stopAt {
			return errSliderStops
		}
	}
	return nil
}

func TestASlidingColumnResumesAndGrows(t *testing.T) {
	const size = 1_200_001
	outcomes := solve.Options{Values: games.Outcome}
	want := build(t, slider{size: size}, newPath(t), solve.Options{Values: games.Outcome, General: true}).Digest
	for _, window := range []uint64{70_001, 600_000} {
		g, path := slider{size: size, window: window}, newPath(t)
		if got := build(t, g, newPath(t), outcomes).Digest; got != want {
			t.Errorf("window %d: a fresh build has another digest", window)
		}
		for _, stopAt := range []uint64{500_000, size} {
			if _, err := solve.Build(t.Context(), slider{size, window + 13, stopAt}, path, outcomes); !errors.Is(err, errSliderStops) {
				t.Fatal(err)
			}
			if r := build(t, g, path, outcomes); r.Digest != want || r.Resumed < stopAt {
				t.Errorf("window %d: after a stop at %d, got %+v", window, stopAt, r)
			}
			path = newPath(t)
		}
		build(t, slider{size: 777_777, window: window}, path, outcomes)
		if r := build(t, g, newPath(t), solve.Options{Values: games.Outcome, From: path}); r.Digest != want || r.Resumed != 777_777 {
			t.Errorf("window %d: grown, got %+v", window, r)
		}
	}
}
