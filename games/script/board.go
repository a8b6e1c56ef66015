package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// boardHelpers do in Go the loops of a board game. Each takes a board, and names
// cells as move does. docs/script-reference.md says what they return.
var boardHelpers = []*boardHelper{
	{"cells", []string{"board", "marks"}, 1, (*board).cells},
	{"at", []string{"board", "cell"}, 2, (*board).at},
	{"neighbours", []string{"board", "cell", "marks", "steps"}, 2, (*board).neighbours},
	{"rays", []string{"board", "cell", "over", "to", "steps"}, 3, (*board).rays},
	{"lines", []string{"board", "marks", "among"}, 3, (*board).lines},
	{"regions", []string{"board", "marks", "steps"}, 2, (*board).regions},
	{"put", nil, 3, (*board).put},
}

type boardHelper struct {
	name string
	// params are nil if it takes any number of arguments, and no keyword.
	params   []string
	required int
	run      func(b *board, args starlark.Tuple) (starlark.Value, error)
}

// A board is a thread's last one, which most calls ask about again.
type board struct {
	spelt
	// spare is the one before, or the one that put has made: a script goes to and fro between them.
	spare spelt

	args  [5]starlark.Value
	found []starlark.Value
	bytes []byte
}

// A spelt grid has its text. That is empty if the grid may be anything.
type spelt struct {
	games.Grid
	text starlark.String
}

// read makes v the board.
func (b *board) read(v starlark.Value) bool {
	text, ok := v.(starlark.String)
	if !ok || text == b.text && text != "" {
		return ok
	}
	if b.spelt, b.spare = b.spare, b.spelt; text == b.text && text != "" {
		return true
	}
	if b.text, ok = "", len(text) <= maxLiteral && b.Read(string(text)); ok {
		b.text = text
	}
	return ok
}

// call binds the arguments itself, since UnpackArgs would take longer than the helpers.
func (h *boardHelper) call(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	const key = "board"
	b, _ := thread.Local(key).(*board)
	if b == nil {
		b = new(board)
		thread.SetLocal(key, b)
	}
	ok := len(args) >= h.required && len(kwargs) == 0
	if h.params != nil {
		args, ok = h.bind(b.args[:len(h.params)], args, kwargs)
	}
	if !ok {
		return nil, h.misuse()
	}
	if !b.read(args[0]) {
		return nil, fmt.Errorf(`%s: a board is a string of rows, such as "x.o/...", of at most %d bytes; got %s`, h.name, maxLiteral, brief(args[0]))
	}
	b.found = b.found[:0]
	result, err := h.run(b, args[1:])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.name, err)
	}
	return result, nil
}

// bind puts the arguments in their places, and None in the rest.
func (h *boardHelper) bind(places, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Tuple, ok bool) {
	for i := copy(places, args); i < len(places); i++ {
		places[i] = starlark.None
	}
	for _, pair := range kwargs {
		i := slices.Index(h.params, string(pair[0].(starlark.String)))
		if i < len(args) {
			return nil, false
		}
		places[i] = pair[1]
	}
	return places, len(args) <= len(places) && !slices.ContainsFunc(places[:h.required], isNone)
}

func isNone(v starlark.Value) bool {
	_, none := v.(starlark.NoneType)
	return none
}

func (h *boardHelper) misuse() error {
	if h.params == nil {
		return errPutForm
	}
	return fmt.Errorf("%s: it takes %s, of which it needs the first %d", h.name, strings.Join(h.params, ", "), h.required)
}

// names are those of the usual cells, which would each take allocations to make.
var names = func() (table [16][16]starlark.Value) {
	for row := range table {
		for col := range table[row] {
			table[row][col] = starlark.String(games.CellName(row, col))
		}
	}
	return table
}()

func (b *board) find(row, col int) {
	if row < len(names) && col < len(names) {
		b.found = append(b.found, names[row][col])
	} else {
		b.found = append(b.found, starlark.String(games.CellName(row, col)))
	}
}

// take returns the cells found, as a list.
func (b *board) take() *starlark.List {
	cells := make([]starlark.Value, len(b.found))
	copy(cells, b.found)
	b.found = b.found[:0]
	return starlark.NewList(cells)
}

// marks are characters to look for: as a rule just one, else those of a string, or without one all.
type marks struct {
	one   rune
	these starlark.String
	all   bool
}

// In place of a mark, several stands for those of the string, and offBoard for no cell.
const (
	several  rune = -1
	offBoard rune = -2
)

