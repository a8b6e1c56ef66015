package monoid

import (
	"slices"
	"strconv"
	"strings"
)

// GeneratorName names the generators from 0: a to z, and then a1, b1 and so on.
func GeneratorName(g int) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	name := letters[g%len(letters):][:1]
	if g >= len(letters) {
		name += strconv.Itoa(g / len(letters))
	}
	return name
}

// Name spells an element as its word, such as ab^2c, or 1.
func (m *Monoid) Name(x Element) string { return spell(m.Word(x)) }

func spell(word []int) string {
	if len(word) == 0 {
		return "1"
	}
	slices.Sort(word)
	var b strings.Builder
	for i := 0; i < len(word); {
		first := i
		for i < len(word) && word[i] == word[first] {
			i++
		}
		if b.WriteString(GeneratorName(word[first])); i-first > 1 {
			b.WriteString("^" + strconv.Itoa(i-first))
		}
	}
	return b.String()
}

// Relations returns a presentation, such as a^2=1 and b^3=b. On the left are the
// least words that are no element's own: without any one letter, each would be.
// Replacing left sides by right ones turns any word into its element's.
func (m *Monoid) Relations() []string {
	relations := []string{}
	for g, row := range m.Products {
		for x := range Element(m.Order()) {
			if x != 0 && int(m.last[x]) > g {
				break
			}
			if !m.extends(x, g) && m.isLeast(x, g) {
				relations = append(relations, spell(append(m.Word(x), g))+"="+m.Name(row[x]))
			}
		}
	}
	return relations
}

// extends reports whether the word of x, and then g, is the word of their product.
func (m *Monoid) extends(x Element, g int) bool {
	y := m.Products[g][x]
	return y != 0 && m.parent[y] == x && int(m.last[y]) == g
}

// isLeast reports whether g extends the word of x without any one of its letters.
func (m *Monoid) isLeast(x Element, g int) bool {
	var after []int // the letters after the one that is left out
	for ; x != 0; x = m.parent[x] {
		if letter := int(m.last[x]); len(after) == 0 || after[len(after)-1] != letter {
			rest := m.parent[x]
			for _, h := range after {
				rest = m.Products[h][rest]
			}
			if !m.extends(rest, g) {
				return false
			}
		}
		after = append(after, int(m.last[x]))
	}
	return true
}
