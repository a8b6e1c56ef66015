package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readAdjacency reads rows of a name, perhaps a colon, and all that it leads to.
func (r *reader) readAdjacency(rows []row) error {
	if r.options.firstLine == headerRow || r.options.firstLine == countsRow {
		rows = rows[min(1, len(rows)):]
	}
	for _, w := range rows {
		from, second, _ := strings.Cut(w.fields[0]+" ", ": ")
		if _, err := r.vertex(from); err != nil {
			return atLine(w.line, err)
		}
		for _, to := range append([]string{trim(second)}, w.fields[1:]...) {
			if to == "" || to == ":" {
				continue
			}
			if err := r.link(from, to, Edge{}); err != nil {
				return atLine(w.line, err)
			}
		}
	}
	return nil
}

// squareMatrix returns a matrix's names and its rows of entries. The names stand
// above the columns, before the rows or both; without any, they count from 1.
func squareMatrix(rows []row) (names []string, entries [][]string, ok bool) {
	if len(rows) == 0 {
		return nil, nil, false
	}
	top, body := rows[0].fields, rows[1:]
	// With names both above and before, the corner may hold anything or be left out.
	both := len(body) > 0 && len(top) >= len(body) && len(top) <= len(body)+1
	for i := 0; both && i < len(body); i++ {
		both = body[i].fields[0] == top[len(top)-len(body)+i] && len(body[i].fields) <= len(body)+1
	}
	// Rows of 0 and 1 alone can look the same by chance.
	both = both && (len(top) == len(body) || !isBinary(top))
	for i, w := range rows {
		switch {
		case both && i > 0, !both && len(top) == len(rows)+1:
			names, entries = append(names, w.fields[0]), append(entries, w.fields[1:])
		case !both && len(top) == len(rows):
			names, entries = append(names, strconv.Itoa(i+1)), append(entries, w.fields)
		case !both && len(top) == len(body) && i > 0:
			names, entries = top, append(entries, w.fields)
		}
	}
	for _, line := range entries {
		if len(line) != len(names) && !both || slices.ContainsFunc(line, func(f string) bool { return f != "" && !isNumber(f) }) {
			return nil, nil, false
		}
	}
	return names, entries, len(names) > 0
}

func entry(field string) float64 {
	x, _ := strconv.ParseFloat(strings.Replace(strings.Replace(field, ",", ".", 1), "−", "-", 1), 64)
	return x
}

func isBinary(fields []string) bool {
	return !slices.ContainsFunc(fields, func(f string) bool { return f != "0" && f != "1" })
}

// isAdjacencyMatrix reports whether a square of numbers makes no sense as a list
// of edges: it has three or more rows, and is all 0 and 1, or symmetric with a
// diagonal of zeros.
func isAdjacencyMatrix(rows []row) bool {
	names, entries, _ := squareMatrix(rows)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return false
	}
	symmetric, binary, hollow := true, true, true
	for u, line := range entries {
		for v, field := range line {
			x := entry(field)
			symmetric = symmetric && x == entry(cell(entries[v], u))
			binary = binary && (x == 0 || x == 1)
			hollow = hollow && (u != v || x == 0)
		}
	}
	return len(entries) >= 3 && (binary || symmetric && hollow)
}

// readMatrix reads an adjacency matrix: an entry that is not 0 is an edge from
// its row to its column.
func (r *reader) readMatrix(rows []row) error {
	names, entries, ok := squareMatrix(rows)
	if !ok {
		return errors.New("this is not a square matrix of numbers; check the rows' lengths, or pass over a title with --skip-lines")
	}
	for i, name := range names {
		if v, err := r.vertex(name); err != nil {
			return err
		} else if int(v) != i {
			return fmt.Errorf("two rows of the matrix are called %s; rename one", Excerpt(name))
		}
	}
	weighted := false
	for u, line := range entries {
		for v, field := range line {
			x, back := entry(field), entry(cell(entries[v], u))
			weighted, r.Directed = weighted || x != 0 && x != 1, r.Directed || (x == 0) != (back == 0)
			if x == 0 || v < u && back != 0 && !r.want.Moves {
				continue
			}
			if err := r.add(Edge{From: int32(u), To: int32(v)}); err != nil {
				return err
			}
		}
	}
	r.notef("read the file as an adjacency matrix; give --file-format edges if it is not one")
	if weighted {
		r.notef("dropped the weights")
	}
	return nil
}

var errAdjacency = errors.New("each row may be a name and all that it leads to, or one pair and extra columns; " +
	"give --file-format adjacency or --file-format edges")

// shape tells an edge list from the two other kinds of rows.
func (t *table) shape() (format, error) {
	if isAdjacencyMatrix(t.rows) {
		return matrixFormat, nil
	}
	sample := t.rows[:min(len(t.rows), sampleRows)]
	if t.isMatrixMarket() || t.separator.isDrawn() || slices.ContainsFunc(sample[:min(len(sample), maxTitleRows)], func(w row) bool { return namesColumns(w.fields) == usual }) {
		return edgesFormat, nil
	}
	// An adjacency list starts each row with a new name, and goes on with names.
	heads, ends := map[string]bool{}, map[string]bool{}
	colons := 0
	for _, w := range sample {
		head, _, colon := strings.Cut(w.fields[0]+" ", ": ")
		if colon {
			colons++
		}
		heads[trim(head)], ends[trim(head)], ends[cell(w.fields, 1)] = true, true, true
	}
	if len(heads) < len(sample) || len(sample) < 2 {
		return edgesFormat, nil
	}
	if colons == len(sample) {
		return adjacencyFormat, nil
	}
	extras, named, ragged := 0, 0, false
	for _, w := range sample {
		ragged = ragged || len(w.fields) != len(sample[0].fields)
		for _, field := range w.fields[min(2, len(w.fields)):] {
			if extras++; field != "" && ends[field] {
				named++
			}
		}
	}
	if ragged && 2*named > extras || extras > 0 && isMutual(sample) {
		return "", errAdjacency
	}
	return edgesFormat, nil
}

// isMutual reports whether every name in a row has a row that names it back, as in
// the adjacency list of a regular graph, whose rows are all of one length.
func isMutual(rows []row) bool {
	near := map[string][]string{}
	for _, w := range rows {
		near[w.fields[0]] = w.fields[1:]
	}
	for name, others := range near {
		if slices.ContainsFunc(others, func(other string) bool { return other == name || !slices.Contains(near[other], name) }) {
			return false
		}
	}
	return true
}
