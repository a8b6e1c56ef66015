package chess

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// A known is a row of the published positions. Plies is empty where it is not known.
type known struct{ ending, fen, result, plies, note string }

func published(t *testing.T) (all []known) {
	for _, file := range []string{"chess_positions.tsv", "chess_positions_5.tsv"} {
		for _, row := range ruletest.Columns(t, file) {
			all = append(all, known{row[0], row[1], row[2], row[3], row[4]})
		}
	}
	return all
}

func TestConforms(t *testing.T) {
	limit, tables := 100, []string{"pieces=3", "material=KPvKP", "material=KRRvKN"}
	if ruletest.Long() {
		limit, tables = 10_000, append(tables, "pieces=4", "material=KNNNvK", "material=KRvKBB", "material=KRPvKP", "material=KPPvKP")
	}
	for _, flags := range tables {
		if err := (gametest.Checker{MaxPositions: limit}).Check(ruletest.Make(t, Spec(), flags)); err != nil {
			t.Errorf("%s: %v", flags, err)
		}
	}
}

// Few will build all five-piece endings, so a sample of each of their tiers is tried here.
func TestEveryTierNeedsWhatItsMovesReach(t *testing.T) {
	if !ruletest.Long() {
		t.Skip("set MEXBASE_LONG=1")
	}
	g := ruletest.Make(t, Spec(), "pieces=5").(*game)
	random := rand.New(rand.NewPCG(1, 2))
	var first uint64
	for n, tier := range g.Tiers() {
		for range 12 {
			slot := random.Uint64N(tier.Size)
			word, bit := uint32(slot/64), uint64(1)<<(slot%64)
			if positions, _ := g.Slots(n, word); positions&bit == 0 {
				continue
			}
			b, want, got := g.board(games.Key{Lo: first + slot}), map[[2]uint64]bool{}, map[[2]uint64]bool{}
			for _, m := range b.moves(nil) {
				next := b.play(m)
				if at, to, _ := g.find(&next); int(at.number()) != n {
					want[[2]uint64{uint64(at.number()), to}] = slices.Contains(tier.Needs, int(at.number()))
				}
			}
			exits, _ := g.Exits(n, word, bit, nil)
			for _, e := range exits {
				if e.Offsets != nil {
					e.To += uint64(e.Offsets[slot%64])
				}
				if e.Bits != 0 && e.Tier != games.Ended {
					got[[2]uint64{uint64(e.Tier), e.To}] = true
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%s has the exits %v; its moves lead to %v, where false is a tier not needed", b.position(), got, want)
			}
		}
		first += tier.Size
	}
}

func TestFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"pieces=4":             "chess-4",
		"material=KRvKPR":      "chess-KRPvKR",
		"material=krkq":        "chess-KQvKR",
		"material=KvK":         "chess-KvK",
		"":                     "one of --pieces and --material",
		"pieces=3 material=KK": "one of --pieces and --material",
		"material=KRvR":        "is not an ending",
		"material=KXvK":        "is not an ending",
		"material=KRvKvK":      "is not an ending",
		"pieces=6":             "billion positions",
		"material=KRPvKRP":     "billion positions",
		"pieces=7":             "out of range",
		"material=KPPPPPPPPvK": "the most is 5",
	} {
		g, err := Spec().Make(ruletest.Args(flags))
		if err == nil && g.Rules().Label != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %s", flags, err, want)
		}
	}
	// Syzygy's tables are 5 of three pieces, 30 of four and 110 of five. Bare kings are one more.
	if got := [...]int{len(upTo(3)), len(upTo(4)), len(upTo(5))}; got != [...]int{6, 36, 146} {
		t.Errorf("there are %v endings", got)
	}
}

