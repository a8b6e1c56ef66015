package edgefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// readRows reads an edge list, an adjacency list or a matrix; "" is whichever it is.
func (r *reader) readRows(text string, f format) error {
	t, err := r.readTable(text)
	if err != nil {
		return err
	}
	r.Directed = t.directed
	if banner := t.marketBanner(); banner != nil && (f == "" || f == edgesFormat) && (r.options.firstLine == "" || r.options.firstLine == countsRow) {
		return cmp.Or(r.pickOnly(), r.readMarket(t, banner))
	}
	if r.guessed = f == "" && r.options.columns == nil; r.guessed {
		if f, err = t.shape(); err != nil {
			return err
		}
	}
	switch f {
	case matrixFormat:
		return r.readMatrix(t.rows)
	case adjacencyFormat:
		return r.readAdjacency(t.rows)
	}
	top, err := r.readTop(t)
	if err = cmp.Or(r.pickOnly(), err); err != nil {
		return err
	}
	c, err := r.findColumns(top.header, t.rows)
	if err != nil {
		return err
	}
	// Joined files repeat their header.
	t.rows = slices.DeleteFunc(t.rows, func(w row) bool { return namesColumnsAgain(w, top.header) })
	if top.header != nil && len(t.rows) > 1 && isUnits(t.rows[0], c) && !recurs(t.rows[0], t.rows) {
		r.notef("skipped line %d, %s, as the columns' units", t.rows[0].line, t.rows[0])
		t.rows = t.rows[1:]
	}
	if err := r.readEdges(t, c, len(top.header)); err != nil {
		return err
	}
	if r.guessed {
		if err := (account{r, t, c, top}).checkEdgeList(); err != nil {
			return err
		}
	}
	if top.doubt != "" {
		r.notef("%s", top.doubt)
	}
	r.noteDropped(t, top.header, c)
	r.notePreamble(t.preamble)
	if top.vertices >= 0 {
		return r.applyCounts(top.vertices, top.edges, "the line of counts")
	}
	return nil
}

// isUnits reports whether a row under the header has only a dash or nothing for its ends.
func isUnits(w row, c columns) bool {
	from, to := cell(w.fields, c.from), cell(w.fields, c.to)
	return (from == "" || from == "-") && (to == "" || to == "-")
}

func namesColumnsAgain(w row, header []string) bool {
	return slices.Equal(w.fields, header) && namesColumns(header) != plausible
}

// readEdges reads the rows under a header of the given width.
func (r *reader) readEdges(t *table, c columns, width int) error {
	r.respellNumbers(t.rows, c)
	r.Scored = c.points >= 0
	r.Edges = make([]Edge, 0, len(t.rows))
	var lone []row
	unscored := 0
	for _, w := range t.rows {
		from, to := cell(w.fields, c.from), cell(w.fields, c.to)
		if from == "" || to == "" {
			// The first name of a game's file is its start, so that one cannot wait.
			if len(r.Names) == 0 && r.want.Moves && from != "" && resplit(from, isNumber) == nil {
				if _, err := r.vertex(from); err != nil {
					return atLine(w.line, err)
				}
			}
			lone = append(lone, w)
			continue
		}
		if r.Scored && cell(w.fields, c.points) == "" && unscored == 0 {
			unscored = w.line
		}
		points, err := parsePoints(cell(w.fields, c.points))
		if next := cell(w.fields, c.points+1); r.Scored && c.points == width-1 && r.options.columns == nil && isInteger(next) {
			err = errors.New("a number follows the points, in no column; write 1500 for 1,500, or give --columns")
		}
		if err == nil {
			err = r.link(from, to, Edge{Points: points, Name: Clean(cell(w.fields, c.move))})
		}
		if err != nil {
			return atLine(w.line, err)
		}
	}
	if unscored > 0 {
		r.notef("read an empty cell of points as 0, first on line %d", unscored)
	}
	if err := r.checkComments(t); err != nil {
		return err
	}
	return r.readLone(lone, c)
}

func (r *reader) knows(name string) bool {
	_, ok := r.index[Clean(name)]
	return ok
}

// checkComments looks for rows that were taken for comments because a name
// starts with a mark, as #go or the board #..# does.
func (r *reader) checkComments(t *table) error {
	if r.options.comments != nil {
		return nil
	}
	plain := splitter{separator: t.separator}
	var doubted *row
	for i, w := range t.tight {
		fields, _, err := plain.split(nil, w.fields[0])
		if err != nil || len(fields) < 2 {
			continue
		}
		if isSpreadsheetError(fields[0]) {
			return fmt.Errorf("line %d starts with a spreadsheet's error, %s; correct that cell", w.line, fields[0])
		}
		if r.knows(fields[0]) || r.knows(fields[1]) && strings.Contains(fields[1], t.commentMark(fields[0])) {
			return fmt.Errorf("line %d, %s, may be a comment or a row of names; give --comment none, or --comment '%s'", w.line, w, fields[0][:1])
		}
		if doubted == nil && (r.knows(fields[1]) || t.commentMark(fields[1]) != "") {
			doubted = &t.tight[i]
		}
	}
	if doubted != nil {
		r.notef("skipped line %d, %s, as a comment; give --comment none if it is not one", doubted.line, doubted)
	}
	return nil
}

