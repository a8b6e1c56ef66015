package chess

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/movetext"
)

func (*game) Gloss(p games.Position, result int, plies uint64) string {
	b := read(p)
	switch {
	case result == 0 && len(b.moves(nil)) == 0:
		return "Stalemate."
	case result == 0:
		return ""
	case plies == 0:
		return "Checkmate."
	case result < 0:
		b.turn = b.turn.other()
	}
	return fmt.Sprintf("%v gives mate in %d.", b.turn, (plies+1)/2)
}

// A scoresheet is a position with the counters of the game that led to it.
type scoresheet struct {
	board
	counters
}

// follow plays the legal move of that name, and returns its SAN.
func (s *scoresheet) follow(name string) string {
	legal := s.moves(nil)
	for _, m := range legal {
		if m.String() != name {
			continue
		}
		if s.quiet++; s.captures(m) || s.at(m.from).kind == pawn {
			s.quiet = 0
		}
		san := string(s.appendSAN(nil, m, legal))
		s.board, s.number = s.play(m), s.number+int(s.turn)
		return san
	}
	return name
}

// replay carries the counters that were typed through the moves played since.
func (g *game) replay(h games.History) scoresheet {
	first, n, err := parse(h.Text)
	if err != nil { // the start was asked for
		first, n = read(g.start), counters{number: 1}
	}
	s, last := scoresheet{first, n}, read(h.Position)
	s.turn = last.turn ^ colour(len(h.Played)%2)
	for _, name := range h.Played {
		s.follow(name)
	}
	s.board = last
	return s
}

// fiftyMoves is the plies after which a player who is not mated may claim a draw.
const fiftyMoves = 100

func (g *game) Caveat(h games.History, plies uint64, line iter.Seq[string]) string {
	s := g.replay(h)
	if uint64(s.quiet)+plies <= fiftyMoves {
		return ""
	}
	for name := range line {
		if s.quiet >= fiftyMoves {
			return "best play passes fifty moves with no capture or pawn move; the table ignores the fifty-move rule, under which this may be a draw"
		}
		s.follow(name)
	}
	return ""
}

func (g *game) Transcript(h games.History, line []string) games.Transcript {
	s := g.replay(h)
	fen := fmt.Sprintf("%s %d %d", s.appendFields(nil), s.quiet, s.number)
	first, moves := s, make([]string, len(line))
	for i, name := range line {
		moves[i] = s.follow(name)
	}
	result := "*"
	if s.mated() {
		result = [...]string{"0-1", "1-0"}[s.turn]
	} else if len(s.moves(nil)) == 0 {
		result = "1/2-1/2"
	}
	return games.Transcript{
		Tags:     []string{`[Result "` + result + `"]`, `[SetUp "1"]`, `[FEN "` + fen + `"]`},
		Movetext: movetext.Join(first.number, first.turn == black, moves, result),
	}
}

func (*game) Obstacle(p games.Position) string {
	if b := read(p); bits.OnesCount64(b.occupied()) > maxPieces {
		return fmt.Sprintf("it has %d pieces, and the most is %d", bits.OnesCount64(b.occupied()), maxPieces)
	}
	return "it has a right to castle; write - in FEN's third field to ask without"
}
