package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
	both = both && (len(top) == len(body) || !isBinary(top) && !startsUnnamed(top, body))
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
		if len(line) != len(names) && !both || slices.ContainsFunc(line, func(f string) bool { return f != "" && !isEntry(f) }) {
			return nil, nil, false
		}
	}
	return names, entries, len(names) > 0
}

// startsUnnamed reports whether top, which the first column repeats, is the first row of
// a symmetric matrix. After a number in the corner, numbers are names only if
// they count the rows, or are distinct and stand above nothing but 0 and 1.
func startsUnnamed(top []string, body []row) bool {
	if !isNumber(top[0]) {
		return false
	}
	counting, binary, seen := true, true, map[string]bool{}
	for i, w := range body {
		name := w.fields[0]
		if !isNumber(name) {
			return false
		}
		counting = counting && entry(name) == min(entry(top[1]), 1)+float64(i)
		binary, seen[name] = binary && !seen[name] && !slices.ContainsFunc(w.fields[1:], func(f string) bool { return f != "" && !isBinary([]string{f}) }), true
	}
	return !counting && !binary
}

func isEntry(field string) bool {
	return isNumber(field) || strings.EqualFold(field, "true") || strings.EqualFold(field, "false")
}

func entry(field string) float64 {
	if strings.EqualFold(field, "true") {
		return 1
	}
	x, _ := strconv.ParseFloat(strings.Replace(strings.Replace(field, ",", ".", 1), "−", "-", 1), 64)
	return x
}

// isBinary reports whether the fields are all 0 and 1, in any spelling such as 1.0e+00 or TRUE.
func isBinary(fields []string) bool {
	return !slices.ContainsFunc(fields, func(f string) bool { return !isEntry(f) || entry(f) != 0 && entry(f) != 1 })
}

// isAdjacencyMatrix reports whether a square of numbers makes no sense as a list
// of edges: it has three or more rows, and is all 0 and 1, or symmetric with a
// diagonal of zeros.
func isAdjacencyMatrix(rows []row) bool {
	names, entries, _ := squareMatrix(rows)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) || isStar(rows) {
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

// isStar reports whether rows that stop short of the first hold only its names. That
// is the adjacency list of a vertex next to all others, and no matrix with a header.
func isStar(rows []row) bool {
	if len(rows) < 2 || len(rows[0].fields) != len(rows) || rows[0].fields[0] == "" {
		return false
	}
	hub, short := rows[0], false
	for _, w := range rows[1:] {
		if short = short || len(w.fields) < len(hub.fields); slices.ContainsFunc(w.fields, func(f string) bool { return !slices.Contains(hub.fields, f) }) {
			return false
		}
	}
	return short
}

// matrices returns the matrices that account for all the rows, or nil. Blank
// lines part them, and above each may stand titles, or a line with its size.
func matrices(rows []row, isMatrix func([]row) bool) (found [][]row, titles []row) {
	if isMatrix(rows) {
		return [][]row{rows}, nil
	}
	isTitle := func(w row) bool {
		return len(w.fields) <= 2 && w.fields[0] == w.fields[len(w.fields)-1] || !isNumber(w.fields[0]) && (len(w.fields) < 3 || !isNumber(w.fields[1]) || !isNumber(w.fields[2]))
	}
	for _, block := range blocks(rows, isTitle) {
		if !isMatrix(block) && isTitle(block[0]) {
			titles, block = append(titles, block[0]), block[1:]
		}
		if len(block) == 1 || len(block) > 0 && !isMatrix(block) || len(titles) > maxTitleRows*(len(found)+1) {
			return nil, nil
		} else if len(block) > 0 {
			found = append(found, block)
		}
	}
	if len(titles) > 0 && titles[len(titles)-1].line == rows[len(rows)-1].line {
		return nil, nil
	}
	return found, titles
}

// readMatrix reads an adjacency matrix: an entry that is not 0 is an edge from
// its row to its column.
func (r *reader) readMatrix(rows []row) error {
	found, titles := matrices(rows, isAdjacencyMatrix)
	if found == nil {
		found, titles = matrices(rows, func(rows []row) bool { _, _, ok := squareMatrix(rows); return ok })
	}
	if found == nil {
		return errors.New("this is not a square matrix of numbers; check the rows' lengths, or pass over a title with --skip-lines")
	}
	i, err := r.pick(len(found))
	if err != nil {
		return err
	}
	if len(titles) > 0 {
		r.notef("skipped line %d, %s, as a title", titles[0].line, titles[0])
	}
	names, entries, _ := squareMatrix(found[i])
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
