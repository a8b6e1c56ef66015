package recorded

import (
	"math"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/symmetry"
)

// Options appends a slot's options, in the order of its moves. Their keys are lower slots.
func (g *Game) Options(slot uint64, dst []games.Option) (options []games.Option, end int32, err error) {
	moves, h, err := g.moveBlock(slot)
	if err != nil {
		return dst, 0, err
	}
	var labels *labelBlock
	if !g.rules.Kind.Impartial() || g.rules.Declared.Parts {
		if labels, err = g.labelBlock(slot, moves); err != nil {
			return dst, 0, err
		}
	}
	for i, target := range moves.targetsOf(h) {
		dst = append(dst, labels.label(h.first+uint32(i)).Option(target))
	}
	return dst, h.end, nil
}

// Moves returns the recorded moves of p, as p is oriented.
func (g *Game) Moves(p games.Position) ([]games.Move, error) {
	if g.rules.Declared.Parts {
		return games.SumMoves(p, g.partMoves)
	}
	return g.partMoves(p)
}

func (g *Game) partMoves(p games.Position) ([]games.Move, error) {
	slot, err := g.Slot(p)
	if err != nil {
		return nil, err
	}
	moves, err := g.storedMoves(slot)
	if err != nil {
		return nil, err
	}
	if g.group != nil {
		stored, turn, _ := g.group.Fold(p) // as Slot has just done
		if moves, err = g.group.Moves(nil, stored, moves, turn); err != nil {
			return nil, g.src.Damaged("the moves of %s cannot be turned: %v", Show(stored), err)
		}
		if turn != "" {
			slices.SortStableFunc(moves, byCells)
		}
	}
	for i, m := range moves {
		moves[i] = g.layout.named(m)
	}
	return moves, nil
}

// byCells puts moves in the reading order of their cells, as most scripts list them, and others last.
func byCells(a, b games.Move) int {
	places := func(m games.Move) (places []int) {
		if !m.Cells {
			return []int{math.MaxInt}
		}
		for name := range strings.SplitSeq(m.Name, "-") {
			row, col, _ := games.ParseCell(name)
			places = append(places, row, col)
		}
		return places
	}
	return slices.Compare(places(a), places(b))
}

// storedMoves returns the moves of the position that a slot names, with no default names.
func (g *Game) storedMoves(slot uint64) ([]games.Move, error) {
	block, h, err := g.moveBlock(slot)
	if err != nil {
		return nil, err
	}
	labels, err := g.labelBlock(slot, block)
	if err != nil {
		return nil, err
	}
	moves, listed := make([]games.Move, 0, h.count), 0
	var parts []games.Position
	var slots map[games.Position]uint64
	if int(h.count) > len(g.recent)/2 {
		all := make(map[games.Position]uint64, h.count)
		slots = all
		defer g.listed.Store(&all)
	}
	for i, target := range block.targetsOf(h) {
		label := labels.label(h.first + uint32(i))
		to, err := g.image(target, label.Turn)
		if err != nil {
			return nil, err
		}
		if listed += len(to); listed > MaxMoveBytes {
			return nil, malformed(g.src, SeriesMoves, slot/g.layout.PerBlob)
		}
		if slots != nil {
			slots[to] = uint64(target)
		}
		if parts = append(parts, to); len(parts) == 1 {
			moves = append(moves, label.move(to))
		}
		if label.More {
			continue
		}
		if len(parts) > 1 {
			_, player := games.SplitTurn(to)
			moves[len(moves)-1].To = games.JoinParts(parts, player)
		}
		parts = parts[:0]
	}
	return moves, nil
}

func (g *Game) image(slot uint32, turn symmetry.Turn) (games.Position, error) {
	stored, err := g.Position(uint64(slot))
	if err != nil || turn == "" {
		return stored, err
	}
	image, err := g.group.Unfold(stored, turn)
	if err != nil {
		return "", g.src.Damaged("the position %s cannot be turned: %v", Show(stored), err)
	}
	return image, nil
}
