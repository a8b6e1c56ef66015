package board

import (
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestLines(t *testing.T) {
	for p, want := range map[games.Position][]int{
		"xxx/oo./...":    {0, 1, 2},
		"xox/oxo/xox":    {0, 2, 4, 6, 8},
		"xo./xo./.ox":    {1, 4, 7},
		"..xx/xoo./....": nil, // a line does not go round the edge
	} {
		if got := Read(p).Lines(3); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", p, got, want)
		}
	}
}
