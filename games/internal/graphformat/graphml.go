package graphformat

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// An element is a key, a node or an edge of GraphML.
type element struct {
	ID       string `xml:"id,attr"`
	For      string `xml:"for,attr"`
	Name     string `xml:"attr.name,attr"`
	Default  string `xml:"default"`
	Source   string `xml:"source,attr"`
	Target   string `xml:"target,attr"`
	Directed string `xml:"directed,attr"`
	Data     []struct {
		Key   string `xml:"key,attr"`
		Value string `xml:",chardata"`
		// Drawn holds yEd's shapes, which carry the label.
		Drawn []struct {
			Label []string `xml:"NodeLabel"`
		} `xml:",any"`
	} `xml:"data"`
	Graph *struct{} `xml:"graph"`
}

type graphML struct {
	*xml.Decoder
	b Builder
	// keys gives the attribute that a data element's key stands for.
	keys map[string]string
	// model has the graph's direction and the defaults of the edges' attributes.
	model Edge
	nodes int
}

// GraphML parses that format. A node has a label only where its ID is a serial
// one, n0, n1 and so on, as igraph and yEd write; other IDs are names already.
func GraphML(text string, which int, b Builder) (graphs int, err error) {
	g := graphML{Decoder: xml.NewDecoder(strings.NewReader(text)), b: b, keys: map[string]string{}}
	// The text is UTF-8 by now, whatever its declaration says.
	g.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := g.Token()
		if start, ok := token.(xml.StartElement); ok {
			switch name := start.Name.Local; {
			case name == "graphml":
			case name == "graph" && graphs == which:
				graphs, g.model.Directed = graphs+1, false
				for _, a := range start.Attr {
					g.model.Directed = g.model.Directed || a.Name.Local == "edgedefault" && a.Value == "directed"
				}
			case name == "graph":
				graphs, err = graphs+1, g.Skip()
			default:
				err = g.element(start)
			}
		}
		if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
			err = fmt.Errorf("this is not valid XML (%s); export or copy the file again", quote(syntax.Msg))
		}
		if errors.Is(err, io.EOF) {
			return graphs, nil
		} else if err != nil {
			line, _ := g.InputPos()
			return 0, AtLine(line, err)
		}
	}
}

func (g *graphML) element(start xml.StartElement) error {
	var e element
	if err := g.DecodeElement(&e, &start); err != nil {
		return err
	}
	switch name := start.Name.Local; {
	case name == "hyperedge", name == "locator":
		return fmt.Errorf("a <%s> is not read; write the graph with nodes and edges alone", name)
	case e.Graph != nil && (name == "node" || name == "edge"):
		return fmt.Errorf("this %s holds a graph of its own; ungroup it, and export the file again", name)
	case name == "key":
		if g.keys[e.ID] = e.Name; e.Default != "" && e.For != "node" && e.For != "graph" {
			g.model.set(e.Name, e.Default)
		}
	case name == "node":
		return g.node(e)
	case name == "edge":
		edge := g.model
		if edge.From, edge.To = e.Source, e.Target; e.Directed != "" {
			edge.Directed = e.Directed == "true" || e.Directed == "1"
		}
		for _, d := range e.Data {
			edge.set(cmp.Or(g.keys[d.Key], d.Key), d.Value)
		}
		return g.b.Edge(edge)
	}
	return nil
}

func (g *graphML) node(e element) error {
	serial := e.ID == "n"+strconv.Itoa(g.nodes)
	if g.nodes++; !serial {
		return g.b.Node(e.ID, "")
	}
	label := ""
	for _, d := range e.Data {
		if name := strings.ToLower(cmp.Or(g.keys[d.Key], d.Key)); name == "name" || name == "label" && label == "" {
			label = d.Value
		}
		if len(d.Drawn) > 0 && len(d.Drawn[0].Label) > 0 {
			label = cmp.Or(label, d.Drawn[0].Label[0])
		}
	}
	return g.b.Node(e.ID, label)
}