func readMarks(v starlark.Value) (marks, error) {
	these, ok := v.(starlark.String)
	switch {
	case len(these) == 1:
		return marks{one: rune(these[0])}, nil
	case !ok && !isNone(v):
		return marks{}, fmt.Errorf(`marks are a string, such as "x" or "xo"; got %s`, brief(v))
	}
	return marks{several, these, !ok}, nil
}

func (m *marks) have(mark rune) bool { return mark == m.one || m.one == several && m.list(mark) }

func (m *marks) list(mark rune) bool {
	return mark != offBoard && (m.all || strings.ContainsRune(string(m.these), mark))
}

// mark returns what a place holds.
func (b *board) mark(row, col int) rune {
	if cell := b.Cell(row, col); cell >= 0 {
		return b.Marks[cell]
	}
	return offBoard
}

func readCell(v starlark.Value) (name string, row, col int, err error) {
	text, _ := v.(starlark.String)
	row, col, ok := games.ParseCell(string(text))
	if !ok {
		return "", 0, 0, fmt.Errorf(`%s is no cell; name one by its column and row, "a1" at the top left`, brief(v))
	}
	return string(text), row, col, nil
}

// eachCell visits one cell, or each of a list.
func eachCell(v starlark.Value, visit func(name string, row, col int) error) error {
	list, ok := v.(starlark.Indexable)
	if _, one := v.(starlark.String); one || !ok {
		set, ok := v.(starlark.Iterable)
		if !ok {
			name, row, col, err := readCell(v)
			if err != nil {
				return err
			}
			return visit(name, row, col)
		}
		items, _ := pool(set)
		list = starlark.Tuple(items)
	}
	for i := range list.Len() {
		name, row, col, err := readCell(list.Index(i))
		if err == nil {
			err = visit(name, row, col)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *board) lacks(name string) error {
	return fmt.Errorf("the board %s has no cell %s", brief(b.text), name)
}

// place returns the row and column of a cell of the board.
func (b *board) place(v starlark.Value) (row, col int, err error) {
	name, row, col, err := readCell(v)
	if err == nil && b.Cell(row, col) < 0 {
		err = b.lacks(name)
	}
	return row, col, err
}

// A step is so many rows down and columns to the right.
type step struct{ down, right int }

var (
	sides      = []step{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
	corners    = []step{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
	around     = []step{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}
	hexagonal  = []step{{-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}}
	namedSteps = map[starlark.String][]step{"sides": sides, "corners": corners, "all": around, "hex": hexagonal}

	errSteps = errors.New(`steps are "sides", "corners", "all", "hex", or a list of (rows down, columns right), such as [(1, 0)], but not (0, 0)`)
)

func readSteps(v starlark.Value, usual []step) (steps []step, _ error) {
	switch v := v.(type) {
	case starlark.NoneType:
		return usual, nil
	case starlark.String:
		if steps = namedSteps[v]; steps != nil {
			return steps, nil
		}
	case starlark.Indexable:
		for i := range v.Len() {
			pair, ok := v.Index(i).(starlark.Indexable)
			if !ok || pair.Len() != 2 {
				return nil, errSteps
			}
			down, errDown := starlark.AsInt32(pair.Index(0))
			right, errRight := starlark.AsInt32(pair.Index(1))
			if steps = append(steps, step{down, right}); errDown != nil || errRight != nil || down == 0 && right == 0 {
				return nil, errSteps
			}
		}
		return steps, nil
	}
	return nil, errSteps
}

var errPutForm = errors.New(`write put(board, cells, mark), with more cells and marks if need be; a mark is one character, and not "/"`)

func (b *board) put(args starlark.Tuple) (starlark.Value, error) {
	b.spare = spelt{Grid: games.Grid{Marks: append(b.spare.Marks[:0], b.Marks...), Ends: append(b.spare.Ends[:0], b.Ends...)}}
	for pair := range slices.Chunk(args, 2) {
		text, _ := pair[len(pair)-1].(starlark.String)
		mark, size := utf8.DecodeRuneInString(string(text))
		if len(pair) < 2 || size != len(text) || mark == utf8.RuneError || mark == '/' {
			return nil, errPutForm
		}
		err := eachCell(pair[0], func(name string, row, col int) error {
			cell := b.Cell(row, col)
			if cell < 0 {
				return b.lacks(name)
			}
			b.spare.Marks[cell] = mark
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	b.bytes = b.spare.Append(b.bytes[:0])
	b.spare.text = starlark.String(b.bytes)
	return b.spare.text, nil
}
