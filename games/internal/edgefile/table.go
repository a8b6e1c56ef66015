package edgefile

import (
	"errors"
	"slices"
	"strings"
)

// A row is the fields of one line, without the empty ones at its end.
type row struct {
	line   int
	fields []string
	// width counts the empty fields too, and quoted means that a field stood in quotes.
	width  int32
	quoted bool
}

func cell(fields []string, i int) string {
	if i < 0 || i >= len(fields) {
		return ""
	}
	return fields[i]
}

func (w row) String() string { return Excerpt(strings.TrimSpace(strings.Join(w.fields, " "))) }

// A table is a file cut into rows, without its blank ones.
type table struct {
	splitter
	rows []row
	// preamble is the comments above the first row, without their marks.
	preamble []row
	// tight holds the first comments with no space after their mark, which may
	// be rows whose first name starts with it.
	tight []row
	// notes holds the first comments of one word or none, without their marks.
	notes []row
	// skipped counts the rows that a sample could not split.
	skipped int
}

// sampleRows is how many rows decide the separator.
const sampleRows = 500

// cut splits text, whose first line has the given number, into at most limit
// rows. A sample passes over a row that it cannot split.
func cut(text string, line int, s splitter, limit int, sample bool) (*table, error) {
	t := &table{splitter: s, rows: make([]row, 0, min(limit, strings.Count(text, "\n")+1))}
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
		if pool = fields; len(fields) > 0 {
			t.rows = append(t.rows, row{line, slices.Clip(fields), int32(t.width), t.inQuotes})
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
	words := trim(strings.TrimLeft(text, mark))
	if len(t.rows) == 0 && len(t.preamble) < sampleRows {
		t.preamble = append(t.preamble, row{line: line, fields: []string{words}})
	}
	if !strings.Contains(words, " ") && len(t.notes) < sampleRows {
		t.notes = append(t.notes, row{line: line, fields: []string{words}})
	}
	if len(text) > len(mark) && text[len(mark)] > ' ' && len(t.tight) < sampleRows {
		t.tight = append(t.tight, row{line: line, fields: []string{text}})
	}
	return true
}

// dropRules removes the rows near the top that only underline, as ----,---- does.
func (t *table) dropRules() {
	isText := func(field string) bool { return field != "" && (len(field) < 3 || strings.Trim(field, "-=:+") != "") }
	for i := min(len(t.rows), maxTitleRows) - 1; i >= 0; i-- {
		if w := t.rows[i]; !slices.ContainsFunc(w.fields, isText) && !recurs(w, t.rows) {
			t.rows = slices.Delete(t.rows, i, i+1)
		}
	}
}

// readTable finds the separator and cuts the whole text.
func (r *reader) readTable(text string) (*table, error) {
	line := 1
	s := splitter{separator: r.options.separator, comments: r.options.comments}
	if s.comments == nil {
		s.comments = []string{"#", "%", "//"}
	}
	s.wrapped = s.mostlyWrapped(text)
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
	t.dropRules()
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
			t.rows[i].fields, t.rows[i].width = w.fields[margin:], w.width-int32(margin)
		}
	}
}
