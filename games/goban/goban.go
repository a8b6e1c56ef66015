// Package goban is Go on small boards, with simple ko, area scoring and no
// history: endless play scores 0.
//
// The index has two tiers. The first holds the finished games, a slot for each
// margin. The second holds the rest, seen by the player to move, in three planes:
// after a stone, after a pass, and under a ko ban. With komi, which tells the
// colours apart, each tier is there for Black to move and then again for White.
//
// A plane is a run of blocks, one for each set of occupied points that is the
// least of its mirror images, in rising order; in the ko plane, one for each such
// set and each empty point with no empty neighbour. Within a block, a bit for each
// stone in reading order says whether it is the mover's. The stones around a ko
// are the opponent's, and take no bit. A block has at least 64 slots.
//
//	x o .     occupied   000 010 011
//	. x .     slot           1    01     Black to move
//	. . .
//
// Where mirror images fall in one block or plane, the lowest slot serves them all.
// The others are void, as are the slots in which a chain has no liberty.
package goban

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

const (
	name = "go"
	// maxPoints bounds the board of a table: the index keeps 12 bytes for each set of points.
	maxPoints = 21
	maxKomi   = 100
	passName  = "pass"
)

// Spec returns the catalogue entry.
func Spec() games.Spec {
	return games.Spec{
		Name:    name,
		Summary: "Go on a small board, with simple ko and area scoring",
		About: "Black begins. A turn is a stone or a pass. Opposing chains with no liberty are removed, and suicide is illegal. " +
			"A ko may not be taken back at once. Two passes in a row end the game; the score is Black's area less White's and the komi, " +
			"with nothing removed as dead. There is no superko, and endless play scores 0. A board has at most 21 points.",
		Notation: "The rows from the top, with / between them: x is Black, who is player 1, o is White, and . is empty; 3x3 is the empty board. " +
			"After a colon comes the player to move (x if left out), and then ,ko=B2 for a banned point, ,pass after one pass or ,over after two. " +
			"A move is pass, or a point as in GTP: B2 is in the second column, and the second row from the bottom.",
		Flags: []games.Flag{
			{Name: "rows", Usage: "the number of rows", Required: true, Min: 1, Max: maxPoints, Extent: true},
			{Name: "cols", Usage: "the number of columns", Required: true, Min: 1, Max: maxPoints, Extent: true},
			{Name: "komi", Type: games.TextFlag, Usage: "whole points taken from Black's margin at the end"},
		},
		Example:         board.Size{Rows: 3, Cols: 3}.Params(),
		ExamplePosition: example,
		New:             newGame,
	}
}

type game struct {
	rules games.Rules
	size  board.Size
	komi  int
	index func() *index
}

func newGame(args games.Args) (games.Game, error) {
	g := &game{size: board.Size{Rows: int(args.Int("rows")), Cols: int(args.Int("cols"))}}
	if g.size.Cells() > maxPoints {
		return nil, fmt.Errorf("a %v board has %d points, and the limit is %d; give smaller --rows or --cols", g.size, g.size.Cells(), maxPoints)
	}
	if text, ok := args.Lookup("komi"); ok {
		var err error
		if g.komi, err = parseKomi(text); err != nil {
			return nil, err
		}
	}
	g.rules = games.Rules{Game: name, Kind: games.Scoring, Extent: g.size.Params(), Label: name + "-" + g.size.String()}
	if g.komi != 0 {
		g.rules.Params = games.Params{games.IntParam("komi", g.komi)}
		g.rules.Label += "-komi" + strconv.Itoa(g.komi)
	}
	g.index = sync.OnceValue(func() *index { return newIndex(g.size, g.komi) })
	return g, nil
}

func parseKomi(text string) (int, error) {
	komi, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case err != nil || !(komi >= -maxKomi && komi <= maxKomi):
		return 0, fmt.Errorf("--komi %.20q is not a whole number from %d to %d", text, -maxKomi, maxKomi)
	case komi != float64(int(komi)):
		return 0, fmt.Errorf("--komi %v is not whole. Scores are whole numbers here, and half a point could not rule out draws, "+
			"since endless play scores 0; give %d", komi, int(komi))
	}
	return int(komi), nil
}

func (g *game) Rules() games.Rules { return g.rules }

func (g *game) Start() games.Position { return spell(g.size, state{}) }

func (g *game) Parse(text string) (games.Position, error) { return parse(text) }

func (g *game) Moves(p games.Position) ([]games.Move, error) {
	size, s := read(p)
	if s.passes == over {
		return nil, nil
	}
	var moves []games.Move
	geo := newGeometry(size)
	for point := range board.Each(geo.open(s)) {
		if after, legal := geo.place(s, 1<<point); legal {
			moves = append(moves, games.Move{Name: pointName(size, point), To: spell(size, after)})
		}
	}
	return append(moves, games.Move{Name: passName, To: spell(size, s.pass())}), nil
}

func (g *game) ParseMove(p games.Position, text string) (games.Move, error) {
	size, s := read(p)
	if s.passes == over {
		return games.Move{}, errors.New("the game is over")
	}
	if strings.EqualFold(text, passName) {
		return games.Move{Name: passName, To: spell(size, s.pass())}, nil
	}
	point, err := parsePoint(size, text)
	if err != nil {
		return games.Move{}, fmt.Errorf("a move is pass or a point; %w", err)
	}
	move := games.Move{Name: pointName(size, point)}
	if (s.mine|s.theirs)>>point&1 != 0 {
		return games.Move{}, fmt.Errorf("there is a stone on %s", move.Name)
	}
	if s.ban == 1<<point {
		return games.Move{}, fmt.Errorf("%s would take back the ko at once; play elsewhere or pass", move.Name)
	}
	geo := newGeometry(size)
	after, legal := geo.place(s, 1<<point)
	if !legal {
		return games.Move{}, fmt.Errorf("%s is suicide: it takes nothing, and its chain would have no liberty", move.Name)
	}
	move.To = spell(size, after)
	return move, nil
}

func (g *game) End(p games.Position) (int64, error) {
	size, s := read(p)
	geo := newGeometry(size)
	return int64(withKomi(geo.area(s.mine, s.theirs), g.komi, s.white)), nil
}

// withKomi turns the mover's lead in area into the mover's margin.
func withKomi(area, komi int, white bool) int {
	if white {
		return area + komi
	}
	return area - komi
}

func (g *game) ToMove(p games.Position) games.Player {
	_, s := read(p)
	return s.mover()
}

func (g *game) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	size, s := read(p)
	switch {
	case player != 1 && player != 2:
		return "", fmt.Errorf("the player to move is 1 or 2, not %d", player)
	case player == s.mover():
		return p, nil
	case s.ban != 0:
		return "", fmt.Errorf("the ko bans player %d, so it is that player's turn; leave out the ko or --to-move", s.mover())
	}
	s.mine, s.theirs, s.white = s.theirs, s.mine, !s.white
	return spell(size, s), nil
}

func (g *game) Cover(p games.Position) games.Params {
	if size, _ := read(p); size.Cells() <= maxPoints {
		return size.Params()
	}
	return nil
}
