package heap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

// A click must remove just the tokens that it shows, where they stand, and mean one move only.
func TestClicks(t *testing.T) {
	const p = "9,100,2,9,1,3"
	for _, word := range append([]string{"0.137"}, someGames...) {
		g := upTo(t, word, 10)
		d, _ := g.Draw(p)
		named, picked := map[string]bool{}, map[string]bool{}
		for _, click := range d.Clicks {
			rows := strings.Split(p, ",")
			row := d.Cells[click.Cells[0]].Row
			pins := slices.Repeat([]byte("x"), int(heapsOf(p)[row]))
			for _, cell := range click.Changes {
				pins[d.Cells[cell].Col] = '.'
			}
			if len(click.Changes) == 0 {
				pins = slices.Insert(pins, d.Cells[click.Cells[1]].Col, '.')
			}
			rows[row] = string(pins)
			left, _ := g.Parse(strings.Join(rows, ","))
			m, err := g.ParseMove(p, cmp.Or(click.As, click.Move))
			if err != nil || m.To != left || m.Name != click.Move || picked[fmt.Sprint(click.Cells)] {
				t.Errorf("%s: %+v shows %s and makes %+v (%v)", word, click, left, m, err)
			}
			named[click.Move], picked[fmt.Sprint(click.Cells)] = true, true
		}
		if want := len(g.firstMoves("9,2,1,3", 100)); len(named) != want && word != "4.07" {
			t.Errorf("%s: %d of %d moves have a click", word, len(named), want)
		}
	}
}

func TestDawsonsChessTakesATokenWithItsNeighbours(t *testing.T) {
	for heap := 1; heap <= 7; heap++ {
		d, _ := upTo(t, "0.137", 10).Draw(games.Position(fmt.Sprint(heap)))
		if len(d.Clicks) != heap {
			t.Errorf("a row of %d has %d clicks", heap, len(d.Clicks))
		}
		for _, click := range d.Clicks {
			at := click.Cells[0]
			want := slices.DeleteFunc([]int{at - 1, at, at + 1}, func(i int) bool { return i < 0 || i >= heap })
			if len(click.Cells) != 1 || !slices.Equal(click.Changes, want) {
				t.Errorf("in a row of %d: got %+v", heap, click)
			}
		}
	}
}

func TestPlacedMoveNeedsItsHeap(t *testing.T) {
	g := upTo(t, "0.77", 10)
	for _, name := range []string{"3:2@2", "3:2@0", "3:2@4", "3:2@", "3:2@x", "3:2@1@1"} {
		if _, err := g.ParseMove("3,4,3", name); err == nil || !strings.Contains(err.Error(), "as in 3:2@1") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
