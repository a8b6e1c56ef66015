package solve_test

import (
	"fmt"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/solve"
)

// Kayles has period 12 from heap 71, which the Guy-Smith theorem proves at heap
// 168. Its only P heap is 0, and its largest value, 8, is first at 27 (OEIS A002186).
func TestAPeriodIsRecordedExactlyAtItsBound(t *testing.T) {
	for _, general := range []bool{false, true} {
		for heap, proved := range map[uint64]bool{167: false, 168: true, 169: true, 1e18: true} {
			path := newPath(t)
			build(t, builtIn(t, fmt.Sprint("kayles max=", heap)), path, solve.Options{General: general})
			h := header(t, path)
			if (h.Period != nil) != proved || proved && *h.Period != (games.Period{Period: 12, Preperiod: 71}) {
				t.Errorf("up to %d the period is %v", heap, h.Period)
			}
			if h.Counts != (value.Counts{Win: heap, Loss: 1}) || *h.Largest != (value.Largest{Grundy: 8, Slot: 27}) {
				t.Errorf("up to %d: %+v and %+v", heap, h.Counts, h.Largest)
			}
		}
	}
}

// With 1, 3 or 4 to take, the P heaps are 0 and 2 modulo 7.
func TestCountsRunOnThroughThePeriod(t *testing.T) {
	for last := uint64(100); last < 107; last++ {
		var want value.Counts
		for heap := range last + 1 {
			if heap%7 == 0 || heap%7 == 2 {
				want.Loss++
			} else {
				want.Win++
			}
		}
		path := newPath(t)
		build(t, builtIn(t, fmt.Sprint("subtract set=1,3,4 max=", last)), path, solve.Options{})
		if h := header(t, path); h.Period == nil || h.Counts != want {
			t.Errorf("up to %d: period %v, counts %+v, want %+v", last, h.Period, h.Counts, want)
		}
	}
}
