package edgefile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits on DOT, whose parser recurses on both.
const (
	maxDOTDepth = 100
	maxDOTChain = 2_000_000
)

// screenDOT returns text with its comments blanked out, having refused what
// would exhaust the stack or memory in gonum's parser, or be misread by it.
func (r *reader) screenDOT(text string) ([]byte, error) {
	source := append([]byte(text), '\n')
	// chains[d] counts the edges of the statement that is open at depth d.
	chains := []int{0}
	var edges, words, open int
	afterID := false
	for i := 0; i < len(text); {
		rest, size, isID := text[i:], 1, false
		var err error
		switch c := rest[0]; {
		case c <= ' ':
			i++
			continue
		case c == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
			for end := i + commentSize(rest); i < end; i++ {
				if source[i] != '\n' {
					source[i] = ' '
				}
			}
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
		case c == '"' || c == '<' || isDOTWordByte(c):
			size, isID, words = idSize(rest), true, words+1
			word := rest[:size]
			if (c == '.' || '0' <= c && c <= '9') && (strings.Trim(word, "0123456789.") != "" || strings.Count(word, ".") > 1) {
				err = fmt.Errorf("DOT would split the name %s in two; put it in double quotes", Excerpt(word))
			}
			if strings.EqualFold(word, "subgraph") {
				isID = false
			} else if afterID { // two names in a row: a new statement
				open, chains[len(chains)-1] = open-chains[len(chains)-1], 0
			}
		case c == ';' || c == '[':
			open, chains[len(chains)-1] = open-chains[len(chains)-1], 0
		}
		if edges > r.want.MaxEdges {
			return nil, r.tooManyEdges()
		}
		if words > 4*r.want.MaxEdges {
			return nil, fmt.Errorf("there are more than %d names and values, the limit for DOT; write the file as from,to rows", 4*r.want.MaxEdges)
		}
		if err != nil {
			return nil, atLine(1+bytes.Count(source[:i], []byte("\n")), err)
		}
		i, afterID = i+size, isID
	}
	return source, nil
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
