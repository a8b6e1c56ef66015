package gametest

import (
	"math"
	"slices"

	"github.com/mexbase/mexbase/games"
)

func (c *check) checkDrawing(n *node) {
	drawer, ok := c.game.(games.Drawer)
	if !ok {
		return
	}
	d, ok := drawer.Draw(n.position)
	if !ok {
		return
	}
	mostCells := 2
	switch d.Style {
	case games.StyleChess, games.StyleCheckers, games.StyleGrid:
		mostCells = math.MaxInt
	case games.StyleChocolate, games.StyleTokens, games.StyleNumbers, games.StyleMarks,
		games.StyleDiscs, games.StyleDominoes, games.StyleLines, games.StyleGraph, games.StyleGo:
	default:
		c.fail("the drawing of %s has the unknown style %q", quote(n.position), d.Style)
	}
	c.checkCells(n.position, d)
	missing := func(cell int) bool { return cell < 0 || cell >= len(d.Cells) }
	for _, edge := range d.Edges {
		if missing(edge[0]) || missing(edge[1]) {
			c.fail("the drawing of %s has an edge %v to a missing cell", quote(n.position), edge)
		}
	}
	if slices.ContainsFunc(d.Marked, missing) {
		c.fail("the drawing of %s marks a missing cell", quote(n.position))
	}
	legal := make(map[string]bool, len(n.moves))
	for _, m := range n.moves {
		legal[moveName(m)] = true
	}
	for _, click := range d.Clicks {
		if !legal[click.Move] {
			c.fail("the drawing of %s has a click for %q, which is not one of its moves", quote(n.position), click.Move)
		}
		if len(click.Cells) < 1 || len(click.Cells) > mostCells {
			c.fail("the click for %q in %s picks %d cells, which its style does not allow", click.Move, quote(n.position), len(click.Cells))
		}
		if slices.ContainsFunc(click.Cells, missing) || slices.ContainsFunc(click.Changes, missing) {
			c.fail("the click for %q in %s names a missing cell", click.Move, quote(n.position))
		}
	}
}

func (c *check) checkCells(p games.Position, d games.Drawing) {
	taken := make(map[[2]int]bool, len(d.Cells))
	for i, cell := range d.Cells {
		switch cell.State {
		case games.Empty, games.Piece, games.Poison, games.Dot, games.Idle, games.Gone, games.Banned:
		default:
			c.fail("cell %d of %s has the unknown state %q", i, quote(p), cell.State)
		}
		if cell.Owner < 0 || cell.Owner > 2 {
			c.fail("cell %d of %s is owned by %d, which is no player", i, quote(p), cell.Owner)
		}
		if d.Style == games.StyleGraph {
			if inside := cell.X >= 0 && cell.X <= 1 && cell.Y >= 0 && cell.Y <= 1; !inside {
				c.fail("vertex %d of %s is at (%g, %g), outside the unit square", i, quote(p), cell.X, cell.Y)
			}
			continue
		}
		place := [2]int{cell.Row, cell.Col}
		if cell.Row < 0 || cell.Col < 0 || taken[place] {
			c.fail("cell %d of %s has no place of its own at %v", i, quote(p), place)
		}
		taken[place] = true
		if len(d.RowLabels) > 0 && cell.Row >= len(d.RowLabels) || len(d.ColLabels) > 0 && cell.Col >= len(d.ColLabels) {
			c.fail("cell %d of %s lies beyond the row or column labels", i, quote(p))
		}
	}
}
