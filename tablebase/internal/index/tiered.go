package index

import (
	"context"
	"slices"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Tiered is the index of a game with cycles that ranks its positions. The rank
// is the slot, but not every slot is a position.
var Tiered = &Kind{
	Name:  "tiered",
	Since: store.CyclesSince,
	tiers: true,
	takes: func(g games.Game) (games.Shape, bool) {
		if tiered, ok := g.(games.Tiered); ok {
			return games.Shape{Size: tiered.Shape().Size}, true
		}
		return games.Shape{}, false
	},
	suits: func(h *store.Header) bool { return len(h.Layers)+len(h.Blobs) == 0 },
	holds: func(g games.Game, p games.Position) bool {
		_, ok := g.(games.Tiered).Keys(p, nil)
		return ok
	},
	open: openTiered,
}

type tiered struct {
	keyed
	ranks
	// layout is worked out only for a scan or a proof, since a game may have thousands of tiers.
	layout func() layout
}

// A layout has a game's tiers, and the first word of each.
type layout struct {
	tiers []games.Tier
	first []uint64
}

func openTiered(f *store.File, g games.Game) (Index, error) {
	x := &tiered{keyed: newKeyed(f, g)}
	if x.shape = (games.Shape{Size: x.shape.Size}); x.shape.Size != f.Header().TieredSlots {
		return nil, f.Damaged("it has %d slots where its rules have %d", f.Header().TieredSlots, x.shape.Size)
	}
	x.layout = sync.OnceValue(func() layout {
		l := layout{tiers: g.(games.Tiered).Tiers()}
		var words uint64
		for _, t := range l.tiers {
			l.first, words = append(l.first, words), words+t.Size/64
		}
		return l
	})
	return x, nil
}

func (x *tiered) Slot(k games.Key) (uint64, error) {
	if k.Lo >= x.shape.Size {
		return 0, ErrAbsent
	}
	return k.Lo, nil
}

func (x *tiered) Void(word uint64) uint64 {
	l := x.layout()
	after, _ := slices.BinarySearch(l.first, word+1)
	positions, _ := x.game.(games.Tiered).Slots(after-1, uint32(word-l.first[after-1]))
	return ^positions
}

// CheckRoots proves that the groups are the game's.
func (x *tiered) CheckRoots() error {
	var groups []store.Group
	for _, t := range x.layout().tiers {
		if len(groups) == 0 || groups[len(groups)-1].Name != t.Group {
			groups = append(groups, store.Group{Name: t.Group})
		}
		groups[len(groups)-1].Slots += t.Size
	}
	if !slices.EqualFunc(groups, x.file.Header().Groups, func(a, b store.Group) bool { return a.Name == b.Name && a.Slots == b.Slots }) {
		return x.file.Damaged("its groups are not those of its game")
	}
	return nil
}

func (x *tiered) Options(slot uint64, dst []games.Option) ([]games.Option, int32, error) {
	options, end := x.game.Options(games.Key{Lo: slot}, dst)
	return options, end, nil
}

func (x *tiered) Sweep(_ context.Context, _ *memory.Arena, _ int, visit func(Index, uint64, uint64) error) error {
	return visit(x, 0, x.shape.Size)
}
