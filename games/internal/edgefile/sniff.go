package edgefile

import (
	"fmt"
	"strings"
)

const problemLine = `p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+`

var (
	dotStart = pattern(`(?ism)^[ \t]*(?:/\*.*?\*/\s*)*(?:strict\s+)?(?:di)?graph(?:\s*"[^"]*"|\s+[^\s{,;]+)?(?:\s|/\*.*?\*/|//[^\n]*\n)*\{\s*[^'\s]`)
	// dimacsStart is a p line after comments, or one anywhere that an edge follows.
	dimacsStart = pattern(`(?i)\A(?:\s|(?:c\b|[#%])[^\n]*\n)*` + problemLine + `|(?m:^)[ \t]*` + problemLine + `(?s:.*)\n\s*[ea][ \t]+\d+[ \t]+\d`)
	dimacsEdges = pattern(`(?i)\A(?:\s|c[^\n]*\n)*(?:e[ \t]+\d+[ \t]+\d+\s*(?:\n|\z)){2,}(?:e[ \t\d]*)?\z`)
	graph6Start = pattern(`\A\s*(?:>>(?:graph|sparse|digraph)6<<|(?:[:&]?[?-~]+[ \t]*(?:\n\s*|\z))+\z)`)
	otherStart  = pattern(`(?i)\A\s*(?:(<\?xml|<graphml|<gexf|<!doctype|<html)|(\*vertices|\*network)|((?:creator[^\n]*\s+)?graph\s*\[)|(\{\s*"|\[\s*[\[{]))`)
)

// sniff finds the format from the content. It returns "" for rows of some kind.
func sniff(text, extension string) (format, error) {
	head := text[:min(len(text), 1<<16)]
	switch {
	case dotStart().MatchString(head):
		return dotFormat, nil
	case dimacsStart().MatchString(head), dimacsEdges().MatchString(head):
		return dimacsFormat, nil
	case extension == ".g6" || graph6Start().MatchString(head) && looksLikeGraph6(head):
		return graph6Format, nil
	case extension == ".col" && strings.Contains(head, "\ne "):
		return dimacsFormat, nil
	case extension == ".dot" || extension == ".gv":
		return dotFormat, nil
	case extension == ".adjlist":
		return adjacencyFormat, nil
	}
	if match := otherStart().FindStringSubmatch(head); match != nil {
		for i, name := range []string{"XML or HTML", "Pajek", "GML", "JSON"} {
			if match[i+1] != "" {
				return "", fmt.Errorf("this looks like %s, which is not read; export it as an edge list or DOT, or give --file-format edges if it is one", name)
			}
		}
	}
	return "", nil
}

// looksLikeGraph6 tells graph6 and its relatives from a word.
func looksLikeGraph6(head string) bool {
	first := strings.Fields(head)[0]
	return strings.ContainsAny(first[:1], ">:&") || validGraph6(first)
}
