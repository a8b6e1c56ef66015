// Package render writes what the tablebase package finds: as text for a person,
// and as JSON and CSV for programs. Names may come from a stranger's file, so
// none of them reaches the output as a control code or a spreadsheet formula.
package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// A Printer writes to one stream, through a buffer. A failed write shows in Flush.
type Printer struct {
	w      *bufio.Writer
	colour bool
}

// New returns a Printer that uses colour if w is a terminal and NO_COLOR is not set.
func New(w io.Writer) *Printer {
	_, terminal := kit.Terminal(w)
	return &Printer{w: bufio.NewWriterSize(w, 64<<10), colour: terminal && os.Getenv("NO_COLOR") == ""}
}

// Flush writes what is waiting, and returns the first failure.
func (p *Printer) Flush() error { return p.w.Flush() }

// Say writes a paragraph, wrapped to the screen.
func (p *Printer) Say(format string, args ...any) {
	p.line(kit.Wrap("", kit.Safe(fmt.Sprintf(format, args...))))
}

// Prompt asks for input on the same line.
func (p *Printer) Prompt(text string) error {
	fmt.Fprint(p.w, p.paint(bold, kit.Safe(text)))
	return p.Flush()
}

// line writes text that is already safe.
func (p *Printer) line(text string) { fmt.Fprintln(p.w, strings.TrimRight(text, " ")) }

// An ink is the parameter of a terminal's code for a colour or a weight.
type ink string

const (
	plain  ink = ""
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "31"
	green  ink = "32"
	yellow ink = "33"
	cyan   ink = "36"
)

func resultInk(r tablebase.Result) ink { return [...]ink{red, yellow, green}[r.Sign()+1] }

func (p *Printer) paint(with ink, text string) string {
	if !p.colour || with == plain || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// A cell is unsafe text in a table or a drawing.
type cell struct {
	text string
	ink  ink
}

func cells(with ink, texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i] = cell{text, with}
	}
	return row
}

func width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// table writes rows in aligned columns, leaving out a column that is empty below its heading.
func (p *Printer) table(heading []string, rows [][]cell) {
	used := make([]bool, len(rows[0]))
	for _, row := range rows {
		for i, c := range row {
			used[i] = used[i] || c.text != ""
		}
	}
	if heading != nil {
		rows = slices.Concat([][]cell{cells(faint, heading...)}, rows)
	}
	widths := make([]int, len(used))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], width(kit.Safe(c.text)))
		}
	}
	for _, row := range rows {
		var b strings.Builder
		for i, c := range row {
			if text := kit.Safe(c.text); used[i] {
				b.WriteString("  " + p.paint(c.ink, text) + strings.Repeat(" ", widths[i]-width(text)))
			}
		}
		p.line(b.String())
	}
}

// short cuts the middle out of long text.
func short[T ~string](text T) string {
	const most, side = 64, 28
	if utf8.RuneCountInString(string(text)) <= most {
		return string(text)
	}
	return strings.ToValidUTF8(string(text[:side])+" ... "+string(text[len(text)-side:]), "")
}

func count[T int | int64 | uint64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Error completes an error of a position that is not covered with the command
// that builds a table for it. Dir is the value of --dir, if that was given.
func Error(err error, dir string) error {
	var e *tablebase.NotCoveredError
	if !errors.As(err, &e) || e.TooLarge {
		return err
	}
	flags := slices.Clip(e.Flags)
	if dir != "" {
		flags = append(flags, games.Param{Name: "dir", Value: dir})
	}
	lead := "To build a table for it"
	if e.Flags.Get("file") == "FILE" {
		lead += ", where FILE holds the rules"
	}
	return fmt.Errorf("%w\n%s:\n  %s", err, lead, kit.BuildCommand(e.Game, flags))
}
