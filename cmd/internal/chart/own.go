package chart

import (
	"context"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// ownPlot is a chart that a game describes itself.
type ownPlot struct{ games.Chart }

func ownFigure(ctx context.Context, t *tablebase.Table, g games.Charter) (Figure, error) {
	held, err := games.ParseValues(strings.Join(t.Info().Values, ","))
	if err != nil {
		return Figure{}, err
	}
	chart, err := g.Chart(held, func(p games.Position) (games.Worth, error) {
		if err := ctx.Err(); err != nil {
			return games.Worth{}, err
		}
		v, err := t.Value(string(p))
		return games.Worth{Lost: v.Result == tablebase.Loss, Grundy: v.Grundy, Remoteness: v.Remoteness}, err
	})
	return Figure{Title: chart.Title, Note: chart.Note, body: ownPlot{chart}}, err
}

// Room for the axes, in points.
const axesWidth, axesHeight = 2*margin + 52, margin/2 + 46

// cellSide returns the side of a cell: enough for its label, if it has one.
func (o ownPlot) cellSide() vg.Length {
	side := min(vg.Length(680)/vg.Length(o.X.Count), vg.Length(560)/vg.Length(o.Y.Count), 80)
	style := lettering(smallestLabel, nil, draw.XCenter, draw.YCenter)
	for _, cell := range o.Cells {
		if cell.Label != "" {
			side = max(side, style.Width(cell.Label)+labelMargin, style.Height(cell.Label)+labelMargin)
		}
	}
	return side
}

const smallestLabel, labelMargin = 9, 7

// extent is the size of the map with its axes and scale.
func (o ownPlot) extent() vg.Point {
	side := o.cellSide()
	size := vg.Point{X: side*vg.Length(o.X.Count) + axesWidth, Y: max(side*vg.Length(o.Y.Count), 110) + axesHeight}
	if len(o.Cells) > 0 {
		size.X += scaleWidth
	}
	return size
}

func (o ownPlot) size() vg.Point {
	size := o.extent()
	return vg.Point{X: max(size.X, 560), Y: size.Y}
}

// tiled reports whether the cells are large enough to be drawn apart.
func (o ownPlot) tiled() bool { return len(o.Cells) > 0 && o.cellSide() >= 14 }

func (o ownPlot) legend(th theme) []entry {
	switch {
	case len(o.Marks) == 0:
		return nil
	case o.tiled():
		return []entry{{o.MarkName, draw.GlyphStyle{Color: th.loss, Radius: 6, Shape: draw.SquareGlyph{}}}}
	}
	return []entry{{o.MarkName, dot(th.loss, 4)}}
}

func (o ownPlot) field() field {
	f := field{cols: o.X.Count, rows: o.Y.Count, high: 1}
	for _, cell := range o.Cells {
		if cell.Blank {
			f.values = append(f.values, math.NaN())
			continue
		}
		f.values = append(f.values, cell.Value)
		f.low, f.high = min(f.low, cell.Value), max(f.high, cell.Value)
	}
	return f
}

// span returns the ends of an axis: half a step beyond its first and last places.
func span(a games.ChartAxis) (low, high float64) {
	low = float64(a.First) - float64(a.Step)/2
	return low, low + float64(a.Count*a.Step)
}

func (o ownPlot) draw(c draw.Canvas, th theme) {
	c = draw.Crop(c, 0, o.extent().X-o.size().X, 0, 0)
	f := o.field()
	if len(o.Cells) > 0 {
		c = f.drawScale(c, th, o.Scale, wholeTicks(6))
	}
	p := th.newPlot(o.X.Label, o.Y.Label)
	p.X.Min, p.X.Max = span(o.X)
	p.Y.Min, p.Y.Max = span(o.Y)
	if o.tiled() {
		p.X.Tick.Marker, p.Y.Tick.Marker = wholeTicks(o.X.Count), wholeTicks(o.Y.Count)
	}
	p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		if o.tiled() {
			o.drawTiles(c, th, f, at)
			return
		}
		if len(o.Cells) > 0 {
			f.paint(c, th, c.Rectangle)
		}
		for _, mark := range o.Marks {
			c.DrawGlyph(dot(th.loss, min(max(o.cellSide()/2.4, 1.3), 8)), at(float64(mark[0]), float64(mark[1])))
		}
	}))
	p.Draw(c)
}

func (o ownPlot) drawTiles(c draw.Canvas, th theme, f field, at func(x, y float64) vg.Point) {
	half := vg.Point{X: c.Size().X/vg.Length(2*f.cols) - 0.6, Y: c.Size().Y/vg.Length(2*f.rows) - 0.6}
	tile := func(x, y int) (vg.Point, vg.Rectangle) {
		centre := at(float64(x), float64(y))
		return centre, vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
	}
	size := min(max(o.cellSide()/4.4, smallestLabel), 15)
	for i, cell := range o.Cells {
		col, row := i%f.cols, i/f.cols
		centre, box := tile(o.X.First+col*o.X.Step, o.Y.First+row*o.Y.Step)
		shade, ok := f.colour(th, col, row)
		if !ok {
			shade = th.rule
		}
		fill(c, shade, box)
		centre.Y += size / 10
		c.FillText(lettering(size, readableOn(shade), draw.XCenter, draw.YCenter), centre, cell.Label)
	}
	c.SetLineStyle(draw.LineStyle{Color: th.loss, Width: 2})
	for _, mark := range o.Marks {
		_, box := tile(mark[0], mark[1])
		c.Stroke(box.Path())
	}
}
