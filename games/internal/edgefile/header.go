package edgefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A role is what a column holds.
type role string

const (
	fromRole   role = "from"
	toRole     role = "to"
	pointsRole role = "points"
	moveRole   role = "move"
	skipRole   role = "skip"
)

// A usualness says how surely a row's words name columns.
type usualness int

const (
	unusual usualness = iota
	// plausible names could as well be two vertices: u and v, start and end.
	plausible
	usual
)

// endNames are the pairs of names for an edge's ends, the usual ones first.
var endNames = [][2]string{
	{"from", "to"}, {"source", "target"}, {"src", "dst"}, {"source", "destination"}, {"src", "dest"}, {"source", "dest"},
	{"src", "tgt"}, {"src", "trg"}, {"origin", "destination"}, {"origin", "dest"},
	{"start", "end"}, {"parent", "child"}, {"tail", "head"}, {"before", "after"}, {"u", "v"},
	{"position", "next"}, {"state", "next"}, {"current", "next"}, {"position", "option"}, {"position", "successor"},
	{"node", "neighbor"}, {"node", "neighbour"}, {"vertex", "neighbor"}, {"vertex", "neighbour"},
	{"node1", "node2"}, {"vertex1", "vertex2"}, {"id1", "id2"}, {"nodea", "nodeb"}, {"vertexa", "vertexb"},
}

const usualPairs = 10

// plainName reduces "From Node ID" or from_node to from.
func plainName(field string) string {
	if len(field) > 40 {
		return ""
	}
	field, _, _ = strings.Cut(field, "(")
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, field)
	for _, noun := range []string{"id", "name", "label", "node", "vertex", "position", "pos", "state"} {
		if short := strings.TrimSuffix(name, noun); short != "" {
			name = short
		}
		if short := strings.TrimPrefix(name, noun); short == "from" || short == "to" {
			name = short
		}
	}
	return name
}

// findEnds returns the columns that a header names as an edge's ends.
func findEnds(fields []string) (from, to int, sure usualness) {
	names := make([]string, min(len(fields), 256))
	for i := range names {
		names[i] = plainName(fields[i])
	}
	for i, pair := range endNames {
		if from, to = slices.Index(names, pair[0]), slices.Index(names, pair[1]); from < 0 || to < 0 {
			continue
		}
		if i < usualPairs {
			return from, to, usual
		}
		return from, to, plausible
	}
	return 0, 1, unusual
}

func namesColumns(fields []string) usualness {
	_, _, sure := findEnds(fields)
	return sure
}

// columns says where a row's parts are; -1 is nowhere.
type columns struct{ from, to, points, move int }

func (c columns) uses(i int) bool { return i == c.from || i == c.to || i == c.points || i == c.move }

// findColumns takes the columns from --columns, else from the header, which may be nil.
func (r *reader) findColumns(header []string, rows []row) (columns, error) {
	if roles := r.options.columns; roles != nil {
		c := columns{slices.Index(roles, fromRole), slices.Index(roles, toRole), -1, -1}
		if r.want.Moves {
			c.points, c.move = slices.Index(roles, pointsRole), slices.Index(roles, moveRole)
		}
		if last := max(c.from, c.to, c.points, c.move); last >= len(header) && !slices.ContainsFunc(rows, func(w row) bool { return len(w.fields) > last }) {
			return c, fmt.Errorf("--columns names column %d, which no row has; check it and --separator", last+1)
		}
		return c, nil
	}
	c := columns{points: -1, move: -1}
	var sure usualness
	c.from, c.to, sure = findEnds(header)
	if sure == unusual && len(header) > 2 && slices.Contains([]string{"", "id", "index", "no", "edge", "unnamed0"}, plainName(header[0])) {
		c.from, c.to = 1, 2
	}
	if header != nil && hasRowNumbers(len(header), rows) {
		return c, fmt.Errorf("the rows have one more column than the header, and the first may number them; " +
			"give --columns skip,from,to if it does, and --columns from,to if not")
	}
	for i, field := range header {
		name := plainName(field)
		switch {
		case i == c.from || i == c.to:
		case sure != unusual && (name == plainName(header[c.from]) || name == plainName(header[c.to])),
			c.points >= 0 && name == plainName(header[c.points]):
			return c, fmt.Errorf("two columns are called %s; say which to read with --columns, such as from,to,skip", Excerpt(name))
		case !r.want.Moves:
		case name == "points" || name == "point" || name == "pts":
			c.points = i
		case name == "move" || name == "action":
			c.move = i
		}
	}
	if r.want.Moves && len(header) < 3 && numericColumn(rows, 2) {
		return c, fmt.Errorf("the third column has numbers but no name; " +
			"give --columns from,to,points if they are points, and --columns from,to if not")
	}
	return c, nil
}

// hasRowNumbers reports whether the rows start 1, 2, 3 in a column that the
// header lacks, as R writes tables.
func hasRowNumbers(named int, rows []row) bool {
	for i, w := range rows {
		if n, ok := count(w.fields[0]); !ok || n != i+1 || len(w.fields) != named+1 {
			return false
		}
	}
	return len(rows) > 0
}

// numericColumn reports whether a column has numbers and nothing else.
func numericColumn(rows []row, i int) bool {
	found := false
	for _, w := range rows {
		if text := cell(w.fields, i); text != "" {
			if found = isNumber(text); !found {
				return false
			}
		}
	}
	return found
}
