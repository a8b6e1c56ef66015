package symmetry

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mexbase/mexbase/games"
)

// A figure is a position taken apart: the cells that a group moves, and the text
// around them. Its buffers are one goroutine's at a time.
type figure struct {
	group *Group
	// The marks of a tuple are places in items, which is in order. They are none
	// in a position that no turn changes, such as a number.
	games.Grid
	items         []string
	before, after string

	// elements are the flips, as permutations of the cells of a board of that shape.
	shape    []int
	elements [][]int

	image        []rune
	order, cells []int
	row, text    []byte
}

func (f *figure) read(p games.Position) error {
	board, before, after, isBoard := games.CutBoard(p)
	f.items, f.Marks = f.items[:0], f.Marks[:0]
	switch sorted := f.group.symmetry == games.Sorted; {
	case isBoard && !sorted:
		if f.before, f.after = before, after; !f.Read(board) {
			return errors.New("its board is not UTF-8 text")
		}
	case strings.HasPrefix(string(p), "("):
		if f.readTuple(p); !sorted && slices.ContainsFunc(f.items, isString) {
			return errors.New("it has a string that is not its first item; put the board first")
		}
	}
	if len(f.Marks) == 0 || f.group.symmetry == games.Sorted {
		return nil
	}
	return f.findElements()
}

func isString(item string) bool {
	_, before, _, ok := games.CutBoard(games.Position(item))
	return ok && before == ""
}

// readTuple takes a tuple's items for one row of cells.
func (f *figure) readTuple(p games.Position) {
	var few [16]string
	inOrder, after := games.SplitTuple(few[:0], p)
	f.before, f.after = "(", after
	f.items = append(f.items, inOrder...)
	slices.SortFunc(f.items, compareItems)
	for _, item := range inOrder {
		place, _ := slices.BinarySearchFunc(f.items, item, compareItems)
		f.Marks = append(f.Marks, rune(place))
	}
	f.Ends = append(f.Ends[:0], len(f.Marks))
}

