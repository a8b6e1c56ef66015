package chart

import (
	"fmt"
	"image/color"
	"math"
	"math/big"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// thermographPlot has temperature upwards and, by custom, Left's gains to the left.
type thermographPlot conway.Thermograph

// OfPosition returns the thermograph of a position of a table of canonical values.
func OfPosition(a *tablebase.Answer) (Figure, error) {
	if a.Canonical == nil {
		return Figure{}, unsupportedError(a.Table + " has no canonical values, so its positions have no thermographs; a partisan game has them when built with --values canonical")
	}
	f, err := conway.NewArena().Parse(a.Canonical.Value)
	if err != nil {
		return Figure{}, unsupportedError("the value of this position is too large to plot")
	}
	graph, err := f.Thermograph()
	return Figure{
		Title: "Thermograph: " + a.Game + " " + games.Excerpt(a.Position, 80),
		Note:  fmt.Sprintf("Value %s, temperature %v, mean %v.", games.Excerpt(a.Canonical.Value, 90), graph.Temperature, graph.Mean),
		body:  thermographPlot(graph),
	}, err
}

func (thermographPlot) size() vg.Point { return vg.Point{X: usualWidth * 3 / 4, Y: usualHeight} }

func wallInks(th theme) [2]color.RGBA { return [2]color.RGBA{th.accent, th.loss} }

func (thermographPlot) legend(th theme) []entry {
	inks := wallInks(th)
	return []entry{{"Left's wall", dot(inks[conway.Left], 5)}, {"Right's wall", dot(inks[conway.Right], 5)}, {"mast", dot(th.ink, 5)}}
}

func (g thermographPlot) draw(c draw.Canvas, th theme) {
	left, right := g.Walls[conway.Left][0].Value.Float64(), g.Walls[conway.Right][0].Value.Float64()
	mean, meet := g.Mean.Float64(), max(g.Temperature.Float64(), 0)
	room := meet / 3
	if meet == 0 {
		room = 1
	}
	p := th.newPlot("value", "temperature")
	p.X.Scale, p.X.Tick.Marker, p.Y.Tick.Marker = plot.InvertedScale{Normalizer: plot.LinearScale{}}, dyadicTicks{}, dyadicTicks{}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = right-room, left+room, 0, meet+room
	rule := draw.LineStyle{Color: th.rule, Width: 0.6}
	p.Add(&plotter.Grid{Horizontal: rule, Vertical: rule})
	p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		c.StrokeLines(draw.LineStyle{Color: th.ink, Width: 2.2}, []vg.Point{at(mean, meet), at(mean, meet+room)})
		for side, wall := range g.Walls {
			ink := wallInks(th)[side]
			var line []vg.Point
			for _, corner := range wall {
				line = append(line, at(corner.Value.Float64(), corner.Temperature.Float64()))
			}
			c.StrokeLines(draw.LineStyle{Color: ink, Width: 2.2}, line)
			for _, point := range line[:len(line)-1] {
				c.DrawGlyphNoClip(dot(ink, 3.2), point)
			}
		}
		top := at(mean, meet)
		c.DrawGlyphNoClip(dot(th.ink, 3.6), top)
		c.FillText(lettering(12, th.ink, draw.XLeft, draw.YBottom), top.Add(vg.Point{X: 8, Y: 4}), fmt.Sprintf("mean %v, temperature %v", g.Mean, g.Temperature))
	}))
	p.Draw(c)
}

// dyadicTicks marks the multiples of a power of two, as fractions.
type dyadicTicks struct{}

// Ticks implements plot.Ticker.
func (dyadicTicks) Ticks(low, high float64) []plot.Tick {
	const most = 12
	step := math.Exp2(math.Ceil(math.Log2((high - low) / most)))
	var ticks []plot.Tick
	for i := range most + 1 {
		if x := (math.Ceil(low/step) + float64(i)) * step; x <= high {
			ticks = append(ticks, plot.Tick{Value: x, Label: new(big.Rat).SetFloat64(x).RatString()})
		}
	}
	return ticks
}
