package chomp

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

// A workspace keeps a fast solver's columns in memory.
type workspace struct {
	values  games.Values
	workers int
	memory  int64
	cursor  uint64
	keys    uint64
	columns map[games.Values]games.Array
	// stopAt, unless 0, is the cursor at which Advance fails.
	stopAt uint64
}

var errStop = errors.New("stop")

func newWorkspace(values games.Values, workers int) *workspace {
	return &workspace{values: values, workers: workers, memory: 256 << 20, columns: map[games.Values]games.Array{}}
}

func (w *workspace) Values() games.Values { return w.values }
func (w *workspace) Workers() int         { return w.workers }
func (w *workspace) Memory() int64        { return w.memory }
func (w *workspace) Cursor() uint64       { return w.cursor }

func (*workspace) Scratch(size int64) (games.Array, error) {
	return games.Array{Data: make([]byte, (size+127)&^63), Bits: 8}, nil
}

func (w *workspace) Column(v games.Values, width int, keys uint64) (games.Array, error) {
	old := w.columns[v]
	if old.Bits >= width && keys <= w.keys {
		return old, nil
	}
	width, keys = max(width, old.Bits), max(keys, w.keys)
	a := games.Array{Data: make([]byte, (keys*uint64(width)/8+128)&^63), Bits: width}
	for rank := uint64(0); rank < w.keys && old.Bits > 0; rank++ {
		put(a, rank, get(old, rank))
	}
	w.columns[v], w.keys = a, keys
	return a, nil
}

func (w *workspace) Advance(cursor uint64) error {
	if cursor < w.cursor {
		return fmt.Errorf("the cursor goes back from %d to %d", w.cursor, cursor)
	}
	if w.cursor = cursor; w.stopAt != 0 && cursor >= w.stopAt {
		return errStop
	}
	return nil
}

func get(a games.Array, rank uint64) uint64 {
	at := rank * uint64(a.Bits)
	return games.Entries[uint64](a)[at/64] >> (at % 64) & (1<<a.Bits - 1)
}

func put(a games.Array, rank, entry uint64) {
	at := rank * uint64(a.Bits)
	games.Entries[uint64](a)[at/64] |= entry << (at % 64)
}

var valueSetsToTest = []games.Values{games.Outcome, games.Grundy, games.Remoteness, games.Grundy | games.Remoteness}

// plainColumns solves a board by looking at every option of every rank.
func plainColumns(g *game) map[games.Values][]uint64 {
	outcome, grundy, remoteness := make([]uint64, g.size()), make([]uint64, g.size()), make([]uint64, g.size())
	remoteness[0] = 2
	var options []games.Option
	seenBy := make([]uint64, g.rows*g.cols+2)
	for rank := uint64(1); rank < g.size(); rank++ {
		options, _ = g.Options(games.Key{Lo: rank}, options[:0])
		quickest, slowest := ^uint64(0), uint64(0)
		for _, o := range options {
			seenBy[grundy[o.Key.Lo]] = rank
			moves := (remoteness[o.Key.Lo]-1)/2 + 1
			slowest = max(slowest, moves)
			if outcome[o.Key.Lo] == 1 {
				quickest = min(quickest, moves)
			}
		}
		for seenBy[grundy[rank]] == rank {
			grundy[rank]++
		}
		if remoteness[rank] = 2*quickest + 2; quickest > slowest {
			outcome[rank], remoteness[rank] = 1, 2*slowest+1
		}
	}
	return map[games.Values][]uint64{games.Outcome: outcome, games.Grundy: grundy, games.Remoteness: remoteness}
}

// resume puts the values below a cursor in the columns, as narrow as they can be.
func (w *workspace) resume(want map[games.Values][]uint64, cursor uint64) {
	w.cursor = cursor
	for v, entries := range want {
		if !w.values.Has(v) || cursor == 0 {
			continue
		}
		width := 8
		for slices.Max(entries[:cursor])>>width != 0 {
			width *= 2
		}
		if v == games.Outcome {
			width = 1
		}
		a, _ := w.Column(v, width, uint64(len(entries)))
		for rank, e := range entries[:cursor] {
			put(a, uint64(rank), e)
		}
	}
}

