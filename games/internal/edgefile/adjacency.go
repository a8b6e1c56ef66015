package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// head returns the name that a row of an adjacency list starts with, and
// whether a colon follows it. Second is what shares its field.
func (w row) head() (name, second string, colon bool) {
	name, second, colon = strings.Cut(w.fields[0]+" ", ": ")
	return trim(name), trim(second), colon || cell(w.fields, 1) == ":"
}

// blocks cuts rows where a blank line or a comment parts them, and before a title.
func blocks(rows []row, isTitle func(row) bool) (parts [][]row) {
	start := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].line > rows[i-1].line+1 || isTitle(rows[i]) {
			parts, start = append(parts, rows[start:i]), i
		}
	}
	return parts
}

// readAdjacency reads rows of a name, perhaps a colon, and all that it leads to.
// With colons, a block that starts from the first name again is another graph.
func (r *reader) readAdjacency(rows []row) error {
	if r.options.firstLine == headerRow || r.options.firstLine == countsRow {
		rows = rows[min(1, len(rows)):]
	}
	name := func(w row) string { name, _, _ := w.head(); return name }
	var graphs [][]row
	for _, block := range blocks(rows, func(row) bool { return false }) {
		if _, _, colon := block[0].head(); graphs == nil || colon && len(graphs[0]) > 1 && name(block[0]) == name(rows[0]) {
			graphs = append(graphs, nil)
		}
		graphs[len(graphs)-1] = append(graphs[len(graphs)-1], block...)
	}
	i, err := r.pick(len(graphs))
	if err != nil || graphs == nil {
		return err
	}
	for _, w := range graphs[i] {
		from, second, colon := w.head()
		if _, err := r.vertex(from); err != nil {
			return atLine(w.line, err)
		}
		if r.guessed && !colon {
			return atLine(w.line, fmt.Errorf("%s has no colon, as the other rows have; correct it, pass over the top with --skip-lines, or give --file-format", w))
		}
		for _, to := range append([]string{second}, w.fields[1:]...) {
			if to == "" || to == ":" {
				continue
			}
			if r.options.format == "" && (isUnclosed(from) || isUnclosed(to) || strings.ContainsAny(to[:1], "[{") && !strings.ContainsAny(from[:1], "[{")) {
				return atLine(w.line, fmt.Errorf("%s has brackets around its names; write it as in a: b c, or give --file-format adjacency if they are part of a name", w))
			}
			if err := r.link(from, to, Edge{}); err != nil {
				return atLine(w.line, err)
			}
		}
	}
	return nil
}

var errAdjacency = errors.New("each row may be a name and all that it leads to, or one pair and extra columns; " +
	"give --file-format adjacency or --file-format edges")

// shape tells an edge list from the two other kinds of rows.
func (t *table) shape() (format, error) {
	if found, _ := matrices(t.rows, isAdjacencyMatrix); found != nil {
		return matrixFormat, nil
	}
	sample := t.rows[:min(len(t.rows), sampleRows)]
	if t.separator.isDrawn() || slices.ContainsFunc(sample[:min(len(sample), maxTitleRows)], func(w row) bool { return namesColumns(w.fields) == usual }) {
		return edgesFormat, nil
	}
	heads, ends, colons := map[string]bool{}, map[string]bool{}, 0
	for _, w := range sample {
		name, _, colon := w.head()
		if heads[name], ends[name], ends[cell(w.fields, 1)] = true, true, true; colon {
			colons++
		}
	}
	if 2*colons > len(sample) {
		return adjacencyFormat, nil
	}
	// An adjacency list starts each row with a new name, and goes on with names.
	extras, named, ragged := 0, 0, false
	for _, w := range sample {
		ragged = ragged || len(w.fields) != len(sample[0].fields)
		for _, field := range w.fields[min(2, len(w.fields)):] {
			if extras++; field != "" && ends[field] {
				named++
			}
		}
	}
	if len(heads) == len(sample) && (ragged && 2*named > extras || extras > 0 && isMutual(sample)) {
		return "", atLine(sample[0].line, errAdjacency)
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
