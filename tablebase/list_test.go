package tablebase_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

func list(table *tablebase.Table, o tablebase.ListOptions) (values []tablebase.Value) {
	for v, err := range table.List(o) {
		values = append(values, must(v, err))
	}
	return values
}

func TestListChomp(t *testing.T) {
	var got []games.Position
	for _, v := range list(open(t, "chomp rows=2 cols=3"), tablebase.ListOptions{Result: tablebase.Loss, ByDistance: true}) {
		got = append(got, v.Position)
	}
	if want := []games.Position{"1", "2,1", "3,2"}; !slices.Equal(got, want) {
		t.Errorf("the P-positions are %v; want %v", got, want)
	}
}

func TestListAgreesWithValue(t *testing.T) {
	for _, description := range []string{
		"chomp rows=7 cols=8", "kayles max=300", "kayles total=7 misere=true", "divisors n=14", "graph family=grid:2x3",
		"cram rows=3 cols=3", "dots-and-boxes rows=1 cols=2", "script file=../data/rules/toads-and-frogs.star",
	} {
		t.Run(description, func(t *testing.T) {
			table := open(t, description)
			all := list(table, tablebase.ListOptions{})
			counts, seen := map[uint64]tablebase.Counts{}, map[games.Position]bool{}
			for _, v := range all {
				if one := must(table.Value(string(v.Position))); one != v || seen[v.Position] {
					t.Fatalf("listed as %+v, looked up as %+v", v, one)
				}
				seen[v.Position] = true
				c, sign := counts[v.Distance], v.Result.Sign()
				if v.Held.Has(games.Score) {
					sign = cmp.Compare(v.Score, 0)
				}
				*[]*uint64{&c.Loss, &c.Draw, &c.Win}[sign+1]++
				counts[v.Distance] = c
			}
			if uint64(len(all)) != table.Info().Positions {
				t.Errorf("listed %d of %d positions", len(all), table.Info().Positions)
			}
			// A graph's table counts its stored margins, which are not yet scores.
			if got := must(table.CountsByDistance(context.Background())); table.Info().Game != "graph" && !maps.Equal(got, counts) {
				t.Errorf("the counts are %v; want %v", got, counts)
			}

			sorted := slices.Clone(all)
			slices.SortStableFunc(sorted, func(a, b tablebase.Value) int { return cmp.Compare(a.Distance, b.Distance) })
			for _, room := range []uint64{uint64(len(all)) / 7, 1 << 20} {
				if got := must(table.ListWithRoom(tablebase.ListOptions{ByDistance: true}, room)); !slices.Equal(got, sorted) {
					t.Errorf("with room for %d, the order by distance is wrong", room)
				}
			}
			distance := sorted[len(sorted)/2].Distance
			want := slices.DeleteFunc(all, func(v tablebase.Value) bool { return v.Distance != distance || v.Result != tablebase.Win })
			if got := list(table, tablebase.ListOptions{Result: tablebase.Win, Distance: &distance}); !slices.Equal(got, want) {
				t.Errorf("%d wins at distance %d; want %d", len(got), distance, len(want))
			}
		})
	}
}

// The first few hundred blocks that a table parses share one buffer, and later ones go to its cache.
func TestValuesHoldAcrossManyChangesOfBlock(t *testing.T) {
	const description = "wythoff max=200"
	all, table := list(open(t, description), tablebase.ListOptions{}), open(t, description)
	for i := range 1000 {
		want := all[i*8219%len(all)]
		if got := must(table.Value(string(want.Position))); got != want {
			t.Fatalf("lookup %d gave %+v; want %+v", i, got, want)
		}
	}
}

// A period may stand for more heaps than can be scanned. Kayles has no P-position
// but 0, and the set {2,4} has the values 0 0 1 1 2 2 and the distance n/2.
func TestListEndsOnAHugeTable(t *testing.T) {
	const huge = " max=1000000000000000000"
	for _, c := range []struct {
		game string
		o    tablebase.ListOptions
		want string
	}{
		{"kayles", tablebase.ListOptions{Result: tablebase.Loss}, "[0]"},
		{"kayles", tablebase.ListOptions{Result: tablebase.Draw, ByDistance: true}, "[]"},
		{"kayles", tablebase.ListOptions{ByDistance: true}, "[0 1 2 3]"},
		{"subtract set=2,4", tablebase.ListOptions{Result: tablebase.Loss}, "[0 1 6 7]"},
		{"subtract set=2,4", tablebase.ListOptions{Distance: &[]uint64{5e15}[0]}, "[10000000000000000 10000000000000001]"},
		{"subtract set=2,4", tablebase.ListOptions{Distance: &[]uint64{6e17}[0]}, "[]"},
	} {
		var got []games.Position
		for v, err := range open(t, c.game+huge).List(c.o) {
			if got = append(got, must(v, err).Position); len(got) == 4 {
				break
			}
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s, %+v: got %v; want %s", c.game, c.o, got, c.want)
		}
	}
}

func TestListWithoutDistances(t *testing.T) {
	table := openGame(t, game("divisors n=8"), games.Score, catalog.Resolve)
	_, err := table.ListWithRoom(tablebase.ListOptions{ByDistance: true}, 1)
	wantError(t, err, tablebase.ErrUnsupported, "no distances")
	_, err = table.CountsByDistance(context.Background())
	wantError(t, err, tablebase.ErrUnsupported, "no distances")
}