// mismatch describes the first entry below the cursor that is not as wanted.
func (w *workspace) mismatch(g *game, want map[games.Values][]uint64) error {
	for v, entries := range want {
		if !w.values.Has(v) {
			continue
		}
		column := w.columns[v]
		for rank, e := range entries[:w.cursor] {
			if got := get(column, uint64(rank)); got != e {
				return fmt.Errorf("%dx%d: the %v entry of %s is %d, want %d", g.rows, g.cols, v, g.Position(games.Key{Lo: uint64(rank)}), got, e)
			}
		}
	}
	return nil
}

func (w *workspace) solveAndCompare(g *game, carryBits uint64, want map[games.Values][]uint64) error {
	if err := g.solve(w, carryBits); err != nil {
		return err
	}
	if w.cursor != g.size() {
		return fmt.Errorf("%dx%d: the cursor ends at %d of %d", g.rows, g.cols, w.cursor, g.size())
	}
	return w.mismatch(g, want)
}

func TestFastSolverOnEveryShape(t *testing.T) {
	// The long thin boards have values past 255, and blocks past a leaf's size.
	shapes := [][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {8, 9}, {1, 1100}, {1100, 1}, {2, 200}, {130, 2}, {3, 50}, {36, 3}, {5, 14}, {20, 4}}
	for _, shape := range shapes {
		g := &game{newBoard(shape[0], shape[1])}
		want := plainColumns(g)
		for i, values := range valueSetsToTest {
			if err := newWorkspace(values, 1+i%3).solveAndCompare(g, g.carryBits(), want); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestFastSolverResumesWithAnyStrips(t *testing.T) {
	solved := map[[2]int]map[games.Values][]uint64{}
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([][2]int{{1, 300}, {2, 70}, {3, 24}, {4, 5}, {6, 8}, {7, 7}, {11, 5}, {22, 3}, {260, 1}}).Draw(t, "shape")
		g := &game{newBoard(shape[0], shape[1])}
		if solved[shape] == nil {
			solved[shape] = plainColumns(g)
		}
		w := newWorkspace(rapid.SampledFrom(valueSetsToTest).Draw(t, "values"), rapid.IntRange(1, 5).Draw(t, "workers"))
		w.resume(solved[shape], rapid.Uint64Range(0, g.size()-1).Draw(t, "cursor"))
		if err := w.solveAndCompare(g, 1<<rapid.IntRange(4, 20).Draw(t, "carry"), solved[shape]); err != nil {
			t.Fatal(err)
		}
	})
}

// Beside its poison, a single row of n cells is a Nim heap of n-1. The longest
// is the one board whose entries outgrow 16 bits in a moment.
func TestLongestRowIsANimHeap(t *testing.T) {
	g := newGame(t, 1, maxCols)
	entries := make([]uint64, g.size())
	for n := range entries {
		entries[n] = uint64(n)
	}
	if err := newWorkspace(games.Grundy, 1).solveAndCompare(g, g.carryBits(), map[games.Values][]uint64{games.Grundy: entries}); err != nil {
		t.Error(err)
	}
}

func TestFastSolverStopsWhenTold(t *testing.T) {
	g := &game{newBoard(8, 8)}
	want := plainColumns(g)
	for _, values := range valueSetsToTest {
		w := newWorkspace(values, 3)
		w.stopAt = 1
		if err := g.solve(w, 1); !errors.Is(err, errStop) || w.cursor == g.size() {
			t.Errorf("%v: Solve returns %v at cursor %d", values, err, w.cursor)
		}
		if err := w.mismatch(g, want); err != nil {
			t.Error(err)
		}
	}
}

func TestFastSolverInTheLeastMemory(t *testing.T) {
	g := &game{newBoard(2, 190)}
	want := plainColumns(g)
	if _, ok := g.FastCost(games.Grundy, tableMemory); ok {
		t.Error("a budget with no room for carries is accepted")
	}
	for _, values := range valueSetsToTest {
		w := newWorkspace(values, 64)
		w.memory = tableMemory + 1<<20
		if cost, ok := g.FastCost(values, w.memory); !ok || cost.Memory > w.memory {
			t.Errorf("%v: FastCost = %+v, %t", values, cost, ok)
		}
		if err := w.solveAndCompare(g, g.carryBits(), want); err != nil {
			t.Error(err)
		}
	}
}

func countP(w *workspace) (count int) {
	for _, word := range games.Entries[uint64](w.columns[games.Outcome]) {
		count += bits.OnesCount64(word)
	}
	return count
}
