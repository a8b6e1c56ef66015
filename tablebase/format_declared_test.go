package tablebase_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

type docDeclared struct {
	Name, About, Board, Symmetry string
	Permutations                 [][]int
	Parts                        bool
}

// fingerprint returns what a declaration adds to that of the rules.
func (d *docDeclared) fingerprint() []byte {
	if d == nil {
		return nil
	}
	b := slices.Concat(docText(d.Name), docText(d.About), docText(d.Board), docText(d.Symmetry), docText(strconv.FormatBool(d.Parts)))
	for _, permutation := range d.Permutations {
		b = append(b, docU64(uint64(len(permutation)))...)
		for _, cell := range permutation {
			b = append(b, docU64(uint64(cell))...)
		}
	}
	return b
}

// A docTail is the end of a label, with flag 8.
type docTail struct {
	turn []int
	more bool
}

func (b *docBytes) tail() (t docTail) {
	head := b.u()
	for turn := docBytes(b.take(head / 4)); len(turn) > 0; {
		t.turn = append(t.turn, int(turn.u()))
	}
	t.more = head%2 == 1
	return t
}

// docCells takes apart the names that the golden tables have: a tuple of numbers, or a
// bare string of equal rows. Spell puts such a name together again.
func docCells(name string) (cells []string, cols int, spell func([]string) string) {
	literal := strings.TrimSuffix(name, "@2")
	turn := name[len(literal):]
	if items, ok := strings.CutPrefix(literal, "("); ok {
		cells = strings.Split(strings.TrimSuffix(items, ")"), ",")
		return cells, len(cells), func(cells []string) string { return "(" + strings.Join(cells, ",") + ")" + turn }
	}
	cols = len(strings.Split(literal, "/")[0])
	return strings.Split(strings.ReplaceAll(literal, "/", ""), ""), cols, func(cells []string) string {
		var rows []string
		for row := range slices.Chunk(cells, cols) {
			rows = append(rows, strings.Join(row, ""))
		}
		return strings.Join(rows, "/") + turn
	}
}

// elements lists the group, for a board of so many cells and columns.
func (d *docDeclared) elements(cells, cols int) (group [][]int) {
	for _, flip := range map[string][]int{"mirror": {0, 1}, "half-turn": {0, 3}, "rectangle": {0, 1, 2, 3}, "square": {0, 1, 2, 3, 4, 5, 6, 7}}[d.Symmetry] {
		var element []int
		for cell := range cells {
			row, col := cell/cols, cell%cols
			row, col = []int{row, cells/cols - 1 - row}[flip/2%2], []int{col, cols - 1 - col}[flip%2]
			element = append(element, []int{row*cols + col, col*cols + row}[flip/4])
		}
		group = append(group, element)
	}
	group = append(group, d.Permutations...)
	for i := 0; i < len(group); i++ {
		for _, generator := range d.Permutations {
			var product []int
			for _, cell := range generator {
				product = append(product, group[i][cell])
			}
			if !slices.ContainsFunc(group, func(e []int) bool { return slices.Equal(e, product) }) {
				group = append(group, product)
			}
		}
	}
	if d.Permutations != nil {
		slices.SortFunc(group, slices.Compare)
	}
	return group
}

func docMoved(cells []string, destinations []int) []string {
	image := make([]string, len(cells))
	for cell, to := range destinations {
		image[to] = cells[cell]
	}
	return image
}

// turned returns the image of a stored name that a turn leads to.
func (d *docDeclared) turned(name string, turn []int) string {
	if turn == nil {
		return name
	}
	cells, cols, spell := docCells(name)
	if d.Symmetry != "sorted" {
		turn = d.elements(len(cells), cols)[turn[0]]
	}
	return spell(docMoved(cells, turn))
}

// stored returns the least image of a name.
func (d *docDeclared) stored(name string) string {
	if d == nil || d.Symmetry == "" {
		return name
	}
	order := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	cells, cols, spell := docCells(name)
	if d.Symmetry == "sorted" {
		return spell(slices.SortedFunc(slices.Values(cells), order))
	}
	least := cells
	for _, element := range d.elements(len(cells), cols) {
		if image := docMoved(cells, element); slices.CompareFunc(image, least, order) < 0 {
			least = image
		}
	}
	return spell(least)
}