func TestStructuresAreCountedAsListed(t *testing.T) {
	for _, pawns := range [][2]int{{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}, {3, 0}, {2, 1}} {
		for _, f := range []family{{pawns, false}, {pawns, pawns[white] > 0 && pawns[black] > 0}} {
			if got, want := f.count(), len(f.codes()); got != want {
				t.Errorf("%+v is counted as %d, but has %d", f, got, want)
			}
		}
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3")
	const pieces = "8/8/8/4k3/8/8/8/R3K3"
	ruletest.Reads(t, g, map[string]games.Position{
		pieces:                            example,
		pieces + " w":                     example,
		pieces + "_w_-_-_12_40":           example,
		"\t" + pieces + "  W - - 0 0\r\n": example,
		pieces + ` w - - bm Ra5+; id "mate, in 14";`:   example,
		pieces + " w - - 0 1 ;D1 15":                   example,
		`[FEN "` + example + `"]`:                      example,
		`"` + example + `"`:                            example,
		"position fen " + example:                      example,
		pieces + "%20w%20-%20-%200%201":                example,
		"8%2F8%2F8%2F4k3%2F8%2F8%2F8%2FR3K3+w+-+-+0+1": example,
		"8/8/8/R3k3/8/8/8/4K3":                         "8/8/8/R3k3/8/8/8/4K3 b - - 0 1",
		pieces + " b Q -":                              pieces + " b Q - 0 1",
		"4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1":             "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1",
		"4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1":            "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1",
		"7k/8/8/KPp4r/8/8/8/8 w - c6 0 1":              "7k/8/8/KPp4r/8/8/8/8 w - - 0 1",
	})
	for text, words := range map[string]string{
		"":                                    "empty",
		"8/8/8 w":                             "has 3",
		"8/8/8/4k4/8/8/8/R3K3":                "rank 5, \"4k4\", has 9 squares",
		"8/8/8/4k3/8/8/8/X3K3":                "rank 1 has 'X'",
		pieces + " x":                         "w or b",
		"8/8/8/8/8/8/8/R3K3":                  "Black has 0 kings",
		"8/8/8/4k3/8/8/8/K3K3":                "White has 2 kings",
		"8/8/8/4k3/8/8/8/P3K3":                "pawn on a1",
		"8/8/8/8/8/8/4k3/R3K3":                "next to each other",
		"8/8/8/R3k3/8/8/8/4K3 w":              "Black is in check from a5",
		"k7/8/8/8/8/P7/PPPPPPPP/K7":           "9 pawns",
		pieces + " w K -":                     "a rook on h1",
		pieces + " w X -":                     "castling rights are",
		pieces + " w - e9":                    "- or a square",
		pieces + " w - e6":                    "no pawn of Black's",
		"4k3/8/8/8/4P3/8/4K3/8 b - e3":        "no pawn of White's",
		pieces + " w - - -1 1":                "neither a move counter",
		pieces + " w - - 0 1 moves a1a2 e5e4": "--after",
	} {
		if p, err := g.Parse(text); err == nil || !strings.Contains(err.Error(), words) || !strings.HasSuffix(err.Error(), example) {
			t.Errorf("Parse(%q) = %q, %v; want an error with %q", text, p, err, words)
		}
	}
}

func TestParseMove(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=3").(games.MoveParser)
	const (
		busy   = "2r4k/1P6/8/3pP3/8/8/1B6/R3K2R w KQ d6 0 1"
		pinned = "4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1"
	)
	for _, c := range []struct{ from, names, want string }{
		{busy, "b7c8q bxc8=Q+ bc8Q b7xc8=q b7c8Q 12.bxc8=Q!", "b7c8q"},
		{busy, "exd6 e5d6 exd6e.p. ed6+", "e5d6"},
		{busy, "O-O 0-0 e1g1", "e1g1"},
		{busy, "Bd4 Bb2-d4 b2d4", "b2d4"},
		{busy, "Rh2 rh2 1...Rh2", "h1h2"},
		{busy, "b8 b7b8", "could be any of b8=Q+, b8=R+, b8=B+, b8=N+"},
		{busy, "O-O-O e4 Qd1 d6 a1a2q", "White has no piece that can play"},
		{busy, "e9 castle x 1-0 ♔", "is not a move in SAN or UCI"},
		{pinned, "Nc3 e2c3", "would leave White's king in check"},
		{"R3k3/8/4K3/8/8/8/8/8 b - - 0 1", "Kd8", "the game is over"},
	} {
		for name := range strings.FieldsSeq(c.names) {
			m, err := g.ParseMove(games.Position(c.from), name)
			if m.Name != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
				t.Errorf("%s in %s gives %q, %v; want %s", name, c.from, m.Name, err, c.want)
			}
		}
	}
}

func TestDrawingSpellsItsPosition(t *testing.T) {
	const p = "k7/8/8/8/8/8/7p/R3K3 b - - 0 1"
	d, _ := ruletest.Make(t, Spec(), "pieces=3").(games.Drawer).Draw(p)
	if got := d.Setup.Spell(d.Cells, 2); got != p || len(d.Marked) != 1 || d.Marked[0] != 0 || d.Cells[56].Label != "R" {
		t.Errorf("the drawing of %s spells %s, and marks %v", p, got, d.Marked)
	}
}

func FuzzParse(f *testing.F) {
	prepare()
	for _, c := range perfts {
		f.Add(c.fen, "e4")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		b, _, err := parse(text)
		if err != nil {
			return
		}
		if m, err := b.parseMove(name, b.moves(nil)); err == nil {
			b = b.play(m)
		}
		if again, _, err := parse(string(b.position())); again != b || read(b.position()) != b || err != nil {
			t.Fatalf("%q and %q give %s, which reads back otherwise: %v", text, name, b.position(), err)
		}
	})
}
