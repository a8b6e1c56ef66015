package script_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/script"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

const examples = "../../data/rules/"

// build makes a table from a line such as "kayles --max 14".
func build(t *testing.T, line string) *tablebase.Table {
	t.Helper()
	words := strings.Fields(line)
	spec, err := catalog.Find(words[0])
	if words[0] == "script" {
		spec, err = script.Spec(), nil
	}
	if err != nil {
		t.Fatal(err)
	}
	var args games.Args
	for pair := range slices.Chunk(words[1:], 2) {
		args.Params = append(args.Params, games.Param{Name: pair[0][2:], Value: pair[1]})
	}
	g, err := spec.Make(args)
	if err != nil {
		t.Fatal(err)
	}
	if err := (gametest.Checker{MaxPositions: 100}).Check(g); err != nil {
		t.Fatal(err)
	}
	return tabletest.Build(t, g, solve.Options{})
}

func list(t *testing.T, table *tablebase.Table) (values []tablebase.Value) {
	t.Helper()
	for v, err := range table.List(tablebase.ListOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, v)
	}
	return values
}

func lookup(t *testing.T, table *tablebase.Table, q tablebase.Query) *tablebase.Answer {
	t.Helper()
	a, err := table.Lookup(q)
	if err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	return a
}

// numbers writes a flat tuple as the built-in games write their positions.
func numbers(p games.Position) string {
	if p == "()" {
		return "0"
	}
	return strings.Trim(string(p), "(,)")
}

func TestScriptsAgreeWithBuiltInGames(t *testing.T) {
	const lengths = games.Remoteness | games.Distance
	for _, c := range []struct {
		script, builtIn string
		values          games.Values
		positions       int // 0: not known in advance
		sameMoves       bool
	}{
		{"kayles.star --param pins=18", "kayles --max 18", games.Grundy | games.Distance, 0, false},
		{"kayles.star --param pins=14 --misere true", "kayles --total 14 --misere true", lengths, 0, false},
		{"chomp.star --param rows=4 --param cols=6", "chomp --rows 4 --cols 6", lengths, 210, true},
		{"chomp.star --param rows=4 --param cols=6 --param poison=false", "chomp --rows 4 --cols 6", games.Grundy, 209, false},
		{"divisors.star --param n=18", "divisors --n 18", games.Score | games.Distance, 0, true},
	} {
		t.Run(c.script, func(t *testing.T) {
			scripted, builtIn := build(t, "script --file testdata/"+c.script), build(t, c.builtIn)
			values := list(t, scripted)
			if len(values) < 100 || c.positions != 0 && len(values) != c.positions {
				t.Errorf("%d positions", len(values))
			}
			facts := func(v tablebase.Value) string {
				if !v.Held.Has(c.values) {
					t.Fatalf("%s holds only %s", v.Position, v.Held)
				}
				text := fmt.Sprint(v.Result, v.Outcome)
				for i, n := range []int64{int64(v.Grundy), v.Score, int64(v.Remoteness), int64(v.Distance)} {
					if c.values.Has(games.Grundy << i) {
						text += fmt.Sprint(" ", n)
					}
				}
				return text
			}
			moves := func(table *tablebase.Table, position string) (lines []string) {
				for _, m := range lookup(t, table, tablebase.Query{Position: position}).Moves {
					lines = append(lines, fmt.Sprint(m.Name, m.Result, m.Best, m.Margin))
				}
				return slices.Sorted(slices.Values(lines))
			}
			for _, got := range values {
				want, err := builtIn.Value(numbers(got.Position))
				if err != nil || facts(got) != facts(want) {
					t.Fatalf("%s: the script gives %+v, the game %+v (%v)", got.Position, got, want, err)
				}
				if !c.sameMoves {
					continue
				}
				if got, want := moves(scripted, string(got.Position)), moves(builtIn, string(want.Position)); !slices.Equal(got, want) {
					t.Fatalf("the script's moves are %v, the game's %v", got, want)
				}
			}
		})
	}
}

// The game is Nim on every second gap between coins, counted from the right.
func TestSilverDollarIsNim(t *testing.T) {
	values := list(t, build(t, "script --file "+examples+"silver-dollar.star --param coins=5 --param squares=13"))
	if len(values) != 1287 {
		t.Errorf("%d positions, want 13 choose 5", len(values))
	}
	for _, v := range values {
		squares := []int{0}
		for word := range strings.SplitSeq(numbers(v.Position), ",") {
			n, _ := strconv.Atoi(word)
			squares = append(squares, n)
		}
		want := 0
		for i := len(squares) - 1; i > 0; i -= 2 {
			want ^= squares[i] - squares[i-1] - 1
		}
		if v.Grundy != uint64(want) {
			t.Fatalf("%s is *%d, want *%d", v.Position, v.Grundy, want)
		}
	}
}

