package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// marketBanner returns the words of Matrix Market's first line, or nil.
func (t *table) marketBanner() []string {
	if len(t.preamble) == 0 {
		return nil
	}
	if words := strings.Fields(strings.ToLower(t.preamble[0].fields[0])); cell(words, 0) == "matrixmarket" {
		return words
	}
	return nil
}

// readMarket reads a Matrix Market file, whose banner says whether it lists the
// entries with their places or all in turn, and whether it has only one triangle.
func (r *reader) readMarket(t *table, banner []string) error {
	if len(t.rows) == 0 {
		return nil
	}
	symmetry := cell(banner, 4)
	if r.Directed = symmetry == "general" || symmetry == ""; r.want.Moves && !r.Directed {
		return errors.New("a symmetric matrix has no directions; give the moves as a general one, or as from,to rows")
	}
	size := t.rows[0]
	n, entries, rows, ok := readCounts(size, t.rows[1:])
	dense := cell(banner, 2) == "array"
	if !ok || dense && n != entries {
		return atLine(size.line, fmt.Errorf("%s is not the size of a square matrix; a graph's has a row and a column for each vertex", size))
	}
	if dense {
		var err error
		if rows, err = r.placeEntries(rows, n, symmetry); err != nil {
			return err
		}
		entries = len(rows)
	}
	c, err := r.findColumns(nil, rows)
	if err != nil {
		return err
	}
	// A stored zero is no edge, unless it is a move's points.
	stored := len(rows)
	t.rows = slices.DeleteFunc(rows, func(w row) bool {
		return (c.points < 0 || dense) && len(w.fields) > 2 && !slices.ContainsFunc(w.fields[2:], func(f string) bool { return !isNumber(f) || entry(f) != 0 })
	})
	if entries > stored && entries != 2*stored {
		return atLine(size.line, fmt.Errorf("%d entries are declared but the file lists %d; it may be cut short, so copy it again or correct the count", entries, stored))
	}
	if err := r.readEdges(t, c, 0); err != nil {
		return err
	}
	r.noteDropped(t, nil, c)
	return r.applyCounts(n, min(entries-stored, 0)+len(t.rows), "the line of sizes")
}

// placeEntries gives each entry of a dense matrix its row and column. They come
// a column at a time, from the diagonal down unless the matrix is general.
func (r *reader) placeEntries(rows []row, n int, symmetry string) ([]row, error) {
	if err := r.numberVertices(1, n); err != nil {
		return nil, err
	}
	next := 0
	for column := range n {
		first := map[string]int{"symmetric": column, "hermitian": column, "skew-symmetric": column + 1}[symmetry]
		for i := first; i < n; i, next = i+1, next+1 {
			if next == len(rows) {
				return nil, errors.New("the matrix lacks entries; it may be cut short, so copy it again")
			}
			w := &rows[next]
			if len(w.fields) > 2 || !isNumber(w.fields[0]) {
				return nil, atLine(w.line, fmt.Errorf("%s is not one entry of the matrix; write one on each line", w))
			}
			w.fields = append([]string{r.Names[i], r.Names[column]}, w.fields...)
		}
	}
	if next < len(rows) {
		return nil, atLine(rows[next].line, errors.New("the matrix has more entries than its size and symmetry allow; correct the first lines"))
	}
	return rows, nil
}
