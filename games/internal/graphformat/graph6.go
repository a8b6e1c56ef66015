package graphformat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/encoding/graph6"
)

// ValidGraph6 guards gonum's check, which reads past the end of a cut-off size
// and overflows on the 36-bit form that only a file of gigabytes would need.
func ValidGraph6(code string) bool {
	if code == "" || code[0] == '~' && (len(code) < 4 || code[1] == '~') {
		return false
	}
	return !strings.ContainsFunc(code, func(r rune) bool { return r < '?' || r > '~' }) && graph6.IsValid(graph6.Graph(code))
}

// Graph6 parses nauty's graph6 and sparse6, a graph a line. Vertices count from 0.
func Graph6(text string, which int, b Builder) (graphs int, err error) {
	var code string
	var line, codeLine int
	for content := range strings.Lines(text) {
		line++
		content = strings.TrimPrefix(strings.TrimPrefix(strings.Trim(strings.TrimSpace(content), "\x1a\u200b\u200e\u200f"), ">>graph6<<"), ">>sparse6<<")
		if content == "" || content[0] == '#' {
			continue
		}
		if strings.ContainsAny(content[:1], ">;&") {
			return 0, AtLine(line, errors.New("digraph6 and incremental sparse6 are not read; convert the file to graph6, sparse6 or an edge list"))
		}
		if graphs++; graphs-1 == which {
			code, codeLine = content, line
		}
	}
	switch {
	case code == "":
	case code[0] == ':':
		err = parseSparse6(code, b)
	case ValidGraph6(code):
		err = parseGraph6(graph6.Graph(code), b)
	default:
		err = fmt.Errorf("%s is not graph6, or is cut short; copy it again, or name its format with --file-format", quote(code))
	}
	return graphs, AtLine(codeLine, err)
}

func parseGraph6(g graph6.Graph, b Builder) error {
	n := g.Nodes().Len()
	err := numberNodes(b, 0, n)
	for u := 0; u < n && err == nil; u++ {
		for near := g.From(int64(u)); err == nil && near.Next(); {
			if v := int(near.Node().ID()); u < v {
				err = b.Edge(Edge{From: strconv.Itoa(u), To: strconv.Itoa(v)})
			}
		}
	}
	return err
}
