// Package nodekayles is Node Kayles: a move takes a vertex of a graph together
// with all its neighbours, and whoever cannot move loses.
//
// A position is the vertices left, and a key is a set of them, a bit each. In
// normal play a key is one connected part, and the parts add up by xor; in
// misère play it is the whole position. Of a family's sets that are the same
// but for a turn, a reflection or a slide across the board, the least is the key:
//
//	path:7     1 - 2 - 3 - 4 - 5 - 6 - 7
//	1,5-7      x   .   .   .   x   x   x     keys 0b1 and 0b111
package nodekayles

import (
	"errors"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/network"
	"github.com/mexbase/mexbase/games/internal/origin"
)

// Spec returns the game's entry for the catalogue.
func Spec() games.Spec {
	return games.Spec{
		Name:    "node-kayles",
		Summary: "take a vertex of a graph with all its neighbours",
		About: "A move takes a vertex together with all its neighbours. Whoever cannot move loses. " +
			"On queens:N, that is placing queens so that none attacks another. " +
			fmt.Sprintf("A graph may have %d vertices.", network.MaxVertices),
		Notation: "A position is a list of the vertices left, such as 1-3,6,7, or all. A move is a vertex's label. " + network.ListNotation,
		Flags: network.Flags(network.MaxVertices, games.MisereFlag(), games.StartFlag(), games.Flag{
			Name: "symmetry", Type: games.BoolFlag, Default: "true", Extent: true,
			Usage: "store mirror images once; --symmetry=false keeps them apart",
		}),
		Example:         games.Params{{Name: "family", Value: "queens:5"}},
		ExamplePosition: "b3-b5,c2,c4,c5,d2,d3,d5,e2-e4",
		New:             newGame,
	}
}

type game struct {
	graph    *network.Graph
	symmetry network.Symmetry
	rules    games.Rules
	start    games.Position
	misere   bool
}

func newGame(args games.Args) (games.Game, error) {
	graph, err := network.Load(args, network.MaxVertices)
	if large := new(network.TooLargeError); errors.As(err, &large) {
		return nil, fmt.Errorf("%w. %s", err, beyondLimit(large.Family, args.Bool("misere")))
	} else if err != nil {
		return nil, err
	}
	g := &game{graph: graph, misere: args.Bool("misere")}
	if g.misere {
		g.rules = graph.Rules("node-kayles", games.Misere, "misere", games.Param{Name: "misere", Value: "true"})
	} else {
		g.rules = graph.Rules("node-kayles", games.Normal, "")
	}
	if args.Bool("symmetry") {
		g.symmetry = graph.Symmetry()
	} else if g.rules.Params.Has("family") {
		g.rules.Extent = games.Params{{Name: "symmetry", Value: "false"}}
		g.rules.Label += "-nosym"
	}
	usual := g.format(graph.All())
	if g.start, err = origin.Start(args, usual, g.Parse); err != nil {
		return nil, err
	}
	g.rules = origin.Record(g.rules, g.start, usual)
	return g, nil
}

// beyondLimit says how to solve a family's larger graphs, whose sets fit no key.
func beyondLimit(family string, misere bool) string {
	dawson := "tablegen build dawsons-chess --max N"
	if misere {
		dawson += " --misere"
	}
	switch {
	case family == "path":
		return "A path of N vertices is a heap of N in Dawson's chess: " + dawson
	case family == "cycle":
		return "Every move on a cycle of N vertices leaves a heap of N-3 in Dawson's chess, so the first player wins exactly if that heap is lost: " + dawson
	case family == "complete":
		return "The first move takes a complete graph whole, so every one has the value of complete:1"
	case misere:
		return "For a larger graph, write the game as a script; see tablegen games script"
	}
	return "If its parts stay few, write the game as a script whose moves leave parts, move(parts = [...]); see tablegen games script"
}

func (g *game) Rules() games.Rules { return g.rules }

// taken returns the vertices that a move at v removes from the whole graph.
func (g *game) taken(v int) network.Set { return g.graph.Neighbours(v).Or(network.Single(v)) }

func (g *game) Shape() games.Shape { return games.Shape{KeyBits: g.graph.Len(), Parts: !g.misere} }

// split returns the key of the first part of s, and the vertices of the others.
func (g *game) split(s network.Set) (games.Key, network.Set) {
	part := s
	if !g.misere {
		part = g.graph.Component(s)
	}
	return games.Key(g.symmetry.Fold(part)), s.Minus(part)
}

func (g *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	for left := g.left(p); ; {
		var key games.Key
		key, left = g.split(left)
		if dst = append(dst, key); left.Empty() {
			return dst, true
		}
	}
}

func (g *game) Position(k games.Key) games.Position { return g.format(network.Set(k)) }

func (g *game) Layer(k games.Key) uint64 { return uint64(network.Set(k).Len()) }

func (g *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	for rest := network.Set(k); !rest.Empty(); rest = rest.Rest() {
		left := network.Set(k).Minus(g.taken(rest.First()))
		for more := true; more; {
			var key games.Key
			key, left = g.split(left)
			more = !left.Empty()
			dst = append(dst, games.Option{Key: key, More: more})
		}
	}
	return dst, 0
}
