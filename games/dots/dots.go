// Package dots is Dots-and-Boxes. The players take turns to draw a line between
// neighbouring dots. Whoever draws the fourth side of a box scores it and must
// move again. When every line is drawn, more boxes win.
//
// A position is a picture of the board, which shows who has each box and who is
// to move. Neither changes what is still to be won, so a key is only the lines
// not yet drawn, numbered in reading order:
//
//	picture       lines         key
//	+ - + . +     + 0 + 1 +
//	i 1 i . .     2   3   4     1010010
//	+ - + . +     + 5 + 6 +
//
// The least of its mirror images serves them all.
package dots

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

const (
	name    = "dots-and-boxes"
	example = "+-+.+/i1i../+-+.+/...../+.+.+:1"
	// maxSide is the longest strip of boxes that has at most 64 lines.
	maxSide = 21
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "draw lines between dots; a completed box scores and moves again",
		About: "The players take turns to draw a line between neighbouring dots. Whoever draws the fourth side of a box " +
			"scores it and must move again. When every line is drawn, more boxes win. " +
			"--rows and --cols count boxes, and a board has at most 64 lines.",
		Notation: "A picture of the board, row by row from the top with / between them, then :1 or :2 for the player to move: " +
			legend + ". 2x3 is the empty board of 2 by 3 boxes. " +
			"A move is the two dots that it joins, as in a1-b1: columns are letters and rows count from the top.",
		Flags:           board.Flags(maxSide),
		Example:         board.Size{Rows: 2, Cols: 2}.Params(),
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	board.Setup
	board.Turns
	// lines holds the cell of the picture for each bit of a key.
	lines []int
	// boxes holds the four sides of the one or two boxes beside each line.
	boxes    [board.MaxCells][2]uint64
	symmetry *board.Symmetry
}

func newGame(args games.Args) (games.Game, error) {
	setup, err := board.NewSetup(games.Rules{Game: name, Kind: games.Scoring}, "", notation(), args)
	if err != nil {
		return nil, err
	}
	picture := empty(setup.Size)
	d := &game{Setup: setup, Turns: players, lines: undrawn(picture)}
	d.symmetry = board.NewSymmetry(picture.Size, d.lines, setup.Symmetric)
	sides := map[int]uint64{}
	for bit, line := range d.lines {
		for _, box := range boxesBeside(picture, line) {
			sides[box] |= 1 << bit
		}
	}
	for bit, line := range d.lines {
		for i, box := range boxesBeside(picture, line) {
			d.boxes[bit][i] = sides[box]
		}
	}
	return d, nil
}

// play draws a line, and returns the picture and the boxes that it completes.
func play(g board.Grid, line int) (after board.Grid, taken []int) {
	after = g.Clone()
	after.Marks[line] = roleOf(g, line)
	for _, box := range boxesBeside(g, line) {
		if closed(after, box) {
			after.Marks[box] = g.Turn
			taken = append(taken, box)
		}
	}
	if taken == nil {
		after.Turn = board.MarkOf(players, board.PlayerOf(players, g.Turn).Other())
	}
	return after, taken
}

func (*game) Moves(p games.Position) ([]games.Move, error) {
	g := board.Read(p)
	var moves []games.Move
	for _, line := range undrawn(g) {
		after, taken := play(g, line)
		moves = append(moves, games.Move{Name: lineName(g, line), To: after.Position(), Points: int64(len(taken)), Again: taken != nil})
	}
	return moves, nil
}

func (d *game) ParseMove(p games.Position, move string) (games.Move, error) {
	return board.FindMove(d, p, move, "two neighbouring dots that no line joins yet")
}

func (*game) Points(p games.Position) (points [2]int64) {
	marks := board.Read(p).Marks
	for i := range points {
		points[i] = int64(bytes.Count(marks, []byte{players[i]}))
	}
	return points
}

func (*game) Score(_ games.Position, stored int64) int64 { return stored }

// Cover never names a start, as lines may be drawn in any order.
func (d *game) Cover(p games.Position) games.Params { return d.Extent(board.Read(p), true) }

func (*game) Draw(p games.Position) (games.Drawing, bool) {
	g := board.Read(p)
	d := g.Draw(games.StyleLines, players)
	for cell := range d.Cells {
		switch role := roleOf(g, cell); {
		case role == dot:
			d.Cells[cell].State = games.Dot
		case role == box && closed(g, cell):
			d.Cells[cell].State = games.Piece
		}
	}
	// Only the rows and columns of dots have names.
	for _, labels := range [][]string{d.RowLabels, d.ColLabels} {
		for i := len(labels) - 1; i > 0; i -= 2 {
			labels[i], labels[i-1] = labels[i/2], ""
		}
	}
	for _, line := range undrawn(g) {
		_, taken := play(g, line)
		d.Clicks = append(d.Clicks, games.Click{Move: lineName(g, line), Cells: []int{line}, Changes: append(taken, line)})
	}
	return d, true
}

func (d *game) Shape() games.Shape {
	return games.Shape{KeyBits: len(d.lines), LayerIsDistance: true, Estimate: d.Estimate(math.Ldexp(1, len(d.lines)), d.symmetry.Count)}
}

// Layer is the number of lines still to be drawn.
func (*game) Layer(k games.Key) uint64 { return uint64(bits.OnesCount64(k.Lo)) }

func (d *game) Keys(p games.Position, dst []games.Key) ([]games.Key, bool) {
	g := board.Read(p)
	if boxesOf(g.Size) != d.Size {
		return dst, false
	}
	var open uint64
	for bit, line := range d.lines {
		if g.Marks[line] == board.Vacant {
			open |= 1 << bit
		}
	}
	return append(dst, games.Key{Lo: d.symmetry.Least(open)}), true
}

// Position gives the completed boxes to nobody.
func (d *game) Position(k games.Key) games.Position {
	g := empty(d.Size)
	for bit, line := range d.lines {
		if k.Lo>>bit&1 == 0 {
			g.Marks[line] = roleOf(g, line)
		}
	}
	return g.Position()
}

func (d *game) Options(k games.Key, dst []games.Option) ([]games.Option, int32) {
	images := d.symmetry.Images(k.Lo)
	for bit := range board.Each(k.Lo) {
		var points int32
		for _, sides := range d.boxes[bit] {
			if k.Lo&sides == 1<<bit {
				points++
			}
		}
		key := games.Key{Lo: d.symmetry.LeastWithout(&images, 0, bit, bit)}
		dst = append(dst, games.Option{Key: key, Points: points, Again: points > 0})
	}
	return dst, 0
}
