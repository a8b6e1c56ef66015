package wythoff

import (
	"fmt"
	"strconv"

	"github.com/mexbase/mexbase/games"
)

// A chart samples at most chartPlaces sizes of each heap, none above
// chartedHeap. It marks every P-position when the heaps stop at markedHeap, and
// writes the values in when they stop at labelledHeap.
const (
	chartPlaces  = 320
	chartedHeap  = 20_000
	markedHeap   = 2000
	labelledHeap = 30
)

// Chart is a heat map of the Grundy values, or else of the remoteness, with the
// P-positions marked.
func (g *game) Chart(held games.Values, probe games.Probe) (games.Chart, error) {
	last := int(min(g.extent, chartedHeap))
	step := last/chartPlaces + 1
	axis := func(label string) games.ChartAxis {
		return games.ChartAxis{Label: label, Step: step, Count: last/step + 1}
	}
	chart := games.Chart{
		Title:    "P-positions",
		Note:     fmt.Sprintf("Heaps from 0 to %d.", last),
		X:        axis("first heap"),
		Y:        axis("second heap"),
		MarkName: "P-position",
	}
	if step > 1 {
		chart.Note = fmt.Sprintf("Heaps from 0 to %d, sampled in steps of %d.", last, step)
	}
	var err error
	if chart.Marks, err = g.lostPairs(last, step, probe); err != nil {
		return games.Chart{}, err
	}
	value := func(w games.Worth) uint64 { return w.Grundy }
	switch {
	case held.Has(games.Grundy):
		chart.Title, chart.Scale = "Grundy values", "Grundy value"
	case held.Has(games.Remoteness):
		chart.Title, chart.Scale = "Remoteness", "moves left in best play"
		value = func(w games.Worth) uint64 { return w.Remoteness }
	default:
		return chart, nil
	}
	for b := 0; b <= last; b += step {
		for a := 0; a <= last; a += step {
			cell := games.ChartCell{Blank: !g.tabulates(a, b)}
			if !cell.Blank {
				worth, err := probe(position(uint64(a), uint64(b)))
				if err != nil {
					return games.Chart{}, err
				}
				cell.Value = float64(value(worth))
				if last <= labelledHeap {
					cell.Label = strconv.FormatUint(value(worth), 10)
				}
			}
			chart.Cells = append(chart.Cells, cell)
		}
	}
	return chart, nil
}

// tabulates reports whether the table holds two heaps, neither above the extent.
func (g *game) tabulates(a, b int) bool { return !g.byTotal || uint64(a+b) <= g.extent }

// lostPairs finds the P-positions whose smaller heap is sampled. They are too
// rare for a grid of samples to hit, so each such heap's line is searched: it
// has one at most, as the larger of two could move to the smaller.
func (g *game) lostPairs(last, step int, probe games.Probe) (pairs [][2]int, err error) {
	if last <= markedHeap {
		step = 1
	}
	for a := 0; a <= last; a += step {
		for b := a; b <= last && g.tabulates(a, b); b++ {
			worth, err := probe(position(uint64(a), uint64(b)))
			if err != nil {
				return nil, err
			}
			if !worth.Lost {
				continue
			}
			if pairs = append(pairs, [2]int{a, b}); a != b {
				pairs = append(pairs, [2]int{b, a})
			}
			break
		}
	}
	return pairs, nil
}
