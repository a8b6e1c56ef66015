package index

import (
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// keyed is what the kinds share whose keys are the game's own.
type keyed struct {
	file  *store.File
	game  games.Indexed
	shape games.Shape
}

func newKeyed(f *store.File, g games.Game) keyed {
	indexed := g.(games.Indexed)
	return keyed{f, indexed, indexed.Shape()}
}

// keyedShape reports false for a game that has no keys of its own, or whose cycles they cannot order.
func keyedShape(g games.Game) (games.Shape, bool) {
	if indexed, ok := g.(games.Indexed); ok && !g.Rules().Cyclic() {
		return indexed.Shape(), true
	}
	return games.Shape{}, false
}

func (x *keyed) Game() games.Game   { return x.game }
func (x *keyed) Shape() games.Shape { return x.shape }

func (x *keyed) Keys(p games.Position, dst []games.Key) ([]games.Key, error) {
	keys, ok := x.game.Keys(p, dst)
	if !ok {
		return nil, ErrAbsent
	}
	return keys, nil
}

func (x *keyed) Miss(err error, p games.Position, _ games.Player) error {
	if errors.Is(err, ErrAbsent) {
		return &Beyond{Position: p}
	}
	return err
}

func (x *keyed) Position(k games.Key) (games.Position, error) { return x.game.Position(k), nil }
func (x *keyed) Distance(k games.Key) (uint64, error)         { return x.game.Layer(k), nil }

// ranks is what the kinds share whose keys are their slots.
type ranks struct{}

func (ranks) KeysAt(first uint64, dst []games.Key) error {
	for i := range dst {
		dst[i] = games.Key{Lo: first + uint64(i)}
	}
	return nil
}

func (*keyed) Void(uint64) uint64 { return 0 }