// compareItems puts the shorter first, and so whole numbers from 0 in their order.
func compareItems(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

// spell returns the position with other marks in its cells.
func (f *figure) spell(marks []rune) games.Position {
	f.text = append(f.text[:0], f.before...)
	if len(f.items) == 0 {
		image := games.Grid{Marks: marks, Ends: f.Ends}
		f.row = image.Append(f.row[:0])
		f.text = games.AppendLiteralString(f.text, string(f.row))
	} else {
		for _, place := range marks {
			f.text = append(append(f.text, f.items[place]...), ',')
		}
		f.text = f.text[:len(f.text)-1]
	}
	f.text = append(f.text, f.after...)
	return games.Position(f.text)
}

func (f *figure) findElements() error {
	if f.group.flips == nil {
		if f.elements = f.group.permutations; len(f.Marks) != len(f.elements[0]) {
			return fmt.Errorf("it has %d cells, and the permutations have %d", len(f.Marks), len(f.elements[0]))
		}
		return nil
	}
	if slices.Equal(f.shape, f.Ends) {
		return nil
	}
	f.shape, f.elements = f.shape[:0], make([][]int, len(f.group.flips))
	for i, flip := range f.group.flips {
		for cell := range f.Marks {
			row, col := f.Place(cell)
			if flip&leftRight != 0 {
				col = f.Ends[row] - 1 - cell
			}
			if flip&upDown != 0 {
				row = len(f.Ends) - 1 - row
			}
			if flip&transposed != 0 {
				row, col = col, row
			}
			if f.elements[i] = append(f.elements[i], f.Cell(row, col)); f.Cell(row, col) < 0 {
				return fmt.Errorf("its board does not have the shape for %q; choose a smaller symmetry", f.group.symmetry)
			}
		}
	}
	f.shape = append(f.shape, f.Ends...)
	return nil
}

// least returns the first element that brings the least image to this position.
func (f *figure) least() ([]int, Turn) {
	if f.group.symmetry == games.Sorted {
		return f.sorting(f.Marks)
	}
	best := 0
	for i, element := range f.elements[1:] {
		for cell, from := range f.elements[best] {
			if own, other := f.Marks[element[cell]], f.Marks[from]; own != other {
				if own < other {
					best = i + 1
				}
				break
			}
		}
	}
	return f.elements[best], f.group.turns[best]
}

// sorting returns where each of the marks is, taken in order, equals from the left.
func (f *figure) sorting(marks []rune) ([]int, Turn) {
	if slices.IsSorted(marks) {
		return nil, ""
	}
	f.order = f.order[:0]
	for cell := range marks {
		f.order = append(f.order, cell)
	}
	slices.SortStableFunc(f.order, func(a, b int) int { return int(marks[a] - marks[b]) })
	return f.order, turnOf(f.order)
}

// element returns the permutation of a turn, or nil if it leaves this position alone.
func (f *figure) element(turn Turn) ([]int, error) {
	f.order = f.order[:0]
	for rest := []byte(turn); len(rest) > 0; {
		n, size := binary.Uvarint(rest)
		if size <= 0 || n > games.MaxPositionBytes {
			return nil, errTurn
		}
		f.order, rest = append(f.order, int(n)), rest[size:]
	}
	switch sorted := f.group.symmetry == games.Sorted; {
	case len(f.Marks) == 0 || turn == "" || sorted && len(f.order) != len(f.Marks):
		return nil, nil
	case sorted:
		for want, got := range slices.Sorted(slices.Values(f.order)) {
			if got != want {
				return nil, errTurn
			}
		}
		return f.order, nil
	case len(f.order) != 1 || f.order[0] >= len(f.elements):
		return nil, errTurn
	}
	return f.elements[f.order[0]], nil
}

func (f *figure) unfold(p games.Position, turn Turn) (games.Position, error) {
	if err := f.read(p); err != nil {
		return "", fmt.Errorf("%s: %w", games.Excerpt(p, 120), err)
	}
	element, err := f.element(turn)
	if element == nil {
		return p, err
	}
	f.image = slices.Grow(f.image[:0], len(element))[:len(element)]
	for cell, to := range element {
		f.image[to] = f.Marks[cell]
	}
	return f.spell(f.image), nil
}

// turnCells renames those moves of p that go by their cells.
func (f *figure) turnCells(p games.Position, moves []games.Move, turn Turn) error {
	if err := f.read(p); err != nil {
		return err
	}
	element, err := f.element(turn)
	if element == nil {
		return err
	}
	for i := range moves {
		if !moves[i].Cells {
			continue
		}
		if f.cells, err = f.Cells(f.cells[:0], moves[i].Name); err != nil {
			return err
		}
		f.text = f.text[:0]
		for _, cell := range f.cells {
			row, col := f.Place(element[cell])
			f.text = append(strconv.AppendInt(append(f.text, games.ColumnName(col)...), int64(row+1), 10), '-')
		}
		moves[i].Name = string(f.text[:len(f.text)-1])
	}
	return nil
}

// everyOrder is the most orders of a tuple that are all checked.
const everyOrder = 120

// orders returns the turns to the other orders of a sorted tuple. Past everyOrder
// they are its rotations, its reverse, and the exchange of its first and last items.
func (f *figure) orders() (turns []Turn) {
	var orders [][]rune
	for marks := slices.Clone(f.Marks); len(orders) < everyOrder && nextOrder(marks); {
		orders = append(orders, slices.Clone(marks))
	}
	if last := len(f.Marks) - 1; len(orders) == everyOrder {
		reversed, exchanged := slices.Clone(f.Marks), slices.Clone(f.Marks)
		slices.Reverse(reversed)
		exchanged[0], exchanged[last] = exchanged[last], exchanged[0]
		orders = append(orders[:0], reversed, exchanged)
		for i := 1; i <= last; i++ {
			orders = append(orders, slices.Concat(f.Marks[i:], f.Marks[:i]))
		}
	}
	for _, marks := range orders {
		_, turn := f.sorting(marks)
		turns = append(turns, turn)
	}
	return turns
}

// nextOrder steps to the next arrangement in lexical order, if there is one.
func nextOrder(marks []rune) bool {
	pivot := len(marks) - 2
	for pivot >= 0 && marks[pivot] >= marks[pivot+1] {
		pivot--
	}
	if pivot < 0 {
		return false
	}
	rest := marks[pivot+1:]
	slices.Reverse(rest)
	next := slices.IndexFunc(rest, func(mark rune) bool { return mark > marks[pivot] })
	marks[pivot], rest[next] = rest[next], marks[pivot]
	return true
}
