package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A theme has the explorer's colours.
type theme struct {
	ground, ink, muted, rule color.RGBA
	accent, wash             color.RGBA
	win, draw, loss          color.RGBA
	// ramp runs from the colour of a scale's low end to that of its high end.
	ramp []color.RGBA
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func newTheme(dark bool) theme {
	if dark {
		return theme{
			ground: rgb(0x1c2028), ink: rgb(0xe9ebef), muted: rgb(0xa0a7b4), rule: rgb(0x333947),
			accent: rgb(0x86aeff), wash: rgb(0x4a4020),
			win: rgb(0x4fc08a), draw: rgb(0xe9c858), loss: rgb(0xf0705f),
			ramp: []color.RGBA{rgb(0x27356b), rgb(0x2b64a8), rgb(0x35a0b5), rgb(0x8fd3b0), rgb(0xf6f3c0)},
		}
	}
	return theme{
		ground: rgb(0xffffff), ink: rgb(0x1d2129), muted: rgb(0x62666f), rule: rgb(0xe6e5df),
		accent: rgb(0x2457c5), wash: rgb(0xfbedbb),
		win: rgb(0x3fa877), draw: rgb(0xe3b52f), loss: rgb(0xb0302a),
		ramp: []color.RGBA{rgb(0xf6f3c0), rgb(0x8fd3b0), rgb(0x35a0b5), rgb(0x2b64a8), rgb(0x1d2660)},
	}
}

// shade returns the ramp's colour at a fraction of its length.
func (th theme) shade(fraction float64) color.RGBA {
	at := min(max(fraction, 0), 1) * float64(len(th.ramp)-1)
	i := min(int(at), len(th.ramp)-2)
	a, b := th.ramp[i], th.ramp[i+1]
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + (at-float64(i))*(float64(y)-float64(x)))) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}

// readableOn returns black or white, whichever shows better on a colour.
func readableOn(c color.RGBA) color.Color {
	if color.GrayModel.Convert(c).(color.Gray).Y > 125 {
		return color.Black
	}
	return color.White
}

func lettering(size vg.Length, c color.Color, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler,
	}
}

// newPlot returns empty axes, with ticks at whole numbers.
func (th theme) newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		label, tick := axis.Label.TextStyle, axis.Tick.Label
		axis.Label.TextStyle = lettering(13, th.ink, label.XAlign, label.YAlign)
		axis.Label.Padding = 8
		axis.Tick.Label = lettering(11, th.muted, tick.XAlign, tick.YAlign)
		axis.Color, axis.Tick.Color = th.muted, th.muted
		axis.Tick.Length = 4
		axis.Tick.Marker = wholeTicks(10)
	}
	return p
}

func dot(c color.Color, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: c, Radius: radius, Shape: draw.CircleGlyph{}}
}
