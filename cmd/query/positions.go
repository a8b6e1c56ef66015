package main

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/cmd/internal/kit"
	"github.com/mexbase/mexbase/tablebase"
)

// A positionList reads positions as an editor or a spreadsheet saves them. A
// line that is a position as it stands is never read as anything else, unless
// a header has said which column to take.
type positionList struct {
	// started means that a position or a header has been read.
	started bool
	// separator is 0 unless a header has named several columns.
	separator rune
	// column is the one of these columns that holds the position.
	column, columns int
}

const separators = ",;\t"

// read finds the position in a line by calling ask on each way to read it, until
// one is answered. It reports false for a blank line, a comment or a header.
func (l *positionList) read(line string, ask func(position string) error) (found bool, err error) {
	text := strings.TrimSpace(line)
	if text == "" {
		return false, nil
	}
	comment := strings.Fields(text)[0] == "#" // alone, since some notations start with it
	if l.separator != 0 && !comment {
		cells := split(line, l.separator)
		if blank(line) {
			return false, nil
		}
		if l.column >= len(cells) || cells[l.column] == "" {
			return false, kit.Usagef("the row has nothing in column %d, which the header calls position", l.column+1)
		}
		if len(cells) > l.columns && !blank(strings.Join(cells[l.columns:], "")) {
			return false, kit.Usagef("the row has %d cells and the header %d; put a position that has commas in double quotes", len(cells), l.columns)
		}
		text = cells[l.column]
	}
	if err = ask(text); !unread(err) {
		l.started = true
		return true, err
	}
	if comment || blank(line) || !l.started && l.readHeader(line) {
		return false, nil
	}
	if tidy := l.tidy(text); tidy != text && tidy != "" {
		if second := ask(tidy); !errors.Is(second, tablebase.ErrIllegal) {
			l.started = true
			return true, second
		}
	}
	return true, err
}

// unread reports whether text may have failed because it is no position. A
// script's table cannot tell that from a position that it does not cover.
func unread(err error) bool {
	return errors.Is(err, tablebase.ErrIllegal) || errors.Is(err, tablebase.ErrNotCovered)
}

// blank reports whether a line is a spreadsheet's empty row.
func blank(line string) bool { return strings.Trim(line, separators+`" `) == "" }

func (l *positionList) readHeader(line string) bool {
	if len(line) == len("sep=;") && strings.HasPrefix(line, "sep=") { // Excel's hint
		return true
	}
	for _, separator := range separators {
		cells := split(line, separator)
		column := slices.IndexFunc(cells, func(c string) bool {
			return strings.EqualFold(c, "position") || strings.EqualFold(c, "positions")
		})
		if column < 0 {
			continue
		}
		if l.started = true; len(cells) > 1 {
			l.separator, l.column, l.columns = separator, column, len(cells)
		}
		return true
	}
	return false
}

// tidy undoes what a spreadsheet does to a position: quotes, empty cells after
// it, an apostrophe before it, and semicolons between its numbers.
func (l *positionList) tidy(text string) string {
	if l.separator == 0 {
		for _, separator := range separators {
			cells := split(text, separator)
			for len(cells) > 0 && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			if joined := strings.Join(cells, ","); len(cells) > 0 && joined != text {
				return strings.TrimPrefix(joined, "'")
			}
		}
	}
	return strings.TrimPrefix(text, "'")
}

// split returns the cells of a CSV row, or none if it is not one.
func split(line string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.TrimLeadingSpace = separator, separator != '\t'
	cells, err := r.Read()
	if err != nil {
		return nil
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}
