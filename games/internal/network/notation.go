package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mexbase/mexbase/games/internal/edgefile"
)

// ListNotation describes lists of vertices, for a game's Spec.
const ListNotation = `A list is labels with commas between them, ranges such as 1-4 or a1-a3, or none. ` +
	`A label with a space or an unusual sign stands in double quotes, as in "New York",Paris. ` +
	`Families count their vertices from 1, but grid and queens name squares as chess does, with a1 at the bottom left.`

// The words that a list or a command gives a meaning. A label spelt like one is quoted.
const (
	noneWord  = "none"
	allWord   = "all"
	startWord = "start"
)

// spell returns a label as a list writes it: bare if no shell, spreadsheet or
// list could take it for anything else, and otherwise quoted as in Go.
func spell(label string) string {
	for i, r := range label {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && (i == 0 || r != '-' && r != '.' && !unicode.IsMark(r)) {
			return strconv.Quote(label)
		}
	}
	if strings.EqualFold(label, noneWord) || strings.EqualFold(label, allWord) || strings.EqualFold(label, startWord) {
		return strconv.Quote(label)
	}
	return label
}

// Format writes a list of vertices in the order given.
func (g *Graph) Format(vertices []int) string {
	if len(vertices) == 0 {
		return noneWord
	}
	var items []string
	for len(vertices) > 0 {
		run := 1
		for run < len(vertices) && follows(g.labels[vertices[run-1]], g.labels[vertices[run]]) {
			run++
		}
		item := spell(g.labels[vertices[0]])
		span := item + "-" + g.labels[vertices[run-1]]
		if _, taken := g.index[span]; run < 3 || taken {
			run = 1
		} else {
			item = span
		}
		items, vertices = append(items, item), vertices[run:]
	}
	return strings.Join(items, ",")
}

// FormatSet writes a set, using the word for all vertices unless one item does as well.
func (g *Graph) FormatSet(s Set) string {
	text := g.Format(s.Members())
	if s == g.All() && strings.Contains(text, ",") {
		return allWord
	}
	return text
}

// numbered splits a label that can end a range, such as 7 or v12.
func numbered(label string) (stem string, number int, ok bool) {
	stem, digits := splitLabel(label)
	number, err := strconv.Atoi(digits)
	return stem, number, err == nil && (digits[0] != '0' || digits == "0") && !strings.Contains(stem, "-")
}

func follows(a, b string) bool {
	stemA, m, okA := numbered(a)
	stemB, n, okB := numbered(b)
	return okA && okB && stemA == stemB && n-1 == m && spell(a) == a
}

// ParseLists reads lists of vertices with slashes between them. No vertex may
// be named twice.
func (g *Graph) ParseLists(text string) ([][]int, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the position is empty")
	}
	lists := [][]int{nil}
	var seen Set
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if text == "" {
			return lists, nil
		}
		if text[0] == '/' {
			lists, text = append(lists, nil), text[1:]
			continue
		}
		vertices, rest, err := g.nextItem(text)
		if err != nil {
			return nil, err
		}
		for _, v := range vertices {
			if seen.Has(v) {
				return nil, fmt.Errorf("vertex %s is named twice", spell(g.labels[v]))
			}
			seen = seen.Or(Single(v))
		}
		lists[len(lists)-1], text = append(lists[len(lists)-1], vertices...), rest
	}
}

// nextItem reads the label, range or word that text starts with.
func (g *Graph) nextItem(text string) (vertices []int, rest string, err error) {
	if text[0] == '"' {
		if label, rest, ok := cutQuoted(text); ok {
			v, err := g.Vertex(label)
			return []int{v}, rest, err
		}
		return nil, "", errors.New(`a quoted label is not closed, or has a \ that should be \\`)
	}
	// A shell strips quotes, so first try all up to the next comma as one label.
	if end := strings.IndexAny(text, ",/"); end >= 0 {
		text, rest = text[:end], text[end:]
	}
	word := text
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		word = text[:end]
	}
	if whole := strings.TrimSpace(text); whole != word {
		if v, ok := g.find(whole); ok {
			return []int{v}, rest, nil
		}
	}
	vertices, err = g.parseWord(word)
	return vertices, text[len(word):] + rest, err
}

func cutQuoted(text string) (label, rest string, ok bool) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", false
	}
	label, err = strconv.Unquote(quoted)
	return label, text[len(quoted):], err == nil
}

func (g *Graph) parseWord(word string) ([]int, error) {
	v, isLabel := g.find(word)
	for special, vertices := range map[string]Set{noneWord: {}, allWord: g.All()} {
		// Only the spelling that Format writes hides a label.
		if word == special || !isLabel && strings.EqualFold(word, special) {
			return vertices.Members(), nil
		}
	}
	if isLabel {
		return []int{v}, nil
	}
	from, to, _ := strings.Cut(word, "-")
	if g.family != nil {
		from, to = strings.ToLower(from), strings.ToLower(to)
	}
	stem, first, okFrom := numbered(from)
	stemTo, last, okTo := numbered(to)
	if !okFrom || !okTo {
		return nil, g.noVertex(word)
	}
	if stem != stemTo || first > last {
		return nil, fmt.Errorf("%q is not a range: its ends must differ only in their numbers, the smaller first", word)
	}
	var vertices []int
	for step := 0; step <= last-first; step++ { // ends at the first label that is missing
		v, err := g.Vertex(stem + strconv.Itoa(first+step))
		if err != nil {
			return nil, err
		}
		vertices = append(vertices, v)
	}
	return vertices, nil
}

// find looks a label up. Only a family's labels ignore case.
func (g *Graph) find(label string) (int, bool) {
	if v, ok := g.index[label]; ok {
		return v, true
	}
	if g.family != nil {
		label = strings.ToLower(label)
	}
	v, ok := g.index[edgefile.Clean(label)]
	return v, ok
}

// Vertex returns the vertex that has this label.
func (g *Graph) Vertex(label string) (int, error) {
	if v, ok := g.find(label); ok {
		return v, nil
	}
	return 0, g.noVertex(label)
}

func (g *Graph) noVertex(label string) error {
	if v := slices.IndexFunc(g.labels, func(l string) bool { return strings.EqualFold(l, label) }); v >= 0 {
		return fmt.Errorf("there is no vertex %q, but there is %q", label, g.labels[v])
	}
	return fmt.Errorf("there is no vertex %s among %s", edgefile.Excerpt(label), g.summary())
}

// summary lists the vertices, or the first of them.
func (g *Graph) summary() string {
	all := g.All().Members()
	if text := g.Format(all); len(text) <= 80 || len(all) <= 8 {
		return text
	}
	return g.Format(all[:8]) + ",..."
}
