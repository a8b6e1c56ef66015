package graphformat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// pajek is the state of reading one network, whose sections start with a star.
type pajek struct {
	b       Builder
	section string
	// vertices is -1 until declared. In a network of two modes, firstMode of them are the first.
	vertices, firstMode int
	// next is the first vertex that has not been given to b, and entries counts those of a matrix.
	next, entries int
}

// Pajek parses a network, or a project that holds several.
func Pajek(text string, which int, b Builder) (graphs int, err error) {
	p := pajek{b: b, vertices: -1, next: 1}
	line, inside, titled := 0, false, false
	for content := range strings.Lines(text) {
		line++
		if content = strings.TrimSpace(content); content == "" || content[0] == '%' || content[0] == '#' {
			continue
		}
		if content[0] != '*' {
			if inside && graphs-1 == which {
				err = p.row(content)
			}
		} else {
			fields := append(strings.Fields(strings.ToLower(content[1:])), "")
			switch section := fields[0]; {
			case section == "network", section == "vertices" && !titled:
				graphs, inside, titled = graphs+1, true, section == "network"
			case section == "partition", section == "vector", section == "permutation", section == "cluster", section == "hierarchy":
				inside, titled = false, true // these have a *Vertices line of their own
			default:
				titled = false
			}
			if inside && graphs-1 == which {
				err = p.open(fields)
			}
		}
		if err != nil {
			return 0, AtLine(line, err)
		}
	}
	return graphs, p.close()
}

func (p *pajek) open(fields []string) error {
	if err := p.close(); err != nil {
		return err
	}
	switch p.section, p.entries = fields[0], 0; p.section {
	case "network":
	case "vertices":
		var ok bool
		if p.vertices, ok = Count(fields[1]); !ok {
			return errors.New("*Vertices has no count; write it as in *Vertices 5")
		}
		p.firstMode, _ = Count(fields[2])
	case "edges", "arcs", "edgeslist", "arcslist", "matrix":
		if p.vertices < 0 {
			return errors.New("no *Vertices line comes before the edges; add one, as in *Vertices 5")
		}
	default:
		return fmt.Errorf("a section %s is not read; keep only *Vertices, *Edges, *Arcs, their lists and *Matrix", quote("*"+p.section))
	}
	return nil
}

// close ends a section. Vertices without a line of their own exist all the same.
func (p *pajek) close() error {
	if rows, columns := p.matrixSize(); p.section == "matrix" && p.entries != rows*columns {
		return fmt.Errorf("the matrix has %d entries, not %d by %d; it may be cut short, so copy it again", p.entries, rows, columns)
	}
	return p.declareBefore(p.vertices + 1)
}

func (p *pajek) declareBefore(v int) error {
	first := p.next
	p.next = max(first, v)
	return numberNodes(p.b, first, v-first)
}

func (p *pajek) matrixSize() (rows, columns int) {
	if p.firstMode > 0 && p.firstMode < p.vertices {
		return p.firstMode, p.vertices - p.firstMode
	}
	return p.vertices, p.vertices
}

func (p *pajek) vertex(field string) (int, error) {
	v, ok := Count(field)
	if !ok || v < 1 || v > p.vertices {
		return 0, fmt.Errorf("%s is not a vertex from 1 to %d; correct it, or the *Vertices line", quote(field), p.vertices)
	}
	return v, nil
}

func (p *pajek) row(content string) error {
	fields := strings.Fields(content)
	switch p.section {
	case "network":
		return errors.New("no *Vertices line comes before this; add one, as in *Vertices 5")
	case "matrix":
		return p.matrixRow(fields)
	}
	u, err := p.vertex(fields[0])
	if err != nil {
		return err
	}
	if p.section == "vertices" {
		label := strings.TrimSpace(content[len(fields[0]):])
		if quoted, ok := strings.CutPrefix(label, `"`); ok {
			label, _, _ = strings.Cut(quoted, `"`)
		} else if label != "" {
			label = fields[1]
		}
		if err := p.declareBefore(u); err != nil {
			return err
		}
		p.next = max(p.next, u+1)
		return p.b.Node(strconv.Itoa(u), label)
	}
	e, ends := Edge{From: strconv.Itoa(u), Directed: strings.HasPrefix(p.section, "arcs")}, fields[1:]
	if !strings.HasSuffix(p.section, "list") {
		fields = append(fields, "", "")
		ends, e.Weight = fields[1:2], fields[2]
	}
	for _, end := range ends {
		v, err := p.vertex(end)
		if err != nil {
			return err
		}
		e.To = strconv.Itoa(v)
		if err := p.b.Edge(e); err != nil {
			return err
		}
	}
	return nil
}

func (p *pajek) matrixRow(fields []string) error {
	rows, columns := p.matrixSize()
	for _, field := range fields {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil || p.entries == rows*columns {
			return fmt.Errorf("%s is no entry of a %d by %d matrix; correct it, or the *Vertices line", quote(field), rows, columns)
		}
		u, v := 1+p.entries/columns, 1+p.vertices-columns+p.entries%columns
		if p.entries++; x == 0 {
			continue
		}
		if err := p.b.Edge(Edge{From: strconv.Itoa(u), To: strconv.Itoa(v), Directed: true, Weight: field}); err != nil {
			return err
		}
	}
	return nil
}
