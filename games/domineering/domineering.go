// Package domineering is Domineering. Player 1 lays vertical dominoes and player
// 2 horizontal ones, each on two empty cells, and whoever cannot move loses.
//
// A key is the bitboard of the empty cells, under a bit that is set when the
// horizontal player is to move:
//
//	v . .                  turn   c2 b2 a2   c1 b1 a1
//	v . .   h to move      1      1  1  0    1  1  0
//
// The least of its mirror images serves them all. A square board needs no such
// bit: transposing it swaps the players, so it is stored with v to move.
package domineering

import (
	"math/bits"
	"slices"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/domino"
	"github.com/mexbase/mexbase/games/internal/origin"
)

const (
	name    = "domineering"
	example = "v.../v.../....:h"
	// turns names each player by the way of their dominoes.
	turns = string(domino.Vertical) + string(domino.Horizontal)
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "one player lays vertical dominoes, the other horizontal ones",
		About: "Player 1 lays vertical dominoes and player 2 horizontal ones, each on two empty cells. " +
			"Whoever cannot move loses. A table holds the games that either player begins. A board has at most 64 cells.",
		Notation: "The rows from the top, with / between them, then :v or :h for the player to move; " + domino.Legend +
			". Without the colon, h is to move if there are more v than h. 3x4 is the empty board of 3 rows and 4 columns. " +
			"A move is its two cells, as in a1-a2: columns are letters and rows count from the top.",
		Flags:           board.Flags(board.MaxCells),
		Example:         board.Size{Rows: 3, Cols: 4}.Params(),
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	board.Setup
	board.Turns
	board    domino.Board
	symmetry *board.Symmetry
	packing  board.Packing
	// transposes means that every key has v to move.
	transposes bool
}

func newGame(args games.Args) (games.Game, error) {
	setup, err := board.NewSetup(games.Rules{Game: name, Kind: games.WinDrawLoss}, "", notation(), args)
	if err != nil {
		return nil, err
	}
	d := &game{
		Setup: setup, Turns: board.Turns(turns), board: domino.New(setup.Size),
		symmetry: board.NewSymmetry(setup.Size, nil, setup.Symmetric),
		packing:  board.NewPacking(1, setup.Size.Cells()),
	}
	if d.transposes = d.symmetry.Count > board.Transpose; d.transposes {
		// Only the flips keep each player's direction.
		d.symmetry.Count = board.Transpose
		d.packing = board.NewPacking(0, setup.Size.Cells())
	}
	return d, nil
}

func notation() board.Notation {
	n := domino.Notation(example)
	checkDominoes := n.Check
	n.Turns = turns
	n.Check = func(g *board.Grid) error {
		if g.Turn == 0 {
			g.Turn = turns[0]
			if bits.OnesCount64(g.Bits(turns[0])) > bits.OnesCount64(g.Bits(turns[1])) {
				g.Turn = turns[1]
			}
		}
		return checkDominoes(g)
	}
	return n
}

// passed returns g with the other player to move.
func passed(g board.Grid) board.Grid {
	g.Turn = board.MarkOf(turns, board.PlayerOf(turns, g.Turn).Other())
	return g
}

// Roots adds the start with the other player to move, since a board's outcome
// class takes both.
func (d *game) Roots() []games.Position {
	return []games.Position{passed(board.Read(d.Start())).Position()}
}

func (*game) Moves(p games.Position) ([]games.Move, error) {
	g := board.Read(p)
	return domino.Moves(passed(g), domino.Way(g.Turn)), nil
}

func (d *game) ParseMove(p games.Position, move string) (games.Move, error) {
	if d.ToMove(p) == 1 {
		return board.FindMove(d, p, move, "two empty cells, one above the other (v is to move)")
	}
	return board.FindMove(d, p, move, "two empty cells side by side (h is to move)")
}

func (*game) Draw(p games.Position) (games.Drawing, bool) {
	g := board.Read(p)
	return domino.Draw(g, turns, domino.Way(g.Turn)), true
}

// A tiling is cells still to be covered, by lead more vertical dominoes than
// horizontal ones.
type tiling struct {
	cells uint64
	lead  int
}

// Cover asks whether alternate moves can have covered the cells that are not
// empty: the player who moved last laid as many as the other, or one more.
func (d *game) Cover(p games.Position) games.Params {
	g := board.Read(p)
	b, covered := domino.New(g.Size), g.All()&^g.Bits(board.Vacant)
	lead := bits.OnesCount64(covered) / 2 % 2
	if d.ToMove(p) == 1 {
		lead = -lead
	}
	var search origin.Search[tiling]
	return d.Extent(g, search.Clears(tiling{covered, lead}, func(t tiling, try func(tiling) bool) bool {
		v, h := b.First(t.cells, domino.Vertical), b.First(t.cells, domino.Horizontal)
		return v != 0 && try(tiling{t.cells ^ v, t.lead - 1}) || h != 0 && try(tiling{t.cells ^ h, t.lead + 1})
	}))
}

func (d *game) Shape() games.Shape {
	shape := games.Shape{KeyBits: d.packing.KeyBits()}
	// Where both players can move, alternate moves make over a quarter of all coverings.
	if min(d.Size.Rows, d.Size.Cols) > 1 {
		shape.Estimate = d.Estimate(d.board.Coverings()/4, d.symmetry.Count)
	}
	return shape
}

// stored returns the turn bit of a key with that turn (0 for v, 1 for h), and
// the first of the images from which its bitboard is chosen.
func (d *game) stored(turn uint64) (bit uint64, first int) {
	if d.transposes && turn == 1 {
		return 0, board.Transpose
	}
	return turn, 0
}

func (d *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != d.Size {
		return dst, false
	}
	turn, first := d.stored(uint64(d.ToMove(p) - 1))
	images := d.symmetry.Images(g.Bits(board.Vacant))
	return append(dst, d.packing.Pack(turn, slices.Min(images[first:first+d.symmetry.Count]))), true
}

func (d *game) Position(k games.Key) games.Position {
	turn, empty := d.packing.Unpack(k)
	g := d.board.Grid(empty)
	g.Turn = turns[turn&1]
	return g.Position()
}

// Layer is half the empty cells.
func (d *game) Layer(k games.Key) uint64 {
	_, empty := d.packing.Unpack(k)
	return uint64(bits.OnesCount64(empty) / 2)
}

func (d *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	turn, empty := d.packing.Unpack(k)
	cells, step := d.board.Fits(empty, domino.Way(turns[turn&1]))
	if cells == 0 {
		return dst, -1
	}
	next, first := d.stored(turn ^ 1)
	images := d.symmetry.Images(empty)
	for cell := range board.Each(cells) {
		dst = append(dst, games.Option{Key: d.packing.Pack(next, d.symmetry.LeastWithout(&images, first, cell, cell+step))})
	}
	return dst, 0
}
