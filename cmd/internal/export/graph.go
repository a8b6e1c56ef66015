package export

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// maxText bounds the bytes of all positions together, which are held in memory.
const maxText = 1 << 30

// candidates is how many of its best moves a strategy chooses from.
const candidates = 32

// A node is a position of an export. Only a strategy tells the turns apart where
// the position does not; otherwise turn is 0, and the values are those that a
// lookup of the position alone gives.
type node struct {
	position games.Position
	turn     games.Player
}

// A graph is the nodes that play reaches, numbered from the start, breadth first.
type graph struct {
	Request
	format Format
	nodes  []node
	ids    map[node]int32
	// chosen is, where the strategy's player moves, the place of the move that is kept.
	chosen      map[int32]int
	moves, text int
	// again means that some move keeps the turn.
	again bool
}

// A stop is a node with all that the table says of it.
type stop struct {
	*tablebase.Answer
	id      int32
	drawing *games.Drawing
	// placed holds the position that each click with a spelling of its own leaves.
	placed map[string]games.Position
}

func walk(ctx context.Context, f Format, r Request) (*graph, error) {
	start, err := r.Table.Value(r.Start)
	if err != nil {
		return nil, err
	}
	g := &graph{Request: r, format: f, ids: map[node]int32{}, chosen: map[int32]int{}}
	g.add(g.node(start.Position, start.ToMove))
	ahead := lookout{graph: g}
	return g, g.visit(ctx, func(s *stop) error {
		if g.plays(s.ToMove) && len(s.Moves) > 0 {
			g.chosen[s.id] = g.choose(s.Moves)
			s.keep(g.chosen[s.id])
		}
		for _, m := range s.Moves {
			g.add(g.node(m.To, m.After.ToMove))
			g.again = g.again || m.After.ToMove == s.ToMove
		}
		for _, click := range s.placedClicks() {
			g.add(g.placedNode(s, click))
		}
		g.moves += len(s.Moves)
		g.Progress("finding", len(g.nodes), 0)
		coming, err := ahead.moves(s.id)
		if err != nil {
			return err
		}
		if len(g.nodes) > f.Positions || g.moves+coming > f.Moves || g.text > maxText || s.MovesTruncated && !g.plays(s.ToMove) {
			return f.tooLarge(r, "play from "+games.Excerpt(start.Position, 40)+" reaches too much")
		}
		return nil
	})
}

// each calls use for every node in order, with the moves that are kept.
func (g *graph) each(ctx context.Context, use func(*stop) error) error {
	return g.visit(ctx, func(s *stop) error {
		if place, ok := g.chosen[s.id]; ok {
			s.keep(place)
		}
		g.Progress("writing", int(s.id), len(g.nodes))
		return use(s)
	})
}

func (g *graph) plays(turn games.Player) bool { return g.Strategy != 0 && turn == g.Strategy }

func (g *graph) node(p games.Position, turn games.Player) node {
	if g.Strategy == 0 {
		turn = 0
	}
	return node{p, turn}
}

func (g *graph) add(n node) {
	if _, known := g.ids[n]; !known {
		g.ids[n], g.nodes, g.text = int32(len(g.nodes)), append(g.nodes, n), g.text+len(n.position)
	}
}

// target returns the number of the node that m leaves.
func (g *graph) target(m tablebase.Move) int32 { return g.ids[g.node(m.To, m.After.ToMove)] }

// choose prefers, of the best moves, one that adds no node.
func (g *graph) choose(moves []tablebase.Move) int {
	return max(0, slices.IndexFunc(moves, func(m tablebase.Move) bool {
		_, known := g.ids[g.node(m.To, m.After.ToMove)]
		return known && m.Best
	}))
}

// keep drops all moves but one, with their clicks.
func (s *stop) keep(place int) {
	s.Moves, s.MovesTruncated = s.Moves[place:place+1], s.MovesTruncated || len(s.Moves) > 1
	if s.drawing != nil {
		s.dropIdleClicks()
	}
}

// dropIdleClicks drops the clicks of the moves that s lacks.
func (s *stop) dropIdleClicks() {
	s.drawing.Clicks = slices.DeleteFunc(s.drawing.Clicks, func(c games.Click) bool {
		return !slices.ContainsFunc(s.Moves, func(m tablebase.Move) bool { return m.Name == c.Move })
	})
}

func (s *stop) placedClicks() []games.Click {
	if s.placed == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.drawing.Clicks), func(c games.Click) bool { return c.As == "" })
}

func (g *graph) placedNode(s *stop, click games.Click) node {
	m := s.Moves[slices.IndexFunc(s.Moves, func(m tablebase.Move) bool { return m.Name == click.Move })]
	return g.node(s.placed[click.As], m.After.ToMove)
}

// visit calls use for every node in order, also for those that use adds.
func (g *graph) visit(ctx context.Context, use func(*stop) error) error {
	for first := 0; first < len(g.nodes); {
		stops, err := g.lookAhead(ctx, first)
		if err != nil {
			return err
		}
		for _, s := range stops {
			if err := use(s); err != nil {
				return err
			}
		}
		first += len(stops)
	}
	return nil
}

// lookAhead looks up some nodes from first on, in parallel. It stops early where
// they have many moves, to bound the memory.
func (g *graph) lookAhead(ctx context.Context, first int) ([]*stop, error) {
	const mostNodes, mostMoves = 1024, 1 << 16
	stops := make([]*stop, min(mostNodes, len(g.nodes)-first))
	var (
		taken, moves atomic.Int64
		workers      errgroup.Group
	)
	for range min(runtime.GOMAXPROCS(0), len(stops)) {
		workers.Go(func() (err error) {
			for moves.Load() < mostMoves && ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(stops) {
					break
				}
				if stops[i], err = g.look(int32(first + i)); err != nil {
					return err
				}
				moves.Add(int64(len(stops[i].Moves)))
			}
			return ctx.Err()
		})
	}
	err := workers.Wait()
	return stops[:min(len(stops), int(taken.Load()))], err
}

func (g *graph) lookUp(n node) (*tablebase.Answer, error) {
	q := tablebase.Query{Position: string(n.position), ToMove: n.turn, Limit: tablebase.MaxLimit}
	if g.plays(n.turn) {
		q.Limit = candidates
	}
	return g.Table.Lookup(q)
}

func (g *graph) look(id int32) (*stop, error) {
	n := g.nodes[id]
	a, err := g.lookUp(n)
	if err != nil {
		return nil, err
	}
	s := &stop{Answer: a, id: id}
	if !g.format.board {
		return s, nil
	}
	drawing, ok := g.Table.Draw(n.position)
	if !ok {
		return s, nil
	}
	s.drawing, drawing.Setup = &drawing, nil
	if g.plays(n.turn) {
		s.dropIdleClicks()
	}
	for _, click := range drawing.Clicks {
		if click.As == "" {
			continue
		}
		left, err := g.Table.Lookup(tablebase.Query{Position: string(n.position), After: tablebase.QuoteMove(click.As), Limit: tablebase.NoMoves})
		if err != nil {
			return nil, err
		}
		if s.placed == nil {
			s.placed = map[string]games.Position{}
		}
		s.placed[click.As] = left.Position
	}
	return s, nil
}

// gains returns the points that m brings its player, less those that it brings the other.
func (s *stop) gains(m tablebase.Move) int64 {
	own, other := s.ToMove-1, s.ToMove.Other()-1
	return m.After.Points[own] - s.Points[own] - (m.After.Points[other] - s.Points[other])
}

func (g *graph) scoring() bool { return g.Table.Info().Kind == games.Scoring }
