package main

import (
	"testing"

	"github.com/mexbase/mexbase/tablebase/solve"
)

func TestTheHeapLimitGivesWayOnlyToLiveData(t *testing.T) {
	allowed := solve.HeapLimit(64 << 20)
	for _, c := range []struct {
		live    int64
		percent int
		limit   int64
	}{
		{0, 800, allowed},
		{32 << 20, 200, allowed}, // all that a solver may take of this budget
		{40 << 20, 160, 80 << 20},
		{1 << 30, 50, 2 << 30},
	} {
		if percent, limit := collectorSettings(c.live, allowed); percent != c.percent || limit != c.limit {
			t.Errorf("%d bytes live: %d%% and a limit of %d, want %d%% and %d", c.live, percent, limit, c.percent, c.limit)
		}
	}
}
