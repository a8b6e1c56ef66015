package main

import (
	"math"
	"testing"
)

func TestAScriptIsStoppedWhenItsHeapCannotDouble(t *testing.T) {
	const miB, usual, plenty = 1 << 20, 1000 << 20, math.MaxInt64
	for name, c := range map[string]struct {
		heap    int64
		room    room
		stopped bool
	}{
		"past its share, with room":            {1500 * miB, room{2000 * miB, plenty}, false},
		"past its share, with none":            {1500 * miB, room{1400 * miB, plenty}, true},
		"within its share, beside full arrays": {900 * miB, room{500 * miB, plenty}, false},
		"within its share, on a full machine":  {900 * miB, room{200 * miB, plenty}, true},
		"short of addresses":                   {400 * miB, room{plenty / 8, 700 * miB}, true},
		"only garbage":                         {70 * miB, room{miB, miB}, false},
	} {
		if got := c.room.crowdedBy(c.heap, usual); got != c.stopped {
			t.Errorf("%s: stopped is %t", name, got)
		}
	}
}
