package graphformat

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

// DOT returns a parser of Graphviz's language for files of at most maxEdges edges.
// A vertex has no label: its ID is its name.
func DOT(maxEdges int) Parser {
	return func(text string, which int, b Builder) (int, error) {
		source, err := screenDOT(text, maxEdges)
		if err != nil {
			return 0, err
		}
		file, err := parseDOT(source)
		if err != nil {
			return 0, err
		}
		if which < len(file.Graphs) {
			w := dotWalker{b: b, maxEdges: maxEdges, subgraphs: map[string]*subgraph{}}
			_, err = w.statements(file.Graphs[which].Stmts, Edge{}, false)
		}
		return len(file.Graphs), err
	}
}

func tooManyEdges(limit int) error {
	return fmt.Errorf("there are more than %d edges, the limit for a file", limit)
}

// parseDOT runs gonum's parser, and puts its errors and panics in our words.
func parseDOT(source []byte) (file *ast.File, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("this is not valid DOT; check it with Graphviz")
		}
	}()
	if file, err = dot.ParseBytes(source); err == nil {
		return file, nil
	}
	if strings.HasPrefix(err.Error(), "undirected graph") {
		return nil, errors.New("a graph has an edge written ->; write it --, or start the file with digraph")
	}
	if place := regexp.MustCompile(`(?s)^(\d+):\d+: error: .*?(?:; got: (.*))?$`).FindStringSubmatch(err.Error()); place != nil {
		return nil, fmt.Errorf("line %s: DOT does not allow %s here; check the quotes and braces, or name another format with --file-format",
			place[1], quote(strings.Trim(strings.TrimPrefix(place[2], "unknown/invalid token "), `"`)))
	}
	return nil, fmt.Errorf("this is not valid DOT: %s", quote(err.Error()))
}

// A dotWalker turns statements into edges.
type dotWalker struct {
	b        Builder
	maxEdges int
	// subgraphs holds the named subgraphs of the open one, which may be opened again.
	subgraphs map[string]*subgraph
	// reused counts the vertices taken from subgraphs, to bound that work.
	reused int
}

type subgraph struct {
	vertices []string
	inner    map[string]*subgraph
}

// statements adds a body's edges, each a copy of model. If collect is set, it
// returns the vertices that the body names.
func (w *dotWalker) statements(body []ast.Stmt, model Edge, collect bool) (named []string, err error) {
	for _, statement := range body {
		var vertices []string
		switch s := statement.(type) {
		case *ast.NodeStmt:
			vertices, err = w.end(s.Node, model)
		case *ast.Subgraph:
			vertices, err = w.end(s, model)
		case *ast.EdgeStmt:
			vertices, err = w.chain(s, model, collect)
		case *ast.AttrStmt:
			if s.Kind == ast.EdgeKind {
				model = withAttributes(model, s.Attrs)
			}
		}
		if err != nil {
			return nil, err
		}
		if collect {
			named = append(named, vertices...)
		}
	}
	return named, nil
}

// end returns the vertices that one end of an edge stands for.
func (w *dotWalker) end(end ast.Vertex, model Edge) ([]string, error) {
	sub, ok := end.(*ast.Subgraph)
	if !ok {
		id := unquoteDOT(end.(*ast.Node).ID)
		return []string{id}, w.b.Node(id, "")
	}
	name, outer := unquoteDOT(sub.ID), w.subgraphs
	s := cmp.Or(outer[name], &subgraph{inner: map[string]*subgraph{}})
	if w.reused += len(s.vertices); w.reused > 4*w.maxEdges {
		return nil, tooManyEdges(w.maxEdges)
	}
	w.subgraphs = s.inner
	vertices, err := w.statements(sub.Stmts, model, true)
	w.subgraphs = outer
	s.vertices = slices.Compact(slices.Sorted(slices.Values(append(vertices, s.vertices...))))
	if name != "" {
		outer[name] = s
	}
	return s.vertices, err
}

// chain adds the edges of a -> b -> c.
func (w *dotWalker) chain(s *ast.EdgeStmt, model Edge, collect bool) (named []string, err error) {
	e := withAttributes(model, s.Attrs)
	tails, err := w.end(s.From, model)
	if err != nil {
		return nil, err
	}
	for step := s.To; step != nil; step = step.To {
		e.Directed = step.Directed
		heads, err := w.end(step.Vertex, model)
		if err != nil {
			return nil, err
		}
		for _, e.From = range tails {
			for _, e.To = range heads {
				if err := w.b.Edge(e); err != nil {
					return nil, err
				}
			}
		}
		if collect {
			named = append(append(named, tails...), heads...)
		}
		tails = heads
	}
	return named, nil
}

func withAttributes(e Edge, attributes []*ast.Attr) Edge {
	for _, a := range attributes {
		e.set(unquoteDOT(a.Key), unquoteDOT(a.Val))
	}
	return e
}

// unquoteDOT returns the text of an ID. DOT's one escape is \".
func unquoteDOT(id string) string {
	if len(id) >= 2 && (id[0] == '"' || id[0] == '<') {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	return id
}
