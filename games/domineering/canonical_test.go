package domineering

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/games/internal/board"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func canonicalTable(t *testing.T, flags string) *tablebase.Table {
	return tabletest.Build(t, ruletest.Make(t, Spec(), flags), solve.Options{Values: games.Canonical})
}

func TestPublishedValues(t *testing.T) {
	tables := map[board.Size]*tablebase.Table{}
	for _, row := range append(ruletest.Published(t, "domineering_values.tsv"), ruletest.Published(t, "domineering_positions.tsv")...) {
		size := board.Read(games.Position(row[1])).Size
		if size.Rows <= 4 && size.Cols <= 5 {
			size = board.Size{Rows: 4, Cols: 5}
		}
		if size.Cells() > 20 && !ruletest.Long() {
			continue
		}
		if tables[size] == nil {
			tables[size] = canonicalTable(t, fmt.Sprintf("rows=%d cols=%d", size.Rows, size.Cols))
		}
		v, err := tables[size].Value(row[1])
		if err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprint(*v.Canonical), fmt.Sprintf("{%s %s %s %s}", row[2], row[4], row[5], row[6]); got != want {
			t.Errorf("%s is %s, want %s", row[1], got, want)
		}
	}
}

// plainForm values a whole board, with no regions and no symmetry.
func plainForm(t *testing.T, arena *conway.Arena, b ruletest.Rows, memo map[games.Position]conway.Form) conway.Form {
	f, known := memo[b.Join("")]
	if known {
		return f
	}
	var options [2][]conway.Form
	for player := range options {
		for _, m := range b.Dominoes(turns[player], "") {
			left, _ := ruletest.Split(games.Position(strings.ReplaceAll(string(m.To), turns[player:player+1], "x")))
			options[player] = append(options[player], plainForm(t, arena, left, memo))
		}
	}
	f, err := arena.Make(options[0], options[1])
	if err != nil {
		t.Fatal(err)
	}
	memo[b.Join("")] = f
	return f
}

func TestEveryPositionOfABoardHasItsValue(t *testing.T) {
	for flags, size := range map[string]board.Size{
		"rows=3 cols=4": {Rows: 3, Cols: 4}, "rows=4 cols=3 symmetry=false": {Rows: 4, Cols: 3}, "rows=4 cols=4": {Rows: 3, Cols: 3}, "rows=1 cols=64": {Rows: 1, Cols: 8},
	} {
		table, arena, memo := canonicalTable(t, flags), conway.NewArena(), map[games.Position]conway.Form{}
		for covered := range size.All() + 1 {
			p := board.Blank(size).With('x', covered).Position()
			rows, _ := ruletest.Split(p)
			want := plainForm(t, arena, rows, memo)
			for side := range turns {
				v, err := table.Value(string(p) + ":" + turns[side:side+1])
				if err != nil || v.Canonical.Value != want.String() || (v.Result == tablebase.Win) != want.Outcome().Wins(conway.Side(side)) {
					t.Fatalf("%s: %s is %+v (%v), want %v", flags, p, v, err, want)
				}
			}
		}
	}
}

// A table of outcomes shares nothing with canonical forms but the rules.
func TestValuesAgreeWithOutcomes(t *testing.T) {
	const flags = "rows=4 cols=4"
	values := canonicalTable(t, flags)
	for want, err := range tabletest.Build(t, ruletest.Make(t, Spec(), flags), solve.Options{}).List(tablebase.ListOptions{}) {
		if got, failed := values.Lookup(tablebase.Query{Position: string(want.Position)}); err != nil || failed != nil || got.Result != want.Result {
			t.Fatalf("%s is %+v, want a %s (%v, %v)", want.Position, got, want.Result, err, failed)
		}
	}
}

// Regions cannot use gametest, whose games have one player to move.
func TestRegionsAreListedOnceAndInOrder(t *testing.T) {
	r := ruletest.Make(t, Spec(), "rows=3 cols=4").(games.Partisan).Regions()
	want := map[games.Key]bool{}
	for empty := range uint64(1 << 12) {
		keys, _ := r.Keys(r.Position(games.Key{Lo: empty}), nil)
		for _, k := range keys {
			want[k] = true
		}
	}
	ruletest.Estimates(t, r, uint64(len(want)))
	var last games.Key
	for k := range r.Each {
		if !want[k] || k.Less(last) {
			t.Fatalf("%s is out of place", r.Position(k))
		}
		last = k
		delete(want, k)
	}
	if len(want) > 0 {
		t.Errorf("%d regions are not listed", len(want))
	}
}
