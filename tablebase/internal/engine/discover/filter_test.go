package discover

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

func TestAFilterDropsOnlyRepeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var f filter
		wide := rapid.Bool().Draw(t, "wide")
		f.remember(rapid.SampledFrom([]int{1, 2, 50, 2 * alwaysCached}).Draw(t, "size"), wide)
		for range 2 {
			var options []games.Option
			given, passed := map[games.Key]bool{}, map[games.Key]bool{}
			for _, k := range someKeys(t, wide) {
				options, given[k] = append(options, games.Option{Key: k}, games.Option{Key: k}), true
				f.expect(options)
			}
			fresh := f.thin(options)
			for _, o := range fresh {
				passed[o.Key] = true
			}
			if !maps.Equal(given, passed) || 2*len(fresh) > len(options) {
				t.Fatalf("of %d options with %d keys, %d passed with %d", len(options), len(given), len(fresh), len(passed))
			}
			f.forget()
		}
	})
}
