package index

import (
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/store"
)

// Regions is the index of a games.Regions. The file holds its keys as that of a
// discovered index does, but the game lists them, so they are all that there are.
var Regions = &Kind{
	Name:  "regions",
	Since: 2,
	takes: func(g games.Game) (games.Shape, bool) {
		shape, _ := keyedShape(g)
		_, ok := g.(games.Regions)
		return shape, ok
	},
	suits: func(h *store.Header) bool {
		return len(h.Layers) > 0 && h.Values.Has(games.Canonical) && h.Period == nil
	},
	holds: func(g games.Game, p games.Position) bool {
		_, ok := g.(games.Regions).Keys(p, nil)
		return ok
	},
	open: Discovered.open,
}

// GameFor returns g with the index that a table of these values has.
func GameFor(g games.Game, values games.Values) games.Game {
	if partisan, ok := g.(games.Partisan); ok && values.Has(games.Canonical) {
		return partisan.Regions()
	}
	return g
}

// mayBePartisan reports whether g's positions may have canonical forms. Of a game
// with no index, only walking it can tell.
func mayBePartisan(g games.Game) bool {
	_, partisan := g.(games.Partisan)
	_, regions := g.(games.Regions)
	_, indexed := g.(games.Indexed)
	_, sided := g.(games.Sided)
	_, literal := g.(games.Literal)
	rules := g.Rules()
	return rules.Kind == games.WinDrawLoss && !rules.Cyclic() && (partisan || regions || sided && literal && !indexed)
}
