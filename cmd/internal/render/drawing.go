package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
)

// Drawing draws a position, and a blank line after it unless there is nothing to see.
func (p *Printer) Drawing(d games.Drawing) {
	switch {
	case len(d.Cells) == 0:
		return
	case d.Style == games.StyleGraph:
		p.graph(d)
	default:
		p.grid(d)
	}
	p.line("")
}

func ownerInk(owner games.Player) ink {
	return map[games.Player]ink{1: cyan, 2: yellow}[owner]
}

// glyph returns the look of one cell, by itself.
func glyph(style games.Style, c games.Cell) cell {
	owner := ownerInk(c.Owner)
	switch {
	case style == games.StyleLines:
		return lineGlyph(c)
	case style == games.StyleCheckers && c.Name == "", style == games.StyleGrid && c.State == games.Gone:
		return cell{}
	case c.State == games.Banned:
		return cell{"*", faint}
	case c.State == games.Empty, c.State == games.Gone:
		return cell{"·", faint}
	case c.State == games.Poison:
		return cell{"P", red}
	case c.State == games.Idle:
		return cell{"(" + c.Label + ")", faint}
	case style == games.StyleTokens && c.Label != "":
		return cell{"● ● ● ... " + c.Label + " in all", plain}
	case style == games.StyleTokens:
		return cell{"●", plain}
	case style == games.StyleChess && c.Owner == 2:
		return cell{strings.ToLower(c.Label), owner}
	case style == games.StyleCheckers && c.Label != "":
		return cell{map[games.Player]string{1: "B", 2: "W"}[c.Owner], owner}
	case style == games.StyleCheckers:
		return cell{map[games.Player]string{1: "b", 2: "w"}[c.Owner], owner}
	case c.Label != "":
		return cell{c.Label, owner}
	case c.Owner != 0 && (style == games.StyleMarks || style == games.StyleDiscs || style == games.StyleGo):
		return cell{map[games.Player]string{1: "X", 2: "O"}[c.Owner], owner}
	default:
		return cell{"■", owner}
	}
}

func lineGlyph(c games.Cell) cell {
	across, down := c.Col%2 == 1, c.Row%2 == 1
	switch {
	case c.State == games.Dot:
		return cell{"·", plain}
	case c.State != games.Piece:
		return cell{}
	case across && down && c.Owner == 0:
		return cell{"■", faint}
	case across && down:
		return cell{fmt.Sprint(int(c.Owner)), ownerInk(c.Owner)}
	case across:
		return cell{"─", plain}
	default:
		return cell{"│", plain}
	}
}

// layOut puts the glyphs in their rows and columns.
func layOut(d games.Drawing) [][]cell {
	rows, cols := len(d.RowLabels), 0
	for _, c := range d.Cells {
		rows, cols = max(rows, c.Row+1), max(cols, c.Col+1)
	}
	grid := make([][]cell, rows)
	for i := range grid {
		grid[i] = make([]cell, cols)
	}
	for _, c := range d.Cells {
		grid[c.Row][c.Col] = glyph(d.Style, c)
	}
	for _, edge := range d.Edges { // the halves of a domino
		a, b := d.Cells[edge[0]], d.Cells[edge[1]]
		if cmp.Or(a.Row-b.Row, a.Col-b.Col) > 0 {
			a, b = b, a
		}
		halves := [2]string{"^", "v"}
		if a.Row == b.Row {
			halves = [2]string{"<", ">"}
		}
		grid[a.Row][a.Col].text, grid[b.Row][b.Col].text = halves[0], halves[1]
	}
	return grid
}

// numberedUpwards are the styles whose first row is at the bottom.
var numberedUpwards = []games.Style{games.StyleChocolate, games.StyleDiscs, games.StyleChess, games.StyleGo}

func (p *Printer) grid(d games.Drawing) {
	grid := layOut(d)
	labels := slices.Clone(d.RowLabels)
	if len(d.ColLabels) > 0 {
		// Column names go beside the row that is numbered first.
		if names := cells(faint, d.ColLabels...); slices.Contains(numberedUpwards, d.Style) {
			grid = append(grid, names)
		} else {
			grid, labels = slices.Insert(grid, 0, names), slices.Insert(labels, 0, "")
		}
	}
	labels = append(labels, make([]string, len(grid)-len(labels))...)
	labelWidth, cellWidth := 0, 1
	for i, row := range grid {
		labelWidth = max(labelWidth, width(kit.Safe(labels[i])))
		for _, c := range row {
			if d.Style != games.StyleTokens {
				cellWidth = max(cellWidth, width(kit.Safe(c.text)))
			}
		}
	}
	padded := func(c cell, to int) string {
		text := kit.Safe(c.text)
		return strings.Repeat(" ", max(to-width(text), 0)) + p.paint(c.ink, text)
	}
	for i, row := range grid {
		var b strings.Builder
		b.WriteString(" ")
		if labelWidth > 0 {
			b.WriteString(" " + padded(cell{labels[i], faint}, labelWidth) + " ")
		}
		for col, c := range row {
			gap := " "
			if c.text == "─" || col > 0 && row[col-1].text == "─" {
				gap = "─"
			}
			b.WriteString(gap + padded(c, cellWidth))
		}
		p.line(b.String())
	}
}

// graph lists the vertices by state and the edges that are still there, which
// reads better than any picture made of characters.
func (p *Printer) graph(d games.Drawing) {
	const mostEdges = 48
	var byOwner [3][]string
	var gone, edges []string
	for _, c := range d.Cells {
		if c.State == games.Gone {
			gone = append(gone, c.Label)
		} else {
			byOwner[c.Owner] = append(byOwner[c.Owner], c.Label)
		}
	}
	for _, edge := range d.Edges {
		if a, b := d.Cells[edge[0]], d.Cells[edge[1]]; a.State != games.Gone && b.State != games.Gone {
			edges = append(edges, a.Label+"─"+b.Label)
		}
	}
	if len(edges) > mostEdges {
		edges = []string{fmt.Sprint(len(edges))}
	}
	for _, group := range []struct {
		name    string
		members []string
		ink     ink
	}{{"player 1", byOwner[1], cyan}, {"player 2", byOwner[2], yellow}, {"free", byOwner[0], plain}, {"gone", gone, faint}, {"edges", edges, plain}} {
		// Lines break only between members, since labels may have spaces.
		const columns = 78
		line := fmt.Sprintf("  %-9s", group.name)
		for i, member := range group.members {
			if member = kit.Safe(short(member)); i > 0 && width(line)+width(member) > columns {
				p.line(p.paint(group.ink, line))
				line = strings.Repeat(" ", 11)
			}
			line += " " + member + ","
		}
		if len(group.members) > 0 {
			p.line(p.paint(group.ink, strings.TrimSuffix(line, ",")))
		}
	}
}
