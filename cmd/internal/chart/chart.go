// Package chart plots a table, as SVG or PNG.
//
// [New] reads the table once and keeps a summary of bounded size, whatever the
// table's; [Figure.Render] draws that summary.
package chart

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Kind chooses what to plot.
type Kind string

// The kinds of plot.
const (
	// Auto is Values where the game has such a plot, and otherwise Distance, or with cycles Remoteness.
	Auto Kind = "auto"
	// Values is a heap game's Grundy values, a game's own chart, or the values of a script's numbers or pairs.
	Values Kind = "values"
	// Distance is the results of all positions by their distance to the end.
	Distance Kind = "distance"
	// Remoteness is the wins and losses by their remoteness.
	Remoteness Kind = "remoteness"
	// Thermograph is that of one position, and what Auto is in a table of canonical values.
	Thermograph Kind = "thermograph"
)

// KindNames returns the names that [ParseKind] reads.
func KindNames() []string {
	return []string{string(Auto), string(Values), string(Distance), string(Remoteness), string(Thermograph)}
}

// ParseKind reads the name of a kind; an empty one is Auto.
func ParseKind(name string) (Kind, error) {
	if kind := cmp.Or(strings.ToLower(name), string(Auto)); slices.Contains(KindNames(), kind) {
		return Kind(kind), nil
	}
	return "", fmt.Errorf("%.40q is not a kind of plot; choose %s", name, english.WordSeries(KindNames(), "or"))
}

// Format is a kind of image file, named by its extension.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
)

// ParseFormat reads the name of a format.
func ParseFormat(name string) (Format, bool) {
	format := Format(strings.ToLower(name))
	return format, format == SVG || format == PNG
}

// A Figure is what a plot shows.
type Figure struct {
	// Title and Note head the plot. They hold the table's name as it is.
	Title, Note string
	// Narrow draws a plot of the usual width for a phone. A heat map keeps its size.
	Narrow bool
	body   body
}

// A body is the part of a figure under its heading.
type body interface {
	size() vg.Point
	legend(th theme) []entry
	draw(c draw.Canvas, th theme)
}

// Kinds lists the plots that t has, the one that Auto picks first.
func Kinds(t *tablebase.Table) []Kind {
	kinds := []Kind{}
	if t.Partisan() {
		kinds = append(kinds, Thermograph)
	}
	_, heaps := t.Nimbers()
	g, _ := t.Game()
	if _, own := g.(games.Charter); own || heaps || tuple.Dimension(t) > 0 {
		kinds = append(kinds, Values)
	}
	if hasDistances(t) {
		kinds = append(kinds, Distance)
	}
	if t.Cyclic() {
		kinds = append(kinds, Remoteness)
	}
	return kinds
}

// New gathers a plot's data. If t cannot give that kind, the error wraps
// tablebase.ErrUnsupported.
func New(ctx context.Context, t *tablebase.Table, kind Kind) (Figure, error) {
	g, err := t.Game()
	if err != nil {
		return Figure{}, err
	}
	if kind == Thermograph || kind == Auto && t.Partisan() {
		start, err := t.Lookup(tablebase.Query{Limit: tablebase.NoMoves})
		if err != nil {
			return Figure{}, err
		}
		return OfPosition(start)
	}
	var f Figure
	nimbers, heaps := t.Nimbers()
	charter, own := g.(games.Charter)
	switch {
	case kind == Remoteness, kind == Auto && t.Cyclic() && !own && tuple.Dimension(t) == 0:
		f, err = remotenessFigure(ctx, t)
	case kind != Distance && own:
		f, err = ownFigure(ctx, t, charter)
	case kind != Distance && heaps:
		f, err = heapFigure(ctx, t.Info(), nimbers)
	case kind != Distance && tuple.Dimension(t) > 0:
		f, err = numbersFigure(ctx, t)
	case t.Cyclic():
		err = unsupportedError(t.Name() + " has no such plot, and its game can go on for ever; plot its results with --kind remoteness")
	case kind == Values:
		err = unsupportedError(t.Name() + " has no plot of its values; plot its results by distance, with --kind distance")
	default:
		f, err = distanceFigure(ctx, t)
	}
	f.Title += ": " + strings.TrimSuffix(t.Name(), ".tb")
	return f, err
}

type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }
func (unsupportedError) Unwrap() error   { return tablebase.ErrUnsupported }

// pixelsPerPoint is the resolution of a PNG, and of the bitmaps within an SVG.
const pixelsPerPoint = 2

// Render returns the figure as an image file, on a white or a dark ground.
func (f Figure) Render(format Format, onDark bool) ([]byte, error) {
	size := f.body.size()
	if f.Narrow && size.X == usualWidth {
		size = vg.Point{X: narrowWidth, Y: size.Y * 3 / 4}
	}
	size.Y += f.headingHeight(size.X - 2*margin)
	var canvas vg.CanvasWriterTo = vgsvg.New(size.X, size.Y)
	if format == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(72*pixelsPerPoint))}
	}
	th := newTheme(onDark)
	f.body.draw(f.drawHeading(draw.New(canvas), th), th)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, fmt.Errorf("encoding the plot: %w", err)
	}
	if format == PNG {
		return out.Bytes(), nil
	}
	// Few machines have Liberation Sans, whose widths are Arial's. Labels cannot
	// match, since their quotation marks are escaped.
	const family = `style="font-family:Liberation Sans`
	return bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")), nil
}
