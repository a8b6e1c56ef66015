// Package checkers is the endings of English draughts with up to six pieces, with
// the plies to the end. Men move forwards and kings one step either way. A capture
// is forced; any may be chosen, and it must be completed. Crowning ends the move.
// Whoever has no move loses, and there is no forty-move rule.
//
// A tier is an ending: so many men and kings a side. It is stored with Black as
// the side that has more pieces, or else more kings, and where the sides are alike
// with Black to move; other positions are turned round. Endings go by their
// pieces, then their men, then White's pieces and White's men, all rising. Before
// them comes one slot for every position whose side to move has no pieces.
//
// One piece is the runner: the lowest of the rarest kind, and of equally rare
// kinds the first of White's kings, Black's kings, White's men and Black's men.
// Within a tier a slot has these digits, from the top:
//
//	turn | White's kings | White's men | Black's kings | Black's men | the runner's square
//
// A kind's digit ranks the set of its squares, without the runner's, among the sets
// of that size in their order as numbers; men have 28 squares. Kinds are ranked
// apart, which leaves a third of the slots void, but makes a step change one digit
// and lets the solver take the runner's 32 squares at once.
package checkers

import (
	"fmt"
	"math/bits"
	"strconv"
	"sync"

	"github.com/mexbase/mexbase/games"
)

const (
	name    = "checkers"
	example = "B:WK10:BK1,3"
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "Checkers (English draughts) endings of up to six pieces",
		About: "Black, who is player 1, starts on squares 1 to 12. Men move forwards, and kings one step either way. " +
			"A capture is forced; any may be chosen, and it must be completed. Crowning ends the move. " +
			"Whoever has no move loses, and play that never ends is a draw: there is no forty-move rule.",
		Notation: "PDN's FEN: the side to move, then White's and Black's squares, with K before a king's. " +
			"A step is 11-15, and a capture 9x18x27, or 9x27 if that is clear.",
		Flags: []games.Flag{{
			Name: "pieces", Type: games.IntFlag, Required: true, Min: 2, Max: maxPieces, Extent: true,
			Usage: "every ending of up to this many pieces",
		}},
		Example:         games.Params{games.IntParam("pieces", 3)},
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	*index
	// offsets is for the solver, so a lookup does not list them.
	offsets func() []offsets
}

func newGame(args games.Args) (games.Game, error) {
	g := &game{index: newIndex(int(args.Int("pieces")))}
	g.offsets = sync.OnceValue(g.listOffsets)
	return g, nil
}

func (g *game) Rules() games.Rules {
	return games.Rules{
		Game: name, Kind: games.WinDrawLoss,
		Extent: games.Params{games.IntParam("pieces", g.pieces)}, Label: name + "-" + strconv.Itoa(g.pieces),
	}
}

// Start has kings on the two back rows, with Black's the more if they are not equal.
func (g *game) Start() games.Position {
	var b board
	b.of[black.kings()], b.of[white.kings()] = 1<<((g.pieces+1)/2)-1, bits.Reverse32(1<<(g.pieces/2)-1)
	return b.position()
}

func (*game) Parse(text string) (games.Position, error) {
	b, err := parse(text)
	if err != nil {
		return "", fmt.Errorf("%w; a position is PDN's FEN, such as %s", err, example)
	}
	return b.position(), nil
}

func (b *board) describe(m move) games.Move {
	next := b.after(m)
	return games.Move{Name: m.String(), To: next.position()}
}

func (*game) Moves(p games.Position) ([]games.Move, error) {
	b := read(p)
	var room [usualMoves]move
	legal := b.moves(room[:0])
	moves := make([]games.Move, len(legal))
	for i, m := range legal {
		moves[i] = b.describe(m)
	}
	return moves, nil
}

func (*game) ParseMove(p games.Position, name string) (games.Move, error) {
	b := read(p)
	m, err := parseMove(name, b.moves(nil))
	if err != nil {
		return games.Move{}, err
	}
	return b.describe(m), nil
}

func (*game) ToMove(p games.Position) games.Player { return games.Player(read(p).turn) + 1 }

func (*game) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	if player != 1 && player != 2 {
		return "", fmt.Errorf("the player to move is 1 (Black) or 2 (White), not %d", player)
	}
	b := read(p)
	b.turn = colour(player - 1)
	if err := b.impossible(); err != nil {
		return "", err
	}
	return b.position(), nil
}

func (*game) Cover(p games.Position) games.Params {
	b := read(p)
	if n := bits.OnesCount32(b.occupied()); n <= maxPieces {
		return games.Params{games.IntParam("pieces", max(n, 2))}
	}
	return nil
}
