package edgefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// An account checks that rows which were read as edges are an edge list and
// nothing else. It does not say what else they are: it looks for what an edge
// list leaves unexplained, and names the line.
type account struct {
	*reader
	*table
	columns
	top
}

// checkEdgeList refuses the first row that the reading does not account for.
func (a account) checkEdgeList() error {
	checks := []func() (row, string){a.changeOfShape}
	if namesColumns(a.header) != usual {
		checks = []func() (row, string){a.matrixRows, a.changeOfShape, a.brokenNames, a.droppedCells, a.droppedColumns, a.listsOfNames}
	}
	for _, check := range checks {
		if w, cause := check(); cause != "" {
			return atLine(w.line, fmt.Errorf("%s %s, or give --file-format edges if each row is one %s", w, cause, a.term("edge", "move")))
		}
	}
	return nil
}

// A kind sorts cells by their look.
type kind uint8

const (
	whole kind = 1 << iota
	fraction
	word
	// other is punctuation alone, or attributes in braces.
	other
)

func kindOf(field string) kind {
	if _, ok := count(field); ok {
		return whole
	} else if isNumber(field) {
		return fraction
	} else if strings.ContainsFunc(field, isLetterOrDigit) && field[0] != '{' {
		return word
	}
	return other
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (a account) ends(w row) (from, to string) { return cell(w.fields, a.from), cell(w.fields, a.to) }

func (a account) sample() []row { return a.rows[:min(len(a.rows), sampleRows)] }

// matrixRows finds rows of 0 and 1, or a square with one value on its diagonal.
func (a account) matrixRows() (row, string) {
	const cause = "looks like a row of a matrix; give --file-format matrix, with --skip-lines to pass over a title"
	var bits []row
	square := len(a.rows) >= 3
	for i, w := range a.sample() {
		square = square && len(w.fields) == len(a.rows) && w.fields[i] == a.rows[0].fields[0]
		if len(w.fields) > 2 && isBinary(w.fields[1:]) && (len(w.fields) > 3 || isBinary(w.fields)) {
			bits = append(bits, w)
		}
	}
	if len(bits) >= 3 && 2*len(bits) >= len(a.sample()) {
		return bits[0], cause
	}
	if _, entries, _ := squareMatrix(a.sample()); square && (len(a.rows) > 3 || kindOf(a.rows[0].fields[0]) == other || a.rows[0].fields[0] == "0") || len(entries) > 4 {
		return a.rows[0], cause
	}
	return row{}, ""
}

// changeOfShape finds where a list of vertices, a second table or a section begins or ends.
func (a account) changeOfShape() (row, string) {
	const cause = "does not go with the other rows; keep one table of edges in the file, pass over the top with --skip-lines"
	if w, ok := a.afterVertexList(); ok {
		return w, cause
	}
	var kinds kind
	var worded []row
	marks, numbers, headings := "", 0, 0
	for i, w := range a.rows {
		from, to := a.ends(w)
		if to == "" {
			continue
		}
		kinds, marks = kinds|kindOf(from)|kindOf(to), withMarks(withMarks(marks, from), to)
		if isNumber(from) && isNumber(to) {
			numbers++
		} else if len(worded) < maxTitleRows {
			worded = append(worded, w)
			if !isNumber(from) && (i == 0 || i == len(a.rows)-1 || w.line > a.rows[i-1].line+1 || !isNumber(to)) && len(a.header) == 0 {
				headings++
			}
		}
	}
	// Among pairs of numbers, words stand only where a heading or a total would.
	if numbers > 2 && headings > 0 && headings == len(worded) {
		return worded[0], cause
	}
	doubts := 0
	for i, w := range a.rows {
		from, to := a.ends(w)
		if to == "" && i > 0 && (kinds == whole && kindOf(from) == fraction || strings.ContainsAny(withMarks(marks, from)[len(marks):], ":*=@[]{}<>")) {
			return w, cause
		}
		if to != "" && i > 0 && doubts < maxTitleRows && (from == a.title || i < sampleRows && namesColumns(w.fields) == usual) {
			if doubts++; from == a.title || !recurs(w, a.rows) {
				return w, cause
			}
		}
	}
	return row{}, ""
}

// afterVertexList finds the first edge below rows that give each vertex and its label.
func (a account) afterVertexList() (row, bool) {
	listed := map[string]bool{}
	for i, w := range a.rows {
		from, to := a.ends(w)
		if !listed[from] {
			listed[from] = true
			continue
		}
		last := a.rows[i-1]
		_, label := a.ends(last)
		parted := slices.ContainsFunc(a.notes, func(n row) bool { return last.line < n.line && n.line < w.line && n.fields[0] == "" })
		if !parted && (i < 3 || kindOf(label) == kindOf(to)) {
			break
		}
		isEdge := func(w row) bool { from, to := a.ends(w); return listed[from] && listed[to] }
		return w, label != "" && !slices.ContainsFunc(a.rows[:i], isEdge) && !slices.ContainsFunc(a.rows[i:], func(w row) bool { return !isEdge(w) })
	}
	return row{}, false
}

// withMarks adds to marks the punctuation and spaces of a name that it lacks.
func withMarks(marks, name string) string {
	for i := range len(name) {
		if c := name[i]; c < 0x80 && !isLetterOrDigit(rune(c)) && strings.IndexByte(marks, c) < 0 {
			marks += name[i : i+1]
		}
	}
	return marks
}

var (
	wholeArrow = pattern(`->|<-|=>|\s--\s|[→←↔⇒⟶]`)
	// cutArrow is what a longer arrow leaves around the part that was taken for the separator.
	cutArrow = pattern(`(?:\s[-<=.]+|[\pL\pN][<=])\n|\n(?:[-=>]+\s|[>|][\pL\pN])`)
)

// brokenNames finds a name that is a piece of some other notation. One in
// quotes is meant, and one of punctuation alone may be a board.
func (a account) brokenNames() (row, string) {
	for _, w := range a.rows {
		from, to := a.ends(w)
		for _, name := range [...]string{from, to} {
			if w.quoted || !strings.ContainsAny(name, "()[]{}-<=>|→←↔⇒⟶") || isNumber(name) {
				continue
			}
			if isUnclosed(name) {
				return w, fmt.Sprintf("has an unclosed bracket in the name %s; write the name in quotes, give --separator", Excerpt(name))
			}
			if wholeArrow().MatchString(name) && (kindOf(name) != other || len(w.fields) > 2) || a.separator == arrow && cutArrow().MatchString(from+"\n"+to) {
				return w, fmt.Sprintf("has a piece of an arrow in the name %s; write every %s alike, as in a -> b", Excerpt(name), a.term("edge", "move"))
			}
		}
	}
	return row{}, ""
}

// isUnclosed reports whether a name that is more than punctuation has a bracket without its partner.
func isUnclosed(name string) bool {
	n := func(bracket string) int { return strings.Count(name, bracket) }
	return n("(")+n("[")+n("{") != n(")")+n("]")+n("}") && strings.ContainsFunc(name, isLetterOrDigit)
}

// droppedCells finds vertices among the cells that were not read: a known name,
// or anything of the names' kind where the rows differ in length.
func (a account) droppedCells() (row, string) {
	var kinds kind
	narrowest, middle := maxFields, map[string]bool{}
	for _, w := range a.rows {
		if from, to := a.ends(w); to != "" {
			kinds, narrowest = kinds|kindOf(from)|kindOf(to), min(narrowest, int(w.width))
			if len(middle) < 2 {
				middle[to] = true
			}
		}
	}
	for _, w := range a.rows {
		from, to := a.ends(w)
		for i, field := range w.fields {
			switch {
			case a.uses(i) || field == "":
			case a.separator.isDrawn():
				return w, "may be a chain; write one on each line"
			case i >= max(narrowest, len(a.header)) && kinds&kindOf(field)&^other != 0:
				return w, "is longer than other rows; give --file-format adjacency if each row is a name and all that it leads to"
			case a.header != nil && namesColumns(a.header) == plausible:
			case !isNumber(field) && a.knows(field),
				i == 2 && len(middle) == 1 && len(a.rows) > 1 && kindOf(field) == kindOf(from) && (kindOf(to) != kindOf(from) || a.knows(field) && !isNumber(to)):
				roles := slices.Repeat([]string{"skip"}, max(a.from, a.to, i)+1)
				roles[a.from], roles[a.to], roles[i] = "from", a.term("skip", "move"), "to"
				return w, fmt.Sprintf("has one of the %s in column %d, which would be dropped; say what the columns hold, as in --columns %s",
					a.term("vertices", "positions"), i+1, strings.Join(roles[:min(len(roles), 8)], ","))
			}
		}
	}
	return row{}, ""
}

// droppedColumns finds, in rows of numbers with no header, more columns than weights
// and times would fill: the table lies on its side, or they hold most of the vertices.
func (a account) droppedColumns() (row, string) {
	if a.header != nil || len(a.rows) == 0 || len(a.rows[0].fields) < 4 {
		return row{}, ""
	}
	first := a.rows[0]
	if len(a.rows) <= 2 && len(first.fields) > 4 && !slices.ContainsFunc(first.fields, func(f string) bool { return kindOf(f) != kindOf(first.fields[0]) }) {
		return first, "may hold many edges; write one on each line"
	}
	dropped := map[string]bool{}
	for _, w := range a.rows {
		for _, field := range w.fields[min(2, len(w.fields)):] {
			if dropped[field] = true; !a.knows(field) {
				return row{}, ""
			}
		}
	}
	if len(dropped) > 2 && 2*len(dropped) > len(a.Names) {
		return first, "goes on with names, as every row does; give --file-format adjacency if each row is a name and all that it leads to"
	}
	return row{}, ""
}

// wholeEdge is a field such as 1-2 or (a, b).
var wholeEdge = pattern(`^(?:[\pL\pN]+ *--? *[\pL\pN]+|[(\[{] *[^,()]+,[^,()]+[)\]}])$`)

// listsOfNames finds an end that holds known names, set off by marks which no first end has.
func (a account) listsOfNames() (row, string) {
	// In "1-2, 2-3" and [(1, 2), (2, 3)], no name is ever used twice.
	if len(a.rows) > 0 && len(a.Names) == 2*len(a.rows) && !slices.ContainsFunc(a.Names, func(name string) bool { return !wholeEdge().MatchString(name) }) {
		return a.rows[0], "may be a list of pairs; write one on each line"
	}
	marks, heads, tailKinds := "", map[string]bool{}, kind(0)
	for _, w := range a.sample() {
		from, to := a.ends(w)
		marks, heads[from], tailKinds = withMarks(marks, from), true, tailKinds|kindOf(cmp.Or(to, from))
	}
	tuple := ""
	for _, w := range a.sample() {
		_, to := a.ends(w)
		parts := strings.FieldsFunc(to, func(r rune) bool { return strings.ContainsRune(" ,;|:()[]{}", r) })
		foreign := withMarks(marks, to)[len(marks):]
		if !strings.ContainsAny(foreign, " ,;|:([{") {
			continue
		}
		listed := len(parts) > 0 && !slices.ContainsFunc(parts, func(p string) bool { return !a.knows(p) }) ||
			strings.ContainsAny(foreign, ",;|") && slices.ContainsFunc(parts, a.knows)
		if to[0] == '(' { // one such name is just a name
			tuple = cmp.Or(tuple, to)
			listed, parts = listed && to != tuple, nil
		}
		if foreign[0] == '{' && len(a.Names) > 2 || listed && len(heads) == len(a.sample()) || a.separator == arrow && len(parts) > 0 && (listed || a.knows(parts[0])) {
			return w, "may lead to several names, or have more than a name at its end; write two names on each line"
		}
	}
	// A comment that is a name may head the list of its neighbours, each with a weight.
	if i := slices.IndexFunc(a.notes, func(n row) bool { return heads[n.fields[0]] }); i >= 0 && tailKinds&word == 0 && !isNumber(a.notes[i].fields[0]) {
		return a.notes[i], "is a name as well as a comment; write two names on each line"
	}
	return row{}, ""
}
