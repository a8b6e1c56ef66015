package domino

import (
	"testing"

	"github.com/mexbase/mexbase/games/internal/board"
)

func TestAHarmlessDominoSplitsNoRegion(t *testing.T) {
	for _, s := range []board.Size{{Rows: 4, Cols: 4}, {Rows: 3, Cols: 5}, {Rows: 7, Cols: 2}, {Rows: 1, Cols: 9}, {Rows: 9, Cols: 1}} {
		b := New(s)
		connected := func(cells uint64) bool { return b.Region(cells&-cells, cells) == cells }
		for _, way := range []Way{Vertical, Horizontal} {
			for cells := range s.All() + 1 {
				first, step := b.Fits(cells, way)
				for cell := range board.Each(first & b.Harmless(cells, way)) {
					if connected(cells) && !connected(cells^1<<cell^1<<(cell+step)) {
						t.Fatalf("a %c at %s splits %s", way, s.Name(cell), b.Grid(cells).Position())
					}
				}
			}
			if first, _ := b.Fits(s.All(), way); min(s.Rows, s.Cols) > 2 && first&^b.Harmless(s.All(), way) != 0 {
				t.Errorf("some %c is not known to be harmless on the empty %v", way, s)
			}
		}
	}
}
