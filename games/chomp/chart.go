package chomp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// maxChartedSide keeps a chart's cells large enough to name their bites.
const maxChartedSide = 48

// Chart shows the winning first bites of every full bar that the table holds.
func (g *game) Chart(_ games.Values, probe games.Probe) (games.Chart, error) {
	rows, cols := min(g.rows, maxChartedSide), min(g.cols, maxChartedSide)
	chart := games.Chart{
		Title:    "Winning first bites",
		Note:     "Each cell is a full bar; a bite's row and column count from the poison.",
		X:        games.ChartAxis{Label: "columns", First: 1, Step: 1, Count: cols},
		Y:        games.ChartAxis{Label: "rows", First: 1, Step: 1, Count: rows},
		Scale:    "% of the bar eaten",
		MarkName: "several winning bites",
	}
	if rows < g.rows || cols < g.cols {
		chart.Note += fmt.Sprintf(" Only bars up to %dx%d are shown.", rows, cols)
	}
	for r := 1; r <= rows; r++ {
		for c := 1; c <= cols; c++ {
			bites, eaten, err := winningBites(r, c, probe)
			if err != nil {
				return games.Chart{}, err
			}
			chart.Cells = append(chart.Cells, games.ChartCell{
				Value: 100 * float64(eaten) / float64(r*c),
				Blank: len(bites) == 0,
				Label: strings.Join(bites, "\n"),
			})
			if len(bites) > 1 {
				chart.Marks = append(chart.Marks, [2]int{c, r})
			}
		}
	}
	return chart, nil
}

// winningBites names those of a full bar, and counts the cells of the largest.
func winningBites(rows, cols int, probe games.Probe) (names []string, eaten int, err error) {
	for row := range rows {
		for col := range cols {
			left := append(slices.Repeat(bar{cols}, row), slices.Repeat(bar{col}, rows-row)...)
			worth, err := probe(left.position())
			if err != nil {
				return nil, 0, err
			}
			if worth.Lost {
				names = append(names, biteName(row, col))
				eaten = max(eaten, (rows-row)*(cols-col))
			}
		}
	}
	return names, eaten, nil
}
