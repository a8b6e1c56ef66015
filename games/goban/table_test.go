package goban

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func build(t *testing.T, flags string) *tablebase.Table {
	return tabletest.Build(t, ruletest.Make(t, Spec(), flags), solve.Options{})
}

// marginAndPlies words a value as the published files do.
func marginAndPlies(t *testing.T, table *tablebase.Table, position string) [2]string {
	v, err := table.Value(position)
	if err != nil {
		t.Fatal(err)
	}
	words := [2]string{fmt.Sprint(v.FinalMargin()), "-"}
	if v.Held.Has(games.Remoteness) {
		words[1] = fmt.Sprint(v.Remoteness)
	}
	return words
}

// census counts as go_boards.tsv does, with Black to move and mirror images apart:
// legal, ko, ahead, level, behind, sum and longest.
func census(t *testing.T, table *tablebase.Table, size board.Size) []string {
	var (
		legal, kos, sum, longest int64
		results                  = map[tablebase.Result]int64{}
		symmetry                 = board.NewSymmetry(size, nil, true)
	)
	for v, err := range table.List(tablebase.ListOptions{Group: size.String()}) {
		if err != nil {
			t.Fatal(err)
		}
		_, s := read(v.Position)
		if s.passes > 0 {
			continue
		}
		var images [][3]uint64
		mine, theirs, ban := symmetry.Images(s.mine), symmetry.Images(s.theirs), symmetry.Images(s.ban)
		for i := range symmetry.Count {
			if image := [3]uint64{mine[i], theirs[i], ban[i]}; !slices.Contains(images, image) {
				images = append(images, image)
			}
		}
		if n := int64(len(images)); s.ban != 0 {
			kos += n
		} else {
			legal, sum, longest = legal+n, sum+n*v.Score, max(longest, int64(v.Remoteness))
			results[v.Result] += n
		}
	}
	return strings.Fields(fmt.Sprint(legal, kos, results[tablebase.Win], results[tablebase.Draw], results[tablebase.Loss], sum, longest))
}

func TestPublishedBoards(t *testing.T) {
	for _, row := range ruletest.Published(t, "go_boards.tsv") {
		rows, _ := strconv.Atoi(row[0])
		cols, _ := strconv.Atoi(row[1])
		size := board.Size{Rows: rows, Cols: cols}
		if size.Cells() > 9 && !ruletest.Long() {
			continue
		}
		table := build(t, fmt.Sprintf("rows=%d cols=%d", rows, cols))
		if got, want := marginAndPlies(t, table, "start"), [2]string{row[3], row[6]}; got != want {
			t.Errorf("%v: the margin and plies are %v, want %v", size, got, want)
		}
		if got, want := census(t, table, size), slices.Concat(row[2:3], row[7:11], row[12:14]); !slices.Equal(got, want) {
			t.Errorf("%v: legal, ko, ahead, level, behind, sum and longest are %v, want %v", size, got, want)
		}
	}
}

func TestPublishedPositions(t *testing.T) {
	tables := map[board.Size]*tablebase.Table{}
	for _, row := range ruletest.Published(t, "go_positions.tsv") {
		size := board.Read(games.Position(row[0])).Size
		if tables[size] == nil {
			tables[size] = build(t, fmt.Sprintf("rows=%d cols=%d", size.Rows, size.Cols))
		}
		if got, want := marginAndPlies(t, tables[size], row[0]+":"+row[1]), [2]string{row[2], row[5]}; got != want {
			t.Errorf("%s, %s to move: the margin and plies are %v, want %v", row[0], row[1], got, want)
		}
	}
}

// Komi moves the worth of endless play between the published bounds, which take it as the worst and the best.
func TestKomiFollowsThePublishedBounds(t *testing.T) {
	for _, komi := range []int{-7, -2, 1, 6} {
		table := build(t, fmt.Sprint("rows=2 cols=3 komi=", komi))
		for _, row := range ruletest.Published(t, "go_positions.tsv") {
			if len(row[0]) != len(".../...") {
				continue
			}
			lower, _ := strconv.Atoi(row[3])
			upper, _ := strconv.Atoi(row[4])
			if got, want := marginAndPlies(t, table, row[0]+":"+row[1])[0], fmt.Sprint(max(lower-komi, min(0, upper-komi))); got != want {
				t.Errorf("%s, %s to move, komi %d: the margin is %s, want %s", row[0], row[1], komi, got, want)
			}
		}
	}
}
