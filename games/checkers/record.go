package checkers

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/movetext"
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
	return games.Transcript{
		Tags:     []string{`[GameType "21"]`, `[FEN "` + string(h.Position) + `"]`},
		Movetext: movetext.Join(1, read(h.Position).turn == white, line, "*"),
	}
}

func (*game) Obstacle(p games.Position) string {
	b := read(p)
	return fmt.Sprintf("it has %d pieces, and the most is %d", bits.OnesCount32(b.occupied()), maxPieces)
}
