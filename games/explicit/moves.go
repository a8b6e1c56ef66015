package explicit

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/edgefile"
)

// A moveGraph is a file's moves in their canonical order, each once.
type moveGraph struct {
	names []games.Position
	edges []edgefile.Edge
	first []int32
}

func (m *moveGraph) from(i int) []edgefile.Edge { return m.edges[m.first[i]:m.first[i+1]] }

// sortNames returns the names in order, and the place that each has taken.
func sortNames(names []string) (sorted []games.Position, place []int32) {
	// Most comparisons are settled by the first bytes, without following a pointer.
	type entry struct {
		prefix uint64
		index  int32
	}
	entries := make([]entry, len(names))
	for i, name := range names {
		var prefix [8]byte
		copy(prefix[:], name)
		entries[i] = entry{binary.BigEndian.Uint64(prefix[:]), int32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return strings.Compare(names[a.index], names[b.index])
	})
	sorted, place = make([]games.Position, len(names)), make([]int32, len(names))
	for i, e := range entries {
		sorted[i], place[e.index] = games.Position(names[e.index]), int32(i)
	}
	return sorted, place
}

func arrange(list *edgefile.List) moveGraph {
	names, place := sortNames(list.Names)
	m := moveGraph{names: names, edges: make([]edgefile.Edge, len(list.Edges)), first: make([]int32, len(names)+1)}
	// A counting sort by the position moved from.
	for _, e := range list.Edges {
		m.first[place[e.From]]++
	}
	for i := range names {
		m.first[i+1] += m.first[i]
	}
	for _, e := range list.Edges {
		e.From, e.To = place[e.From], place[e.To]
		if games.Position(e.Name) == names[e.To] {
			e.Name = ""
		}
		m.first[e.From]--
		m.edges[m.first[e.From]] = e
	}
	kept := m.edges[:0]
	for i := range names {
		edges := m.from(i)
		slices.SortFunc(edges, func(a, b edgefile.Edge) int {
			if a.To != b.To {
				return cmp.Compare(a.To, b.To)
			}
			return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Points, b.Points))
		})
		m.first[i] = int32(len(kept))
		kept = append(kept, slices.Compact(edges)...)
	}
	m.edges, m.first[len(names)] = kept, int32(len(kept))
	return m
}

// nameParallelMoves tells apart the unnamed moves that differ only in points, as
// in "b:3", and returns one such name. Any other two moves of a position that
// share a name are an error.
func (m *moveGraph) nameParallelMoves() (example string, err error) {
	var taken []string
	for i, position := range m.names {
		edges := m.from(i)
		for j := 0; j < len(edges); {
			run := j + 1
			for run < len(edges) && edges[run].To == edges[j].To && edges[run].Name == "" {
				run++
			}
			for k := j; k < run && run-j > 1; k++ {
				edges[k].Name = fmt.Sprintf("%s:%d", m.names[edges[k].To], edges[k].Points)
				example = cmp.Or(example, edges[k].Name)
			}
			j = run
		}
		if !slices.ContainsFunc(edges, func(e edgefile.Edge) bool { return e.Name != "" }) {
			continue
		}
		taken = taken[:0]
		for _, e := range edges {
			taken = append(taken, cmp.Or(e.Name, string(m.names[e.To])))
		}
		slices.Sort(taken)
		for j := 1; j < len(taken); j++ {
			if taken[j] == taken[j-1] {
				return "", fmt.Errorf("two moves from %s are called %s; rename one, or leave the names out with --columns",
					edgefile.Excerpt(string(position)), edgefile.Excerpt(taken[j]))
			}
		}
	}
	return example, nil
}

// hash returns a SHA-256 of the positions and moves. It is part of a table's
// digest, so its recipe never changes: for each position, its name and its
// number of moves, and for each move the place of its end, its points and its
// name. Numbers are signed varints, and a name follows its length.
func (m *moveGraph) hash() string {
	h := sha256.New()
	var b []byte
	number := func(n int) { b = binary.AppendVarint(b, int64(n)) }
	text := func(s string) { number(len(s)); b = append(b, s...) }
	for i, name := range m.names {
		text(string(name))
		number(len(m.from(i)))
		for _, e := range m.from(i) {
			number(int(e.To))
			number(int(e.Points))
			text(e.Name)
		}
		h.Write(b)
		b = b[:0]
	}
	return hex.EncodeToString(h.Sum(nil))
}
