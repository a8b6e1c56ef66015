// Package mnk is the m,n,k game, of which tic-tac-toe is 3,3,3. The players take
// turns to mark an empty cell. The first to have k marks in a line, across, down
// or on a diagonal, wins; a full board without a line is a draw.
//
// A key is two bitboards: the marked cells, then those of the player who moved
// last. The least of a position's mirror images serves them all.
//
//	x o .                c3 ... a1
//	. x .     marked     000 010 011
//	. . .     last (x)   000 010 001
package mnk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

const (
	name      = "mnk"
	ticTacToe = "tictactoe"
	// classic is the rows, the columns and the line of tic-tac-toe.
	classic = 3
	example = "x../.o./..."
)

// Specs returns the catalogue entries of the m,n,k game and of tic-tac-toe.
func Specs() []games.Spec {
	general := games.Spec{
		Name:    name,
		Summary: "the m,n,k game: k marks in a line on any board",
		About: "The players take turns to mark an empty cell. The first to have k marks in a line, across, down " +
			"or on a diagonal, wins; a full board without a line is a draw. A board has at most 64 cells.",
		Notation: "The rows from the top, with / between them: x is player 1, who moves first, o is player 2, and . is empty. " +
			"3x4 is the empty board of 3 rows and 4 columns. A move is a cell, as in b2: columns are letters and rows count from the top.",
		Flags: board.Flags(board.MaxCells,
			games.Flag{Name: "k", Usage: "the length of a winning line", Required: true, Min: 1, Max: board.MaxCells}),
		Example:         append(board.Size{Rows: classic, Cols: 4}.Params(), games.IntParam("k", classic)),
		ExamplePosition: "x.../.o../....",
		New:             newGame,
	}
	named := games.Spec{
		Name:    ticTacToe,
		Summary: "noughts and crosses: mnk with three in a line",
		About: "The players take turns to mark an empty cell of a 3x3 board. The first to have three marks in a line wins; " +
			"a full board without a line is a draw. It is mnk --rows 3 --cols 3 --k 3, and a table of either answers for both.",
		Notation: general.Notation + " Nine cells need no slashes.",
		Flags: board.Flags(board.MaxCells,
			games.Flag{Name: "k", Usage: "the length of a winning line, which is always 3", Required: true, Min: 1, Max: board.MaxCells}),
		ExamplePosition: example,
		New: func(args games.Args) (games.Game, error) {
			if k := args.Int("k"); k != classic {
				return nil, fmt.Errorf("%s is won by %d in a line; for another length, use %s --k %d", ticTacToe, classic, name, k)
			}
			return newGame(args)
		},
	}
	for i, f := range named.Flags {
		if f.Required {
			named.Flags[i].Required, named.Flags[i].Default = false, fmt.Sprint(classic)
		}
	}
	return []games.Spec{general, named}
}

type game struct {
	board.Setup
	board.Alternating
	lines    lines
	symmetry *board.Symmetry
	packing  board.Packing
	shape    games.Shape
}

func newGame(args games.Args) (games.Game, error) {
	k := int(args.Int("k"))
	rules := games.Rules{Game: name, Kind: games.WinDrawLoss, Params: games.Params{games.IntParam("k", k)}}
	if k == classic && args.Int("rows") == classic && args.Int("cols") == classic {
		rules.Game, rules.Label = ticTacToe, ticTacToe
	}
	// The example has one mark of each player, which is a line too many when k is 1.
	right := games.Position(example)
	if k == 1 {
		right = ".../.x./..."
	}
	notation := board.StoneNotation(right, board.FitsBitboard, func(g board.Grid) error { return check(g, k) })
	if rules.Game == ticTacToe {
		notation.Respell = nineCells
	}
	setup, err := board.NewSetup(rules, fmt.Sprintf("-k%d", k), notation, args)
	if err != nil {
		return nil, err
	}
	m := &game{
		Setup: setup, lines: newLines(setup.Size, k),
		symmetry: board.NewSymmetry(setup.Size, nil, setup.Symmetric),
		packing:  board.NewPacking(setup.Size.Cells(), setup.Size.Cells()),
	}
	positions := m.Size.StonePositions(k, func(n int) float64 { return board.Binomial(m.Size.Cells(), n) })
	m.shape = games.Shape{KeyBits: m.packing.KeyBits(), Estimate: m.Estimate(positions, m.symmetry.Count)}
	return m, nil
}

// nineCells takes nine cells with nothing between them for the board of tic-tac-toe.
func nineCells(text string) (string, error) {
	cells := strings.TrimSpace(text)
	if len(cells) != classic*classic || strings.Trim(cells, "xoXO._-") != "" {
		return text, nil
	}
	return cells[:3] + "/" + cells[3:6] + "/" + cells[6:], nil
}

// lastMarks returns the cells of the player who moved last.
func lastMarks(g board.Grid) uint64 { return g.Bits(board.MarkOf(board.Stones, g.Mover().Other())) }

// check accepts the positions in which at most the last mark made a line, and
// those are exactly the ones that play reaches.
func check(g board.Grid, k int) error {
	lines, mover, last := newLines(g.Size, k), g.Mover(), lastMarks(g)
	if lines.within(g.Bits(board.MarkOf(board.Stones, mover))) {
		return board.PlayedOn(mover)
	}
	completed := func(cell int) bool { return !lines.within(last &^ (1 << cell)) }
	if lines.within(last) && !slices.ContainsFunc(slices.Collect(board.Each(last)), completed) {
		return board.PlayedOn(mover.Other())
	}
	return nil
}

func (m *game) won(g board.Grid) bool {
	lines := newLines(g.Size, m.lines.length)
	return lines.within(lastMarks(g))
}

// open returns the cells that may be marked.
func (m *game) open(g board.Grid) uint64 {
	if m.won(g) {
		return 0
	}
	return g.Bits(board.Vacant)
}

func (m *game) Moves(p games.Position) ([]games.Move, error) {
	g := board.Read(p)
	mark := board.MarkOf(board.Stones, g.Mover())
	var moves []games.Move
	for cell := range board.Each(m.open(g)) {
		moves = append(moves, games.Move{Name: g.Name(cell), To: g.With(mark, 1<<cell).Position()})
	}
	return moves, nil
}

func (m *game) ParseMove(p games.Position, move string) (games.Move, error) {
	return board.FindMove(m, p, move, "an empty cell, by its column's letter and its row from the top")
}

func (m *game) End(p games.Position) (int64, error) {
	if m.won(board.Read(p)) {
		return -1, nil
	}
	return 0, nil
}

func (m *game) Cover(p games.Position) games.Params { return m.Extent(board.Read(p), true) }

func (m *game) Draw(p games.Position) (games.Drawing, bool) {
	g := board.Read(p)
	d := g.Draw(games.StyleMarks, board.Stones)
	d.Marked = g.Lines(m.lines.length)
	for cell := range board.Each(m.open(g)) {
		d.Clicks = append(d.Clicks, games.Click{Move: g.Name(cell), Cells: []int{cell}})
	}
	return d, true
}
