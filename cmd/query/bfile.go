package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/cmd/internal/render"
	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// listBFile lists single heaps, or a script's whole numbers, as the OEIS takes them.
func listBFile(c *cli.Context, t *tablebase.Table, o tablebase.ListOptions, out *render.Printer) error {
	if _, heaps := t.Nimbers(); heaps {
		return out.BFile(t.List(o))
	}
	if measure := tuple.Measure(t); tuple.Dimension(t) != 1 || measure != games.Grundy && measure != games.Score {
		return kit.Usagef("a b-file lists the Grundy values of single heaps, so it needs a heap game built with --max, "+
			"or a script on whole numbers with Grundy values or scores, which %s is not; use csv or jsonl", t.Name())
	}
	points, err := tuple.Points(c.Context, t, o)
	if err != nil {
		return err
	}
	gapless := o == tablebase.ListOptions{ByDistance: o.ByDistance} // unless the flags leave numbers out
	if p := firstInfinite(t, o); p != "" {
		notice(c, fmt.Sprintf("a b-file takes only numbers, so it leaves out the infinite values, such as that of %s; --format csv has them", p))
		gapless = false
	}
	for i, p := range points {
		if gapless && i > 0 && p.X != points[i-1].X+1 {
			notice(c, fmt.Sprintf("the table has no value for %d, and a b-file should have no gaps; if play misses it, add declare(starts = range(...))", points[i-1].X+1))
			gapless = false
		}
		out.Term(p.X, p.Value)
	}
	return nil
}

// firstInfinite returns a listed position whose Grundy value is infinite, or "".
func firstInfinite(t *tablebase.Table, o tablebase.ListOptions) games.Position {
	if !t.Cyclic() {
		return ""
	}
	for v, err := range t.List(o) {
		if err == nil && v.Infinite != nil {
			return v.Position
		}
	}
	return ""
}
