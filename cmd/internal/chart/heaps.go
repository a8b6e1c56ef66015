package chart

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

const (
	// Up to maxDots heaps get a dot each. More are counted in a grid of bins.
	maxDots          = 2500
	binCols, binRows = 400, 200
	// A periodic sequence is shown to shownPeriods past its preperiod, and for
	// at least fewestHeaps: the rest would add nothing, and hide the pattern.
	shownPeriods = 4
	fewestHeaps  = 48
)

// heapPlot is the Grundy values of the heaps below count: as they are in dots, or else binned.
type heapPlot struct {
	count, largest uint64
	period         *games.Period
	dots           []uint64
	bins           bins
}

// bins counts heaps by size and value. A bin is width heaps by height values.
type bins struct {
	width, height uint64
	cols, rows    int
	counts        []uint64
}

// shownHeaps returns how many of a table's heaps are worth plotting.
func shownHeaps(info tablebase.Info) uint64 {
	count, p := info.Positions, info.Period
	if p == nil {
		return count
	}
	return min(count, max(p.Preperiod+max(shownPeriods*p.Period, p.Preperiod/2), fewestHeaps))
}

func heapFigure(ctx context.Context, info tablebase.Info, values games.Nimbers) (Figure, error) {
	h := heapPlot{count: shownHeaps(info)}
	note := "No period is proved."
	if p, ok := values.Period(); ok {
		h.period = &p
		note = fmt.Sprintf("Period %s from heap %s, proved.", commas(p.Period), commas(p.Preperiod))
	}
	if err := h.read(ctx, values); err != nil {
		return Figure{}, err
	}
	note = fmt.Sprintf("Heaps 0 to %s; the largest value is %s. %s", commas(h.count-1), commas(h.largest), note)
	return Figure{Title: "Grundy values", Note: note, body: h}, nil
}

func (h *heapPlot) read(ctx context.Context, values games.Nimbers) error {
	if h.count <= maxDots {
		h.dots = make([]uint64, h.count)
		err := values.Read(0, h.dots)
		h.largest = slices.Max(append(h.dots, 0))
		return err
	}
	h.bins = bins{width: ceilDiv(h.count, binCols), height: 1}
	h.bins.cols = int(ceilDiv(h.count, h.bins.width))
	h.bins.counts = make([]uint64, h.bins.cols*binRows)
	buffer := make([]uint64, min(h.bins.width, 1<<16))
	for first := uint64(0); first < h.count; {
		if err := ctx.Err(); err != nil {
			return err
		}
		col := first / h.bins.width
		run := buffer[:min(uint64(len(buffer)), h.count-first, (col+1)*h.bins.width-first)]
		if err := values.Read(first, run); err != nil {
			return err
		}
		h.largest = max(h.largest, slices.Max(run))
		for h.largest/h.bins.height >= binRows {
			h.bins.doubleHeight()
		}
		for _, g := range run {
			h.bins.counts[int(g/h.bins.height)*h.bins.cols+int(col)]++
		}
		first += uint64(len(run))
	}
	h.bins.rows = int(h.largest/h.bins.height) + 1
	h.bins.counts = h.bins.counts[:h.bins.rows*h.bins.cols]
	return nil
}

// doubleHeight joins the rows in pairs, to make room for larger values.
func (b *bins) doubleHeight() {
	joined := make([]uint64, len(b.counts))
	for i, n := range b.counts {
		joined[i/b.cols/2*b.cols+i%b.cols] += n
	}
	b.counts, b.height = joined, 2*b.height
}

// field gives the logarithms of the counts: rare values matter most in these games.
func (b bins) field() field {
	// A lone heap must stand out from the ground, so the ramp's faint end goes unused.
	f := field{cols: b.cols, rows: b.rows, unused: 0.3, values: make([]float64, len(b.counts))}
	f.high = math.Log10(float64(max(slices.Max(b.counts), 2)))
	for i, n := range b.counts {
		f.values[i] = math.NaN()
		if n > 0 {
			f.values[i] = math.Log10(float64(n))
		}
	}
	return f
}

func ceilDiv(a, b uint64) uint64 { return (a + b - 1) / b }

func (heapPlot) size() vg.Point { return vg.Point{X: usualWidth, Y: usualHeight} }

func (h heapPlot) legend(th theme) (entries []entry) {
	if h.dots != nil {
		entries = append(entries, entry{"N-position", dot(th.accent, 4)}, entry{"P-position (value 0)", dot(th.loss, 4)})
	}
	if h.period != nil {
		entries = append(entries, entry{"the first period", draw.GlyphStyle{Color: th.wash, Radius: 7, Shape: draw.BoxGlyph{}}})
	}
	return entries
}

func (h heapPlot) draw(c draw.Canvas, th theme) {
	p := th.newPlot("heap", "Grundy value")
	p.X.Min, p.X.Max = -0.5, float64(h.count)-0.5
	p.Y.Min, p.Y.Max = -0.5, float64(h.largest)+0.5
	p.X.Tick.Marker = wholeTicks(8).across(c)
	if h.period != nil {
		p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) { h.shadePeriod(c, th, at) }))
	}
	if h.dots != nil {
		p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: th.rule, Width: 0.6}})
		p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) { h.drawDots(c, th, at) }))
	} else {
		f := h.bins.field()
		c = f.drawScale(c, th, fmt.Sprintf("heaps in a bin of %s × %s", commas(h.bins.width), commas(h.bins.height)), powerTicks{})
		p.X.Max = float64(uint64(f.cols)*h.bins.width) - 0.5
		p.Y.Max = float64(f.rows)*float64(h.bins.height) - 0.5
		p.Add(layer(func(c draw.Canvas, _ func(x, y float64) vg.Point) { f.paint(c, th, c.Rectangle) }))
	}
	if h.period != nil {
		p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) { h.rulePeriods(c, th, at) }))
	}
	p.Draw(c)
}

func (h heapPlot) drawDots(c draw.Canvas, th theme, at func(x, y float64) vg.Point) {
	for heap, g := range h.dots {
		drawDot(c, th, len(h.dots), g == 0, at(float64(heap), float64(g)))
	}
}

// periodEdge returns where on the canvas the n-th period begins.
func (h heapPlot) periodEdge(n uint64, at func(x, y float64) vg.Point) vg.Length {
	return at(float64(h.period.Preperiod+n*h.period.Period)-0.5, 0).X
}

func (h heapPlot) shadePeriod(c draw.Canvas, th theme, at func(x, y float64) vg.Point) {
	band := c.Rectangle
	band.Min.X = h.periodEdge(0, at)
	band.Max.X = min(max(h.periodEdge(1, at), band.Min.X+2), c.Max.X)
	fill(c, th.wash, band)
}

// rulePeriods draws a line where each period begins, or only the first if they would crowd.
func (h heapPlot) rulePeriods(c draw.Canvas, th theme, at func(x, y float64) vg.Point) {
	style := draw.LineStyle{Color: th.ink, Width: 0.8, Dashes: []vg.Length{3, 3}}
	crowded := h.periodEdge(1, at)-h.periodEdge(0, at) < 12
	for n := uint64(0); h.periodEdge(n, at) < c.Max.X && (n == 0 || !crowded); n++ {
		c.StrokeLine2(style, h.periodEdge(n, at), c.Min.Y, h.periodEdge(n, at), c.Max.Y)
		style.Color, style.Width = th.muted, 0.5
	}
}
