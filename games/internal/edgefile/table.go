package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A row is the fields of one line, without the empty ones at its end.
type row struct {
	line   int
	fields []string
}

func cell(fields []string, i int) string {
	if i < 0 || i >= len(fields) {
		return ""
	}
	return fields[i]
}

func (w row) String() string { return Excerpt(strings.Join(w.fields, " ")) }

// A table is a file cut into rows, without its blank ones.
type table struct {
	splitter
	rows []row
	// preamble is the comments above the first row, without their marks.
	preamble []row
	// tight is the first comment with no space after its mark, which may be a name.
	tight map[string]int
	// skipped counts the rows that a sample could not split.
	skipped int
}

// sampleRows is how many rows decide the separator.
const sampleRows = 500

// cut splits text, whose first line has the given number, into at most limit
// rows. A sample passes over a row that it cannot split.
func cut(text string, line int, s splitter, limit int, sample bool) (*table, error) {
	t := &table{splitter: s, tight: map[string]int{}, rows: make([]row, 0, min(limit, strings.Count(text, "\n")+1))}
	var pool []string // rows share its blocks
	cells := 0
	for text != "" && len(t.rows)+t.skipped < limit {
		first, rest, _ := strings.Cut(text, "\n")
		if first = trim(first); first == "" || t.comment(first, line) {
			text, line = rest, line+1
			continue
		}
		if cap(pool)-len(pool) < 16 {
			pool = make([]string, 0, 4096)
		}
		fields, after, err := t.split(pool[len(pool):], text)
		if err != nil && !sample {
			return nil, atLine(line, err)
		} else if err != nil {
			t.skipped, after = t.skipped+1, rest
		}
		if cells += len(fields); cells/8 > max(limit, 1<<20) {
			return nil, atLine(line, errors.New("the file has too many cells; keep only the columns that the game needs"))
		}
		if pool = fields; len(fields) > 0 && !isRule(fields) {
			t.rows = append(t.rows, row{line, slices.Clip(fields)})
		}
		line, text = line+strings.Count(text[:len(text)-len(after)], "\n"), after
	}
	return t, nil
}

// comment reports whether a line is one, and keeps what may matter of it.
func (t *table) comment(text string, line int) bool {
	mark := t.commentMark(text)
	if mark == "" {
		return false
	}
	if len(t.rows) == 0 && len(t.preamble) < sampleRows {
		t.preamble = append(t.preamble, row{line, []string{trim(strings.TrimLeft(text, mark))}})
	}
	if len(text) > len(mark) && text[len(mark)] > ' ' && t.tight[mark] == 0 {
		t.tight[mark] = line
	}
	return true
}

// isRule reports whether a row only underlines or divides, as ----,---- does.
func isRule(fields []string) bool {
	for _, f := range fields {
		if f != "" && (len(f) < 3 || strings.Trim(f, "-=:+") != "") {
			return false
		}
	}
	return true
}

// readTable finds the separator and cuts the whole text.
func (r *reader) readTable(text string) (*table, error) {
	line := 1
	for ; line <= r.options.skipLines && text != ""; line++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	s := splitter{separator: r.options.separator, comments: r.options.comments}
	if s.comments == nil {
		s.comments = []string{"#", "%", "//"}
	}
	// Excel names the separator in a first line such as sep=;
	first, rest, _ := strings.Cut(text, "\n")
	if named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `"`)), "sep="); ok && len(named) == 1 {
		if text, line = rest, line+1; s.separator == "" {
			s.separator = separator(named)
		}
	}
	if s.separator == "" {
		var err error
		if s.separator, err = findSeparator(text, s); err != nil {
			return nil, err
		}
	}
	limit := r.want.MaxEdges + sampleRows
	t, err := cut(text, line, s, limit, false)
	if err != nil {
		return nil, err
	}
	if len(t.rows) == limit {
		return nil, r.tooManyEdges()
	}
	t.dropMargin()
	return t, nil
}

// dropMargin removes the empty columns to the left of a spreadsheet's table.
func (t *table) dropMargin() {
	margin := maxFields
	for _, w := range t.rows {
		if len(w.fields) > 1 { // a title may stand in the margin
			margin = min(margin, slices.IndexFunc(w.fields, func(f string) bool { return f != "" }))
		}
		if margin == 0 {
			return
		}
	}
	for i, w := range t.rows {
		if len(w.fields) > margin {
			t.rows[i].fields = w.fields[margin:]
		}
	}
}

// A fit says how well a separator suits a sample of rows.
type fit struct {
	// splits means that at least half of the rows have two fields.
	splits bool
	// headed means that a row has the usual names of columns.
	headed bool
	// linked means that some name is in both of the first two columns, as it is
	// in most graphs, or that both hold numbers.
	linked bool
	// pairs counts the rows with two fields.
	pairs int
}

func (t *table) fit() fit {
	var f fit
	var columns [2]map[string]bool
	columns[0], columns[1] = map[string]bool{}, map[string]bool{}
	numeric := 0
	for i, w := range t.rows {
		// A field that ends in a separator was cut at the space after that one.
		if len(w.fields) < 2 || strings.HasSuffix(w.fields[0], ",") || strings.HasSuffix(w.fields[0], ";") {
			continue
		}
		f.pairs++
		f.headed = f.headed || i < maxTitleRows && namesColumns(w.fields) != unusual
		if isNumber(w.fields[0]) && isNumber(w.fields[1]) {
			numeric++
		}
		f.linked = f.linked || columns[0][w.fields[1]] || columns[1][w.fields[0]]
		columns[0][w.fields[0]], columns[1][w.fields[1]] = true, true
	}
	f.splits = f.pairs > 0 && 2*f.pairs >= len(t.rows)+t.skipped
	f.linked = f.linked || 2*numeric > f.pairs
	return f
}

func findSeparator(text string, s splitter) (separator, error) {
	fits := make([]fit, len(separators))
	for i := range separators {
		s.separator = separators[i]
		t, err := cut(text, 1, s, sampleRows, true)
		if err != nil {
			return "", err
		}
		t.dropMargin()
		if fits[i] = t.fit(); fits[i].headed && fits[i].pairs > 1 {
			return separators[i], nil
		}
	}
	first := slices.IndexFunc(fits, func(f fit) bool { return f.splits })
	if first < 0 { // mostly lone names or titles
		return separators[max(0, slices.IndexFunc(fits, func(f fit) bool { return f.pairs > 0 }))], nil
	}
	other := slices.IndexFunc(fits, func(f fit) bool { return f.splits && f.linked })
	switch {
	case other <= first || other > slices.Index(separators, space):
		return separators[first], nil
	case fits[first].pairs == 1 && fits[other].pairs > 1: // only a title has the first
		return separators[other], nil
	}
	a, b := separators[first].name(), separators[other].name()
	return "", fmt.Errorf("the columns may be separated by %q or by %q; say which with --separator", a, b)
}
