package script

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// The board helpers that look for cells. Their arguments follow the board.

// each visits the cells that have one of the marks, in reading order.
func (b *board) each(m marks, visit func(row, col int)) {
	first := 0
	for row, end := range b.Ends {
		for col, mark := range b.Marks[first:end] {
			if m.have(mark) {
				visit(row, col)
			}
		}
		first = end
	}
}

func (b *board) cells(args starlark.Tuple) (starlark.Value, error) {
	m, err := readMarks(args[0])
	b.each(m, b.find)
	return b.take(), err
}

// letters are the usual marks, which would each take an allocation to make.
var letters = func() (table [128]starlark.Value) {
	for mark := range table {
		table[mark] = starlark.String(rune(mark))
	}
	return table
}()

func (b *board) at(args starlark.Tuple) (starlark.Value, error) {
	row, col, err := b.place(args[0])
	if err != nil {
		return nil, err
	}
	mark := b.Marks[b.Cell(row, col)]
	if int(mark) < len(letters) {
		return letters[mark], nil
	}
	return starlark.String(mark), nil
}

func (b *board) neighbours(args starlark.Tuple) (starlark.Value, error) {
	row, col, errCell := b.place(args[0])
	m, errMarks := readMarks(args[1])
	steps, errSteps := readSteps(args[2], sides)
	for _, s := range steps {
		if m.have(b.mark(row+s.down, col+s.right)) {
			b.find(row+s.down, col+s.right)
		}
	}
	return b.take(), cmp.Or(errCell, errMarks, errSteps)
}

func (b *board) rays(args starlark.Tuple) (starlark.Value, error) {
	row, col, errCell := b.place(args[0])
	over, errOver := readMarks(args[1])
	to, errTo := readMarks(args[2])
	steps, errSteps := readSteps(args[3], around)
	for _, s := range steps {
		before, r, c := len(b.found), row+s.down, col+s.right
		for ; over.have(b.mark(r, c)); r, c = r+s.down, c+s.right {
			b.find(r, c)
		}
		if !to.all && len(b.found) > before && !to.have(b.mark(r, c)) {
			b.found = b.found[:before]
		}
	}
	return b.take(), cmp.Or(errCell, errOver, errTo, errSteps)
}

func (b *board) lines(args starlark.Tuple) (starlark.Value, error) {
	m, err := readMarks(args[0])
	if err != nil {
		return nil, err
	}
	if among, ok := args[1].(starlark.Indexable); ok {
		return b.linesAmong(m, among)
	}
	length, err := starlark.AsInt32(args[1])
	if err != nil || length < 2 {
		return nil, fmt.Errorf("give the length of a line, from 2, or a list of lines of cells; got %s", brief(args[1]))
	}
	var lines []starlark.Value
	b.each(m, func(row, col int) {
		for _, s := range around[len(around)/2:] { // each line once, from its first cell
			for i := 0; i < length && m.have(b.mark(row+i*s.down, col+i*s.right)); i++ {
				b.find(row+i*s.down, col+i*s.right)
			}
			if len(b.found) == length {
				lines = append(lines, b.take())
			}
			b.found = b.found[:0]
		}
	})
	return starlark.NewList(lines), nil
}

func (b *board) linesAmong(m marks, among starlark.Indexable) (starlark.Value, error) {
	var lines []starlark.Value
	for i := range among.Len() {
		line, whole := among.Index(i), true
		err := eachCell(line, func(name string, row, col int) error {
			if b.Cell(row, col) < 0 {
				return b.lacks(name)
			}
			whole = whole && m.have(b.mark(row, col))
			return nil
		})
		if err != nil {
			return nil, err
		}
		if whole {
			lines = append(lines, line)
		}
	}
	return starlark.NewList(lines), nil
}

func (b *board) regions(args starlark.Tuple) (starlark.Value, error) {
	m, errMarks := readMarks(args[0])
	steps, errSteps := readSteps(args[1], sides)
	var regions []starlark.Value
	var region []int
	seen := make([]bool, len(b.Marks))
	join := func(row, col int) {
		if cell := b.Cell(row, col); m.have(b.mark(row, col)) && !seen[cell] {
			seen[cell], region = true, append(region, cell)
		}
	}
	b.each(m, func(row, col int) {
		region = region[:0]
		join(row, col)
		for i := 0; i < len(region); i++ { //nolint:intrange // join lengthens the region
			r, c := b.Place(region[i])
			for _, s := range steps { // a step joins both ways
				join(r+s.down, c+s.right)
				join(r-s.down, c-s.right)
			}
		}
		slices.Sort(region)
		for _, cell := range region {
			b.find(b.Place(cell))
		}
		if len(region) > 0 {
			regions = append(regions, b.take())
		}
	})
	return starlark.NewList(regions), cmp.Or(errMarks, errSteps)
}
