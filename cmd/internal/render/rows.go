package render

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// Rows is a listing. Its lines are appended by hand: there can be billions, and
// encoding/json and encoding/csv would take most of the time.
type Rows = iter.Seq2[tablebase.Value, error]

// RowsOf returns a listing of these values.
func RowsOf(values []tablebase.Value) Rows {
	return func(yield func(tablebase.Value, error) bool) {
		for _, v := range values {
			if !yield(v, nil) {
				return
			}
		}
	}
}

func (p *Printer) rows(rows Rows, header string, appendRow func([]byte, *tablebase.Value) []byte) error {
	var (
		line []byte
		row  tablebase.Value
	)
	for v, err := range rows {
		if err != nil {
			return err
		}
		row = v
		line = append(appendRow(append(line[:0], header...), &row), '\n')
		if _, err := p.w.Write(line); err != nil {
			return err
		}
		header = ""
	}
	_, err := p.w.WriteString(header) // held back until now, so that a refusal prints nothing
	return err
}

// appendValues appends grundy, score, distance and remoteness, each after its lead.
func appendValues(b []byte, v *tablebase.Value, leads *[4]string) []byte {
	for i, kind := range [...]games.Values{games.Grundy, games.Score, games.Distance, games.Remoteness} {
		var held bool
		if b, held = v.AppendValue(append(b, leads[i]...), kind); !held {
			b = append(b, "null"...)
		}
		if kind == games.Grundy {
			b = appendInfinite(b, v.Infinite)
		}
	}
	return b
}

func names(columns []Column) []string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = c.Name
	}
	return list
}

// CSV writes a listing with a header. A value that does not apply is empty.
func (p *Printer) CSV(columns []Column, rows Rows) error {
	return p.rows(rows, strings.Join(names(columns), ",")+"\n", func(b []byte, v *tablebase.Value) []byte {
		for _, c := range columns {
			if c.Text != nil {
				b = appendCell(b, c.Text(v))
			} else {
				b = c.Append(b, v)
			}
			b = append(b, ',')
		}
		return b[:len(b)-1]
	})
}

// CSVRow writes one line of cells.
func (p *Printer) CSVRow(cells ...string) {
	var b []byte
	for _, text := range cells {
		b = append(appendCell(b, text), ',')
	}
	p.line(string(b[:len(b)-1]))
}

// Grid writes cells in columns, aligned to the right.
func (p *Printer) Grid(grid [][]string) {
	widest := 0
	for _, row := range grid {
		for _, text := range row {
			widest = max(widest, len(text))
		}
	}
	for _, row := range grid {
		var b []byte
		for _, text := range row {
			b = fmt.Appendf(b, " %*s", widest, text)
		}
		p.line(string(b[1:]))
	}
}

// appendCell appends text as a CSV cell that every spreadsheet takes for text or
// a plain number: what could start a formula gets the usual apostrophe.
func appendCell(b []byte, text string) []byte {
	text = kit.Safe(text)
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " ")); strings.ContainsRune("=+-@＝＋－＠", first) {
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			text = "'" + text
		}
	}
	if !strings.ContainsAny(text, `,;" `) {
		return append(b, text...)
	}
	return append(append(append(b, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

// JSONLines writes a listing with the fields of a lookup, but for its moves.
func (p *Printer) JSONLines(table, game string, rows Rows) error {
	opening := fmt.Sprintf(`{"table":%s,"game":%s,"position":`, appendString(nil, table), appendString(nil, game))
	leads := [4]string{`,"grundy":`, `,"score":`, `,"distance":`, `,"remoteness":`}
	return p.rows(rows, "", func(b []byte, v *tablebase.Value) []byte {
		b = appendString(append(b, opening...), string(v.Position))
		b = append(appendString(append(b, `,"result":`...), string(v.Result)), `,"outcome":`...)
		if v.Outcome == "" {
			b = append(b, "null"...)
		} else {
			b = appendString(b, string(v.Outcome))
		}
		b = strconv.AppendInt(append(appendValues(b, v, &leads), `,"to_move":`...), int64(v.ToMove), 10)
		if !v.Held.Has(games.Score) {
			b = strconv.AppendInt(append(b, `,"points":null,"minimax":`...), int64(v.Minimax()), 10)
			return append(appendCanonical(append(b, `,"final_margin":null`...), v.Canonical), '}')
		}
		return fmt.Appendf(b, `,"points":[%d,%d],"minimax":%d,"final_margin":%d,"canonical":null}`, v.Points[0], v.Points[1], v.Minimax(), v.FinalMargin())
	})
}

// BFile writes single heaps as the OEIS takes them: heap, space, Grundy value.
func (p *Printer) BFile(rows Rows) error {
	return p.rows(rows, "", func(b []byte, v *tablebase.Value) []byte {
		return strconv.AppendUint(append(append(b, v.Position...), ' '), v.Grundy, 10)
	})
}

// Term writes one line of a b-file.
func (p *Printer) Term(n, value int64) { fmt.Fprintln(p.w, n, value) }
