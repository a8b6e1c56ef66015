package chart

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/cmd/internal/kit"
)

// A figure's measures, in points.
const (
	usualWidth  = 860
	usualHeight = 430
	narrowWidth = 380
	noteSize    = 12
	noteLeading = 16
	margin      = 18
)

// An entry is one item of a legend.
type entry struct {
	name  string
	glyph draw.GlyphStyle
}

// noteLines breaks the note of a narrow figure at spaces. Any other has one line, which shrinks to fit.
func (f Figure) noteLines(width vg.Length) []string {
	if !f.Narrow {
		return []string{f.Note}
	}
	style, lines := lettering(noteSize, nil, draw.XLeft, draw.YCenter), []string{""}
	for _, word := range strings.SplitAfter(f.Note, " ") {
		if style.Width(lines[len(lines)-1]+word) > 0.9*width { // a browser may use a wider font
			lines = append(lines, "")
		}
		lines[len(lines)-1] += word
	}
	return lines
}

func (f Figure) headingHeight(width vg.Length) vg.Length {
	return 64 + noteLeading*vg.Length(len(f.noteLines(width)))
}

// drawHeading paints the ground, title, note and legend, and returns the room under them.
func (f Figure) drawHeading(c draw.Canvas, th theme) draw.Canvas {
	fill(c, th.ground, c.Rectangle)
	c = draw.Crop(c, margin, -margin, margin/2, 0)
	line := func(drop, size vg.Length, ink color.Color, s string) {
		style := lettering(size, ink, draw.XLeft, draw.YCenter)
		// XML has no way to write control codes, nor these two.
		s = strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd").Replace(kit.Safe(s))
		style.Font.Size *= min(1, c.Size().X/style.Width(s))
		c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y - drop}, s)
	}
	line(22, 18, th.ink, f.Title)
	for i, note := range f.noteLines(c.Size().X) {
		line(44+noteLeading*vg.Length(i), noteSize, th.muted, note)
	}
	height := f.headingHeight(c.Size().X)

	style := lettering(12, th.ink, draw.XLeft, draw.YCenter)
	at := vg.Point{X: c.Min.X + 5, Y: c.Max.Y - height + 17}
	for _, e := range f.body.legend(th) {
		c.DrawGlyphNoClip(e.glyph, at)
		c.FillText(style, vg.Point{X: at.X + 11, Y: at.Y + 1}, e.name)
		at.X += style.Width(e.name) + 34
	}
	return draw.Crop(c, 0, 0, 0, -height)
}

func fill(c draw.Canvas, ink color.Color, r vg.Rectangle) {
	c.SetColor(ink)
	c.Fill(r.Path())
}

// A layer draws on a plot; at turns its coordinates into the canvas's.
type layer func(c draw.Canvas, at func(x, y float64) vg.Point)

// Plot implements plot.Plotter.
func (l layer) Plot(c draw.Canvas, p *plot.Plot) {
	trX, trY := p.Transforms(&c)
	l(c, func(x, y float64) vg.Point { return vg.Point{X: trX(x), Y: trY(y)} })
}

// wholeTicks marks at most about that many round whole numbers.
type wholeTicks int

// across scales a count that suits the usual width to that of c.
func (most wholeTicks) across(c draw.Canvas) wholeTicks {
	return wholeTicks(math.Ceil(float64(most) * float64(c.Size().X/usualWidth)))
}

// Ticks implements plot.Ticker.
func (most wholeTicks) Ticks(low, high float64) []plot.Tick {
	step := 1.0
	for i := 0; (high-low)/step > float64(most); i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	var ticks []plot.Tick
	for n := math.Ceil(low / step); n*step <= high; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: humanize.Comma(int64(n * step))})
	}
	return ticks
}

// powerTicks marks an axis of logarithms to base ten with the numbers that they stand for.
type powerTicks struct{}

// Ticks implements plot.Ticker.
func (powerTicks) Ticks(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	for power := max(int(low), 0); float64(power) <= high; power++ {
		for _, digit := range []float64{1, 2, 5} {
			if digit == 1 || high < 2.5 {
				n := digit * math.Pow10(power)
				label := strings.TrimSpace(humanize.SIWithDigits(n, 0, ""))
				if n < 1e6 {
					label = humanize.Comma(int64(n))
				}
				ticks = append(ticks, plot.Tick{Value: math.Log10(n), Label: label})
			}
		}
	}
	return slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < low || t.Value > high })
}

func percentTicks() plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for n := 0; n <= 100; n += 50 {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: strconv.Itoa(n) + "%"})
	}
	return ticks
}

func commas(n uint64) string { return humanize.Comma(int64(n)) }
