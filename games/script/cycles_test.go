package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
)

// images counts the distinct turns and reflections of a square board.
func images(p games.Position) int {
	board, _ := games.SplitTurn(p)
	rows, seen := strings.Split(string(board), "/"), map[string]bool{}
	for range 4 {
		seen[strings.Join(rows, "/")] = true
		flipped := make([]string, len(rows))
		for _, row := range rows {
			for col := range row {
				flipped[col] += row[col : col+1]
			}
		}
		seen[strings.Join(flipped, "/")] = true
		rows = flipped
		slices.Reverse(rows)
	}
	return len(seen)
}

// unfolded counts with mirror images apart: positions, classes, wins, losses, draws, finished, longest win and loss.
func unfolded(t *testing.T, table *tablebase.Table) []string {
	var all, classes, finished int
	count, longest := map[tablebase.Result]int{}, map[tablebase.Result]uint64{}
	for _, v := range list(t, table) {
		n := images(v.Position)
		all, classes, longest[v.Result] = all+n, classes+1, max(longest[v.Result], v.Remoteness)
		if count[v.Result] += n; v.Result != tablebase.Draw && v.Remoteness == 0 {
			finished += n
		}
	}
	return strings.Fields(fmt.Sprint(all, classes, count[tablebase.Win], count[tablebase.Loss], count[tablebase.Draw], finished,
		longest[tablebase.Win], longest[tablebase.Loss]))
}

// resultAndPlies words a value as the published files do.
func resultAndPlies(t *testing.T, table *tablebase.Table, position string) []string {
	a := lookup(t, table, tablebase.Query{Position: position})
	if a.Remoteness == nil {
		return []string{string(a.Result), "-"}
	}
	return []string{string(a.Result), fmt.Sprint(*a.Remoteness)}
}

func TestTheLGame(t *testing.T) {
	if !ruletest.Long() {
		t.Skip("its 400,000 moves take some seconds")
	}
	table := build(t, "script --file "+examples+"l-game.star")
	row := ruletest.Published(t, "cycle_games.tsv")[1]
	got := append(resultAndPlies(t, table, "start"), unfolded(t, table)...)
	if want := slices.Concat(row[2:5], row[11:12], row[5:11]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThreeMensMorris(t *testing.T) {
	positions := ruletest.Published(t, "morris_positions.tsv")
	for _, row := range ruletest.Published(t, "morris.tsv")[:4] {
		flag := map[bool]string{true: "True", false: "False"}
		table := build(t, fmt.Sprintf("script --file %sthree-mens-morris.star --param diagonals=%s --param flying=%s",
			examples, flag[row[0] == "three-diag"], flag[row[1] == "fly"]))
		if got := append(unfolded(t, table), resultAndPlies(t, table, "start")...); !slices.Equal(got, row[3:13]) {
			t.Errorf("%v: got %v, want %v", row[:2], got, row[3:13])
		}
		for _, p := range positions {
			if !slices.Equal(p[:2], row[:2]) {
				continue
			}
			if got := resultAndPlies(t, table, p[2]+map[string]string{"o": "@2"}[p[3]]); !slices.Equal(got, p[6:8]) {
				t.Errorf("%v: got %v", p, got)
			}
		}
	}
}
