package games_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestSumsComeApartAsTheyWereJoined(t *testing.T) {
	for sum, parts := range map[games.Position][]games.Position{
		"3":                   {"3"},
		"3+(1,2)@2":           {"3@2", "(1,2)@2"},
		`"a+b"+("\"+",1)+x.x`: {`"a+b"`, `("\"+",1)`, "x.x"},
		"-@2":                 {"-@2"},
	} {
		_, player := games.SplitTurn(sum)
		if got := games.SplitParts(sum); !slices.Equal(got, parts) || games.JoinParts(parts, player) != sum {
			t.Errorf("%s has the parts %q, which join as %s", sum, got, games.JoinParts(parts, player))
		}
	}
}

func TestReadSum(t *testing.T) {
	read := func(term string) (games.Position, error) {
		readings, err := games.ReadLiteral(term, true)
		if err != nil {
			return "", err
		}
		return readings[0], nil
	}
	for text, want := range map[string]games.Position{" 3 + 1, 2 @2": "3+(1,2)@2", "'a+b' + - + 4@1": `"a+b"+4`, "-": "-", "3 +": "", "3 + (4": ""} {
		if got, err := games.ReadSum(text, true, read); got != want || (err != nil) != (want == "") {
			t.Errorf("%q is read as %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestSumMoves(t *testing.T) {
	got, err := games.SumMoves("1+1+2", func(part games.Position) ([]games.Move, error) {
		if part == "2" {
			return []games.Move{{Name: "split", To: "1+1"}}, nil
		}
		return []games.Move{{To: games.NoParts}}, nil
	})
	if want := []games.Move{{To: "1+2"}, {Name: "3:split", To: "1+1+1+1"}}; !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
	long := games.Position(strings.Repeat("x", 4000) + "+1")
	if _, err := games.SumMoves(long, func(games.Position) ([]games.Move, error) { return make([]games.Move, 5000), nil }); err == nil {
		t.Error("20 MB of moves are listed")
	}
}

func TestGrid(t *testing.T) {
	const text = "x●/./abc"
	var g games.Grid
	if !g.Read(text) || string(g.Append(nil)) != text || g.Cell(1, 1) != -1 || g.Cell(3, 0) != -1 {
		t.Fatalf("%s is read as %v", text, g)
	}
	for cell, name := range []string{"a1", "b1", "a2", "a3", "b3", "c3"} {
		if row, col, ok := games.ParseCell(name); !ok || g.Cell(row, col) != cell || games.CellName(g.Place(cell)) != name {
			t.Errorf("%s is not cell %d", name, cell)
		}
	}
	if row, col, _ := games.ParseCell("ab12"); row != 11 || col != 27 || games.CellName(row, col) != "ab12" {
		t.Errorf("ab12 is in row %d and column %d", row, col)
	}
	for _, name := range []string{"", "a", "1", "a0", "a01", "A1", "a1b", "a" + strconv.Itoa(1<<30)} {
		if _, _, ok := games.ParseCell(name); ok {
			t.Errorf("%q is taken for a cell", name)
		}
	}
}
