package record

import (
	"fmt"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/memory"
	"github.com/mexbase/mexbase/tablebase/internal/recorded"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
	"github.com/mexbase/mexbase/tablebase/internal/varint"
)

// A Graph is a whole game in an arena, as a dense games.Indexed whose ranks are
// the slots. Once Explore has returned it, it is safe for goroutines.
type Graph struct {
	rules   games.Rules
	start   games.Position
	layout  recorded.Layout
	group   *symmetry.Group // nil without a symmetry
	arena   *memory.Arena
	resumed uint64

	names  dictionary   // by id
	labels dictionary   // as appendLabel writes them
	nodes  vector[node] // by id, for the positions expanded so far
	// targets has an entry a move: an id during the walk, and then a slot.
	targets vector[uint32]
	// moveLabels has an entry a move, up to the last whose label is not plain.
	moveLabels vector[uint32]
	// turnsBack is set by a move to an id no higher than its own; a cycle needs one.
	turnsBack bool
	bothTurns bool

	slots, distances []uint32 // by id
	ids              []uint32 // by slot
	// index holds tag<<32 | slot, by bucket and then by slot.
	index      []uint64
	bucketEnds []uint32
}

const plainLabel = 0

type node struct {
	movesEnd int
	end      int32
	second   bool // player 2 is to move
}

func (g *Graph) expanded() int { return len(g.nodes.items) }

func (g *Graph) firstMove(id int) int {
	if id == 0 {
		return 0
	}
	return g.nodes.items[id-1].movesEnd
}

// movesOf returns the number of a position's first move, and its moves' targets.
func (g *Graph) movesOf(id uint32) (first int, targets []uint32) {
	first = g.firstMove(int(id))
	return first, g.targets.items[first:g.nodes.items[id].movesEnd]
}

func (g *Graph) labelID(move int) uint32 {
	if move < len(g.moveLabels.items) {
		return g.moveLabels.items[move]
	}
	return plainLabel
}

func (g *Graph) label(move int) recorded.Label {
	c := varint.Cursor{Rest: g.labels.at(g.labelID(move))}
	return g.layout.ReadLabel(&c)
}

// Resumed returns the number of positions that the log supplied.
func (g *Graph) Resumed() uint64 { return g.resumed }

// Rules returns those of the game that was explored.
func (g *Graph) Rules() games.Rules { return g.rules }

// Start returns that of the game that was explored.
func (g *Graph) Start() games.Position { return g.start }

// Parse accepts exactly the names of the positions.
func (g *Graph) Parse(text string) (games.Position, error) {
	if _, ok := g.names.find([]byte(text)); !ok {
		return "", fmt.Errorf("%w: %s", recorded.ErrUnknown, recorded.Show(text))
	}
	return games.Position(text), nil
}

// Moves returns the moves of p as they are stored: one for each part, and folded.
func (g *Graph) Moves(p games.Position) ([]games.Move, error) {
	id, ok := g.names.find([]byte(p))
	if !ok {
		return nil, fmt.Errorf("%w: %s", recorded.ErrUnknown, recorded.Show(p))
	}
	first, targets := g.movesOf(id)
	moves := make([]games.Move, len(targets))
	for i, slot := range targets {
		moves[i] = g.layout.Move(g.label(first+i), g.Position(games.Key{Lo: uint64(slot)}))
	}
	return moves, nil
}

// End returns the recorded value of a position that has no moves.
func (g *Graph) End(p games.Position) (int64, error) {
	id, ok := g.names.find([]byte(p))
	if !ok {
		return 0, fmt.Errorf("%w: %s", recorded.ErrUnknown, recorded.Show(p))
	}
	return int64(g.nodes.items[id].end), nil
}

// Shape describes a dense index.
func (g *Graph) Shape() games.Shape {
	return recorded.Shape(g.rules, uint64(len(g.ids)))
}

// Keys appends the slot of p.
func (g *Graph) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	id, ok := g.names.find([]byte(p))
	if !ok {
		return dst, false
	}
	return append(dst, games.Key{Lo: uint64(g.slots[id])}), true
}

// Position returns the name of a slot.
func (g *Graph) Position(k games.Key) games.Position { return games.Position(g.names.at(g.ids[k.Lo])) }

// Layer returns the distance of a slot.
func (g *Graph) Layer(k games.Key) uint64 { return uint64(g.distances[g.ids[k.Lo]]) }

// Options appends the options of a slot, in the order of its moves.
func (g *Graph) Options(k games.Key, dst []games.Option) (options []games.Option, end int32) {
	id := g.ids[k.Lo]
	first, targets := g.movesOf(id)
	onlyNames := g.rules.Kind.Impartial() && !g.rules.Declared.Parts
	for i, slot := range targets {
		var l recorded.Label
		if !onlyNames {
			l = g.label(first + i)
		}
		dst = append(dst, l.Option(slot))
	}
	return dst, g.nodes.items[id].end
}
