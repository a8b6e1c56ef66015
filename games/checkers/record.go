package checkers

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"

	"github.com/mexbase/mexbase/games"
)

func (*game) Gloss(p games.Position, result int, plies uint64) string {
	side := read(p).turn
	switch {
	case result == 0:
		return ""
	case plies == 0:
		return fmt.Sprintf("%v has no move.", side)
	case result < 0:
		side = side.other()
	}
	return fmt.Sprintf("%v wins.", side)
}

func (*game) Caveat(games.History, uint64, iter.Seq[string]) string { return "" }

// Transcript leaves the result open, since programs disagree on whom 1-0 names as the winner.
func (*game) Transcript(h games.History, line []string) games.Transcript {
	var words []string
	for i, name := range line {
		if ply := i + int(read(h.Position).turn); ply%2 == 0 {
			words = append(words, fmt.Sprintf("%d.", ply/2+1))
		} else if i == 0 {
			words = append(words, "1...")
		}
		words = append(words, name)
	}
	return games.Transcript{
		Tags:     []string{`[GameType "21"]`, `[FEN "` + string(h.Position) + `"]`},
		Movetext: strings.Join(append(words, "*"), " "),
	}
}

func (*game) Obstacle(p games.Position) string {
	b := read(p)
	return fmt.Sprintf("it has %d pieces, and the most is %d", bits.OnesCount32(b.occupied()), maxPieces)
}
