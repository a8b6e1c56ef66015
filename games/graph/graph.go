// Package graph is the vertex-colouring game. Players take turns to colour an
// uncoloured vertex in their own colour, until none is left, and whoever covers
// more edges wins. Under the cover rule "any", an edge counts once for each
// player who holds one of its ends; under "first", only for the player who
// first colours one.
//
// A position is player 1's vertices, a slash, and player 2's. Under "first" each
// list is in the order of play, since the points so far depend on it. A key is
// the set of uncoloured vertices, a bit each:
//
//	path:5    1 - 2 - 3 - 4 - 5
//	2,5/4     .   A   .   B   A     key 0b00101, vertex 1 in the lowest bit
//
// Under "first", a move scores its edges to uncoloured vertices, which the key
// shows. Under "any" it scores its edges to all but the mover's own vertices,
// which the key does not show. But an edge between the colours adds as much to
// one player's sum of degrees as to the other's, and an edge within a colour
// adds two, so the final margin is half the difference of those sums. The table
// therefore holds the margin in degrees, and Score converts it.
package graph

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/network"
)

// maxVertices keeps a table within a million million entries.
const maxVertices = 40

// Spec returns the game's entry for the catalogue.
func Spec() games.Spec {
	return games.Spec{
		Name:    "graph",
		Summary: "colour vertices in turn; whoever covers more edges wins",
		About: "Players take turns to colour an uncoloured vertex in their own colour, until none is left. " +
			"Whoever covers more edges wins; equal counts draw. With --cover any, an edge counts once for each player " +
			"who holds one of its ends. With --cover first, it counts only for the player who first colours one of its ends. " +
			fmt.Sprintf("A graph of n vertices, %d at most, has 2^n entries.", maxVertices),
		Notation: "A position is a list of player 1's vertices, a slash, and a list of player 2's: 1,3/2. The start is none/none. " +
			"With --cover first, each list is in the order of play. A move is a vertex's label. " + network.ListNotation,
		Flags: network.Flags(maxVertices, games.Flag{
			Name: "cover", Type: games.TextFlag, Default: "any",
			Usage: "who scores an edge: any (each player who holds an end) or first (whoever first colours an end)",
		}),
		Example:         games.Params{{Name: "family", Value: "petersen"}},
		ExamplePosition: "1,3/2",
		New:             newGame,
	}
}

type game struct {
	graph *network.Graph
	rules games.Rules
	first bool
	// scored[v] holds the neighbours of v, and always holds the vertices that
	// count in the table whether coloured or not.
	scored []uint64
	always uint64
}

func newGame(args games.Args) (games.Game, error) {
	cover := strings.ToLower(strings.TrimSpace(args.Get("cover")))
	if cover != "any" && cover != "first" {
		return nil, fmt.Errorf("--cover is any or first, not %q", args.Get("cover"))
	}
	graph, err := network.Load(args, maxVertices)
	if err != nil {
		return nil, err
	}
	g := &game{graph: graph, first: cover == "first"}
	variant := cover
	if !g.first {
		variant, g.always = "", graph.All().Lo
	}
	g.rules = graph.Rules("graph", games.Scoring, variant, games.Param{Name: "cover", Value: cover})
	for v := range graph.Len() {
		g.scored = append(g.scored, graph.Neighbours(v).Lo)
	}
	return g, nil
}

func (g *game) Rules() games.Rules { return g.rules }

func (g *game) Shape() games.Shape {
	return games.Shape{Size: 1 << g.graph.Len(), LayerIsDistance: true}
}

func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	return append(dst, games.Key(g.uncoloured(g.colouring(p)))), true
}

// Position deals the coloured vertices to the players in turn.
func (g *game) Position(k games.Key) games.Position {
	var c colouring
	for i, v := range g.graph.All().Minus(network.Set(k)).Members() {
		c[i%2] = append(c[i%2], v)
	}
	return g.format(c)
}

func (g *game) Layer(k games.Key) uint64 { return uint64(bits.OnesCount64(k.Lo)) }

func (g *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	counted := k.Lo | g.always
	for rest := k.Lo; rest != 0; rest &= rest - 1 {
		points := bits.OnesCount64(g.scored[bits.TrailingZeros64(rest)] & counted)
		dst = append(dst, games.Option{Key: games.Key{Lo: k.Lo ^ rest&-rest}, Points: int32(points)})
	}
	return dst, 0
}
