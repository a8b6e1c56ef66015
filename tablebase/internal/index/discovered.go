package index

import (
	"context"
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Discovered is the index of a game whose keys are found by walking it. The file
// holds them, sorted by layer and then by key, and a key's place there is its slot.
var Discovered = &Kind{
	Name:  "discovered",
	Since: 1,
	takes: keyedShape,
	suits: func(h *store.Header) bool { return len(h.Layers) > 0 && len(h.Blobs) == 0 && h.Period == nil },
	holds: isStart,
	open:  func(f *store.File, g games.Game) (Index, error) { return &discovered{keyed: newKeyed(f, g)}, nil },
}

func isStart(g games.Game, p games.Position) bool { return g.Start() == p }

type discovered struct {
	keyed
	// layers, during a sweep, has the keys of the layer in focus and all below it.
	layers *Layers
}

// RootKeys returns the keys from which a discovered index is found.
func RootKeys(g games.Indexed) ([]games.Key, error) {
	roots := []games.Position{g.Start()}
	if rooted, ok := g.(games.Rooted); ok {
		roots = append(roots, rooted.Roots()...)
	}
	var keys []games.Key
	for _, p := range roots {
		var ok bool
		if keys, ok = g.Keys(p, keys); !ok || len(keys) == 0 {
			return nil, fmt.Errorf("%w: the start %s has no key", games.ErrRules, p)
		}
	}
	for _, k := range keys {
		if g.Layer(k) >= games.MaxLayers {
			return nil, fmt.Errorf("%w: the start is in layer %d, and an index has at most %d", games.ErrRules, g.Layer(k), games.MaxLayers)
		}
	}
	return keys, nil
}

func (x *discovered) Slot(k games.Key) (slot uint64, err error) {
	var found bool
	if x.layers != nil {
		slot, found = x.layers.find(k)
	} else {
		slot, found, err = x.file.Find(x.game.Layer(k), k)
	}
	if err == nil && !found {
		err = ErrAbsent
	}
	return slot, err
}

func (x *discovered) KeysAt(first uint64, dst []games.Key) error { return x.file.Keys(first, dst) }

func (x *discovered) CheckRoots() error {
	roots, err := RootKeys(x.game)
	for _, k := range roots {
		if _, err := x.Slot(k); errors.Is(err, ErrAbsent) {
			return x.file.Damaged("its start is missing")
		} else if err != nil {
			return err
		}
	}
	return err
}

func (x *discovered) keyAt(slot uint64) (layer int, k games.Key, err error) {
	if x.layers != nil {
		return x.layers.focus, x.layers.KeyAt(slot), nil
	}
	var key [1]games.Key
	err = x.file.Keys(slot, key[:])
	return x.file.LayerOf(slot), key[0], err
}

func (x *discovered) Options(slot uint64, dst []games.Option) ([]games.Option, int32, error) {
	layer, key, err := x.keyAt(slot)
	if err != nil {
		return nil, 0, err
	}
	if x.game.Layer(key) != uint64(layer) {
		return nil, 0, x.file.Damaged("the position %s is in the wrong layer", x.game.Position(key))
	}
	options, end := x.game.Options(key, dst)
	for i := len(dst); i < len(options); i++ {
		to, err := x.Slot(options[i].Key)
		if err != nil {
			if errors.Is(err, ErrAbsent) {
				err = x.file.Damaged("the position %s is missing, though %s can move to it", x.game.Position(options[i].Key), x.game.Position(key))
			}
			return nil, 0, err
		}
		options[i].Key = games.Key{Lo: to}
	}
	return options, end, nil
}

func (x *discovered) Sweep(ctx context.Context, arena *memory.Arena, workers int, visit func(Index, uint64, uint64) error) error {
	sizes := x.file.Header().Layers
	layers := NewLayers(x.game, sizes, arena, x.file.Blocks, make([]store.Scratch, workers))
	for layer, size := range sizes {
		if size == 0 {
			continue
		}
		if err := layers.Focus(ctx, layer, layer); errors.Is(err, games.ErrRules) {
			return x.file.Damaged("layer %d holds keys that are not its game's", layer)
		} else if err != nil {
			return err
		}
		first, end := layers.Span(layer)
		if err := visit(&discovered{x.keyed, layers}, first, end); err != nil {
			return err
		}
	}
	return nil
}
