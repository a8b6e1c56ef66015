package chess

import (
	"slices"
	"strings"
	"testing"

	library "github.com/corentings/chess/v2"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestAnswersAsPlayersPutThem(t *testing.T) {
	table := tabletest.Build(t, ruletest.Make(t, Spec(), "pieces=3"), solve.Options{})
	// The longest loss of KRvK takes 32 plies, with no capture.
	const rook = "8/8/8/8/8/8/1Rk5/K7 b - - "
	for _, c := range []struct {
		tablebase.Query
		gloss, begins string
		warned        bool
		outcome       library.Outcome
	}{
		{tablebase.Query{Position: rook + "68 40"}, "White gives mate in 16.", "40... K", false, library.WhiteWon},
		{tablebase.Query{Position: rook + "69 40"}, "White gives mate in 16.", "40... K", true, library.WhiteWon},
		{tablebase.Query{Position: rook + "hmvc 69; fmvn 7;"}, "White gives mate in 16.", "7... K", true, library.WhiteWon},
		{tablebase.Query{Position: "8/1P6/k7/8/1K6/8/8/8 w - - 99 3"}, "White gives mate in 7.", "3. b8=R ", false, library.WhiteWon},
		{tablebase.Query{Position: "8/8/8/8/8/1k6/7r/K7 b - - 0 9", After: "Rg2 Kb1"}, "Black gives mate in 1.", "10... Rg1# 0-1", false, library.BlackWon},
		{tablebase.Query{Position: "8/8/8/8/8/1k6/7r/K7 b - - 98 9", After: "Rg2 Kb1"}, "Black gives mate in 1.", "10... Rg1# 0-1", true, library.BlackWon},
		{tablebase.Query{Position: "8/8/8/8/8/8/8/kQK5 b"}, "Checkmate.", "1-0", false, library.WhiteWon},
		{tablebase.Query{Position: "8/8/8/8/8/8/2Q5/k2K4 b"}, "Stalemate.", "1/2-1/2", false, library.Draw},
	} {
		a, err := table.Lookup(c.Query)
		if err != nil {
			t.Fatal(err)
		}
		r, err := table.Transcript(a, 100)
		if err != nil || a.Gloss() != c.gloss || strings.Contains(a.Notice, "fifty") != c.warned || !strings.HasPrefix(r.Movetext, c.begins) {
			t.Fatalf("%+v gives %q, the notice %q, and %+v, %v", c.Query, a.Gloss(), a.Notice, r, err)
		}
		if len(a.Moves) == 0 {
			continue
		}
		pgn, err := library.PGN(strings.NewReader(strings.Join(r.Tags, "\n") + "\n\n" + r.Movetext))
		if err != nil {
			t.Fatalf("the library cannot read %+v: %v", r, err)
		}
		if game := library.NewGame(pgn); game.Outcome() != c.outcome || game.Position().Status() != library.Checkmate || len(game.Moves()) != int(*a.Remoteness) {
			t.Errorf("in the library %+v ends in %v", r, game.Position())
		}
	}
}

func TestACaptureStartsTheFiftyMovesAgain(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3").(games.Chronicler)
	const fen = "7k/8/8/8/8/8/n7/R3K3 w - - "
	h := games.History{Text: fen + "99 1", Position: fen + "0 1"}
	for first, want := range map[string]bool{"a1a2": false, "a1b1": true} {
		if got := g.Caveat(h, 3, slices.Values([]string{first, "h8g8", "e1e2"})); (got != "") != want {
			t.Errorf("after %s the caveat is %q", first, got)
		}
	}
}
