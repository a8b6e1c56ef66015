package graphformat

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A metis file is "VERTICES EDGES [FORMAT [WEIGHTS]]" and then a line for each
// vertex, from 1, that lists its neighbours. A blank line is a vertex with none.
type metis struct {
	line, vertices, edges int
	// lead counts the vertex's size and weights that start a line, and stride is 2 if edges have weights.
	lead, stride int
	// arcs holds from<<32 | to.
	arcs   []uint64
	weight string
}

// METIS parses the format of METIS and Chaco.
func METIS(text string, _ int, b Builder) (graphs int, err error) {
	m, err := parseMETIS(text)
	if err != nil {
		return 0, err
	}
	err = numberNodes(b, 1, m.vertices)
	for _, arc := range m.arcs {
		if u, v := arc>>32, arc&(1<<32-1); u < v && err == nil {
			err = b.Edge(Edge{From: strconv.FormatUint(u, 10), To: strconv.FormatUint(v, 10), Weight: m.weight})
		}
	}
	return 1, err
}

// CheckMETIS returns the line of the header, or says why text is not METIS. The
// format has no signature, but its counts and its listing of every edge from both
// ends leave next to nothing to chance.
func CheckMETIS(text string) (header int, err error) {
	m, err := parseMETIS(text)
	return m.line, err
}

func parseMETIS(text string) (m metis, err error) {
	line, vertex := 0, 0
	for content := range strings.Lines(text) {
		line++
		switch fields := strings.Fields(content); {
		case len(fields) > 0 && (fields[0][0] == '%' || fields[0][0] == '#'):
		case m.stride > 0:
			vertex++
			err = m.row(vertex, fields)
		case len(fields) > 0:
			m.line, err = line, m.header(fields)
		}
		if err != nil {
			return m, AtLine(line, err)
		}
	}
	// An editor may have trimmed the blank lines at the end, but not all the lines.
	if len(m.arcs) != 2*m.edges || m.edges == 0 && vertex < max(m.vertices, 1) {
		return m, fmt.Errorf("the first line declares %d vertices and %d edges, but %d lines list %d ends; the file may be cut short, so copy it again",
			m.vertices, m.edges, vertex, len(m.arcs))
	}
	slices.Sort(m.arcs)
	for _, arc := range m.arcs {
		if _, ok := slices.BinarySearch(m.arcs, arc<<32|arc>>32); !ok {
			return m, fmt.Errorf("vertex %d lists %d, which does not list it back; METIS has every edge from both ends", arc>>32, uint32(arc))
		}
	}
	return m, nil
}

func (m *metis) header(fields []string) error {
	bad := errors.New("this is not a METIS header, such as 5 7 or 5 7 011")
	numbers := [4]int{3: 1}
	if len(fields) < 2 || len(fields) > len(numbers) {
		return bad
	}
	for i, field := range fields {
		var ok bool
		if numbers[i], ok = Count(field); !ok {
			return bad
		}
	}
	// The format's three digits say whether there are sizes, vertex weights and edge weights.
	sizes, weights, edgeWeights := numbers[2]/100, numbers[2]/10%10, numbers[2]%10
	if max(sizes, weights, edgeWeights) > 1 {
		return bad
	}
	m.vertices, m.edges, m.lead, m.stride = numbers[0], numbers[1], sizes+weights*max(numbers[3], 1), 1+edgeWeights
	return nil
}

func (m *metis) row(u int, fields []string) error {
	switch {
	case len(fields) == 0:
		return nil
	case u > m.vertices:
		return fmt.Errorf("there are more lines than the %d vertices that the first declares; correct one of them", m.vertices)
	case len(fields) < m.lead || (len(fields)-m.lead)%m.stride != 0:
		return errors.New("a weight that the first line declares is missing; correct one of them")
	}
	for pair := range slices.Chunk(fields[m.lead:], m.stride) {
		v, ok := Count(pair[0])
		if !ok || v < 1 || v > m.vertices || v == u {
			return fmt.Errorf("%s is not another vertex from 1 to %d; correct it", quote(pair[0]), m.vertices)
		}
		if m.arcs = append(m.arcs, uint64(u)<<32|uint64(v)); len(pair) > 1 && pair[1] != "1" {
			m.weight = pair[1]
		}
	}
	return nil
}
