package discover

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

// someKeys draws keys of one word, or of two. Small ones, and so repeats, are common.
func someKeys(t *rapid.T, wide bool) []games.Key {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) (k games.Key) {
		if k.Lo = rapid.Uint64().Draw(t, "low"); wide {
			k.Hi = rapid.Uint64Max(2).Draw(t, "high")
		}
		return k
	}), 1, 200).Draw(t, "keys")
}

func TestARunGivesBackItsKeysInASpan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := slices.Compact(slices.SortedFunc(slices.Values(someKeys(t, rapid.Bool().Draw(t, "wide"))), games.Key.Compare))
		first := rapid.IntRange(0, len(keys)-1).Draw(t, "first")
		last := rapid.IntRange(first, len(keys)-1).Draw(t, "last")
		data, had := appendRun(nil, 3, keys), []games.Key{{Lo: 7}}
		if got, err := appendRunKeys(had, data, span{keys[first], keys[last]}); err != nil || !slices.Equal(got, slices.Concat(had, keys[first:last+1])) {
			t.Errorf("got %v, %v", got, err)
		}
		if got, err := appendRunKeys(nil, data[:len(data)-1], allKeys); err == nil {
			t.Errorf("a run that is cut short gives %v", got)
		}
	})
}

func TestARunRefusesADifferencePast64Bits(t *testing.T) {
	keys := []games.Key{{}, {Lo: 1 << 63}}
	data := appendRun(nil, 0, keys)
	if got, err := appendRunKeys(nil, data, allKeys); err != nil || !slices.Equal(got, keys) {
		t.Errorf("a difference of 2^63 gives %v, %v", got, err)
	}
	data[len(data)-1]++
	if got, err := appendRunKeys(nil, data, allKeys); err == nil {
		t.Errorf("a difference of 2^64 gives %v", got)
	}
}
