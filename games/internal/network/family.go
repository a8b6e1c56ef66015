package network

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const familyExamples = "path:7, cycle:7, complete:5, grid:3x4, queens:5, petersen or petersen:7,2"

type familyKind string

const (
	path     familyKind = "path"
	cycle    familyKind = "cycle"
	complete familyKind = "complete"
	grid     familyKind = "grid"
	queens   familyKind = "queens"
	petersen familyKind = "petersen"
)

// A family is one member of a named family of graphs.
//
// Path, grid and queens are boards of n rows and m columns (a path is one row),
// numbered up each column from the bottom left. The generalised Petersen graph
// has an outer cycle 0..n-1 and an inner star n..2n-1 of step m.
type family struct {
	kind familyKind
	n, m int
}

// A TooLargeError is a member of a family that has more vertices than a game takes.
type TooLargeError struct {
	// Family is its name, such as "path".
	Family string
	text   string
	limit  int
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("--family %q has too many vertices; the limit for this game is %d", e.text, e.limit)
}

func parseFamily(text string, limit int) (*family, error) {
	name, sizeText, sized := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	f := &family{kind: familyKind(strings.TrimSpace(name))}
	tooLarge := &TooLargeError{Family: string(f.kind), text: text, limit: limit}
	var sizes []int
	for field := range strings.SplitSeq(strings.NewReplacer("x", ",", "×", ",").Replace(sizeText), ",") {
		size, err := strconv.ParseUint(strings.TrimSpace(field), 10, 15)
		if errors.Is(err, strconv.ErrRange) {
			return nil, tooLarge
		}
		sizes = append(sizes, int(size)) // 0 if it is no number, which no family takes
	}
	f.n, f.m = sizes[0], sizes[len(sizes)-1]
	var ok bool
	var want string
	switch f.kind {
	case path:
		ok, want = len(sizes) == 1 && f.n >= 1, "1 or more vertices, as in path:7"
		f.n = 1
	case cycle:
		ok, want = len(sizes) == 1 && f.n >= 3, "3 or more vertices, as in cycle:7"
	case complete:
		ok, want = len(sizes) == 1 && f.n >= 1, "1 or more vertices, as in complete:5"
	case grid:
		ok, want = len(sizes) == 2 && min(f.n, f.m) >= 1, "rows and columns, as in grid:3x4"
	case queens:
		ok, want = len(sizes) <= 2 && min(f.n, f.m) >= 1, "the size of the board, as in queens:5 or queens:4x6"
	case petersen:
		if !sized {
			f.n, f.m = 5, 2
		}
		ok, want = f.m >= 1 && 2*f.m < f.n && len(sizes) <= 2, "nothing, or n and k with 1 <= k < n/2, as in petersen:7,2"
	default:
		return nil, fmt.Errorf("--family %q is not known; give one such as %s", text, familyExamples)
	}
	if !ok {
		return nil, fmt.Errorf("--family %q: %s takes %s", text, f.kind, want)
	}
	if f.vertices() > limit {
		return nil, tooLarge
	}
	return f, nil
}

// String is the one spelling of the family's flag.
func (f *family) String() string {
	switch {
	case f.kind == petersen && f.n == 5 && f.m == 2:
		return string(petersen)
	case f.kind == petersen:
		return fmt.Sprintf("%s:%d,%d", f.kind, f.n, f.m)
	case f.kind == grid, f.kind == queens && f.n != f.m:
		return fmt.Sprintf("%s:%dx%d", f.kind, f.n, f.m)
	}
	return fmt.Sprintf("%s:%d", f.kind, f.m)
}

func (f *family) isBoard() bool { return f.kind == path || f.kind == grid || f.kind == queens }

func (f *family) vertices() int {
	switch {
	case f.isBoard():
		return f.n * f.m
	case f.kind == petersen:
		return 2 * f.n
	}
	return f.n
}

func (f *family) graph() *Graph {
	labels := make([]string, f.vertices())
	for v := range labels {
		labels[v] = f.label(v)
	}
	g := newGraph(labels)
	g.family = f
	g.name = strings.NewReplacer(":", "", ",", "-").Replace(f.String())
	for v := range labels {
		for u := range v {
			if f.adjacent(u, v) {
				g.join(u, v)
			}
		}
	}
	return g
}

// label names squares as chess does, going on from z to aa, and counts all
// other vertices from 1.
func (f *family) label(v int) string {
	if f.kind != grid && f.kind != queens {
		return strconv.Itoa(v + 1)
	}
	label := strconv.Itoa(v%f.n + 1)
	for col := v / f.n; col >= 0; col = col/26 - 1 {
		label = string(rune('a'+col%26)) + label
	}
	return label
}

// adjacent reports whether an edge joins u and v, where u < v.
func (f *family) adjacent(u, v int) bool {
	across, up := v/f.n-u/f.n, max(v%f.n-u%f.n, u%f.n-v%f.n)
	apart := func(step int) bool { return across == 0 && (up == step || up == f.n-step) }
	switch f.kind {
	case path, grid:
		return across+up == 1
	case queens:
		return across == 0 || up == 0 || across == up
	case cycle:
		return apart(1)
	case petersen:
		return up == 0 || v < f.n && apart(1) || u >= f.n && apart(f.m)
	default:
		return true
	}
}
