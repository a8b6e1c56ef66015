package network

import (
	"errors"
	"strings"

	"github.com/mexbase/mexbase/games/internal/edgefile"
)

// text is the graph as Rules.Text holds it: a line for each vertex in order,
// with its label, a colon and the neighbours that come after it.
//
//	1: 2 "New York"
//	2:
//	"New York":
func (g *Graph) text() string {
	spelt := make([]string, g.Len())
	for v, label := range g.labels {
		spelt[v] = spell(label)
	}
	var b strings.Builder
	for v := range spelt {
		b.WriteString(spelt[v])
		b.WriteByte(':')
		for _, u := range g.later(v) {
			b.WriteByte(' ')
			b.WriteString(spelt[u])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

var errText = errors.New("the stored graph is malformed; build the table again")

// parseText accepts exactly what text writes for a graph from a file.
func parseText(text string, limit int) (*Graph, error) {
	if n := strings.Count(text, "\n"); n < 1 || n > limit {
		return nil, errText
	}
	var labels, lists []string
	for line := range strings.Lines(text) {
		label, list := cutLabel(strings.TrimSuffix(line, "\n"))
		if label == "" || len(label) > edgefile.MaxName {
			return nil, errText
		}
		labels, lists = append(labels, label), append(lists, strings.TrimPrefix(list, ":"))
	}
	if len(labels) > limit {
		return nil, errText
	}
	g := sortedGraph(labels)
	for v, list := range lists {
		for strings.HasPrefix(list, " ") {
			var label string
			label, list = cutLabel(list[1:])
			u, ok := g.index[label]
			if !ok {
				return nil, errText
			}
			g.join(u, v)
		}
	}
	if len(g.index) != len(labels) || g.text() != text {
		return nil, errText
	}
	return g, nil
}

func cutLabel(text string) (label, rest string) {
	if strings.HasPrefix(text, `"`) {
		label, rest, _ = cutQuoted(text)
		return label, rest
	}
	if end := strings.IndexAny(text, ": "); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
