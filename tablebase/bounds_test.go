package tablebase_test

import (
	"strings"
	"testing"

	"github.com/mexbase/mexbase/tablebase"
)

func only(t *testing.T, description string) *tablebase.Table {
	t.Helper()
	library, _ := shelf(t, "t.tb", description)
	sel := must(library.Select(tablebase.Selector{Name: "t"}))
	t.Cleanup(sel.Close)
	return must(sel.Only())
}

func TestMovesAreCutByTheirText(t *testing.T) {
	for description, position := range map[string]string{"nim max=99": strings.Repeat("99,", 200) + "7", "chomp rows=4 cols=7": "4x7"} {
		table := only(t, description)
		all := must(table.Lookup(tablebase.Query{Position: position}))
		room := len(all.Moves[0].To) + len(all.Moves[1].To) + len(all.Moves[2].To)
		for maxText, want := range map[int]int{1: 1, room - 1: 2, room: 3, 1 << 20: len(all.Moves)} {
			a := must(table.Lookup(tablebase.Query{Position: position, MaxText: maxText}))
			if len(a.Moves) != want || a.MovesTruncated != (want < len(all.Moves)) || a.Moves[want-1].Name != all.Moves[want-1].Name {
				t.Errorf("%s in %d bytes: %d moves, truncated %v; want %d", description, maxText, len(a.Moves), a.MovesTruncated, want)
			}
		}
	}
}

func TestTheOneBestMoveIsTheFirstOfAll(t *testing.T) {
	table := only(t, "chomp rows=2 cols=300")
	for _, position := range []string{"300,300", "300,299", "300,170", "290,3"} {
		all, one := must(table.Lookup(tablebase.Query{Position: position})), must(table.Lookup(tablebase.Query{Position: position, Limit: 1}))
		if len(one.Moves) != 1 || one.Moves[0].Name != all.Moves[0].Name || !one.Moves[0].Best || !one.MovesTruncated {
			t.Errorf("%s: got %+v, want %s", position, one.Moves, all.Moves[0].Name)
		}
	}
}
