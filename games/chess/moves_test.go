package chess

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	library "github.com/corentings/chess/v2"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func mustParse(t *testing.T, fen string) board {
	t.Helper()
	prepare()
	b, _, err := parse(fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return b
}

func perft(b board, depth int) (nodes int) {
	var room [usualMoves]move
	moves := b.moves(room[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		nodes += perft(b.play(m), depth-1)
	}
	return nodes
}

// perfts are the first five of the usual test positions (Chess Programming Wiki, "Perft Results").
var perfts = []struct {
	fen          string
	depth, nodes int
}{
	{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4, 197281},
	{"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97862},
	{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
	{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333},
	{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3, 62379},
}

func TestPerft(t *testing.T) {
	for _, c := range perfts {
		if got := perft(mustParse(t, c.fen), c.depth); got != c.nodes {
			t.Errorf("%s has %d nodes at depth %d, want %d", c.fen, got, c.depth, c.nodes)
		}
	}
}

// The library gives each move's UCI, SAN and the position that it leaves, along
// random games from endings and from crowded boards.
func TestMovesAgreeWithALibrary(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3")
	starts := []string{"7k/8/8/8/Q1Q5/8/Q7/K7 w - -", "7k/8/8/KPp4r/8/8/8/8 w - c6"}
	for _, c := range perfts {
		starts = append(starts, c.fen)
	}
	plies, every := 10, 8
	if ruletest.Long() {
		plies, every = 200, 1
	}
	for i, row := range published(t) {
		if i%every == 0 || strings.Contains(row.note, "passant") {
			starts = append(starts, row.fen)
		}
	}
	random := rand.New(rand.NewPCG(1, 5))
	for _, fen := range starts {
		p, err := g.Parse(fen)
		if err != nil {
			t.Fatal(err)
		}
		for range plies {
			moves := checkMoves(t, g, p)
			if len(moves) == 0 {
				break
			}
			p = moves[random.IntN(len(moves))].To
		}
	}
}

func checkMoves(t *testing.T, g games.Game, p games.Position) []games.Move {
	t.Helper()
	var theirs library.Position
	if err := theirs.UnmarshalText([]byte(p)); err != nil {
		t.Fatalf("%s: %v", p, err)
	}
	var got, want []string
	for _, m := range theirs.ValidMoves() {
		to, err := g.Parse(theirs.Update(&m).String())
		want = append(want, fmt.Sprint(m.String(), " ", trusted(library.AlgebraicNotation{}.Encode(&theirs, &m)), " ", to, err))
	}
	moves, _ := g.Moves(p)
	for _, m := range moves {
		got = append(got, fmt.Sprint(m.Name, " ", trusted(m.SAN), " ", m.To, nil))
		if again, err := g.(games.MoveParser).ParseMove(p, m.SAN); again != m {
			t.Errorf("%s in %s reads as %v, %v", m.SAN, p, again, err)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s has the moves %q instead of %q", p, without(got, want), without(want, got))
	}
	if end, _ := g.(games.Ender).End(p); len(moves) == 0 && (end < 0) != (theirs.Status() == library.Checkmate) {
		t.Errorf("%s ends in %d, but is %v", p, end, theirs.Status())
	}
	return moves
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}

// trusted drops the mark from an under-promotion, which the library calls a check if the queen's is one.
func trusted(san string) string {
	if strings.Contains(san, "=") && !strings.Contains(san, "=Q") {
		return strings.TrimRight(san, "+#")
	}
	return san
}
