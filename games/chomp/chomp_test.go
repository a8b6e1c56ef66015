package chomp

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func newGame(t testing.TB, rows, cols int) *game {
	t.Helper()
	return ruletest.Make(t, Spec(), fmt.Sprintf("rows=%d cols=%d", rows, cols)).(*game)
}

// plainMoves states the rules again, on a set of cells.
func plainMoves(p games.Position) (moves []games.Move) {
	var cells [][2]int
	for row, field := range strings.Split(string(p), ",") {
		var n int
		_, _ = fmt.Sscan(field, &n)
		for col := range n {
			cells = append(cells, [2]int{row + 1, col + 1})
		}
	}
	for _, bite := range cells {
		left := map[int]int{}
		for _, c := range cells {
			if c[0] < bite[0] || c[1] < bite[1] {
				left[c[0]]++
			}
		}
		to := fmt.Sprint(left[1])
		for row := 2; left[row] > 0; row++ {
			to += fmt.Sprint(",", left[row])
		}
		moves = append(moves, games.Move{Name: fmt.Sprintf("r%dc%d", bite[0], bite[1]), To: games.Position(to)})
	}
	return moves
}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "rows=1 cols=1", "rows=2 cols=3", "rows=4 cols=7", "rows=7 cols=3", "rows=2 cols=30", "rows=40 cols=1")
}

func TestSizesPastTheLimitAreRefused(t *testing.T) {
	limit := big.NewInt(maxPositions)
	rapid.Check(t, func(t *rapid.T) {
		rows, cols := rapid.IntRange(1, 70).Draw(t, "rows"), rapid.IntRange(1, 300).Draw(t, "cols")
		size := new(big.Int).Binomial(int64(rows+cols), int64(rows))
		g, err := Spec().Make(games.Args{Params: extent(rows, cols)})
		if fits := size.Cmp(limit) <= 0; fits != (err == nil) || fits && g.(*game).size() != size.Uint64() {
			t.Fatalf("%dx%d has %v positions, but Make gives %v", rows, cols, size, err)
		}
	})
	// C(4096+5, 5) is below 2^62, and C(4096+6, 6) above.
	if _, err := Spec().Make(games.Args{Params: extent(maxRows, maxCols)}); err == nil || !strings.Contains(err.Error(), "--cols can be 5 at most") {
		t.Errorf("the largest flags give %v", err)
	}
}

func TestKeysOfLargeBoards(t *testing.T) {
	boards := []*game{newGame(t, 32, 32), newGame(t, 10, 42), newGame(t, 4, 900), newGame(t, 150, 4)}
	rapid.Check(t, func(t *rapid.T) {
		g := boards[rapid.IntRange(0, len(boards)-1).Draw(t, "board")]
		k := games.Key{Lo: g.size() - 1 - rapid.Uint64Range(0, g.size()-1).Draw(t, "rank")}
		moves, err := g.Moves(g.Position(k))
		if err != nil || g.Layer(k) != uint64(len(moves)) {
			t.Fatalf("layer %d, %d moves, %v", g.Layer(k), len(moves), err)
		}
		want, _ := g.Keys(g.Position(k), nil)
		for _, m := range moves {
			want, _ = g.Keys(m.To, want)
		}
		got := []games.Key{k}
		options, _ := g.Options(k, nil)
		for _, o := range options {
			got = append(got, o.Key)
		}
		slices.SortFunc(got, games.Key.Compare)
		slices.SortFunc(want, games.Key.Compare)
		if !slices.Equal(got, want) {
			t.Fatalf("the options of %s are not its moves", g.Position(k))
		}
	})
}

func TestRanksDoNotDependOnTheWidth(t *testing.T) {
	order := []games.Position{"0", "1", "1,1", "2", "2,1", "2,2", "3", "3,1", "3,2", "3,3"}
	for _, g := range []*game{newGame(t, 2, 3), newGame(t, 2, 500)} {
		for rank, want := range order {
			if got := g.Position(games.Key{Lo: uint64(rank)}); got != want {
				t.Errorf("%d columns: rank %d is %s, want %s", g.cols, rank, got, want)
			}
		}
	}
}

func TestPositionsOnTheirSide(t *testing.T) {
	g := newGame(t, 4, 7)
	for p, want := range map[games.Position]games.Position{
		"4,4,4,4,4,4,4": "7,7,7,7", "3,2,1,1,1": "5,2,1", "3,1": "3,1",
		"8": "", "5,1,1,1,1": "", "1,1,1,1,1,1,1,1": "", "1000000000": "",
	} {
		keys, ok := g.Keys(p, nil)
		if ok != (want != "") || ok && g.Position(keys[0]) != want {
			t.Errorf("Keys(%s) = %v, %t, want the key of %q", p, keys, ok, want)
		}
	}
}

