package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// dimacs is the state of reading "p edge VERTICES EDGES" and its "e U V" lines.
type dimacs struct {
	*reader
	declared        bool
	vertices, edges int
	weighted        bool
	// others are the kinds of line that were passed over.
	others []string
}

func (r *reader) readDIMACS(text string) error {
	d := dimacs{reader: r}
	line := 0
	for content := range strings.Lines(text) {
		line++
		if fields := strings.Fields(trim(content)); len(fields) > 0 {
			if err := d.readLine(fields); err != nil {
				return atLine(line, err)
			}
		}
	}
	if d.weighted {
		r.notef("dropped the weights")
	}
	if len(d.others) > 0 {
		r.notef("skipped the lines that start with %s", strings.Join(d.others, ", "))
	}
	if !d.declared {
		r.notef("there is no p line, so the vertices are those that the edges name")
		return nil
	}
	return r.applyCounts(d.vertices, d.edges, "the p line")
}

func (d *dimacs) readLine(fields []string) error {
	kind := strings.ToLower(fields[0])
	_, bare := count(kind)
	if bare { // the PACE challenges leave the e out
		kind, fields = "e", append([]string{"e"}, fields...)
	}
	number := func(i int) (int, bool) { return count(cell(fields, i)) }
	switch {
	case kind == "c" || kind[0] == '#' || kind[0] == '%':
	case kind == "p":
		if d.declared {
			return errors.New("a second p line; keep one graph in the file")
		}
		vertices, okVertices := number(2)
		edges, okEdges := number(3)
		if !okVertices || !okEdges || strings.HasSuffix(strings.ToLower(fields[1]), "cnf") {
			return fmt.Errorf("%s is not a graph's p line, such as p edge 5 7", Excerpt(strings.Join(fields, " ")))
		}
		if d.declared, d.vertices, d.edges = true, vertices, edges; vertices > d.want.MaxNames {
			return d.tooManyNames()
		}
	case kind == "e" || kind == "a":
		u, okU := number(1)
		v, okV := number(2)
		switch {
		case !okU || !okV:
			return fmt.Errorf("%s is not an edge, such as e 1 2", Excerpt(strings.Join(fields, " ")))
		case d.declared && max(u, v) > d.vertices:
			return fmt.Errorf("vertex %d is beyond the %d that the p line declares; correct one of them", max(u, v), d.vertices)
		case kind == "e" && d.want.Moves:
			return errors.New("an e line has no direction; give the moves as a lines, from,to rows or a DOT digraph")
		}
		d.Directed = d.Directed || kind == "a"
		d.weighted = d.weighted || isNumber(cell(fields, 3))
		return d.link(strconv.Itoa(u), strconv.Itoa(v), Edge{})
	case kind == "n":
		d.weighted = true
	case len(kind) == 1 && 'a' <= kind[0] && kind[0] <= 'z':
		if !slices.Contains(d.others, kind) {
			d.others = append(d.others, kind)
		}
	case kind[0] != 'c':
		return fmt.Errorf("%s is not a DIMACS line; correct it, or start it with c if it is a comment", Excerpt(strings.Join(fields, " ")))
	}
	return nil
}

// applyCounts holds what was read against the counts that source declares (edges
// is negative if it has none), and adds the vertices that no edge names.
func (r *reader) applyCounts(vertices, edges int, source string) error {
	// Some files count each edge once and list it both ways, and some the reverse.
	if listed := len(r.Edges); edges > listed && edges != 2*listed {
		return fmt.Errorf("%s declares %d edges but the file lists %d; it may be cut short, so copy it again or correct the count", source, edges, listed)
	} else if edges >= 0 && edges != listed && 2*edges != listed {
		r.notef("%s declares %d edges but the file lists %d; all were read", source, edges, listed)
	}
	if len(r.Names) > vertices {
		return fmt.Errorf("%s declares %d vertices but the edges name %d; correct the count", source, vertices, len(r.Names))
	}
	if len(r.Names) == vertices {
		return nil
	}
	first := 1
	if _, ok := r.index["0"]; ok {
		first = 0
	}
	for _, name := range r.Names {
		if v, ok := count(name); !ok || v >= first+vertices || name != strconv.Itoa(v) {
			return fmt.Errorf("%s declares %d vertices, but the edges name only %d and %s is not a number from %d to %d; correct the count",
				source, vertices, len(r.Names), Excerpt(name), first, first+vertices-1)
		}
	}
	return r.numberVertices(first, vertices)
}

// numberVertices adds n vertices, numbered from first.
func (r *reader) numberVertices(first, n int) (err error) {
	for i := 0; i < n && err == nil; i++ {
		_, err = r.vertex(strconv.Itoa(first + i))
	}
	return err
}
