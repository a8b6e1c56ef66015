package tuple

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/script/scriptfile"
	"github.com/mexbase/mexbase/tablebase"
)

// Dimension returns 1 if t is of a script whose start is a whole number, 2 if it is
// a pair of them, and otherwise 0.
func Dimension(t *tablebase.Table) int {
	if SyntaxOf(t, []games.Spec{scriptfile.Spec(nil)}) != games.LiteralSyntax {
		return 0
	}
	start := t.Info().Start
	if t.Info().Rules.Declared.Parts {
		start = games.SplitParts(start)[0]
	}
	_, dimension := coordinates(start)
	return dimension
}

func coordinates(p games.Position) (at [2]int64, dimension int) {
	literal, _ := games.SplitTurn(p)
	members, _ := games.SplitTuple(nil, literal)
	if members == nil {
		members = []string{string(literal)}
	} else if len(members) != 2 {
		return at, 0
	}
	for i, member := range members {
		var err error
		// A string of digits, such as 0110, is no number.
		if at[i], err = strconv.ParseInt(member, 10, 54); err != nil || member[0] == '0' && member != "0" {
			return at, 0
		}
	}
	return at, len(members)
}

// A Point is a position that is a whole number or a pair, with player 1 to move.
type Point struct {
	X, Y int64
	// Value is the one that [Measure] names.
	Value  int64
	Result tablebase.Result
}

// Measure returns the value that says most of t's positions: Grundy, Score or
// Remoteness, or else Outcome, which counts 1 for a win and -1 for a loss.
func Measure(t *tablebase.Table) games.Values {
	held := t.Info().Values
	for _, v := range []games.Values{games.Grundy, games.Score, games.Remoteness} {
		if slices.Contains(held, v.String()) {
			return v
		}
	}
	return games.Outcome
}

// Points returns those of t's positions that have its Dimension, in order. Under a
// symmetry it returns both orders of a pair.
func Points(ctx context.Context, t *tablebase.Table, o tablebase.ListOptions) (points []Point, _ error) {
	dimension, measure, declared := Dimension(t), Measure(t), t.Info().Rules.Declared
	swaps := declared.Symmetry != "" && declared.Symmetry != games.Permuted ||
		slices.ContainsFunc(declared.Permutations, func(p []int) bool { return !slices.IsSorted(p) })
	for v, err := range t.List(o) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		at, own := coordinates(v.Position)
		if own != dimension || v.ToMove != 1 {
			continue
		}
		value := int64(v.Result.Sign())
		switch measure {
		case games.Grundy:
			if value = int64(v.Grundy); !v.Held.Has(games.Grundy) {
				continue // an infinite value is no number
			}
		case games.Score:
			value = v.Score
		case games.Remoteness:
			value = int64(v.Remoteness)
		}
		if points = append(points, Point{at[0], at[1], value, v.Result}); swaps && dimension == 2 && at[0] != at[1] {
			points = append(points, Point{at[1], at[0], value, v.Result})
		}
	}
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	return points, nil
}
