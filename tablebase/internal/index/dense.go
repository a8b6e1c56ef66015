package index

import (
	"context"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Dense is the index of a game that ranks its positions. The rank is the slot.
var Dense = &Kind{
	Name:  "dense",
	Since: 1,
	exact: true,
	takes: func(g games.Game) (games.Shape, bool) {
		shape, ok := keyedShape(g)
		return shape, ok && shape.Size > 0
	},
	suits: func(h *store.Header) bool { return len(h.Layers)+len(h.Blobs) == 0 },
	holds: func(g games.Game, p games.Position) bool {
		x := newKeyed(nil, g)
		keys, ok := x.game.Keys(p, nil)
		return ok && !slices.ContainsFunc(keys, func(k games.Key) bool { return k.Lo >= x.shape.Size })
	},
	open: openDense,
}

type dense struct {
	keyed
	ranks
	// periodic means that a proved period gives every rank a slot.
	periodic bool
}

func openDense(f *store.File, g games.Game) (Index, error) {
	h := f.Header()
	x := &dense{keyed: newKeyed(f, g), periodic: h.Period != nil}
	if x.shape.Size != h.Positions {
		return nil, f.Damaged("it holds %d positions where its rules have %d", h.Positions, x.shape.Size)
	}
	if _, heaps := g.(games.Heaps); x.periodic && !heaps {
		return nil, f.Damaged("it records a period, but its game is not played on heaps")
	}
	return x, nil
}

func (x *dense) Slot(k games.Key) (uint64, error) {
	if k.Lo >= x.shape.Size && !x.periodic {
		return 0, ErrAbsent
	}
	return k.Lo, nil
}

// CheckRoots has nothing to prove: every rank has a slot.
func (*dense) CheckRoots() error { return nil }

func (x *dense) Options(slot uint64, dst []games.Option) ([]games.Option, int32, error) {
	options, end := x.game.Options(games.Key{Lo: slot}, dst)
	return options, end, nil
}

func (x *dense) Sweep(_ context.Context, _ *memory.Arena, _ int, visit func(Index, uint64, uint64) error) error {
	return visit(x, 0, x.shape.Size)
}

// MayRepeat returns g if it is a heap game with a periodicity theorem.
func MayRepeat(g games.Game) (games.Heaps, bool) {
	heaps, ok := g.(games.Heaps)
	if ok {
		_, ok = heaps.ProofBound(games.Period{Period: 1})
	}
	return heaps, ok
}
