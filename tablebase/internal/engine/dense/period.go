package dense

import (
	"context"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// provePeriod returns the period that the values of the heaps below n prove, or nil.
//
// Read backwards from the last heap, the values agree with themselves shifted
// by p for some length z[p], and the Z-algorithm finds all those lengths in
// linear time. The preperiod that goes with p is then n - p - z[p]. The first p
// whose proof ends within the heaps is the least period: any proved period is a
// multiple of the least, which has the same preperiod and no later bound.
func provePeriod(ctx context.Context, g games.Heaps, c *work.Column, n uint64, arena *memory.Arena) (*games.Period, error) {
	switch c.Bits {
	case 8:
		return leastPeriod(ctx, g, c.Data[:n], arena)
	case 16:
		return leastPeriod(ctx, g, games.Entries[uint16](c.Array)[:n], arena)
	case 32:
		return leastPeriod(ctx, g, games.Entries[uint32](c.Array)[:n], arena)
	}
	return leastPeriod(ctx, g, games.Entries[uint64](c.Array)[:n], arena)
}

func leastPeriod[T value.Width](ctx context.Context, g games.Heaps, values []T, arena *memory.Arena) (*games.Period, error) {
	n := uint64(len(values))
	proved := func(p games.Period) bool {
		last, ok := g.ProofBound(p)
		return ok && last < n
	}
	// z is only a head start, and rarely of use past n/2, so no more is kept.
	z, buffer, err := memory.Make[uint64](arena, n/2+1)
	if err != nil {
		return nil, err
	}
	defer buffer.Free()
	// The shift by left agrees up to right, and no shift so far agrees further.
	var left, right uint64
	for p := uint64(1); p < n; p++ {
		if p%(1<<16) == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if !proved(games.Period{Period: p}) {
				break
			}
		}
		var length uint64
		if p < right && p-left < uint64(len(z)) {
			length = min(right-p, z[p-left])
		}
		for p+length < n && values[n-1-length] == values[n-1-p-length] {
			length++
		}
		if p+length > right {
			left, right = p, p+length
		}
		if p < uint64(len(z)) {
			z[p] = length
		}
		// With no agreement at all there is nothing to prove.
		if period := (games.Period{Period: p, Preperiod: n - p - length}); length > 0 && proved(period) {
			return &games.Period{Period: p, Preperiod: period.Preperiod}, nil
		}
	}
	return nil, nil
}
