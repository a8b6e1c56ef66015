package chess

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestPublished(t *testing.T) {
	tables := []string{"material=KPvK", "material=KQvKR"}
	if ruletest.Long() {
		tables = []string{"pieces=4", "material=KRPvKR"}
	}
	for _, flags := range tables {
		t.Run(flags, func(t *testing.T) {
			table := tabletest.Build(t, ruletest.Make(t, Spec(), flags), solve.Options{})
			groups := map[string]tablebase.Group{}
			for _, g := range table.Info().Groups {
				groups[g.Name] = g
			}
			checkPositions(t, table, groups)
			rows := ruletest.Columns(t, "chess_endings.tsv")
			for i := 0; i < len(rows); i += 2 {
				// Listing is slower than solving, so the short run takes the small endings.
				if g, ok := groups[rows[i][0]]; ok && (g.Positions < 200_000 || ruletest.Long() && flags == "pieces=4") {
					checkEnding(t, table, g.Name, rows[i:i+2])
				}
			}
			checkFivePieces(t, groups)
			if _, ok := groups["KPvKP-ep"]; ok {
				checkPassing(t, table)
			}
		})
	}
}

func checkPositions(t *testing.T, table *tablebase.Table, groups map[string]tablebase.Group) {
	checked := 0
	for _, row := range published(t) {
		if _, ok := groups[row.ending]; !ok {
			continue
		}
		checked++
		a, err := table.Lookup(tablebase.Query{Position: row.fen})
		if err != nil || string(a.Result) != row.result || row.plies != "" && strconv.FormatUint(*a.Remoteness, 10) != row.plies {
			t.Fatalf("%s is %+v, %v; want %s in %s", row.fen, a, err, row.result, row.plies)
		}
	}
	if t.Logf("%d positions agree", checked); checked == 0 {
		t.Error("no published position is in the table")
	}
}

// A census has the columns of chess_endings.tsv for one side to move.
type census struct {
	all, classes      [3]int // win, draw, loss
	mated, stalemated int
	longest           [3]string
}

func checkEnding(t *testing.T, table *tablebase.Table, ending string, want [][]string) {
	var sides [2]census
	var longest [2][3]uint64
	var room [usualMoves]move
	for v, err := range table.List(tablebase.ListOptions{Group: ending}) {
		if err != nil {
			t.Fatal(err)
		}
		b := read(v.Position)
		c, result, n := &sides[b.turn], 1-v.Result.Sign(), b.images()
		c.all[result] += n
		c.classes[result]++
		switch {
		case v.Result == tablebase.Loss && v.Remoteness == 0:
			c.mated += n
		case v.Result == tablebase.Draw && len(b.moves(room[:0])) == 0:
			c.stalemated += n
		}
		if most := &longest[b.turn][result]; v.Remoteness > *most || c.longest[result] == "" {
			*most, c.longest[result] = v.Remoteness, strconv.FormatUint(v.Remoteness, 10)
		}
	}
	for turn, c := range sides {
		got := fmt.Sprint([]any{c.all[0], c.all[1], c.all[2], c.classes[0], c.classes[1], c.classes[2], c.mated, c.stalemated, c.longest[0], c.longest[2]})
		if got != fmt.Sprint(want[turn][2:12]) {
			t.Errorf("%s has %s, want %s", ending, got, want[turn])
		}
	}
}

// images counts the different positions that the board's symmetries make of b.
func (b *board) images() int {
	all, same := 8, 0
	if b.of[pawn] != 0 {
		all = 2
	}
	for s := range symmetry(all) {
		fixed := s.apply(b.by[white]) == b.by[white]
		for _, set := range b.of {
			fixed = fixed && s.apply(set) == set
		}
		if fixed {
			same++
		}
	}
	return all / same
}

// checkFivePieces compares both sides' counts together, where Syzygy's are of the same thing.
func checkFivePieces(t *testing.T, groups map[string]tablebase.Group) {
	for _, row := range ruletest.Columns(t, "chess_endings_5.tsv") {
		g, ok := groups[row[0]]
		if !ok {
			continue
		}
		if got := strconv.FormatUint(*g.LongestWin, 10); got != row[1] {
			t.Errorf("the longest win of %s is %s, want %s", g.Name, got, row[1])
		}
		both := func(column int) uint64 {
			w, _ := strconv.ParseUint(row[column], 10, 64)
			b, _ := strconv.ParseUint(row[column+5], 10, 64)
			return w + b
		}
		m, _ := parseMaterial(g.Name)
		if want := (tablebase.Counts{Win: both(4), Draw: both(5), Loss: both(6)}); m&0o6666666666 == 0 && g.Counts != want {
			t.Errorf("%s has %+v, want %+v", g.Name, g.Counts, want)
		}
	}
}

// checkPassing compares with the head of chess_endings.tsv. Its figures leave out
// the positions in which the pawn gave check before its double step.
func checkPassing(t *testing.T, table *tablebase.Table) {
	counts := map[tablebase.Result]int{}
	for v, err := range table.List(tablebase.ListOptions{Group: "KPvKP-ep"}) {
		if err != nil {
			t.Fatal(err)
		}
		b := read(v.Position)
		if pawnAttacks(b.turn.other(), b.turn.ahead(b.passed).bit())&b.all(b.turn, king) == 0 {
			counts[v.Result]++
		}
	}
	if got := fmt.Sprint(counts); got != "map[draw:9302 win:33064]" {
		t.Errorf("with a capture en passant KPvKP has %s", got)
	}
}

// En passant, a structure that is its own mirror image, and two or three like
// pieces all have ways of their own through the index.
func TestProofs(t *testing.T) {
	if !ruletest.Long() {
		t.Skip("set MEXBASE_LONG=1")
	}
	for _, ending := range []string{"KPvKP", "KPPvK", "KNNNvK", "KNNvKB"} {
		t.Run(ending, func(t *testing.T) {
			g, path := ruletest.Make(t, Spec(), "material="+ending), filepath.Join(t.TempDir(), "test.tb")
			if _, err := solve.Build(t.Context(), g, path, solve.Options{}); err != nil {
				t.Fatal(err)
			}
			resolve := func(games.Rules) (games.Game, error) { return g, nil }
			if r, err := solve.Verify(t.Context(), path, solve.VerifyOptions{Deep: true, Resolve: resolve}); err != nil || r.Proved != r.Positions {
				t.Errorf("%+v, %v", r, err)
			}
		})
	}
}

func TestKeysServeBothColoursAndMirrorImages(t *testing.T) {
	g := ruletest.Make(t, Spec(), "pieces=5")
	for _, row := range published(t) {
		b := mustParse(t, row.fen)
		want, ok := g.Keys(b.position(), nil)
		if !ok || g.(games.Coverer).Cover(b.position()).Get("material") != row.ending {
			t.Fatalf("%s is not in %s", row.fen, row.ending)
		}
		if white, black, _ := strings.Cut(row.ending, "v"); white != black {
			b.swapColours()
		}
		for k := range b.of {
			b.of[k] = mirrored.apply(b.of[k])
		}
		b.by = [2]uint64{mirrored.apply(b.by[white]), mirrored.apply(b.by[black])}
		b.passed = b.structure().mirrored().passed
		if got, _ := g.Keys(b.position(), nil); got[0] != want[0] {
			t.Errorf("%s has the key %v, but %s has %v", row.fen, want, b.position(), got)
		}
	}
}
