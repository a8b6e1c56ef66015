package index

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

func TestPlacesStopAtAKeyThatIsMissing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := new(Layer)
		for i := range rapid.Uint64Range(1, 200).Draw(t, "size") {
			l.lo = append(l.lo, 2*i)
		}
		if rapid.Bool().Draw(t, "wide") {
			l.hi = make([]uint64, l.Len())
		}
		places := slices.Sorted(slices.Values(rapid.SliceOfDistinct(rapid.Uint64Max(l.Len()-1), rapid.ID).Draw(t, "places")))
		var keys []games.Key
		for _, at := range places {
			keys = append(keys, l.At(at))
		}
		missing := rapid.IntRange(0, len(keys)).Draw(t, "missing")
		if missing < len(keys) {
			keys[missing].Lo++
		}
		if got := l.AppendPlaces([]uint64{9}, keys); !slices.Equal(got, append([]uint64{9}, places[:missing]...)) {
			t.Errorf("got %v", got)
		}
	})
}
