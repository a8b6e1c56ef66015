package board

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/mexbase/mexbase/games"
)

// PairName names a move by two cells, the earlier first, as in "a1-b1".
func (s Size) PairName(a, b int) string { return s.Name(a) + "-" + s.Name(b) }

var pair = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-z]+\d+)-?([a-z]+\d+)$`) })

// FindMove returns the move of that name. The two cells of a pair may come in
// either order, and without their hyphen. The error gives rule, which says what
// a legal move is.
func FindMove(g games.Game, p games.Position, name, rule string) (games.Move, error) {
	moves, err := g.Moves(p)
	if err != nil {
		return games.Move{}, err
	}
	if len(moves) == 0 {
		return games.Move{}, errors.New("the game is over")
	}
	forwards := strings.ToLower(name)
	backwards := forwards
	if cells := pair().FindStringSubmatch(forwards); cells != nil {
		forwards, backwards = cells[1]+"-"+cells[2], cells[2]+"-"+cells[1]
	}
	for _, m := range moves {
		if m.Name == forwards || m.Name == backwards {
			return m, nil
		}
	}
	return games.Move{}, fmt.Errorf("a move is %s, such as %s", rule, moves[0].Name)
}
