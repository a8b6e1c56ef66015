package network

import (
	"math"

	"github.com/mexbase/mexbase/games"
)

type point struct{ x, y float64 }

// Drawing returns the graph with every vertex Empty and no clicks.
func (g *Graph) Drawing() games.Drawing {
	g.placeOnce.Do(func() {
		if g.family != nil {
			g.places = fit(g.family.layout())
		} else {
			g.places = fit(g.stressLayout())
		}
	})
	d := games.Drawing{Style: games.StyleGraph, Cells: make([]games.Cell, g.Len()), Edges: g.edges()}
	for v, at := range g.places {
		d.Cells[v] = games.Cell{X: at.x, Y: at.y, State: games.Empty, Label: g.labels[v]}
	}
	return d
}

func (f *family) layout() []point {
	places := make([]point, f.vertices())
	// A long path winds to and fro.
	width := max(12, int(math.Ceil(math.Sqrt(float64(2*f.m)))))
	for v := range places {
		switch {
		case f.kind == path:
			row, col := v/width, v%width
			if row%2 == 1 {
				col = width - 1 - col
			}
			places[v] = point{float64(col), float64(row)}
		case f.isBoard():
			places[v] = point{float64(v / f.n), -float64(v % f.n)}
		case v < f.n:
			places[v] = onCircle(v, f.n, 1)
		default:
			places[v] = onCircle(v, f.n, max(0.5, 1-2*math.Pi/float64(f.n)))
		}
	}
	return places
}

// onCircle returns the i-th of n points, clockwise from the top.
func onCircle(i, n int, radius float64) point {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return point{radius * sin, -radius * cos}
}

// fit centres a layout in the unit square, keeping its proportions.
func fit(places []point) []point {
	low, high := places[0], places[0]
	for _, p := range places {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	side := max(high.x-low.x, high.y-low.y, 1e-9)
	place := func(at, low, high float64) float64 {
		return math.Abs(math.Round(1e4*(0.5+(at-(low+high)/2)/side))) / 1e4
	}
	for v, p := range places {
		places[v] = point{place(p.x, low.x, high.x), place(p.y, low.y, high.y)}
	}
	return places
}
