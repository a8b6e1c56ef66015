package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/network"
)

// A colouring is each player's vertices, in the order of play where that matters.
type colouring [2][]int

// mover is the index of the player to move.
func (c colouring) mover() int { return len(c[0]) - len(c[1]) }

func (g *game) uncoloured(c colouring) network.Set {
	return g.graph.All().Minus(network.SetOf(c[0])).Minus(network.SetOf(c[1]))
}

func (g *game) format(c colouring) games.Position {
	if !g.first {
		c = colouring{network.SetOf(c[0]).Members(), network.SetOf(c[1]).Members()}
	}
	return games.Position(g.graph.Format(c[0]) + "/" + g.graph.Format(c[1]))
}

func (g *game) parse(text string) (colouring, error) {
	lists, err := g.graph.ParseLists(text)
	if err != nil {
		return colouring{}, err
	}
	if len(lists) > 2 {
		return colouring{}, errors.New("there is more than one slash")
	}
	var c colouring
	copy(c[:], lists)
	switch {
	case c.mover() == 0 || c.mover() == 1:
		return c, nil
	case len(lists) == 1:
		return colouring{}, errors.New("there is no slash between the players' vertices")
	}
	return colouring{}, fmt.Errorf("the players hold %d and %d vertices, but player 1 moves first and so has as many as player 2, or one more", len(c[0]), len(c[1]))
}

// colouring reads a position that is known to be legal.
func (g *game) colouring(p games.Position) colouring {
	c, _ := g.parse(string(p))
	return c
}

func (g *game) Start() games.Position { return g.format(colouring{}) }

func (g *game) Parse(text string) (games.Position, error) {
	c, err := g.parse(text)
	if err != nil {
		example := g.Position(games.Key(g.graph.All().Rest().Rest().Rest()))
		return "", fmt.Errorf("%w; a position is player 1's vertices, a slash and player 2's, such as %s", err, example)
	}
	return g.format(c), nil
}

// gain returns the edges that a player covers by colouring v, when held are the
// vertices that each player has so far.
func (g *game) gain(held [2]network.Set, player, v int) int64 {
	fresh := g.graph.Neighbours(v).Minus(held[player])
	if g.first {
		fresh = fresh.Minus(held[1-player])
	}
	return int64(fresh.Len())
}

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	c := g.colouring(p)
	var moves []games.Move
	for _, v := range g.uncoloured(c).Members() {
		moves = append(moves, g.move(c, v))
	}
	return moves, nil
}

func (g *game) move(c colouring, v int) games.Move {
	mover := c.mover()
	points := g.gain([2]network.Set{network.SetOf(c[0]), network.SetOf(c[1])}, mover, v)
	c[mover] = append(slices.Clip(c[mover]), v)
	return games.Move{Name: g.graph.Label(v), To: g.format(c), Points: points}
}

// ParseMove returns the move that colours the named vertex, or why there is none.
func (g *game) ParseMove(p games.Position, name string) (games.Move, error) {
	v, err := g.graph.Vertex(name)
	if err != nil {
		return games.Move{}, err
	}
	c := g.colouring(p)
	if free := g.uncoloured(c); !free.Has(v) {
		return games.Move{}, fmt.Errorf("vertex %q is already coloured; the vertices left are %s", name, g.graph.Format(free.Members()))
	}
	return g.move(c, v), nil
}

func (g *game) ToMove(p games.Position) games.Player { return games.Player(1 + g.colouring(p).mover()) }

func (g *game) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	if mover := g.ToMove(p); mover != player {
		return "", fmt.Errorf("the colours of %s give the turn to player %d, since player 1 moves first", p, mover)
	}
	return p, nil
}

func (g *game) Points(p games.Position) [2]int64 { return g.points(g.colouring(p)) }

// points replays the moves. Under "any", every order gives the same.
func (g *game) points(c colouring) (points [2]int64) {
	var held [2]network.Set
	for i := range len(c[0]) + len(c[1]) {
		player, v := i%2, c[i%2][i/2]
		points[player] += g.gain(held, player, v)
		held[player] = held[player].Or(network.Single(v))
	}
	return points
}

func (g *game) Score(p games.Position, stored int64) int64 {
	if g.first {
		return stored
	}
	c := g.colouring(p)
	var degrees [2]int64
	for player, vertices := range c {
		for _, v := range vertices {
			degrees[player] += int64(g.graph.Neighbours(v).Len())
		}
	}
	mover, points := c.mover(), g.points(c)
	// The degrees of a graph add up to an even number, so the half is exact.
	final := (degrees[mover] - degrees[1-mover] + stored) / 2
	return final - (points[mover] - points[1-mover])
}

func (g *game) Draw(p games.Position) (games.Drawing, bool) {
	c, d := g.colouring(p), g.graph.Drawing()
	for player, vertices := range c {
		for _, v := range vertices {
			d.Cells[v].State, d.Cells[v].Owner = games.Piece, games.Player(1+player)
		}
	}
	for _, v := range g.uncoloured(c).Members() {
		d.Clicks = append(d.Clicks, games.Click{Move: g.graph.Label(v), Cells: []int{v}})
	}
	return d, true
}
