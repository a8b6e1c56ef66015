// Package network is the graph that Graph and Node Kayles are played on: a
// simple undirected graph with labelled vertices, from a family, a file or a
// table's stored rules, with its notation, its layout and its symmetries.
package network

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// MaxVertices is the most vertices that a Set can hold.
const MaxVertices = 128

// A Graph has the vertices 0 to Len()-1. It never changes once made.
type Graph struct {
	labels     []string
	index      map[string]int
	neighbours []Set
	// family is nil for a graph from a file.
	family *family
	// name is the graph's part of a table's file name; it may be empty.
	name string

	placeOnce sync.Once
	places    []point
}

// newGraph returns a graph without edges. The labels must be distinct.
func newGraph(labels []string) *Graph {
	g := &Graph{labels: labels, index: make(map[string]int, len(labels)), neighbours: make([]Set, len(labels))}
	for v, label := range labels {
		g.index[label] = v
	}
	return g
}

// sortedGraph is newGraph with the vertices in natural order, so that their
// numbers do not depend on the order of a file.
func sortedGraph(labels []string) *Graph {
	return newGraph(slices.SortedFunc(slices.Values(labels), compareLabels))
}

// join adds an edge, unless it is a loop.
func (g *Graph) join(u, v int) {
	if u != v {
		g.neighbours[u] = g.neighbours[u].Or(Single(v))
		g.neighbours[v] = g.neighbours[v].Or(Single(u))
	}
}

// Len returns the number of vertices.
func (g *Graph) Len() int { return len(g.labels) }

// All returns the set of all vertices.
func (g *Graph) All() Set { return Set{^uint64(0), ^uint64(0)}.lower(uint(MaxVertices - g.Len())) }

// Label returns the name of v.
func (g *Graph) Label(v int) string { return g.labels[v] }

// Neighbours returns the vertices that share an edge with v.
func (g *Graph) Neighbours(v int) Set { return g.neighbours[v] }

// later returns the neighbours of v that come after it: each edge once.
func (g *Graph) later(v int) []int {
	return slices.DeleteFunc(g.neighbours[v].Members(), func(u int) bool { return u < v })
}

func (g *Graph) edges() [][2]int {
	var edges [][2]int
	for u := range g.labels {
		for _, v := range g.later(u) {
			edges = append(edges, [2]int{u, v})
		}
	}
	return edges
}

// Component returns the connected part of s that holds its least member.
func (g *Graph) Component(s Set) Set {
	frontier, unseen := s.Minus(s.Rest()), s.Rest()
	for !frontier.Empty() && !unseen.Empty() {
		found := g.neighbours[frontier.First()].And(unseen)
		frontier, unseen = frontier.Rest().Or(found), unseen.Minus(found)
	}
	return s.Minus(unseen)
}

// compareLabels orders labels by stem and then by number, so that v2 comes
// before v10. Stored tables depend on this order.
func compareLabels(a, b string) int {
	stemA, digitsA := splitLabel(a)
	stemB, digitsB := splitLabel(b)
	return cmp.Or(strings.Compare(stemA, stemB), cmp.Compare(len(digitsA), len(digitsB)), strings.Compare(digitsA, digitsB))
}

// splitLabel cuts a label before the digits that end it.
func splitLabel(label string) (stem, digits string) {
	stem = strings.TrimRight(label, "0123456789")
	return stem, label[len(stem):]
}
