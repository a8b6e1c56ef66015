package nodekayles

import (
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/network"
	"github.com/mexbase/mexbase/games/internal/origin"
)

func (g *game) format(left network.Set) games.Position {
	return games.Position(g.graph.FormatSet(left))
}

func (g *game) parse(text string) (network.Set, error) {
	lists, err := g.graph.ParseLists(text)
	if err == nil && len(lists) > 1 {
		err = errors.New("a slash has no meaning here")
	}
	if err != nil {
		example := g.graph.All().Members()[:min(4, g.graph.Len())]
		return network.Set{}, fmt.Errorf("%w; a position is the vertices left, such as %s, or all or none", err, g.graph.Format(example))
	}
	return network.SetOf(lists[0]), nil
}

// left reads a position that is known to be legal.
func (g *game) left(p games.Position) network.Set {
	left, _ := g.parse(string(p))
	return left
}

func (g *game) Start() games.Position { return g.start }

func (g *game) Parse(text string) (games.Position, error) {
	left, err := g.parse(text)
	if err != nil {
		return "", err
	}
	return g.format(left), nil
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	left := g.left(p)
	var moves []games.Move
	for _, v := range left.Members() {
		moves = append(moves, g.move(left, v))
	}
	return moves, nil
}

func (g *game) move(left network.Set, v int) games.Move {
	return games.Move{Name: g.graph.Label(v), To: g.format(left.Minus(g.taken(v)))}
}

// ParseMove returns the move that takes the named vertex, or why there is none.
func (g *game) ParseMove(p games.Position, name string) (games.Move, error) {
	v, err := g.graph.Vertex(name)
	if err != nil {
		return games.Move{}, err
	}
	left := g.left(p)
	if !left.Has(v) {
		return games.Move{}, fmt.Errorf("vertex %q is gone; the vertices left are %s", name, p)
	}
	return g.move(left, v), nil
}

func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	left, d := g.left(p), g.graph.Drawing()
	for _, v := range g.graph.All().Minus(left).Members() {
		d.Cells[v].State = games.Gone
	}
	for _, v := range left.Members() {
		d.Clicks = append(d.Clicks, games.Click{Move: g.graph.Label(v), Cells: []int{v}, Changes: left.And(g.taken(v)).Members()})
	}
	return d, true
}

// Cover searches for moves that take all that p lacks and nothing that it has.
func (g *game) Cover(p games.Position) games.Params {
	left := g.left(p)
	var search origin.Search[network.Set]
	reached := search.Clears(g.graph.All().Minus(left), func(unwanted network.Set, try func(network.Set) bool) bool {
		for _, v := range g.taken(unwanted.First()).And(unwanted).Members() {
			if taken := g.taken(v); taken.And(left).Empty() && try(unwanted.Minus(taken)) {
				return true
			}
		}
		return false
	})
	if reached {
		return games.Params{}
	}
	return games.Params{origin.Param(p)}
}
