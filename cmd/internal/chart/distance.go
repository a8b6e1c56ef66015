package chart

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// maxBars bounds the bars of a plot by distance; beyond it, a bar joins several distances.
const maxBars = 400

// maxSpacedBars is the most bars that are drawn apart.
const maxSpacedBars = 80

// The results, in the order that they are stacked.
const (
	losses = iota
	draws
	wins
	results
)

// distancePlot counts positions by result; bar i has the width distances from i*width on.
type distancePlot struct {
	// axis names the measure, if it is not distance.
	axis  string
	width uint64
	bars  [][results]uint64
}

// bar returns the bar that counts a distance, joining bars in pairs until it has room.
func (d *distancePlot) bar(distance uint64) *[results]uint64 {
	for distance/d.width >= maxBars {
		joined := make([][results]uint64, (len(d.bars)+1)/2)
		for i, bar := range d.bars {
			for result, n := range bar {
				joined[i/2][result] += n
			}
		}
		d.bars, d.width = joined, 2*d.width
	}
	i := int(distance / d.width)
	for len(d.bars) <= i {
		d.bars = append(d.bars, [results]uint64{})
	}
	return &d.bars[i]
}

func distanceFigure(ctx context.Context, t *tablebase.Table) (Figure, error) {
	d, info := distancePlot{width: 1}, t.Info()
	note := commas(info.Positions) + " " + english.PluralWord(int(min(info.Positions, 2)), "position", "")
	var err error
	if info.SearchedTo != nil && hasDistances(t) {
		count := shownHeaps(info)
		note, err = "Heaps 0 to "+commas(count-1), d.countHeaps(ctx, t, count)
	} else {
		err = d.countAll(ctx, t.CountsByDistance)
	}
	if err != nil {
		return Figure{}, err
	}
	note += ", for the player to move"
	if slices.Contains(info.Values, games.Score.String()) {
		note += ", points so far aside"
	}
	note += ". Distance is the most moves that the game can still last."
	if d.width > 1 {
		note += fmt.Sprintf(" A bar is %s distances.", commas(d.width))
	}
	return Figure{Title: "Results by distance", Note: note, body: d}, nil
}

func hasDistances(t *tablebase.Table) bool {
	start, err := t.Value("")
	return err == nil && start.Held.Has(games.Distance)
}

func remotenessFigure(ctx context.Context, t *tablebase.Table) (Figure, error) {
	d, counts := distancePlot{axis: "remoteness", width: 1}, t.Info().Counts
	if counts.Win+counts.Loss == 0 {
		return Figure{}, unsupportedError(t.Name() + " has only draws, which have no remoteness to plot")
	}
	if err := d.countAll(ctx, t.CountsByRemoteness); err != nil {
		return Figure{}, err
	}
	note := fmt.Sprintf("%s won and %s lost, for the player to move; %s drawn are left out. Remoteness is the moves left in best play.",
		commas(counts.Win), commas(counts.Loss), commas(counts.Draw))
	if d.width > 1 {
		note += fmt.Sprintf(" A bar is %s moves.", commas(d.width))
	}
	return Figure{Title: "Results by remoteness", Note: note, body: d}, nil
}

func (d *distancePlot) countAll(ctx context.Context, count func(context.Context) (map[uint64]tablebase.Counts, error)) error {
	counts, err := count(ctx)
	for distance, n := range counts {
		bar := d.bar(distance)
		bar[losses] += n.Loss
		bar[draws] += n.Draw
		bar[wins] += n.Win
	}
	return err
}

// countHeaps counts the heaps below count as they come. Nearly every heap has a
// distance of its own, so a count for each distance would not fit in memory.
func (d *distancePlot) countHeaps(ctx context.Context, t *tablebase.Table, count uint64) error {
	for v, err := range t.List(tablebase.ListOptions{}) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		d.bar(v.Distance)[draws+v.Result.Sign()]++
		if count--; count == 0 {
			break
		}
	}
	return nil
}

func (distancePlot) size() vg.Point { return vg.Point{X: usualWidth, Y: usualHeight + 40} }

