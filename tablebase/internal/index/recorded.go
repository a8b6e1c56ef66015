package index

import (
	"context"
	"errors"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/fault"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Recorded is the index of a game that has none of its own. The file holds its
// positions and their moves, in blobs, with their distances.
var Recorded = &Kind{
	Name:          "recorded",
	Since:         1,
	SelfContained: true,
	ByDistance:    true,
	takes:         func(g games.Game) (games.Shape, bool) { return recorded.Shape(g.Rules(), 0), true },
	suits: func(h *store.Header) bool {
		return len(h.Layers) == 0 && h.Period == nil && (h.Version >= DeclaredSince || h.Rules.Declared.IsZero())
	},
	holds: isStart,
	open: func(f *store.File, _ games.Game) (Index, error) {
		h := f.Header()
		g, err := recorded.Open(h.Rules, h.Start, h.Positions, f)
		if err != nil {
			return nil, err
		}
		return &record{file: f, game: g}, nil
	},
}

// DeclaredSince is the first format version whose rules can hold a games.Declaration.
const DeclaredSince = 2

type record struct {
	ranks
	file *store.File
	game *recorded.Game
}

func (x *record) Game() games.Game   { return x.game }
func (x *record) Shape() games.Shape { return recorded.Shape(x.game.Rules(), x.game.Size()) }

func (x *record) Keys(p games.Position, dst []games.Key) ([]games.Key, error) {
	for _, part := range x.game.Parts(p) {
		slot, err := x.game.Slot(part)
		if errors.Is(err, recorded.ErrUnknown) {
			err = fault.Mark(ErrAbsent, err)
		}
		if dst = append(dst, games.Key{Lo: slot}); err != nil {
			return dst, err
		}
	}
	return dst, nil
}

func (*record) Slot(k games.Key) (uint64, error) { return k.Lo, nil }

// Miss has no rules to go by: a name that the table lacks is illegal only if it holds every name there is.
func (x *record) Miss(err error, p games.Position, toMove games.Player) error {
	if !errors.Is(err, recorded.ErrUnknown) {
		return err
	}
	if x.game.Cover(p) == nil {
		return fault.Mark(fault.ErrIllegal, err)
	}
	if toMove != 0 {
		if turned, err := x.game.WithToMove(p, toMove); err == nil {
			p = turned
		}
	}
	_, detail, _ := strings.Cut(err.Error(), recorded.ErrUnknown.Error()+": ")
	return &Beyond{p, detail, x.game.Suggest}
}

func (x *record) Position(k games.Key) (games.Position, error) { return x.game.Position(k.Lo) }
func (x *record) Distance(k games.Key) (uint64, error)         { return x.game.Distance(k.Lo) }

func (*record) Void(uint64) uint64 { return 0 }

func (x *record) CheckRoots() error {
	_, err := x.Keys(x.game.Start(), nil)
	return err
}

func (x *record) Options(slot uint64, dst []games.Option) ([]games.Option, int32, error) {
	if err := x.game.Check(slot); err != nil {
		return nil, 0, err
	}
	return x.game.Options(slot, dst)
}

func (x *record) Sweep(_ context.Context, _ *memory.Arena, _ int, visit func(Index, uint64, uint64) error) error {
	return visit(x, 0, x.game.Size())
}