func TestFifteenIsTicTacToe(t *testing.T) {
	fifteen := build(t, "script --file "+examples+"fifteen.star").Info()
	board := build(t, "tictactoe --symmetry false").Info()
	if fifteen.Positions != 5478 || fifteen.Counts != board.Counts {
		t.Errorf("%d positions with %+v, want 5478 with %+v", fifteen.Positions, fifteen.Counts, board.Counts)
	}
}

func TestToadsAndFrogs(t *testing.T) {
	// Player 2's game is player 1's in a mirror, with the pieces exchanged.
	mirror := func(strip string) string {
		b := []byte(strings.NewReplacer("T", "F", "F", "T").Replace(strip))
		slices.Reverse(b)
		return string(b)
	}
	var toadsWin func(strip string) bool
	toadsWin = func(strip string) bool {
		for i := range strip {
			to := i + 1
			if strings.HasPrefix(strip[i:], "TF") {
				to++
			}
			if b := []byte(strip); b[i] == 'T' && to < len(b) && b[to] == '.' {
				if b[i], b[to] = '.', 'T'; !toadsWin(mirror(string(b))) {
					return true
				}
			}
		}
		return false
	}
	table := build(t, "script --file "+examples+"toads-and-frogs.star --param strip=TTT..F.F")
	for _, v := range list(t, table) {
		strip, player := games.SplitTurn(v.Position)
		view := map[games.Player]string{1: string(strip), 2: mirror(string(strip))}[player]
		a := lookup(t, table, tablebase.Query{Position: "'" + string(strip) + "'", ToMove: player})
		if a.Position != v.Position || a.ToMove != player || (a.Result == tablebase.Win) != toadsWin(view) {
			t.Fatalf("%s: got %+v", v.Position, a)
		}
	}
	if a := lookup(t, table, tablebase.Query{ToMove: 2, After: "6 3"}); a.Position != "TT.TF..F@2" {
		t.Errorf("with the frogs beginning, two moves lead to %s", a.Position)
	}
	if _, err := table.Value("FFFF....TTTT"); !errors.Is(err, tablebase.ErrNotCovered) {
		t.Errorf("a strip out of reach gives %v", err)
	}
}

// kalah plays on a whole board of two rows of three pits, each followed by its
// store, and returns the final margin of the side whose row starts at own.
func kalah(board [8]int, own int) int {
	other := 4 - own
	row := func(at int) int { return board[at] + board[at+1] + board[at+2] }
	if row(own) == 0 || row(other) == 0 {
		return row(own) + board[own+3] - row(other) - board[other+3]
	}
	best := -99
	for pit := own; pit < own+3; pit++ {
		if board[pit] == 0 {
			continue
		}
		b, at := board, pit
		for b[pit] = 0; b[0]+b[1]+b[2]+b[3]+b[4]+b[5]+b[6]+b[7] < 12; {
			if at = (at + 1) % 8; at != other+3 {
				b[at]++
			}
		}
		if own <= at && at < own+3 && b[at] == 1 && b[6-at] > 0 {
			b[own+3], b[at], b[6-at] = b[own+3]+1+b[6-at], 0, 0
		}
		if at == own+3 {
			best = max(best, kalah(b, own))
		} else {
			best = max(best, -kalah(b, other))
		}
	}
	return best
}

func TestKalah(t *testing.T) {
	for _, v := range list(t, build(t, "script --file "+examples+"kalah.star")) {
		var b [8]int
		if _, err := fmt.Sscanf(string(v.Position), "((%d,%d,%d),(%d,%d,%d))", &b[0], &b[1], &b[2], &b[4], &b[5], &b[6]); err != nil {
			t.Fatal(err)
		}
		b[3] = 12 - b[0] - b[1] - b[2] - b[4] - b[5] - b[6] // the seeds gone, as if the mover had them all
		if want := kalah(b, 0) - b[3]; v.Score != int64(want) {
			t.Fatalf("%s scores %d, want %d", v.Position, v.Score, want)
		}
	}
}
