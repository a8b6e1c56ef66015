package edgefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

func (r *reader) readDOT(text string) error {
	source, err := r.screenDOT(text)
	if err != nil {
		return err
	}
	file, err := parseDOT(source)
	if err != nil {
		return err
	}
	i, err := r.pick(len(file.Graphs))
	if err != nil {
		return err
	}
	g := file.Graphs[i]
	if r.want.Moves && !g.Directed {
		return errors.New("this graph has no directions; write the moves as digraph { a -> b }")
	}
	r.Directed = g.Directed
	w := dotWalker{reader: r, subgraphs: map[string][]int32{}}
	if _, err := w.statements(g.Stmts, Edge{}, false); err != nil {
		return err
	}
	if w.weighted {
		r.notef("dropped the weights%s", r.term("", "; a move's points are written [points=3]"))
	}
	return nil
}

var dotErrorPlace = pattern(`(?s)^(\d+):\d+: error: .*?(?:; got: (.*))?$`)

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
	if place := dotErrorPlace().FindStringSubmatch(err.Error()); place != nil {
		return nil, fmt.Errorf("line %s: DOT does not allow %s here; check the quotes and braces, or name another format with --file-format",
			place[1], Excerpt(strings.Trim(strings.TrimPrefix(place[2], "unknown/invalid token "), `"`)))
	}
	return nil, fmt.Errorf("this is not valid DOT: %s", Excerpt(err.Error()))
}

// A dotWalker turns statements into edges.
type dotWalker struct {
	*reader
	// subgraphs holds the vertices of the named subgraphs, which may be opened again.
	subgraphs map[string][]int32
	// reused counts the vertices taken from subgraphs, to bound that work.
	reused   int
	weighted bool
}

// statements adds a body's edges, each a copy of model. If collect is set, it
// returns the vertices that the body names.
func (w *dotWalker) statements(body []ast.Stmt, model Edge, collect bool) (named []int32, err error) {
	for _, statement := range body {
		var vertices []int32
		switch s := statement.(type) {
		case *ast.NodeStmt:
			vertices, err = w.end(s.Node, model)
		case *ast.Subgraph:
			vertices, err = w.end(s, model)
		case *ast.EdgeStmt:
			vertices, err = w.chain(s, model, collect)
		case *ast.AttrStmt:
			if s.Kind == ast.EdgeKind {
				model, err = w.withAttributes(model, s.Attrs)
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
func (w *dotWalker) end(end ast.Vertex, model Edge) ([]int32, error) {
	sub, ok := end.(*ast.Subgraph)
	if !ok {
		v, err := w.vertex(unquoteDOT(end.(*ast.Node).ID))
		return []int32{v}, err
	}
	vertices, err := w.statements(sub.Stmts, model, true)
	name := unquoteDOT(sub.ID)
	if w.reused += len(w.subgraphs[name]); w.reused > 4*w.want.MaxEdges {
		return nil, w.tooManyEdges()
	}
	vertices = append(vertices, w.subgraphs[name]...)
	slices.Sort(vertices)
	if vertices = slices.Compact(vertices); name != "" {
		w.subgraphs[name] = vertices
	}
	return vertices, err
}

// chain adds the edges of a -> b -> c.
func (w *dotWalker) chain(s *ast.EdgeStmt, model Edge, collect bool) (named []int32, err error) {
	e, err := w.withAttributes(model, s.Attrs)
	if err != nil {
		return nil, err
	}
	tails, err := w.end(s.From, model)
	if err != nil {
		return nil, err
	}
	for step := s.To; step != nil; step = step.To {
		if w.want.Moves && !step.Directed {
			return nil, errors.New("an edge written -- has no direction; write every move with ->")
		}
		heads, err := w.end(step.Vertex, model)
		if err != nil {
			return nil, err
		}
		for _, e.From = range tails {
			for _, e.To = range heads {
				if err := w.add(e); err != nil {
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

func (w *dotWalker) withAttributes(e Edge, attributes []*ast.Attr) (_ Edge, err error) {
	for _, a := range attributes {
		switch key := role(strings.ToLower(unquoteDOT(a.Key))); {
		case key == pointsRole && w.want.Moves:
			w.Scored = true
			if e.Points, err = parsePoints(trim(unquoteDOT(a.Val))); err != nil {
				return e, err
			}
		case key == moveRole && w.want.Moves:
			e.Name = Clean(unquoteDOT(a.Val))
		case key == "weight", key == pointsRole:
			w.weighted = true
		}
	}
	return e, nil
}

// unquoteDOT returns the text of an ID. DOT's one escape is \".
func unquoteDOT(id string) string {
	if len(id) >= 2 && (id[0] == '"' || id[0] == '<') {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	return id
}
