package graphformat

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on DOT, whose parser recurses on both.
const (
	maxDOTDepth = 100
	maxDOTChain = 2_000_000
)

// screenDOT returns text as gonum's parser takes it, with every token on the line
// that it had, and refuses what would exhaust that parser's stack or memory or be
// misread by it.
func screenDOT(text string, maxEdges int) ([]byte, error) {
	out := dotWriter{source: make([]byte, 0, len(text)+1)}
	// chains[d] counts the edges of the statement that is open at depth d.
	chains := []int{0}
	var edges, words, open int
	afterID := false
	for i := 0; i < len(text); {
		rest, size, isID := text[i:], 1, false
		var err error
		bare := chains[len(chains)-1] == 0
		switch c := rest[0]; {
		case c <= ' ':
			out.pass(rest[:1])
			i++
			continue
		case c == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
			size = commentSize(rest)
			out.pass(rest[:size])
			i += size
			continue
		case c == ';' && len(chains) == 1: // after a graph
			i++
			continue
		case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "--"):
			size, edges, open = 2, edges+1, open+1
			if chains[len(chains)-1]++; open > maxDOTChain {
				err = fmt.Errorf("one statement chains more than %d edges; split it", maxDOTChain)
			}
		case c == '{':
			if chains = append(chains, 0); len(chains) > maxDOTDepth+1 {
				err = fmt.Errorf("subgraphs nest more than %d deep; flatten them", maxDOTDepth)
			}
		case c == '}' && len(chains) > 1:
			open, chains, isID = open-chains[len(chains)-1], chains[:len(chains)-1], true
		case startsDOTName(rest):
			size, isID, words = idSize(rest), true, words+1
			word := strings.TrimPrefix(rest[:size], "-")
			if (c == '-' || c == '.' || '0' <= c && c <= '9') && (strings.Trim(word, "0123456789.") != "" || strings.Count(word, ".") > 1) {
				err = fmt.Errorf("DOT would split the name %s in two; put it in double quotes", quote(word))
			}
			if strings.EqualFold(word, "subgraph") {
				isID = false
			} else if afterID { // two names in a row: a new statement
				open, chains[len(chains)-1] = open-chains[len(chains)-1], 0
			}
		case c == ';' || c == '[':
			open, chains[len(chains)-1] = open-chains[len(chains)-1], 0
		}
		if edges > maxEdges {
			return nil, tooManyEdges(maxEdges)
		}
		if words > 4*maxEdges {
			return nil, fmt.Errorf("there are more than %d names and values, the limit for DOT; write the file as from,to rows", 4*maxEdges)
		}
		if err != nil {
			return nil, AtLine(1+strings.Count(text[:i], "\n"), err)
		}
		out.write(rest[:size], bare)
		i, afterID = i+size, isID
	}
	return append(out.source, '\n'), nil
}

// A dotWriter respells what Graphviz takes and gonum does not: keywords in any
// case, "a" + "b", lists of nodes with commas, and attributes after a subgraph.
type dotWriter struct {
	source []byte
	// last is the last token's first byte, and lines the line ends passed over since.
	last  byte
	lines int
	// node is where the last name of a node starts in source.
	node             int
	inList, inSquare bool
	spaced           bool
}

func (w *dotWriter) pass(blank string) { w.lines, w.spaced = w.lines+strings.Count(blank, "\n"), true }

var dotKeywords = []string{"node", "edge", "graph", "digraph", "subgraph", "strict"}

// write adds a token. Bare means that its statement has no edge so far.
func (w *dotWriter) write(token string, bare bool) {
	c, last := token[0], w.last
	w.last = c
	if c == '+' && last == '"' {
		return
	} else if c == '"' && last == '+' && w.source[len(w.source)-1] == '"' {
		w.source = append(w.source[:len(w.source)-1], token[1:]...)
		return
	}
	isName := startsDOTName(token)
	continues := last == ':' || w.inSquare
	if w.inList && c != ',' && c != ':' && !continues && (!isName || last != ',') {
		w.source, w.inList, last = append(w.source, '}'), false, '}'
	}
	if w.spaced {
		w.source = append(append(w.source, strings.Repeat("\n", w.lines)...), ' ')
		w.lines, w.spaced = 0, false
	}
	switch {
	case c == ',' && !w.inSquare:
		if token = " "; !w.inList {
			w.source, w.inList = slices.Insert(w.source, w.node, '{'), true
		}
	case c == '[' && last == '}' && bare:
		token, w.inSquare = " node[", true
	case c == '[' || c == ']':
		w.inSquare = c == '['
	case slices.ContainsFunc(dotKeywords, func(k string) bool { return strings.EqualFold(k, token) }):
		token = strings.ToLower(token)
	case isName && !continues:
		w.node = len(w.source)
	}
	w.source = append(w.source, token...)
}

func startsDOTName(text string) bool {
	c := text[0]
	return c == '"' || c == '<' || isDOTWordByte(c) || c == '-' && len(text) > 1 && isDOTWordByte(text[1])
}

func isDOTWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || c == '.' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// commentSize returns the length of the comment that text starts with. One that
// is never closed runs to the end.
func commentSize(text string) int {
	start, closer := 1, "\n"
	if strings.HasPrefix(text, "/*") {
		start, closer = 2, "*/"
	}
	if end := strings.Index(text[start:], closer); end >= 0 {
		return start + end + len(closer)
	}
	return len(text)
}

// idSize returns the length of the word, string or HTML string that text starts with.
func idSize(text string) int {
	depth := 1
	for i := 1; i < len(text); i++ {
		switch opener, c := text[0], text[i]; {
		case opener == '"' && c == '\\':
			i++
		case opener == '<' && c == '<':
			depth++
		case opener == '"' && c == '"', opener == '<' && c == '>':
			if depth--; depth == 0 {
				return i + 1
			}
		case opener != '"' && opener != '<' && !isDOTWordByte(c):
			return i
		}
	}
	return len(text)
}
