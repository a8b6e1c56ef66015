package render

import (
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// latexEscapes also brace what a row's \\ would take for its argument, and part what would be set as one dash or mark.
var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "*", "{*}", "--", "-{}-{}", "`", `\textasciigrave{}`, "'", `\textquotesingle{}`, `"`, `\texttt{"}`,
)

func latexRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, text := range cells {
		escaped[i] = latexEscapes.Replace(kit.Safe(text))
	}
	return strings.Join(escaped, " & ") + ` \\`
}

func latexOpening(alignment string, heading []string) string {
	return `\begin{tabular}{` + alignment + "}\n" + latexRow(heading) + "\n\\hline\n"
}

const latexClosing = `\end{tabular}`

// LaTeX writes a listing as a tabular that needs no package. It reads rows twice,
// to leave out the columns that are empty and a turn that never changes.
func (p *Printer) LaTeX(columns []Column, rows Rows) error {
	used := map[string]bool{"position": true}
	for v, err := range rows {
		if err != nil {
			return err
		}
		for _, c := range columns {
			used[c.Name] = used[c.Name] || c.Cell(&v) != "" && (c.Name != "to_move" || v.ToMove != 1)
		}
	}
	columns = slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return !used[c.Name] })
	cells := names(columns)
	err := p.rows(rows, latexOpening("l"+strings.Repeat("r", len(columns)-1), cells), func(b []byte, v *tablebase.Value) []byte {
		for i, c := range columns {
			cells[i] = c.Cell(v)
		}
		return append(b, latexRow(cells)...)
	})
	if err == nil {
		p.line(latexClosing)
	}
	return err
}

// LaTeXGrid writes a grid whose first row and column are its headings.
func (p *Printer) LaTeXGrid(grid [][]string) {
	p.line(strings.TrimSuffix(latexOpening("r|"+strings.Repeat("r", len(grid[0])-1), grid[0]), "\n"))
	for _, row := range grid[1:] {
		p.line(latexRow(row))
	}
	p.line(latexClosing)
}