// series returns a result's name and look. Shapes tell the results apart without colour.
func series(th theme, result int, radius vg.Length) entry {
	look := func(name string, ink color.Color, shape draw.GlyphDrawer) entry {
		return entry{name, draw.GlyphStyle{Color: ink, Radius: radius, Shape: shape}}
	}
	return [results]entry{
		losses: look("loss", th.loss, draw.PyramidGlyph{}),
		draws:  look("draw", th.draw, draw.BoxGlyph{}),
		wins:   look("win", th.win, draw.CircleGlyph{}),
	}[result]
}

func (d distancePlot) legend(th theme) (entries []entry) {
	for result := wins; result >= losses; result-- {
		if slices.ContainsFunc(d.bars, func(bar [results]uint64) bool { return bar[result] > 0 }) {
			entries = append(entries, series(th, result, 5))
		}
	}
	return entries
}

// edge returns the distance at a place along the bars: bar i runs from i to i+1.
func (d distancePlot) edge(place float64) float64 { return place*float64(d.width) - 0.5 }

// draw puts the counts, on a logarithmic axis, above their shares.
func (d distancePlot) draw(c draw.Canvas, th theme) {
	counts, shares := th.newPlot("", "positions"), th.newPlot(cmp.Or(d.axis, "distance"), "share")
	for _, p := range []*plot.Plot{counts, shares} {
		p.X.Min, p.X.Max = d.edge(0), d.edge(float64(len(d.bars)))
		p.X.Tick.Marker = wholeTicks(12).across(c)
	}
	most := uint64(2)
	for _, bar := range d.bars {
		most = max(most, slices.Max(bar[:]))
	}
	top := math.Log10(float64(most))
	counts.Y.Min, counts.Y.Max, counts.Y.Tick.Marker = -0.04*top, 1.05*top, powerTicks{}
	counts.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: th.rule, Width: 0.6}})
	counts.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) { d.drawCounts(c, th, at) }))
	shares.Y.Min, shares.Y.Max, shares.Y.Tick.Marker = 0, 100, percentTicks()
	shares.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) { d.drawShares(c, th, at) }))

	split := c.Size().Y * 0.4
	above, below := draw.Crop(c, 0, 0, split+8, 0), draw.Crop(c, 0, 0, 0, split-c.Size().Y)
	// The labels of the two axes differ in width, and the bars must stand under their points.
	shift := counts.DataCanvas(above).Min.X - shares.DataCanvas(below).Min.X
	counts.Draw(draw.Crop(above, max(-shift, 0), 0, 0, 0))
	shares.Draw(draw.Crop(below, max(shift, 0), 0, 0, 0))
}

func (d distancePlot) drawCounts(c draw.Canvas, th theme, at func(x, y float64) vg.Point) {
	radius := min(max(c.Size().X/vg.Length(len(d.bars))/2.5, 1.4), 4.5)
	for result := wins; result >= losses; result-- {
		look := series(th, result, radius).glyph
		var previous vg.Point
		for i, bar := range d.bars {
			if bar[result] == 0 {
				continue
			}
			point := at(d.edge(float64(i)+0.5), math.Log10(float64(bar[result])))
			if i > 0 && d.bars[i-1][result] > 0 {
				c.StrokeLine2(draw.LineStyle{Color: look.Color, Width: 1.1}, previous.X, previous.Y, point.X, point.Y)
			}
			c.DrawGlyphNoClip(look, point)
			previous = point
		}
	}
}

func (d distancePlot) drawShares(c draw.Canvas, th theme, at func(x, y float64) vg.Point) {
	// Gaps between narrow bars, or mere seams, would shimmer; so those overlap.
	from, to := 0.06, 0.94
	if len(d.bars) > maxSpacedBars {
		from, to = 0, 1.4
	}
	for i, bar := range d.bars {
		total, low := float64(bar[losses]+bar[draws]+bar[wins]), 0.0
		for result, n := range bar {
			if n == 0 {
				continue
			}
			high := low + 100*float64(n)/total
			box := vg.Rectangle{Min: at(d.edge(float64(i)+from), low), Max: at(d.edge(min(float64(i)+to, float64(len(d.bars)))), high)}
			fill(c, series(th, result, 0).glyph.Color, box)
			low = high
		}
	}
}
