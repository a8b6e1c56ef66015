// Package cram is Cram. The players take turns to lay a domino, either way, on
// two empty cells. Whoever cannot move loses, or in misère play wins.
//
// A key is a bitboard of empty cells. In normal play the board falls into
// connected parts whose Grundy values add by xor, so a key is one part, moved
// to the top left corner. A lone cell is no part; key 0 is "nothing left".
//
//	. x . .         . . x x     . x x x
//	x x x .    =    x . x x  +  . x x x
//	. . x x         x x x x     x x x x
//
// The least of a part's mirror images that fit the board serves them all.
// Misère values do not add, so there a key is the whole board.
package cram

import (
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/domino"
	"github.com/mexbase/mexbase/games/internal/origin"
)

const (
	name    = "cram"
	example = "v.../v.hh/...."
)

var ways = [...]domino.Way{domino.Vertical, domino.Horizontal}

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "lay dominoes either way until none fits",
		About: "The players take turns to lay a domino, either way, on two empty cells. " +
			"Whoever cannot move loses, or with --misere wins. A board has at most 64 cells.",
		Notation: "The rows from the top, with / between them; " + domino.Legend +
			". 3x4 is the empty board of 3 rows and 4 columns. " +
			"A move is its two cells, as in a1-b1: columns are letters and rows count from the top.",
		Flags:           board.Flags(board.MaxCells, games.MisereFlag()),
		Example:         board.Size{Rows: 3, Cols: 4}.Params(),
		ExamplePosition: example,
		New:             newGame,
	}
}

// A game is played on whole boards, as misère Cram is.
type game struct {
	board.Setup
	board    domino.Board
	symmetry *board.Symmetry
}

func newGame(args games.Args) (games.Game, error) {
	rules, suffix := games.Rules{Game: name, Kind: games.Normal}, ""
	if misere := games.MisereFlag().Name; args.Bool(misere) {
		rules.Kind, rules.Params, suffix = games.Misere, games.Params{{Name: misere, Value: "true"}}, "-misere"
	}
	setup, err := board.NewSetup(rules, suffix, domino.Notation(example), args)
	if err != nil {
		return nil, err
	}
	c := &game{setup, domino.New(setup.Size), board.NewSymmetry(setup.Size, nil, setup.Symmetric)}
	if rules.Kind == games.Normal {
		return newParted(c), nil
	}
	return c, nil
}

func (*game) Moves(p games.Position) ([]games.Move, error) {
	return domino.Moves(board.Read(p), ways[:]...), nil
}

func (c *game) ParseMove(p games.Position, move string) (games.Move, error) {
	return board.FindMove(c, p, move, "two empty cells that share a side")
}

func (*game) Draw(p games.Position) (games.Drawing, bool) {
	return domino.Draw(board.Read(p), "", ways[:]...), true
}

// Cover asks whether dominoes can have covered the cells that are not empty.
func (c *game) Cover(p games.Position) games.Params {
	g := board.Read(p)
	b := domino.New(g.Size)
	var search origin.Search[uint64]
	return c.Extent(g, search.Clears(g.All()&^g.Bits(board.Vacant), func(cells uint64, try func(uint64) bool) bool {
		v, h := b.First(cells, domino.Vertical), b.First(cells, domino.Horizontal)
		return v != 0 && try(cells^v) || h != 0 && try(cells^h)
	}))
}

func (c *game) Shape() games.Shape {
	return games.Shape{KeyBits: c.Size.Cells(), Estimate: c.Estimate(c.board.Coverings(), c.symmetry.Count)}
}

func (c *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if g.Size != c.Size {
		return dst, false
	}
	return append(dst, games.Key{Lo: c.symmetry.Least(g.Bits(board.Vacant))}), true
}

func (c *game) Position(k games.Key) games.Position { return c.board.Grid(k.Lo).Position() }

// Layer is half the empty cells.
func (*game) Layer(k games.Key) uint64 { return uint64(bits.OnesCount64(k.Lo) / 2) }

func (c *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	images := c.symmetry.Images(k.Lo)
	for _, way := range ways {
		cells, step := c.board.Fits(k.Lo, way)
		for cell := range board.Each(cells) {
			dst = append(dst, games.Option{Key: games.Key{Lo: c.symmetry.LeastWithout(&images, 0, cell, cell+step)}})
		}
	}
	return dst, 0
}
