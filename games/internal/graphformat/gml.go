package graphformat

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// gml reads lists of keys and values, where a value is a number, a string or
// such a list in square brackets. The fields are what is left, and its line.
type gml struct {
	text string
	line int
}

var errGMLCut = errors.New("the file ends inside a list or a string; it may be cut short, so copy it again")

// GML parses the Graph Modelling Language.
func GML(text string, which int, b Builder) (graphs int, err error) {
	g := gml{strings.TrimRight(text, "\x1a") + "\n]", 1} // the file is a list without the brackets
	err = g.list(func(key, value string) error {
		if key == "graph" && value == "[" {
			if graphs++; graphs-1 == which {
				return g.graph(b)
			}
		}
		return g.skip(value)
	})
	if err == nil && g.text != "" {
		err = errors.New("a ] closes nothing; remove it")
	}
	return graphs, AtLine(min(g.line, strings.Count(text, "\n")+1), err)
}

func (g *gml) graph(b Builder) error {
	// The direction and the nodes may follow the edges, so these take a second pass.
	start, directed, ids := *g, false, map[string]bool{}
	err := g.list(func(key, value string) error {
		if key != "node" || value != "[" {
			directed = directed || key == "directed" && value != "0"
			return g.skip(value)
		}
		var id, label, name string
		err := g.attributes(func(key, value string) {
			switch key {
			case "id":
				id = value
			case "label":
				label = value
			case "name":
				name = value
			}
		})
		if err != nil {
			return err
		}
		if id == "" {
			return errors.New("a node has no id; give it one")
		}
		ids[id] = true
		return b.Node(id, cmp.Or(label, name))
	})
	if err != nil {
		return err
	}
	*g = start
	return g.list(func(key, value string) error {
		if key != "edge" || value != "[" {
			return g.skip(value)
		}
		e := Edge{Directed: directed}
		err := g.attributes(func(key, value string) {
			switch key {
			case "source":
				e.From = value
			case "target":
				e.To = value
			default:
				e.set(key, value)
			}
		})
		if err != nil {
			return err
		}
		if !ids[e.From] || !ids[e.To] {
			return fmt.Errorf("the edge from %s to %s does not join the ids of two nodes; correct it", quote(e.From), quote(e.To))
		}
		return b.Edge(e)
	})
}

// list visits the pairs of the open list, and closes it. Where a value is "[",
// visit must read or skip the list that this opens.
func (g *gml) list(visit func(key, value string) error) error {
	for {
		key := g.token()
		if key == "]" {
			return nil
		}
		value := g.token()
		switch {
		case value == "" || g.text == "":
			return errGMLCut
		case value == "]" || key == "[" || key[0] == '"':
			return fmt.Errorf("%s is not a key with a value, such as id 1; check the brackets and quotes", quote(key))
		}
		if err := visit(strings.ToLower(key), value); err != nil {
			return err
		}
	}
}

// attributes visits the plain values of the open list, as text.
func (g *gml) attributes(visit func(key, value string)) error {
	return g.list(func(key, value string) error {
		if value != "[" {
			visit(key, html.UnescapeString(strings.Trim(value, `"`)))
		}
		return g.skip(value)
	})
}

// skip passes over the list that value opens, if it opens one.
func (g *gml) skip(value string) error {
	for depth := 0; ; value = g.token() {
		switch value {
		case "":
			return errGMLCut
		case "[":
			depth++
		case "]":
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}

// token returns a bracket, a word, a string with its quotes, or "" at the end.
func (g *gml) token() string {
	for g.text != "" {
		c, size := utf8.DecodeRuneInString(g.text)
		blank := false
		switch {
		case unicode.IsSpace(c):
			blank = true
		case c == '#':
			size, blank = strings.IndexByte(g.text, '\n'), true
		case c == '"':
			if size = strings.IndexByte(g.text[1:], '"') + 2; size == 1 {
				size, blank = len(g.text), true
			}
		case c != '[' && c != ']':
			size = strings.IndexFunc(g.text, func(r rune) bool { return unicode.IsSpace(r) || r == '[' || r == ']' || r == '"' })
		}
		token := g.text[:size]
		if g.text, g.line = g.text[size:], g.line+strings.Count(token, "\n"); !blank {
			return token
		}
	}
	return ""
}
