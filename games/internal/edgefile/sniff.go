package edgefile

import (
	"fmt"
	"strings"

	"github.com/mexbase/mexbase/games/internal/graphformat"
)

const problemLine = `p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+`

var (
	dotStart = pattern(`(?ism)^[ \t]*(?:/\*.*?\*/\s*)*(?:strict\s+)?(?:di)?graph(?:\s*"[^"]*"|\s+[^\s{,;]+)?(?:\s|/\*.*?\*/|//[^\n]*\n)*\{\s*[^'\s]`)
	// dimacsStart is a p line after comments, or one anywhere that an edge follows.
	dimacsStart  = pattern(`(?i)\A(?:\s|(?:c\b|[#%])[^\n]*\n)*` + problemLine + `|(?m:^)[ \t]*` + problemLine + `(?s:.*)\n\s*[ea][ \t]+\d+[ \t]+\d`)
	dimacsEdges  = pattern(`(?i)\A(?:\s|c[^\n]*\n)*(?:e[ \t]+\d+[ \t]+\d+\s*(?:\n|\z)){2,}(?:e[ \t\d]*)?\z`)
	graph6Start  = pattern(`\A\s*(?:>>(?:graph|sparse|digraph)6<<|(?:[:;&]?[?-~]+[ \t]*(?:\n\s*|\z))+\z)`)
	graphMLStart = pattern(`(?s)\A\s*(?:<[?!].*?>\s*)*<(?:\w+:)?graphml[\s>]`)
	gmlStart     = pattern(`(?im)^[ \t]*(?:(?:creator|version)\s+(?:"[^"]*"|\S+)\s+)*graph\s*\[\s*(?:#|\w+\s+[^\s=]|\w+\[)`)
	pajekStart   = pattern(`(?im)\A\s*\*network\b|^[ \t]*\*vertices[ \t]+\d`)
	otherStart   = pattern(`(?i)\A\s*(?:(<\?xml|<gexf|<!doctype|<html)|(\{\s*"|\[\s*[\[{])|(nodedef>|leda\.graph|dl\s+n\s*=|\(tlp\s))`)
)

// sniff finds the format from the content. It returns "" for rows of some kind.
func sniff(text, extension string) (format, error) {
	head := text[:min(len(text), 1<<16)]
	switch {
	case graphMLStart().MatchString(head):
		return graphMLFormat, nil
	case dotStart().MatchString(head):
		return dotFormat, nil
	case gmlStart().MatchString(head):
		return gmlFormat, nil
	case pajekStart().MatchString(head):
		return pajekFormat, nil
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
	case isMETISExtension(extension):
		if _, err := graphformat.CheckMETIS(text); err == nil {
			return metisFormat, nil
		}
	}
	if match := otherStart().FindStringSubmatch(head); match != nil {
		for i, name := range []string{"XML or HTML", "JSON", "GDF, LEDA, DL or Tulip"} {
			if match[i+1] != "" {
				return "", fmt.Errorf("this looks like %s, which is not read; export it as an edge list, GraphML or DOT, or give --file-format edges if it is one", name)
			}
		}
	}
	return "", nil
}

func isMETISExtension(extension string) bool {
	return extension == ".graph" || extension == ".metis" || extension == ".mgraph" || extension == ".chaco"
}

// looksLikeGraph6 tells graph6 and its relatives from a word.
func looksLikeGraph6(head string) bool {
	first := strings.Fields(head)[0]
	return strings.ContainsAny(first[:1], ">:&") || graphformat.ValidGraph6(first)
}
