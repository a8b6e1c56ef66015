package board_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/board"
)

// plainLeast moves each image of some cells to the corner, one cell at a time.
func plainLeast(s board.Size, shape uint64, images int) uint64 {
	least := ^uint64(0)
	for t := range images {
		var rows, cols []int
		for cell := range board.Each(shape) {
			row, col := cell/s.Cols, cell%s.Cols
			if t&4 != 0 {
				row, col = col, row
			}
			rows, cols = append(rows, row*(1-t&2)), append(cols, col*(1-t&1*2))
		}
		top, left := slices.Min(rows), slices.Min(cols)
		if slices.Max(rows)-top >= s.Rows || slices.Max(cols)-left >= s.Cols {
			continue
		}
		var image uint64
		for i := range rows {
			image |= 1 << ((rows[i]-top)*s.Cols + cols[i] - left)
		}
		least = min(least, image)
	}
	return least
}

func TestACornerFindsTheLeastImageThatFits(t *testing.T) {
	for _, sides := range [][2]int{{1, 1}, {1, 64}, {64, 1}, {2, 32}, {5, 6}, {7, 3}, {8, 8}} {
		s := board.Size{Rows: sides[0], Cols: sides[1]}
		for images, on := range map[int]bool{1: false, 8: true} {
			corner := board.NewCorner(s, board.NewSymmetry(s, nil, on))
			rapid.Check(t, func(t *rapid.T) {
				row, col := rapid.IntRange(0, s.Rows-1).Draw(t, "row"), rapid.IntRange(0, s.Cols-1).Draw(t, "col")
				shape := uint64(1) << (row*s.Cols + col)
				for _, step := range rapid.SliceOf(rapid.SampledFrom([][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}})).Draw(t, "walk") {
					for range 2 {
						row, col = min(max(row+step[0], 0), s.Rows-1), min(max(col+step[1], 0), s.Cols-1)
						shape |= 1 << (row*s.Cols + col)
					}
				}
				got := []games.Option{{Key: games.Key{Lo: shape}}, {}}
				corner.Least(got)
				if want := []games.Option{{Key: games.Key{Lo: plainLeast(s, shape, images)}}, {}}; !slices.Equal(got, want) {
					t.Errorf("%b and nothing, on %v, give %v; want %v", shape, s, got, want)
				}
			})
		}
	}
}