// readLone reads the rows that have one end at most, once the edges are known.
// Such a row is a vertex on its own, unless it has the look of something else.
func (r *reader) readLone(rows []row, c columns) error {
	numbered := len(rows) > 0 && len(r.Edges) > 0 && !slices.ContainsFunc(r.Names, func(name string) bool { return !isNumber(name) })
	var added []row
	listed, repeats := map[string]bool{}, 0
	for _, w := range rows {
		name := cell(w.fields, c.from)
		if listed[name] {
			repeats++
		}
		listed[name] = true
		pair := resplit(name, func(end string) bool { return r.knows(end) || isNumber(end) })
		var err error
		switch {
		case name == "":
			err = fmt.Errorf("%s has nothing in column %d; fill it in, or check --columns", w, c.from+1)
		case cell(w.fields, c.move) != "" || strings.Trim(cell(w.fields, c.points), "0") != "":
			err = fmt.Errorf("the move from %s leads nowhere; fill in column %d", Excerpt(name), c.to+1)
		case r.guessed && len(r.Edges) > 0 && repeats > len(r.Edges)+len(listed):
			err = fmt.Errorf("%s stands alone again, as in a column of values; write two names on each line, or give --file-format edges if each row is one %s", w, r.term("edge", "move"))
		case r.knows(name) && len(r.Edges) > 0:
		case len(w.fields) > c.to+1 && isNumber(w.fields[len(w.fields)-1]) && len(w.fields)-1 != c.points && len(w.fields)-1 != c.from:
			err = fmt.Errorf("%s has nothing in column %d; fill it in, or remove the row if it is a total", w, c.to+1)
		case pair != nil && len(w.fields) == 1 && c == columns{0, 1, -1, -1} && !r.want.Moves:
			err = r.link(pair[0], pair[1], Edge{})
		case len(r.Edges) == 0:
			err = fmt.Errorf("no row has two names, such as a,b, and %s has one; fill in the second column, or give --separator", w)
		case pair != nil, numbered && !isNumber(name), strings.ContainsAny(name, ",;\t"),
			len(strings.Fields(name)) > 1 && slices.ContainsFunc(strings.Fields(name), r.knows):
			err = fmt.Errorf("%s is not two names with the file's separator between them; correct it or give --separator, or start it with # if it is a comment", w)
		default:
			added = append(added, w)
			_, err = r.vertex(name)
		}
		if err != nil {
			return atLine(w.line, err)
		}
	}
	if len(added) > 0 {
		r.notef("read %s with one name as a %s, first line %d, %s", english.Plural(len(added), "row", ""),
			r.term("vertex without edges", "position without moves"), added[0].line, added[0])
	}
	return nil
}

// resplit returns the two ends of a row that was typed with another separator, or nil.
func resplit(text string, isEnd func(string) bool) []string {
	ends := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
	if len(ends) != 2 || !isEnd(ends[0]) || !isEnd(ends[1]) {
		return nil
	}
	return ends
}

// noteDropped names the columns that hold something and were not read.
func (r *reader) noteDropped(t *table, header []string, c columns) {
	var filled []bool
	for _, w := range t.rows {
		for i, field := range w.fields {
			if !c.uses(i) && field != "" && field != "{}" {
				filled = append(filled, make([]bool, max(0, i+1-len(filled)))...)
				filled[i] = true
				r.Directed = r.Directed || strings.EqualFold(field, "directed")
			}
		}
	}
	var names []string
	for i := range filled {
		switch {
		case !filled[i]:
		case len(names) == 5:
			names = append(names, "...")
		case len(names) > 5:
		case cell(header, i) != "":
			names = append(names, Excerpt(header[i]))
		default:
			names = append(names, fmt.Sprint(i+1))
		}
	}
	if len(names) > 0 {
		r.notef("dropped %s %s%s", english.PluralWord(len(names), "column", ""), strings.Join(names, ", "),
			r.term("; edges have no weights in this game", "; --columns can name one as points or move"))
	}
}

var snapCounts = pattern(`^Nodes: (\d+) Edges: (\d+)`)

// notePreamble heeds the comments that SNAP and KONECT put at the top.
func (r *reader) notePreamble(preamble []row) {
	for _, w := range preamble {
		text := w.fields[0]
		r.Directed = r.Directed || strings.HasPrefix(strings.ToLower(text), "directed") || strings.HasPrefix(text, "asym ")
		if counts := snapCounts().FindStringSubmatch(text); counts != nil {
			vertices, _ := count(counts[1])
			edges, _ := count(counts[2])
			if vertices != len(r.Names) || edges != len(r.Edges) && 2*edges != len(r.Edges) {
				r.notef("line %d speaks of %d vertices and %d edges, but the rows hold %d and %d", w.line, vertices, edges, len(r.Names), len(r.Edges))
			}
		}
	}
}
