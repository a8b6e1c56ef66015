package board

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// Stones are the marks of players 1 and 2 in the games where they take turns
// to put down one each.
const Stones = "xo"

// PlayerOf returns the player whose mark this is among the two, or 0.
func PlayerOf(marks string, mark byte) games.Player {
	return games.Player(strings.IndexByte(marks, mark) + 1)
}

// MarkOf returns the player's mark among the two.
func MarkOf(marks string, p games.Player) byte { return marks[p-1] }

// StoneNotation returns the notation of a game of Stones.
func StoneNotation(example games.Position, fits func(Size) error, check func(Grid) error) Notation {
	return Notation{
		Marks:   string(Vacant) + Stones,
		Legend:  "a cell is x (player 1), o (player 2) or . (empty)",
		Aliases: map[rune]byte{'-': Vacant, '_': Vacant},
		Example: example,
		Fits:    fits,
		Check: func(g *Grid) error {
			if x, o := g.stones(); x != o && x != o+1 {
				return fmt.Errorf("there are %d x and %d o, but x moves first, so x has as many as o or one more", x, o)
			}
			return check(*g)
		},
	}
}

func (g Grid) stones() (x, o int) {
	return bytes.Count(g.Marks, []byte(Stones[:1])), bytes.Count(g.Marks, []byte(Stones[1:]))
}

// Mover returns whose turn it is in a game of Stones.
func (g Grid) Mover() games.Player {
	if x, o := g.stones(); x > o {
		return 2
	}
	return 1
}

// Alternating implements [games.Sided] for a game of Stones.
type Alternating struct{}

// ToMove counts the stones.
func (Alternating) ToMove(p games.Position) games.Player { return Read(p).Mover() }

// WithToMove accepts only the player whom the stones give the turn.
func (Alternating) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	g := Read(p)
	if mover := g.Mover(); mover != player {
		x, o := g.stones()
		return "", fmt.Errorf("with %d x and %d o it is the turn of player %d (%c); leave out --to-move", x, o, mover, MarkOf(Stones, mover))
	}
	return p, nil
}

// PlayedOn is the error for a position in which play went on after the winner
// had made a line.
func PlayedOn(winner games.Player) error {
	return fmt.Errorf("play went on after %c had made a line, but the first line ends the game", MarkOf(Stones, winner))
}

// Turns implements [games.Sided] for a game whose positions name the player to
// move after a colon. It holds the characters of players 1 and 2.
type Turns string

// ToMove reads the character.
func (t Turns) ToMove(p games.Position) games.Player { return PlayerOf(string(t), p[len(p)-1]) }

// WithToMove replaces the character.
func (t Turns) WithToMove(p games.Position, player games.Player) (games.Position, error) {
	if player != 1 && player != 2 {
		return "", fmt.Errorf("the player to move is 1 or 2, not %d", player)
	}
	return p[:len(p)-1] + games.Position(t[player-1:player]), nil
}
