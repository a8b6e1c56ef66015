package record

import (
	"context"
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
)

// seed returns a graph that holds the start and the roots, unexpanded.
func seed(ctx context.Context, g games.Game, arena *memory.Arena) (graph *Graph, err error) {
	defer func() {
		if r := recover(); r != nil {
			graph, err = nil, panicked(r, "at its start")
		}
	}()
	graph = &Graph{rules: g.Rules(), start: g.Start(), arena: arena}
	if !graph.rules.Kind.Valid() {
		return nil, fmt.Errorf("%w: %q is not a kind of game; set Rules.Kind", games.ErrRules, graph.rules.Kind)
	}
	if _, ok := g.(games.Tallied); ok {
		return nil, fmt.Errorf("%w: only an Indexed game can be Tallied; leave the points so far out of the positions", games.ErrRules)
	}
	if _, ok := g.(games.Literal); ok {
		graph.layout.Flags |= recorded.FlagLiteral
	}
	if _, ok := g.(games.Sided); ok {
		graph.layout.Flags |= recorded.FlagSided
	}
	if err := graph.declare(); err != nil {
		return nil, err
	}
	x := graph.newExpander(g)
	var roots []games.Position
	if rooted, ok := g.(games.Rooted); ok {
		roots = rooted.Roots()
	}
	for _, list := range [][]games.Position{{graph.start}, roots} {
		for i, p := range list {
			if fault := positionFault(p); fault != "" {
				return nil, fmt.Errorf("%w: the position %s %s", games.ErrRules, recorded.Show(p), fault)
			}
			if err := interrupted(ctx, i); err != nil {
				return nil, err
			}
			targets, err := x.targets(p)
			if err != nil {
				return nil, fmt.Errorf("%w: %w", games.ErrRules, err)
			}
			for _, t := range targets {
				if _, err := graph.names.add(ctx, arena, []byte(t.stored)); err != nil {
					return nil, err
				}
			}
		}
	}
	_, err = graph.labels.add(ctx, arena, graph.layout.AppendLabel(nil, games.Move{}, recorded.Tail{}))
	return graph, err
}

// declare takes in what the game declares.
func (g *Graph) declare() (err error) {
	d := g.rules.Declared
	if g.group, err = symmetry.New(d); err != nil {
		return fmt.Errorf("%w: the declaration: %w", games.ErrRules, err)
	}
	switch {
	case !recorded.NeedsTails(d):
	case !g.layout.Has(recorded.FlagLiteral):
		return fmt.Errorf("%w: only a games.Literal can declare a board, a symmetry or parts", games.ErrRules)
	case g.group != nil && !g.group.Acts(g.start):
		return fmt.Errorf("%w: the symmetry %q cannot change the start, %s; it is for tuples, and but for %q for strings too",
			games.ErrRules, d.Symmetry, recorded.Show(g.start), games.Sorted)
	default:
		g.layout.Flags |= recorded.FlagDeclared
	}
	return nil
}
