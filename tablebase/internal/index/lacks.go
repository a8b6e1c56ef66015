package index

import "github.com/mexbase/mexbase/games"

// Lacks reports whether a table of g is sure not to hold p, given only the name
// of its kind of index and whether it has a period.
func Lacks(name string, periodic bool, g games.Game, p games.Position) bool {
	kind, _ := Of(g)
	return kind == Dense && name == kind.Name && !periodic && !kind.holds(g, p)
}
