package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// maxGridSide bounds the rows of a grid, and its columns.
const maxGridSide = 1024

// noCell marks a pair that is no position of the table, or that the flags leave out.
const noCell = "."

// pairGrid returns the values of a game on pairs, with the first member down the
// side and the second along the top. Each cell is looked up, since a listing has
// only one of two mirror images.
func pairGrid(t *tablebase.Table, form games.Form, keep tablebase.ListOptions) ([][]string, error) {
	for _, err := range t.List(keep) { // it refuses to choose by a value that the table lacks
		if err != nil {
			return nil, err
		}
		break
	}
	numbers, err := pairMembers(t, form)
	if err != nil {
		return nil, err
	}
	grid := [][]string{{""}}
	for _, b := range numbers {
		grid[0] = append(grid[0], strconv.FormatInt(b, 10))
	}
	// The last row and column that hold a position.
	var height, width int
	for i, a := range numbers {
		row := []string{grid[0][i+1]}
		for j, b := range numbers {
			v, err := t.Value(fmt.Sprintf("%d,%d", a, b))
			cell := noCell
			switch {
			case errors.Is(err, tablebase.ErrNotCovered), errors.Is(err, tablebase.ErrIllegal):
			case err != nil:
				return nil, err
			default:
				height, width = i+1, max(width, j+1)
				if keeps(keep, &v) {
					cell = gridCell(&v)
				}
			}
			row = append(row, cell)
		}
		grid = append(grid, row)
	}
	for i := range grid {
		grid[i] = grid[i][:width+1]
	}
	return grid[:height+1], nil
}

// pairMembers returns the numbers that t's pairs are made of, in order.
func pairMembers(t *tablebase.Table, form games.Form) ([]int64, error) {
	refuse := func(reason string) error {
		return kit.Usagef("a grid needs a game on pairs of numbers, such as Wythoff's, but %s %s; use --format csv, perhaps with --split", t.Name(), reason)
	}
	if _, single := t.Nimbers(); single {
		return nil, refuse("holds single heaps")
	}
	seen := map[int64]bool{}
	for v, err := range t.List(tablebase.ListOptions{}) {
		if err != nil {
			return nil, err
		}
		a, b, ok := pairOf(form, v.Position)
		if !ok {
			return nil, refuse(fmt.Sprintf("holds %.40q", v.Position))
		}
		if seen[a], seen[b] = true, true; len(seen) > maxGridSide {
			return nil, kit.Usagef("a grid of %s would pass %d rows; build a smaller table, or use --format csv --split", t.Name(), maxGridSide)
		}
	}
	return slices.Sorted(maps.Keys(seen)), nil
}

func pairOf(form games.Form, p games.Position) (a, b int64, ok bool) {
	members := tuple.Members(form, p)
	for form == games.NumbersForm && len(members) < 2 { // it may leave zeros out
		members = append(members, "0")
	}
	if len(members) != 2 {
		return 0, 0, false
	}
	a, errA := strconv.ParseInt(members[0], 10, 64)
	b, errB := strconv.ParseInt(members[1], 10, 64)
	return a, b, errA == nil && errB == nil
}

// gridCell returns the value that says most.
func gridCell(v *tablebase.Value) string {
	switch {
	case v.Held.Has(games.Grundy):
		return strconv.FormatUint(v.Grundy, 10)
	case v.Held.Has(games.Score):
		return strconv.FormatInt(v.Score, 10)
	case v.Outcome != "":
		return string(v.Outcome)
	}
	return string(v.Result)
}

func keeps(o tablebase.ListOptions, v *tablebase.Value) bool {
	return (o.Result == "" || v.Result == o.Result) && (o.Distance == nil || v.Distance == *o.Distance) &&
		(o.Grundy == nil || v.Held.Has(games.Grundy) && v.Grundy == *o.Grundy)
}
