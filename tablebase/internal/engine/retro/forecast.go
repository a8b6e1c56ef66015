package retro

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/forecast"
	"github.com/mexbase/mexbase/tablebase/internal/value"
	"github.com/mexbase/mexbase/tablebase/internal/work"
)

// Rough figures for each slot of one column, from builds of chess, checkers and Go.
const (
	fileBytes      = 0.35
	sealingSeconds = 12e-9
)

// Forecast samples words from all over the index, for the share of slots that
// are positions and for what their moves cost. A quick look samples none.
func Forecast(ctx context.Context, r *work.Request, e forecast.Effort) (forecast.Cost, error) {
	g := r.Game.(games.Tiered)
	tiers := g.Tiers()
	if _, err := games.SolvingOrder(tiers, r.Shape.Size); err != nil {
		return forecast.Cost{}, err
	}
	slots, columns := float64(r.Shape.Size), float64(value.Count(r.Header.Columns))
	s := forecast.Survey{Positions: slots, Certainty: forecast.Estimated, OwnColumns: true}
	for number := range tiers {
		s.Arrays = max(s.Arrays, float64(arrayBytes(tiers, number, uint64(columns))))
	}
	if e != forecast.Quick {
		share, seconds := sample(ctx, g, tiers, time.Duration(e))
		s.Positions, s.Seconds = max(slots*share, 1), slots*(seconds+columns*sealingSeconds)
	}
	s.Bytes = slots * columns * fileBytes / s.Positions
	return s.Cost(r), ctx.Err()
}

// arrayBytes returns the memory that one tier takes while it is solved, with those that it needs.
func arrayBytes(tiers []games.Tier, number int, columns uint64) uint64 {
	t := tiers[number]
	held := t.Size
	for _, n := range t.Needs {
		held += tiers[n].Size
	}
	// A tier with scores seldom has few enough values for a byte.
	return held*columns + t.Size*workBits/8
}

// sample returns the share of the slots that are positions, and the seconds that one slot takes.
func sample(ctx context.Context, g games.Tiered, tiers []games.Tier, effort time.Duration) (share, seconds float64) {
	const (
		mostWords = 1 << 14
		// A word's slots are settled over many levels, a few at a time.
		parts = 8
	)
	var (
		ends             []uint64
		total            uint64
		words, positions int
		h                workerState
	)
	for _, t := range tiers {
		total += t.Size / 64
		ends = append(ends, total)
	}
	random := rand.New(rand.NewPCG(1, 2))
	g.Slots(0, 0) // which may build tables that are no cost of a slot
	began := time.Now()
	for ; words < mostWords && (words == 0 || time.Since(began) < effort && ctx.Err() == nil); words++ {
		at := random.Uint64N(total)
		tier, _ := slices.BinarySearch(ends, at+1)
		word := uint32(ends[tier] - 1 - at)
		stored, twins := g.Slots(tier, word)
		positions += bits.OnesCount64(stored)
		if live := stored | twins; live != 0 {
			h.exits, _ = g.Exits(tier, word, live, h.exits[:0])
			for part := range parts {
				if set := live & (0x0101010101010101 << part); set != 0 {
					h.origins = g.Unmoves(tier, word, set, h.origins[:0])
				}
			}
		}
	}
	// Marking the un-moves and looking for escapes come to as much again, and more.
	const unsampled = 2.5
	return float64(positions) / float64(64*words), unsampled * time.Since(began).Seconds() / float64(64*words)
}
