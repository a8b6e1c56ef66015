package edgefile

import (
	"fmt"
	"slices"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 12

// top is what stands above a table's data.
type top struct {
	header []string
	// title is the first word of a title that has more.
	title string
	// vertices and edges are the declared counts, or -1.
	vertices, edges int
	// doubt is a notice for a first row that was read as data.
	doubt string
}

// readTop takes the titles, the header and the counts off t.rows.
func (r *reader) readTop(t *table) (top, error) {
	found := top{vertices: -1, edges: -1}
	kind := r.options.firstLine
	rows := t.rows
	if kind != dataRow {
		if err := r.skipTitles(t, kind); err != nil {
			return found, err
		}
	}
	if len(t.rows) == 0 {
		return found, nil
	} else if len(t.rows) < len(rows) && len(rows[0].fields) > 1 {
		found.title = rows[0].fields[0]
	}
	first, rest := t.rows[0], t.rows[1:]
	if kind == "" {
		var err error
		if kind, err = r.judge(first, rest); err != nil {
			if len(t.rows) < len(rows) {
				err = fmt.Errorf("%w, with --skip-lines %d", err, first.line-1)
			}
			return found, atLine(first.line, err)
		}
		if kind == dataRow && len(rest) > 2 && !r.want.Moves && allWords(first.fields) && !recurs(first, rest) {
			found.doubt = fmt.Sprintf("read line %d, %s, as an edge; give --first-line header if it names the columns", first.line, first)
		}
	}
	switch kind {
	case headerRow:
		found.header, t.rows = first.fields, rest
		if namesColumns(first.fields) != usual {
			r.notef("took line %d, %s, for a header; give --first-line data if it is not one", first.line, first)
		}
	case countsRow:
		var ok bool
		if found.vertices, found.edges, t.rows, ok = readCounts(first, rest); !ok {
			return found, atLine(first.line, fmt.Errorf("%s is not a count of vertices and edges, such as 5 7", first))
		}
	default:
		found.header = t.commentedHeader()
	}
	return found, nil
}

// commentedHeader returns a header that was written as a comment, or nil.
func (t *table) commentedHeader() []string {
	if len(t.preamble) == 0 {
		return nil
	}
	s := t.splitter
	fields, _, err := s.split(nil, t.preamble[len(t.preamble)-1].fields[0])
	// A sentence with "from" and "to" in it has more words than the rows have columns.
	if from, to, sure := findEnds(fields); err != nil || sure != usual || len(fields) != usualWidth(t.rows) && (from != 0 || to != 1) {
		return nil
	}
	return fields
}

// skipTitles drops the rows above the table.
func (r *reader) skipTitles(t *table, kind rowKind) error {
	titles := 0
	for i, w := range t.rows[:min(len(t.rows), maxTitleRows)] {
		below := t.rows[i+1:]
		if namesColumns(w.fields) == usual && t.fitsAbove(w, below) && !recurs(w, below) &&
			!slices.ContainsFunc(t.rows[:i], func(above row) bool { return recurs(above, below) }) {
			titles = i
			break
		}
		if titles < i || kind == headerRow && len(w.fields) > 1 {
			continue
		}
		title, err := t.isTitle(w, below)
		if err != nil && kind == "" {
			return atLine(w.line, err)
		}
		if title || kind == countsRow && !isNumber(w.fields[0]) && len(below) > 0 && isNumber(below[0].fields[0]) {
			titles++
		}
	}
	for _, w := range t.rows[:titles] {
		r.notef("skipped line %d, %s, as a title; give --first-line data if it is not one", w.line, w)
	}
	t.rows = t.rows[titles:]
	return nil
}

// fitsAbove reports whether w can name the columns of the rows below. A title
// with spaces between its words, such as "Flights from Oslo to Rome", cannot.
func (t *table) fitsAbove(w row, below []row) bool {
	from, to, _ := findEnds(w.fields)
	return t.separator != space || len(below) == 0 || max(from, to) < usualWidth(below)
}

// isTitle judges a row at the top by whether it has the shape of those below.
func (t *table) isTitle(w row, below []row) (bool, error) {
	if !slices.ContainsFunc(below, func(b row) bool { return len(b.fields) > 1 }) || isNumber(w.fields[0]) && (len(w.fields) == 1 || isNumber(w.fields[1])) {
		return false, nil
	}
	if len(w.fields) == 1 {
		return !recurs(w, below) && resplit(w.fields[0], isNumber) == nil, nil
	}
	if w.quoted && hasRowNumbers(len(w.fields), below) {
		return false, nil
	}
	if t.separator != space {
		// A title with a comma in it, above a header of other names.
		return allWords(below[0].fields) && wordsAboveNumbers(below[0], below[1:]) && !recurs(w, below), nil
	}
	if !isNumber(w.fields[0]) && namesColumns(w.fields) == unusual && !recurs(w, below) && mayBeCounts(below[0], below[1:]) {
		return true, nil
	}
	width := usualWidth(below)
	if numbered := mostlyNumbers(below); len(w.fields) == width {
		return numbered && !recurs(w, below) && !isNumber(w.fields[0]) && (!allWords(w.fields) || !isNumber(below[0].fields[0]) || len(below[0].fields) == 1), nil
	} else if numbered {
		return !recurs(row{fields: w.fields[:1]}, below) && (len(w.fields) > width || namesColumns(w.fields) == unusual), nil
	}
	if recurs(w, below) || len(w.fields) < width && namesColumns(w.fields) != unusual {
		return false, nil
	}
	if len(w.fields) < width || len(w.fields) == width+1 && isNumber(w.fields[width]) {
		return false, fmt.Errorf("%s may be a title or data; give --skip-lines %d or --first-line data", w, w.line)
	}
	return true, nil
}

// judge decides what the first row below the titles is.
func (r *reader) judge(first row, rest []row) (rowKind, error) {
	sure := namesColumns(first.fields)
	switch {
	case sure == usual && recurs(first, rest):
		return "", fmt.Errorf("%s looks like a header, but its names are used below; give --first-line header or --first-line data", first)
	case (sure != unusual || r.namesRole(first)) && !recurs(first, rest), wordsAboveNumbers(first, rest), first.fields[0] == "" && allWords(first.fields):
		return headerRow, nil
	case mayBeCounts(first, rest):
		return "", fmt.Errorf("%s may count the %s, or be one of them; give --first-line counts or --first-line data",
			first, r.term("vertices and edges", "positions and moves"))
	}
	return dataRow, nil
}

// namesRole reports whether w calls a column what --columns calls it.
func (r *reader) namesRole(w row) bool {
	for i, role := range r.options.columns {
		if role != skipRole && plainName(cell(w.fields, i)) == string(role) {
			return true
		}
	}
	return false
}

func allWords(fields []string) bool { return len(fields) > 1 && !slices.ContainsFunc(fields, isNumber) }

func wordsAboveNumbers(first row, rest []row) bool {
	if !allWords(first.fields) || len(rest) == 0 || recurs(first, rest) {
		return false
	}
	for i, name := range first.fields {
		// One end of one or two edges is too little to go by.
		if name != "" && (i >= 2 || len(rest) >= 3) && numericColumn(rest, i) {
			return true
		}
	}
	return mostlyNumbers(rest)
}

// mostlyNumbers reports whether the rows are pairs of numbers, but for titles and footers.
func mostlyNumbers(rows []row) bool {
	numbers, mixed := 0, 0
	rows = rows[:min(len(rows), sampleRows)]
	for _, w := range rows {
		if a, b := isNumber(w.fields[0]), isNumber(cell(w.fields, 1)); a && b {
			numbers++
		} else if b || a && len(w.fields) > 1 {
			mixed++
		}
	}
	return 2*numbers > len(rows) && mixed <= min(1, numbers/4)
}

// usualWidth returns the commonest number of fields among rows that have two.
func usualWidth(rows []row) int {
	tally, width := map[int]int{}, 2
	for _, w := range rows[:min(len(rows), sampleRows)] {
		if n := len(w.fields); n > 1 {
			if tally[n]++; tally[n] >= tally[width] {
				width = n
			}
		}
	}
	return width
}

// recurs reports whether one of w's ends is an end in a different row.
func recurs(w row, rows []row) bool {
	from, to, _ := findEnds(w.fields)
	a, b := cell(w.fields, from), cell(w.fields, to)
	isEnd := func(name string) bool { return name != "" && (name == a || name == b) }
	return slices.ContainsFunc(rows, func(o row) bool {
		return (isEnd(cell(o.fields, from)) || isEnd(cell(o.fields, to))) && !slices.Equal(o.fields, w.fields)
	})
}

// readCounts reads "VERTICES EDGES" on one line or two, "VERTICES" alone, or
// Matrix Market's "VERTICES VERTICES EDGES".
func readCounts(first row, rest []row) (vertices, edges int, rows []row, ok bool) {
	fields := first.fields
	if len(fields) == 1 && len(rest) > 0 && len(rest[0].fields) == 1 {
		if n, ok := count(rest[0].fields[0]); ok && n == len(rest)-1 {
			fields, rest = []string{fields[0], rest[0].fields[0]}, rest[1:]
		}
	}
	if len(fields) == 3 && fields[0] == fields[1] {
		fields = fields[1:]
	}
	vertices, ok = count(fields[0])
	if len(fields) == 1 {
		return vertices, -1, rest, ok
	}
	edges, okEdges := count(fields[1])
	return vertices, edges, rest, ok && okEdges && len(fields) == 2
}

// mayBeCounts reports whether the rows below bear first out as their counts.
func mayBeCounts(first row, rest []row) bool {
	vertices, edges, rows, ok := readCounts(first, rest)
	if !ok || !slices.ContainsFunc(rows, func(w row) bool { return len(w.fields) > 1 }) {
		return false
	}
	if edges < 0 {
		return true
	}
	names := map[string]bool{}
	for _, w := range rows {
		for _, name := range w.fields[:min(2, len(w.fields))] {
			if names[name] = true; len(names) > vertices {
				return false
			}
		}
	}
	// The last case is a file that has lost or gained a few edges.
	return edges == len(rows) || 2*edges == len(rows) || len(names) == vertices && edges > vertices+1 && !names[cell(first.fields, 1)]
}
