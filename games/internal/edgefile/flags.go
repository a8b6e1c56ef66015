package edgefile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mexbase/mexbase/games"
)

// Flags returns the flags that settle how a file is read. They are no part of a
// game's rules, which hold only what was read.
func Flags() []games.Flag {
	text := func(name, usage string) games.Flag { return games.Flag{Name: name, Type: games.TextFlag, Usage: usage} }
	return []games.Flag{
		text("file-format", "the file's format, if it is not found: edges, adjacency, matrix, dimacs, graph6, sparse6, dot, graphml, gml, pajek or metis"),
		text("first-line", "what the file's first row is: data, header, or counts (of vertices and edges)"),
		text("separator", "what stands between the file's columns: comma, semicolon, tab, space or one character"),
		text("columns", "what the file's columns hold, in order, such as skip,from,to"),
		text("comment", "the characters that start a comment in the file, or none"),
		{Name: "skip-lines", Type: games.IntFlag, Max: math.MaxInt32, Usage: "lines to pass over at the top of the file"},
		{Name: "graph", Type: games.IntFlag, Min: 1, Max: math.MaxInt32, Usage: "which graph to read from a file of several, counted from 1"},
	}
}

type format string

const (
	edgesFormat     format = "edges"
	adjacencyFormat format = "adjacency"
	matrixFormat    format = "matrix"
	dimacsFormat    format = "dimacs"
	graph6Format    format = "graph6"
	sparse6Format   format = "sparse6"
	dotFormat       format = "dot"
	graphMLFormat   format = "graphml"
	gmlFormat       format = "gml"
	pajekFormat     format = "pajek"
	metisFormat     format = "metis"
)

// A rowKind is what the first row of a table is.
type rowKind string

const (
	dataRow   rowKind = "data"
	headerRow rowKind = "header"
	countsRow rowKind = "counts"
)

// options are the Flags. The zero value of each leaves it to the content.
type options struct {
	format    format
	firstLine rowKind
	separator separator
	columns   []role
	// comments are the marks that start a comment; not nil if the user named them.
	comments  []string
	skipLines int
	graph     int
}

func parseOptions(params games.Params) (o options, err error) {
	o.skipLines, o.graph = int(params.Int("skip-lines")), int(params.Int("graph"))
	if text, ok := params.Lookup("file-format"); ok {
		if o.format, err = oneOf("file-format", text, edgesFormat, adjacencyFormat, matrixFormat, dimacsFormat, graph6Format,
			sparse6Format, dotFormat, graphMLFormat, gmlFormat, pajekFormat, metisFormat); err != nil {
			return o, err
		}
	}
	if text, ok := params.Lookup("first-line"); ok {
		if o.firstLine, err = oneOf("first-line", text, dataRow, headerRow, countsRow); err != nil {
			return o, err
		}
	}
	if text, ok := params.Lookup("separator"); ok {
		if o.separator, err = parseSeparator(text); err != nil {
			return o, err
		}
	}
	if text, ok := params.Lookup("comment"); ok {
		o.comments = []string{}
		if !strings.EqualFold(text, "none") {
			o.comments = append(o.comments, strings.Split(strings.ReplaceAll(text, " ", ""), "")...)
		}
	}
	if text, ok := params.Lookup("columns"); ok {
		o.columns, err = parseColumns(text)
	}
	return o, err
}

func oneOf[T ~string](flag, text string, choices ...T) (T, error) {
	if value := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, value) {
		return value, nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return "", fmt.Errorf("--%s takes %s, not %q", flag, strings.Join(names, ", "), text)
}

func parseSeparator(text string) (separator, error) {
	for _, s := range separators {
		if strings.EqualFold(text, s.name()) {
			return s, nil
		}
	}
	if text == `\t` {
		return tab, nil
	}
	if utf8.RuneCountInString(text) != 1 || text == `"` || text == "\n" {
		return "", fmt.Errorf("--separator takes comma, semicolon, tab, space or one character, not %q", text)
	}
	return separator(text), nil
}

func parseColumns(text string) ([]role, error) {
	var roles []role
	for name := range strings.SplitSeq(text, ",") {
		r, err := oneOf("columns", name, fromRole, toRole, pointsRole, moveRole, skipRole)
		if err != nil {
			return nil, err
		}
		if r != skipRole && slices.Contains(roles, r) {
			return nil, fmt.Errorf("--columns names %s twice; name it once", r)
		}
		roles = append(roles, r)
	}
	if !slices.Contains(roles, fromRole) || !slices.Contains(roles, toRole) {
		return nil, fmt.Errorf("--columns %q must name both from and to, as in skip,from,to", text)
	}
	return roles, nil
}
