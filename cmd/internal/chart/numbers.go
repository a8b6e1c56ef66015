package chart

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// measures has the title and the scale of each value that points can show.
var measures = map[games.Values][2]string{
	games.Grundy:     {"Grundy values", "Grundy value"},
	games.Score:      {"Scores", "score"},
	games.Remoteness: {"Remoteness", "moves left in best play"},
	games.Outcome:    {"Results", "1 for a win, -1 for a loss"},
}

// numbersFigure plots a script whose positions are whole numbers, or pairs of them.
func numbersFigure(ctx context.Context, t *tablebase.Table) (Figure, error) {
	points, err := tuple.Points(ctx, t, tablebase.ListOptions{})
	if err != nil {
		return Figure{}, err
	}
	if len(points) == 0 {
		return Figure{}, unsupportedError(t.Name() + " has no value to plot with player 1 to move; try --kind distance")
	}
	lost := "loss for player 1, to move"
	if t.Info().Kind.Impartial() {
		lost = "P-position"
	}
	if tuple.Dimension(t) == 2 {
		chart := pairChart(points, tuple.Measure(t), lost)
		return Figure{Title: chart.Title, Note: chart.Note, body: ownPlot{chart}}, nil
	}
	names := measures[tuple.Measure(t)]
	note := fmt.Sprintf("Positions from %s to %s.", humanize.Comma(points[0].X), humanize.Comma(points[len(points)-1].X))
	if period, from := observedPeriod(points); period > 0 {
		note += fmt.Sprintf(" Period %d is observed from %s, and not proved.", period, humanize.Comma(from))
	}
	return Figure{Title: names[0], Note: note, body: newSequencePlot(points, names[1], lost)}, nil
}

// observedPeriod returns the period of the longest run at the end that repeats three
// times and is half of all the points, and where it begins; or else 0.
func observedPeriod(points []tuple.Point) (period int, from int64) {
	last := len(points) - 1
	same := func(i, j int) bool {
		a, b := points[last-i], points[last-j]
		return a.Value == b.Value && a.Result == b.Result
	}
	// Knuth, Morris and Pratt's borders, of the values read backwards as far as a gap.
	borders := []int{0}
	for i := 1; i <= last && points[last-i].X == points[last].X-int64(i); i++ {
		border := borders[i-1]
		for border > 0 && !same(i, border) {
			border = borders[border-1]
		}
		if same(i, border) {
			border++
		}
		if borders = append(borders, border); i+1 >= 3*(i+1-border) && 2*(i+1) >= len(points) {
			period, from = i+1-border, points[last-i].X
		}
	}
	return period, from
}

func span64(points []tuple.Point, of func(tuple.Point) int64) (low, high int64) {
	order := func(a, b tuple.Point) int { return cmp.Compare(of(a), of(b)) }
	return of(slices.MinFunc(points, order)), of(slices.MaxFunc(points, order))
}

// A sequencePlot is a dot for each number, or for each that would not hide another.
type sequencePlot struct {
	dots        []tuple.Point
	x, y        [2]int64
	scale, lost string
}

func newSequencePlot(points []tuple.Point, scale, lost string) sequencePlot {
	s := sequencePlot{scale: scale, lost: lost, x: [2]int64{points[0].X, points[len(points)-1].X}}
	s.y[0], s.y[1] = span64(points, func(p tuple.Point) int64 { return p.Value })
	drawn := map[tuple.Point]bool{}
	for _, p := range points {
		bin := tuple.Point{X: (p.X - s.x[0]) / ((s.x[1]-s.x[0])/binCols + 1), Value: (p.Value - s.y[0]) / ((s.y[1]-s.y[0])/binRows + 1), Result: p.Result}
		if len(points) <= maxDots || !drawn[bin] {
			drawn[bin], s.dots = true, append(s.dots, p)
		}
	}
	return s
}

func (sequencePlot) size() vg.Point { return vg.Point{X: usualWidth, Y: usualHeight} }

func (s sequencePlot) legend(th theme) []entry {
	return []entry{{s.lost, dot(th.loss, 4)}, {"any other", dot(th.accent, 4)}}
}

func (s sequencePlot) draw(c draw.Canvas, th theme) {
	p := th.newPlot("position", s.scale)
	p.X.Min, p.X.Max = float64(s.x[0])-0.5, float64(s.x[1])+0.5
	p.Y.Min, p.Y.Max = float64(s.y[0])-0.5, float64(s.y[1])+0.5
	p.X.Tick.Marker = wholeTicks(8).across(c)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: th.rule, Width: 0.6}})
	p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for _, point := range s.dots {
			drawDot(c, th, len(s.dots), point.Result == tablebase.Loss, at(float64(point.X), float64(point.Value)))
		}
	}))
	p.Draw(c)
}

// drawDot draws one of so many dots.
func drawDot(c draw.Canvas, th theme, dots int, lost bool, at vg.Point) {
	ink := th.accent
	if lost {
		ink = th.loss
	}
	c.DrawGlyphNoClip(dot(ink, min(max(vg.Length(34/math.Sqrt(float64(dots))), 1.1), 4.5)), at)
}

// pairChart is a heat map with the losses marked. If those are too many to mark and
// the values would not show them, the colours are the results.
func pairChart(points []tuple.Point, measure games.Values, lost string) games.Chart {
	const places, labelled, mostMarks = 320, 31, 4000
	axis := func(label string, of func(tuple.Point) int64) games.ChartAxis {
		low, high := span64(points, of)
		step := (high-low)/places + 1
		return games.ChartAxis{Label: label, First: int(low), Step: int(step), Count: int((high-low)/step) + 1}
	}
	chart := games.Chart{MarkName: lost,
		X: axis("first number", func(p tuple.Point) int64 { return p.X }), Y: axis("second number", func(p tuple.Point) int64 { return p.Y })}
	for _, p := range points {
		if p.Result == tablebase.Loss && len(chart.Marks) <= mostMarks {
			chart.Marks = append(chart.Marks, [2]int{int(p.X), int(p.Y)})
		}
	}
	chart.Note = "A pair that the table does not hold is blank."
	if chart.X.Step > 1 || chart.Y.Step > 1 {
		chart.Note += fmt.Sprintf(" Sampled in steps of %d and %d.", chart.X.Step, chart.Y.Step)
	}
	if len(chart.Marks) > mostMarks {
		if chart.Marks = nil; measure == games.Remoteness {
			measure = games.Outcome
		}
	}
	chart.Title, chart.Scale = measures[measure][0], measures[measure][1]
	chart.Cells = slices.Repeat([]games.ChartCell{{Blank: true}}, chart.X.Count*chart.Y.Count)
	for _, p := range points {
		x, y := int(p.X)-chart.X.First, int(p.Y)-chart.Y.First
		if x%chart.X.Step != 0 || y%chart.Y.Step != 0 {
			continue
		}
		if measure == games.Outcome {
			p.Value = int64(p.Result.Sign())
		}
		cell := games.ChartCell{Value: float64(p.Value)}
		if max(chart.X.Count, chart.Y.Count) <= labelled {
			cell.Label = strconv.FormatInt(p.Value, 10)
		}
		chart.Cells[y/chart.Y.Step*chart.X.Count+x/chart.X.Step] = cell
	}
	return chart
}