func TestCover(t *testing.T) {
	g := newGame(t, 2, 2)
	huge, _ := g.Parse("40x40")
	for p, want := range map[games.Position]games.Params{"0": extent(1, 1), "9,3,1": extent(3, 9), "65537": nil, huge: nil} {
		if got := g.Cover(p); !slices.Equal(got, want) {
			t.Errorf("Cover(%s) = %v, want %v", p, got, want)
		}
	}
}

func TestHugePositionsAreNeitherListedNorDrawn(t *testing.T) {
	g := newGame(t, 2, 2)
	for _, text := range []string{"4096x1000000000", "2000000", "4096x200"} {
		p, err := g.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		_, drawn := g.Draw(p)
		if _, err := g.Moves(p); err == nil || drawn {
			t.Errorf("%s: drawn %t, Moves gives %v", text, drawn, err)
		}
	}
}

func TestDraw(t *testing.T) {
	d, _ := newGame(t, 4, 7).Draw("3,1")
	var states []games.State
	for _, c := range d.Cells {
		states = append(states, c.State)
	}
	want := []games.State{games.Piece, games.Gone, games.Gone, games.Poison, games.Piece, games.Piece}
	if !slices.Equal(states, want) || !slices.Equal(d.RowLabels, []string{"r2", "r1"}) {
		t.Errorf("cells %v, rows %v", states, d.RowLabels)
	}
	var clicks []string
	for _, c := range d.Clicks {
		clicks = append(clicks, fmt.Sprintf("%s %v %v", c.Move, c.Cells, c.Changes))
	}
	if got := strings.Join(clicks, ", "); got != "r1c1 [3] [3 4 5 0], r1c2 [4] [4 5], r1c3 [5] [5], r2c1 [0] [0]" {
		t.Errorf("clicks %s", got)
	}
}

func TestNotation(t *testing.T) {
	g := newGame(t, 2, 3)
	ruletest.Reads(t, g, map[string]games.Position{
		"7,7,5": "7,7,5", " 7 7, 5 ": "7,7,5", "7,7,5,0,0": "7,7,5", "(3, 02)": "3,2", "[1]": "1",
		"4x7": "7,7,7,7", "2 X 3": "3,3", "2×3": "3,3", "0": "0", "0,0": "0", "0x5": "0", "5x0": "0", "221": "221", "03,2": "3,2",
	})
	for text, want := range map[string]string{
		"": "blank", "2,3": "row 2 (length 3) is longer", "2,0,1": "row 3", ",3": "row 1 is missing", strings.Repeat("1,", 4096) + "1": "at most 4096 rows", "3,,1": "row 2 is missing", "3,": "row 2 is missing",
		"-1": `"-1" is not a row length`, "2.5": "not a row length", "4x": "number of columns", "x4": "number of rows", "2x3x4": "number of columns",
		"1000000001": "past the limit", "99999999999999999999998,1": "past the limit", "4097x1": "at most 4096 rows",
		strings.Repeat("1 ", 4097): "at most 4096 rows", "\x1b[2J": `"\x1b[2J"`,
	} {
		if _, err := g.Parse(text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "7,7,5") {
			t.Errorf("Parse(%.20q) = %v, want %q and an example", text, err, want)
		}
	}
	if _, err := g.Parse("55544433322"); err == nil || !strings.Contains(err.Error(), "5,5,5,4,4,4,3,3,3,2,2") {
		t.Errorf("a long position without commas gives %v", err)
	}
}

func TestLookupsDoNotAllocate(t *testing.T) {
	g, keys := newGame(t, 12, 12), make([]games.Key, 0, 1)
	if n := testing.AllocsPerRun(10, func() {
		p, _ := g.Parse("12,12,10,7,7,3,1")
		g.Keys(p, keys)
	}); n != 0 {
		t.Errorf("Parse and Keys allocate %v times", n)
	}
}

func TestNotice(t *testing.T) {
	g := newGame(t, 2, 3)
	for text, want := range map[string]string{"221": "2,2,1", " 11 ": "1,1", "7": "", "12": "", "2,2,1": "", "00": "", "4x3": ""} {
		if got := g.Notice(text); (got == "") != (want == "") || !strings.HasSuffix(got, want) {
			t.Errorf("Notice(%q) = %q, want the comma form %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	g := newGame(f, 4, 7)
	for _, seed := range []string{"7,7,5", "4x7", "(2 2 1)", "0", "221", "3,,", "7×4", "["} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g.Notice(text)
		p, err := g.Parse(text)
		if err != nil {
			return
		}
		if again, err := g.Parse(string(p)); err != nil || again != p {
			t.Fatalf("%q reads as %q, which reads as %q, %v", text, p, again, err)
		}
		if b, err := parseBar(text); err != nil || b.position() != p {
			t.Fatalf("%q reads as %q the quick way, but as %v, %v the long way", text, p, b, err)
		}
		g.Cover(p)
		g.Draw(p)
		if keys, ok := g.Keys(p, nil); ok && g.Layer(keys[0]) != uint64(len(plainMoves(p))) {
			t.Fatalf("%q has the key of %q", p, g.Position(keys[0]))
		}
	})
}
