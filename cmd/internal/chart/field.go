package chart

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A field is a grid of values shown as colours, row 0 lowest. NaN is no value.
type field struct {
	cols, rows int
	values     []float64
	// low and high are the values at the ends of the colour ramp.
	low, high float64
	// unused is the share of the ramp, at its low end, that is left out.
	unused float64
}

func (f field) colour(th theme, col, row int) (color.RGBA, bool) {
	v := f.values[row*f.cols+col]
	if math.IsNaN(v) {
		return color.RGBA{}, false
	}
	return th.shade(f.unused + (1-f.unused)*(v-f.low)/(f.high-f.low)), true
}

// paint fills r with the field as one bitmap, which is far smaller than a shape
// a cell. It is made at full resolution, since viewers blur what they enlarge.
func (f field) paint(c draw.Canvas, th theme, r vg.Rectangle) {
	width, height := max(1, int(r.Size().X*pixelsPerPoint)), max(1, int(r.Size().Y*pixelsPerPoint))
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			if shade, ok := f.colour(th, x*f.cols/width, (height-1-y)*f.rows/height); ok {
				img.SetRGBA(x, y, shade)
			}
		}
	}
	c.DrawImage(r, img)
}

// scaleWidth is the room that drawScale takes.
const scaleWidth = 112

// drawScale explains the colours at the right of c, and returns the room left.
func (f field) drawScale(c draw.Canvas, th theme, label string, ticks plot.Ticker) draw.Canvas {
	ramp := field{cols: 1, rows: 128, high: 127, unused: f.unused}
	for i := range ramp.rows {
		ramp.values = append(ramp.values, float64(i))
	}
	p := th.newPlot("", label)
	p.HideX()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, f.low, f.high
	p.Y.Tick.Marker, p.Y.Padding, p.Y.Width = ticks, 0, 0
	p.Add(layer(func(c draw.Canvas, _ func(x, y float64) vg.Point) {
		c.Max.X = c.Min.X + 14
		ramp.paint(c, th, c.Rectangle)
	}))
	p.Draw(draw.Crop(c, c.Size().X-scaleWidth+32, 0, 46, 0))
	return draw.Crop(c, 0, -scaleWidth, 0, 0)
}
