package discover

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

func TestDistinctIsAPlainSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		// Few stems make clumps, and the zero stem is a word whose number is that of an empty entry.
		stems := make([]games.Key, rapid.SampledFrom([]int{1, 9, 70, 3000}).Draw(t, "stems"))
		high := rapid.SampledFrom([]uint64{0, 0, 1<<64 - 1}).Draw(t, "high")
		for i := range stems[1:] {
			stems[i] = games.Key{Hi: random.Uint64() & high, Lo: random.Uint64() >> random.IntN(64)}
		}
		keys := make([]games.Key, rapid.IntRange(250, 2100).Draw(t, "keys"))
		for i := range keys {
			keys[i] = stems[random.IntN(len(stems))]
			keys[i].Lo ^= random.Uint64N(70)
		}
		want := slices.Compact(slices.SortedFunc(slices.Values(keys), games.Key.Compare))
		if got := new(keySorter).distinct(keys); !slices.Equal(got, want) {
			t.Errorf("got %d keys, want %d, or they differ", len(got), len(want))
		}
	})
}
