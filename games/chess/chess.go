// Package chess is the endings of chess with up to five pieces, by distance to
// mate. There is no fifty-move rule, and no table holds a right to castle. A
// position is legal if the side not to move is not in check.
//
// An ending is stored with White as the side that its name gives first; the
// other colouring is turned over. Endings go by their number of pieces, then of
// pawns, then strongest first. Each has a tier for every pawn structure that is
// no greater than its mirror image, and where both sides have pawns it is
// followed by an ending of the positions with a legal capture en passant.
// Within a tier a slot is, from the top:
//
//	turn | white king | White's officers | Black's officers | black king
//
// Officers go from queen to knight, and like ones in rising order. A square is
// six bits, 8 x rank + file. Without pawns the white king is in the triangle
// a1-d1-d4, and it and the first officer count as one number below 528; of two
// such images the lesser is stored. With pawns that are their own mirror image
// the white king is on the files a to d. Each turn is padded to 4096 slots.
//
// The black king comes last, so a word of 64 slots is a bitboard of its squares.
// It moves in all of them with a few shifts, and any other piece moves from one
// word to another with one mask, for the squares on which the king is in its way.
package chess

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"sync"

	"github.com/mexbase/mexbase/games"
)

const (
	name    = "chess"
	example = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "Chess endings of up to five pieces, by distance to mate",
		About: "Chess, with White as player 1. Remoteness is the plies to mate, and play that never ends is a draw. " +
			"The fifty-move rule is ignored, and no table holds a position with a right to castle.",
		Notation: "FEN, with or without its counters, or EPD; underscores may stand for spaces. " +
			"A move is in UCI, such as e7e8q, or in SAN, such as e8=Q+.",
		Flags: []games.Flag{
			{Name: "pieces", Type: games.IntFlag, Min: 3, Max: maxPieces + 1, Extent: true, Usage: "every ending of up to this many pieces, kings and pawns included; 6 is refused, with its cost"},
			{Name: "material", Type: games.TextFlag, Extent: true, Usage: "one ending, such as KRPvKR, for either colour and with all that it can turn into"},
		},
		Example:         games.Params{games.IntParam("pieces", 3)},
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	index
	rules games.Rules
	start games.Position
	// tiers is for the solver, so a lookup does not list them.
	tiers func() []tier
}

// starts holds the ending that a table of so many pieces starts in.
var starts = [maxPieces + 1]string{3: "KRvK", 4: "KQvKR", 5: "KRPvKR"}

func newGame(args games.Args) (games.Game, error) {
	pieces, ending := int(args.Int("pieces")), args.Get("material")
	switch {
	case args.Has("pieces") == args.Has("material"):
		return nil, errors.New("chess needs one of --pieces and --material, such as --pieces 4 or --material KRPvKR")
	case pieces > maxPieces:
		return nil, tooCostly("--pieces "+strconv.Itoa(pieces), upTo(pieces))
	case pieces > 0:
		ending = starts[pieces]
	}
	m, err := parseMaterial(ending)
	if err != nil {
		return nil, err
	}
	prepare()
	extent, endings := games.Param{Name: "material", Value: m.String()}, successors(m)
	if pieces > 0 {
		extent, endings = games.IntParam("pieces", pieces), upTo(pieces)
	}
	start := m.start()
	g := &game{
		index: newIndex(endings), start: start.position(),
		rules: games.Rules{Game: name, Kind: games.WinDrawLoss, Extent: games.Params{extent}, Label: name + "-" + extent.Value},
	}
	g.tiers = sync.OnceValue(g.listTiers)
	return g, nil
}

func (g *game) Rules() games.Rules    { return g.rules }
func (g *game) Start() games.Position { return g.start }

func (*game) Parse(text string) (games.Position, error) {
	b, _, err := parse(text)
	if err != nil {
		return "", fmt.Errorf("%w; a position is FEN, such as %s", err, example)
	}
	return b.position(), nil
}

func (*game) Moves(p games.Position) ([]games.Move, error) {
	b := read(p)
	var room [usualMoves]move
	legal := b.moves(room[:0])
	moves := make([]games.Move, len(legal))
	for i, m := range legal {
		moves[i] = b.describe(m, legal)
	}
	return moves, nil
}

// describe spells one of the legal moves. Its three texts share one allocation.
func (b *board) describe(m move, legal []move) games.Move {
	var room [128]byte
	text := m.appendUCI(room[:0])
	uci := len(text)
	text = b.appendSAN(text, m, legal)
	san := len(text)
	next := b.play(m)
	all := string(next.appendPosition(text))
	return games.Move{Name: all[:uci], SAN: all[uci:san], To: games.Position(all[san:])}
}

func (*game) ParseMove(p games.Position, name string) (games.Move, error) {
	b := read(p)
	legal := b.moves(nil)
	m, err := b.parseMove(name, legal)
	if err != nil {
		return games.Move{}, err
	}
	return b.describe(m, legal), nil
}

func (*game) End(p games.Position) (int64, error) {
	if b := read(p); b.inCheck(b.turn) {
		return -1, nil
	}
	return 0, nil
}

func (*game) ToMove(p games.Position) games.Player { return games.Player(read(p).turn) + 1 }

func (*game) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	if player != 1 && player != 2 {
		return "", fmt.Errorf("the player to move is 1 (White) or 2 (Black), not %d", player)
	}
	b := read(p)
	if turn := colour(player - 1); turn != b.turn {
		b.turn, b.passed = turn, 0
	}
	if err := b.impossible(); err != nil {
		return "", err
	}
	return b.position(), nil
}

func (*game) Cover(p games.Position) games.Params {
	b := read(p)
	if b.castling != 0 || bits.OnesCount64(b.occupied()) > maxPieces {
		return nil
	}
	return games.Params{{Name: "material", Value: b.material().named().String()}}
}

// Notice warns of a position that does not say whose move it is.
func (*game) Notice(text string) string {
	if len(fieldsOf(text)) > 1 {
		return ""
	}
	b, _, _ := parse(text)
	return fmt.Sprintf("the position names no side to move, so it is taken as %v's move unless --to-move says otherwise; add w or b to say which", b.turn)
}
