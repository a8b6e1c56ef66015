// Package graphformat parses the graph formats that have a grammar: DOT, GraphML,
// GML, Pajek, METIS, graph6 and sparse6. It knows their syntax alone; what a
// game makes of labels, directions and weights is left to a [Builder].
package graphformat

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A Parser gives b one of the graphs in text, counted from 0, and returns how
// many there are.
type Parser func(text string, which int, b Builder) (graphs int, err error)

// A Builder receives a graph. An error from it ends the parsing, so it also
// bounds the work that a declared count can cause.
type Builder interface {
	// Node declares a vertex, perhaps again. Its label may be empty.
	Node(id, label string) error
	Edge(e Edge) error
}

// An Edge joins two vertices by their IDs. Its attributes are as written, or empty.
type Edge struct {
	From, To             string
	Directed             bool
	Weight, Points, Move string
}

// set keeps an attribute if it is one of an Edge's.
func (e *Edge) set(name, value string) {
	switch strings.ToLower(name) {
	case "weight", "value":
		e.Weight = value
	case "points":
		e.Points = value
	case "move":
		e.Move = value
	}
}

// numberNodes declares n vertices, numbered from first.
func numberNodes(b Builder, first, n int) error {
	for i := range n {
		if err := b.Node(strconv.Itoa(first+i), ""); err != nil {
			return err
		}
	}
	return nil
}

func quote(text string) string { return strconv.Quote(games.Excerpt(text, 60)) }

// Count reads a whole number without a sign.
func Count(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err == nil
}

// AtLine puts a line's number before an error, unless it is nil.
func AtLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}
