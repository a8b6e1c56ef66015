package edgefile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/encoding/graph6"
)

// validGraph6 guards gonum's check, which reads past the end of a cut-off size
// and overflows on the 36-bit form that only a file of gigabytes would need.
func validGraph6(code string) bool {
	if code == "" || code[0] == '~' && (len(code) < 4 || code[1] == '~') {
		return false
	}
	return !strings.ContainsFunc(code, func(r rune) bool { return r < '?' || r > '~' }) && graph6.IsValid(graph6.Graph(code))
}

// readGraph6 reads one of the file's graphs. Its vertices count from 0, as in nauty.
func (r *reader) readGraph6(text string) error {
	if r.want.Moves {
		return errors.New("graph6 has no directions; give the moves as from,to rows or as a DOT digraph")
	}
	var code string
	var graphs, line, codeLine int
	for content := range strings.Lines(text) {
		line++
		content = strings.TrimPrefix(trim(content), ">>graph6<<")
		if content == "" || content[0] == '#' {
			continue
		}
		if strings.ContainsAny(content[:1], ">:;&") {
			return atLine(line, errors.New("sparse6 and digraph6 are not read; convert the file to graph6 or to an edge list"))
		}
		if graphs++; graphs == max(1, r.options.graph) {
			code, codeLine = content, line
		}
	}
	if code != "" && !validGraph6(code) {
		return atLine(codeLine, fmt.Errorf("%s is not graph6, or is cut short; copy it again, or name its format with --file-format", Excerpt(code)))
	}
	if _, err := r.pick(graphs); err != nil || graphs == 0 {
		return err
	}
	g := graph6.Graph(code)
	n := g.Nodes().Len()
	if err := r.numberVertices(0, n); err != nil {
		return err
	}
	for u := range int32(n) {
		for near := g.From(int64(u)); near.Next(); {
			if v := int32(near.Node().ID()); u < v {
				r.Edges = append(r.Edges, Edge{From: u, To: v})
			}
		}
	}
	return nil
}

// numberVertices adds n vertices, numbered from first.
func (r *reader) numberVertices(first, n int) error {
	if n > r.want.MaxNames {
		return r.tooManyNames()
	}
	for i := range n {
		if _, err := r.vertex(strconv.Itoa(first + i)); err != nil {
			return err
		}
	}
	return nil
}
