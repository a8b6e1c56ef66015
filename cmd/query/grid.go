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
func pairGrid(t *tablebase.Table, syntax games.Syntax, keep tablebase.ListOptions) ([][]string, error) {
	numbers, kept, err := listPairs(t, syntax, keep)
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
				if shown, listed := kept[pair{a, b}]; shown || !listed && kept[pair{b, a}] {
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

type pair [2]int64

// listPairs returns the numbers that t's pairs are made of, in order, and says of
// each pair that t lists with player 1 to move whether it is one to keep.
func listPairs(t *tablebase.Table, syntax games.Syntax, keep tablebase.ListOptions) ([]int64, map[pair]bool, error) {
	refuse := func(reason string) error {
		return kit.Usagef("a grid needs a game on pairs of numbers, such as Wythoff's, but %s %s; use --format csv, perhaps with --split", t.Name(), reason)
	}
	if t.Info().SearchedTo != nil {
		return nil, nil, refuse("holds single heaps")
	}
	seen, kept := map[int64]bool{}, map[pair]bool{}
	for _, o := range slices.Compact([]tablebase.ListOptions{{}, keep}) {
		for v, err := range t.List(o) {
			if err != nil {
				return nil, nil, err
			}
			p, ok := pairOf(syntax, v.Position)
			if !ok {
				return nil, nil, refuse(fmt.Sprintf("holds %.40q", v.Position))
			}
			if seen[p[0]], seen[p[1]] = true, true; len(seen) > maxGridSide {
				return nil, nil, kit.Usagef("a grid of %s would pass %d rows; build a smaller table, or use --format csv --split", t.Name(), maxGridSide)
			}
			if v.ToMove == 1 {
				kept[p] = o == keep
			}
		}
	}
	return slices.Sorted(maps.Keys(seen)), kept, nil
}

func pairOf(syntax games.Syntax, p games.Position) (pair, bool) {
	members := tuple.Members(syntax, p)
	for syntax == games.NumbersSyntax && len(members) < 2 { // it may leave zeros out
		members = append(members, "0")
	}
	if len(members) != 2 {
		return pair{}, false
	}
	a, errA := strconv.ParseInt(members[0], 10, 64)
	b, errB := strconv.ParseInt(members[1], 10, 64)
	return pair{a, b}, errA == nil && errB == nil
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
