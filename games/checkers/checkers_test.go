package checkers

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestConforms(t *testing.T) {
	limit := 500
	if ruletest.Long() {
		limit = 10_000
	}
	for _, flags := range []string{"pieces=2", "pieces=4", "pieces=6"} {
		if err := (gametest.Checker{MaxPositions: limit}).Check(ruletest.Make(t, Spec(), flags)); err != nil {
			t.Errorf("%s: %v", flags, err)
		}
	}
}

// Six pieces take too long to solve in a test, but their slots can be counted.
func TestSixPiecesHaveChinooksTotal(t *testing.T) {
	if !ruletest.Long() {
		t.Skip("set MEXBASE_LONG=1")
	}
	g, total := ruletest.Make(t, Spec(), "pieces=6").(*game), 0
	for n, tier := range g.Tiers() {
		for word := uint32(0); len(tier.Group) == len("KKKvKKK") && word < uint32(tier.Size/64); word++ {
			positions, _ := g.Slots(n, word)
			total += bits.OnesCount64(positions)
		}
	}
	// Schaeffer and others, "Checkers Is Solved" (2007), count those with one side's pieces alone too.
	binomial := func(n, k int64) int { return int(new(big.Int).Binomial(n, k).Int64()) }
	for men := range int64(7) {
		total += 2 * binomial(28, men) * binomial(32-men, 6-men)
	}
	if total != 2_503_611_964 {
		t.Errorf("there are %d positions", total)
	}
}

func perft(b board, depth int) (nodes int) {
	var room [usualMoves]move
	moves := b.moves(room[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		nodes += perft(b.after(m), depth-1)
	}
	return nodes
}

func TestPerft(t *testing.T) {
	start, err := parse("B:W21-32:B1-12")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range ruletest.Published(t, "checkers_perft.tsv") {
		if depth, _ := strconv.Atoi(row[0]); depth <= 8 || ruletest.Long() {
			if got := strconv.Itoa(perft(start, depth)); got != row[1] {
				t.Errorf("depth %d has %s nodes, want %s", depth, got, row[1])
			}
		}
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3")
	ruletest.Reads(t, g, map[string]games.Position{
		"B:WK10,15:BK1,3":            "B:WK10,15:BK1,3",
		" w: b3, k1 : w15,K10. ":     "W:WK10,15:BK1,3",
		`[FEN "W:WK10:BK1-3:H0:F1"]`: "W:WK10:BK1,K2,K3",
		"W:W:B01":                    "W:W:B1",
	})
	ruletest.Refuses(t, g, map[string]string{
		"":               "side to move",
		"X:W5:B1":        "side to move",
		"B:W5":           "each side's pieces",
		"B:W5:W6":        "listed twice",
		"B:W5:7":         "begins with W or B",
		"B:W5:B33":       "from 1 to 32",
		"B:W5:B0":        "from 1 to 32",
		"B:W9-5:B1":      "from 1 to 32",
		"B:W5:BK5":       "two pieces on square 5",
		"B:W4:B9":        "write K4",
		"B:W9:B29":       "write K29",
		"B:W20-32:B1":    "at most 12",
		"B:W:B1":         "White has no pieces",
		"B:W5:B1\x1b[2J": "from 1 to 32",
	})
}

func TestMoves(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3")
	for p, want := range map[games.Position]string{
		"B:W32:B11":             "11-15 11-16",
		"B:W14,23:B1,9":         "9x18x27",
		"B:W26,27:B22":          "22x31",
		"B:W26,27:BK22":         "22x31x24",
		"B:W14,15,22,23:BK10":   "10x17x26x19x10 10x19x26x17x10",
		"B:W6,7,14,15,32:B2,28": "2x9x18 2x11x18",
		"B:WK32:B28":            "",
	} {
		moves, _ := g.Moves(p)
		var names []string
		for _, m := range moves {
			names = append(names, m.Name)
		}
		if !slices.Equal(names, strings.Fields(want)) {
			t.Errorf("the moves of %s are %v, want %s", p, names, want)
		}
	}
}

func TestParseMove(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3").(games.MoveParser)
	for _, c := range []struct{ from, name, want string }{
		{"B:W14,23:B1,9", "9x27", "W:W:B1,27"},
		{"B:W14,23:B1,9", "9-18-27", "W:W:B1,27"},
		{"B:W14,23:B1,9", "12...9x27!", "W:W:B1,27"},
		{"B:W26,27:B22", "22x31", "W:W27:BK31"},
		{"B:W14,23:B1,9", "9x18", "to its end"},
		{"B:W14,23:B1,9", "1-5", "a capture must be made"},
		{"B:W6,7,14,15:B2", "2x18", "2x9x18 or 2x11x18"},
		{"B:W32:B11", "11-7", "Black has no piece that can"},
		{"B:W32:B11", "e4", "is not squares"},
		{"B:WK32:B28", "28-32", "the game is over"},
	} {
		m, err := g.ParseMove(games.Position(c.from), c.name)
		if string(m.To) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s in %s gives %q, %v; want %s", c.name, c.from, m.To, err, c.want)
		}
	}
}

func TestDrawingSpellsItsPosition(t *testing.T) {
	const p = "W:WK5,32:B4,K29"
	d, _ := ruletest.Make(t, Spec(), "pieces=4").(games.Drawer).Draw(p)
	if got := d.Setup.Spell(d.Cells, 2); got != p || d.Cells[7].Name != "4" || d.Cells[8].Label != "K" || d.Cells[62].Owner != 2 {
		t.Errorf("the drawing of %s spells %s, with the cells %v", p, got, d.Cells)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{example, "W:W21-32:B1-12", "B:W14,23:B1,9", `[FEN "B:BK1:W9:H0."]`} {
		f.Add(seed, "1.9x18x27")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		b, err := parse(text)
		if err != nil {
			return
		}
		if m, err := parseMove(name, b.moves(nil)); err == nil {
			b = b.after(m)
		}
		if again, err := parse(string(b.position())); again != b || read(b.position()) != b || err != nil {
			t.Fatalf("%q and %q give %s, which reads back otherwise: %v", text, name, b.position(), err)
		}
	})
}
