package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/tuple"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
)

// A Column is one field of a listing. It has Text if a user's words can be in
// it, and otherwise Append. Either gives nothing where the field does not apply.
type Column struct {
	Name   string
	Text   func(*tablebase.Value) string
	Append func([]byte, *tablebase.Value) []byte
}

// Cell returns c's field of v, not yet safe for any format.
func (c Column) Cell(v *tablebase.Value) string {
	if c.Text != nil {
		return c.Text(v)
	}
	return string(c.Append(nil, v))
}

// Columns returns those of a listing of t, in the order of the CSV.
func Columns(t *tablebase.Table) []Column {
	return append([]Column{
		{Name: "position", Text: func(v *tablebase.Value) string { return string(v.Position) }},
		{Name: "result", Append: func(b []byte, v *tablebase.Value) []byte { return append(b, v.Result...) }},
		{Name: "outcome", Append: func(b []byte, v *tablebase.Value) []byte { return append(b, v.Outcome...) }},
		valueColumn(games.Grundy),
		valueColumn(games.Score),
		valueColumn(games.Distance),
		valueColumn(games.Remoteness),
		{Name: "to_move", Append: func(b []byte, v *tablebase.Value) []byte { return append(b, byte('0'+v.ToMove)) }},
	}, AddedColumns(t)...)
}

func valueColumn(kind games.Values) Column {
	return Column{Name: kind.String(), Append: func(b []byte, v *tablebase.Value) []byte {
		b, _ = v.AppendValue(b, kind)
		return b
	}}
}

// MemberColumns returns the columns p1, p2 and so on, as many as the longest
// position of rows has members.
func MemberColumns(syntax games.Syntax, rows Rows) ([]Column, error) {
	var (
		columns []Column
		last    games.Position
		members []string
	)
	for v, err := range rows {
		if err != nil {
			return nil, err
		}
		for i, n := len(columns), len(tuple.Members(syntax, v.Position)); i < n; i++ {
			columns = append(columns, Column{Name: "p" + strconv.Itoa(i+1), Text: func(v *tablebase.Value) string {
				if v.Position != last {
					last, members = v.Position, tuple.Members(syntax, v.Position)
				}
				if i >= len(members) {
					return ""
				}
				return members[i]
			}})
		}
	}
	return columns, nil
}

// Listing writes a few positions for a person, in the columns that apply.
func (p *Printer) Listing(columns []Column, values []tablebase.Value) {
	rows := make([][]cell, len(values))
	for i := range values {
		for _, c := range columns {
			rows[i] = append(rows[i], cell{text: c.Cell(&values[i])})
		}
	}
	p.table(names(columns), rows)
}

// AddedColumns returns the columns that follow the usual ones, for the kinds of value that only some tables have.
func AddedColumns(t *tablebase.Table) []Column {
	switch {
	case t.Partisan():
		return canonicalColumns()
	case t.Cyclic() && slices.Contains(t.Info().Values, games.Grundy.String()):
		return []Column{infiniteColumn()}
	}
	return nil
}

// infiniteColumn has K in braces, with spaces between its members.
func infiniteColumn() Column {
	return Column{Name: "infinite_grundy", Text: func(v *tablebase.Value) string {
		if v.Infinite == nil {
			return ""
		}
		return "{" + strings.Trim(fmt.Sprint([]uint64(*v.Infinite)), "[]") + "}"
	}}
}

func canonicalColumns() []Column {
	column := func(name string, text func(*tablebase.Canonical) string) Column {
		return Column{Name: name, Text: func(v *tablebase.Value) string { return text(v.Canonical) }}
	}
	return []Column{
		column("canonical", func(c *tablebase.Canonical) string { return c.Value }),
		column("temperature", func(c *tablebase.Canonical) string { return c.Temperature.String() }),
		column("mean", func(c *tablebase.Canonical) string { return c.Mean.String() }),
		column("outcome_class", func(c *tablebase.Canonical) string { return string(c.Outcome) }),
	}
}
