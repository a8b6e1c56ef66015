package chart

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/cmd/internal/cmdtest"
	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// build makes a table of those values (0: all) from words such as "chomp rows=2 cols=3".
func build(t *testing.T, values games.Values, command string) *tablebase.Table {
	t.Helper()
	words := strings.Fields(command)
	return tabletest.Build(t, cmdtest.Game(t, words[0], words[1:]...), solve.Options{Values: values, Workers: 1})
}

func plotOf[T body](t *testing.T, table *tablebase.Table, kind Kind) (Figure, T) {
	t.Helper()
	f, err := New(t.Context(), table, kind)
	check(t, err)
	data, ok := f.body.(T)
	if !ok {
		t.Fatalf("got a %T, want a %T", f.body, data)
	}
	return f, data
}

// published returns the rows of a file in testdata, without its comments.
func published(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	check(t, err)
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Fields(line))
		}
	}
	return rows
}

func TestKaylesShowsItsValuesAndPeriod(t *testing.T) {
	f, h := plotOf[heapPlot](t, build(t, 0, "kayles max=1000000000"), Auto)
	if h.period == nil || *h.period != (games.Period{Period: 12, Preperiod: 71}) || len(h.dots) != 71+4*12 || !strings.Contains(f.Note, "Period 12 from heap 71") {
		t.Fatalf("got %d heaps, period %v, note %q", len(h.dots), h.period, f.Note)
	}
	for heap, want := range strings.Split(published(t, "kayles.tsv")[0][3], ",") {
		if got := strconv.FormatUint(h.dots[heap], 10); got != want {
			t.Errorf("heap %d: got %s, want %s", heap, got, want)
		}
	}
	if f, h := plotOf[heapPlot](t, build(t, 0, "kayles max=150"), Values); h.period != nil || len(h.dots) != 151 || !strings.Contains(f.Note, "No period") {
		t.Errorf("short of the proof: got %d heaps, period %v, note %q", len(h.dots), h.period, f.Note)
	}
}

// formula is a sequence of values that needs no table.
type formula func(heap uint64) uint64

func (formula) Period() (games.Period, bool) { return games.Period{}, false }

func (g formula) Read(first uint64, dst []uint64) error {
	for i := range dst {
		dst[i] = g(first + uint64(i))
	}
	return nil
}

func TestBinsCountEveryHeapOnce(t *testing.T) {
	for name, g := range map[string]formula{
		"zero":   func(uint64) uint64 { return 0 },
		"rising": func(n uint64) uint64 { return n },
		"rare":   func(n uint64) uint64 { return n%7 + n/2500*100_000%1_000_003 },
	} {
		for _, count := range []uint64{maxDots + 1, 100 * binCols, 123_457} {
			h := heapPlot{count: count}
			check(t, h.read(t.Context(), g))
			b := h.bins
			want := make([]uint64, b.cols*b.rows)
			for n := range count {
				want[int(g(n)/b.height)*b.cols+int(n/b.width)]++
			}
			if !slices.Equal(b.counts, want) || b.cols > binCols || b.rows > binRows || b.height > 1 && b.rows <= binRows/2 {
				t.Errorf("%s, %d heaps: wrong counts in %d by %d bins of %d by %d", name, count, b.cols, b.rows, b.width, b.height)
			}
		}
	}
}

func cellAt(o ownPlot, x, y int) games.ChartCell {
	return o.Cells[(y-o.Y.First)/o.Y.Step*o.X.Count+(x-o.X.First)/o.X.Step]
}

func TestChompBites(t *testing.T) {
	_, o := plotOf[ownPlot](t, build(t, games.Outcome, "chomp rows=10 cols=9"), Auto)
	// The lone poison is lost. One row keeps just the poison, two rows lose the far
	// corner, and a square is cut down to its two arms.
	if !cellAt(o, 1, 1).Blank {
		t.Error("the 1x1 bar has a winning bite")
	}
	for n := 2; n <= 9; n++ {
		for at, want := range map[[2]int]games.ChartCell{
			{n, 1}: {Label: "r1c2", Value: 100 * float64(n-1) / float64(n)},
			{n, 2}: {Label: fmt.Sprint("r2c", n), Value: 100 / float64(2*n)},
			{n, n}: {Label: "r2c2", Value: 100 * float64((n-1)*(n-1)) / float64(n*n)},
		} {
			if got := cellAt(o, at[0], at[1]); got != want {
				t.Errorf("%d columns, %d rows: got %+v, want %+v", at[0], at[1], got, want)
			}
		}
	}
	for _, row := range published(t, "chomp_several_bites.tsv") {
		cols, _ := strconv.Atoi(row[1])
		lengths := strings.Split(row[2], ",")
		left, _ := strconv.Atoi(lengths[9])
		bite := fmt.Sprintf("r%dc%d", slices.Index(lengths, lengths[9])+1, left+1)
		if got := strings.Fields(cellAt(o, cols, 10).Label); len(got) != 2 || !slices.Contains(got, bite) {
			t.Errorf("10x%d: got %q, want %s and one more", cols, got, bite)
		}
	}
	if want := [][2]int{{8, 10}, {9, 10}}; !slices.Equal(o.Marks, want) {
		t.Errorf("the boards with several bites are %v, want %v", o.Marks, want)
	}
}

// Wythoff's P-positions are the pairs (floor(n phi), floor(n phi) + n).
func wythoffPairs(fits func(a, b int) bool) (pairs [][2]int) {
	pairs = [][2]int{{0, 0}}
	for n := 1; ; n++ {
		a := int(float64(n) * math.Phi)
		if !fits(a, a+n) {
			return pairs
		}
		pairs = append(pairs, [2]int{a, a + n}, [2]int{a + n, a})
	}
}

func TestWythoffHeatMap(t *testing.T) {
	const side = 13
	_, o := plotOf[ownPlot](t, build(t, 0, "wythoff max=12"), Auto)
	var grundy [side][side]int
	for a := range side {
		for b := range side {
			seen := map[int]bool{}
			for n := 1; n <= max(a, b); n++ {
				for _, to := range [][2]int{{a - n, b}, {a, b - n}, {a - n, b - n}} {
					if min(to[0], to[1]) >= 0 {
						seen[grundy[to[0]][to[1]]] = true
					}
				}
			}
			for seen[grundy[a][b]] {
				grundy[a][b]++
			}
			if got, want := cellAt(o, a, b), grundy[a][b]; got != (games.ChartCell{Value: float64(want), Label: strconv.Itoa(want)}) {
				t.Errorf("%d,%d: got %+v, want %d", a, b, got, want)
			}
		}
	}

	_, o = plotOf[ownPlot](t, build(t, games.Outcome, "wythoff max=330"), Auto)
	if want := wythoffPairs(func(_, b int) bool { return b <= 330 }); !slices.Equal(o.Marks, want) || len(o.Cells) != 0 || o.X.Step != 2 {
		t.Errorf("outcomes alone: got %d cells, a step of %d and the marks %v", len(o.Cells), o.X.Step, o.Marks)
	}
	_, o = plotOf[ownPlot](t, build(t, 0, "wythoff total=20"), Auto)
	if want := wythoffPairs(func(a, b int) bool { return a+b <= 20 }); !slices.Equal(o.Marks, want) || cellAt(o, 10, 10).Blank || !cellAt(o, 10, 11).Blank {
		t.Errorf("20 tokens in all: got the marks %v", o.Marks)
	}
	if _, o = plotOf[ownPlot](t, build(t, 0, "wythoff max=3 misere=true"), Auto); o.Title != "Remoteness" || cellAt(o, 0, 1).Value != 1 {
		t.Errorf("misère: got %q with %+v at 0,1", o.Title, cellAt(o, 0, 1))
	}
}

// Chomp's distance is its cells, and on two rows of three 1, 2,1 and 3,2 are lost.
func TestResultsByDistance(t *testing.T) {
	_, d := plotOf[distancePlot](t, build(t, 0, "chomp rows=2 cols=3"), Distance)
	want := [][results]uint64{{wins: 1}, {losses: 1}, {wins: 2}, {losses: 1, wins: 1}, {wins: 2}, {losses: 1}, {wins: 1}}
	if d.width != 1 || !slices.Equal(d.bars, want) {
		t.Errorf("got %v", d)
	}
}

// A heap of Nim is its own distance, and only the empty one is lost.
func TestManyDistancesShareBars(t *testing.T) {
	for _, command := range []string{"nim max=1001", "chomp rows=1 cols=1001"} {
		_, d := plotOf[distancePlot](t, build(t, 0, command), Distance)
		want := slices.Repeat([][results]uint64{{wins: 4}}, 251)
		want[0], want[250] = [results]uint64{losses: 1, wins: 3}, [results]uint64{wins: 2} // in Chomp the lost one is 1
		if d.width != 4 || !slices.Equal(d.bars, want) {
			t.Errorf("%s: got bars of %d: %v", command, d.width, d.bars)
		}
	}
}

// With one token a move, the even heaps are lost.
func TestAPeriodEndsAPlotByDistance(t *testing.T) {
	table := build(t, 0, "subtract set=1 max=1000000000000")
	f, d := plotOf[distancePlot](t, table, Distance)
	if want := slices.Repeat([][results]uint64{{losses: 1}, {wins: 1}}, 24); !slices.Equal(d.bars, want) || !strings.HasPrefix(f.Note, "Heaps 0 to 47,") {
		t.Errorf("got %v: %s", d.bars, f.Note)
	}
	if !slices.Equal(Kinds(table), []Kind{Values, Distance}) {
		t.Errorf("the plots on offer are %v", Kinds(table))
	}
}

func TestRefusals(t *testing.T) {
	table := build(t, games.Score, "divisors n=10")
	for kind, want := range map[Kind]string{Auto: "distance", Distance: "distance", Values: "no plot of its values"} {
		if _, err := New(t.Context(), table, kind); !errors.Is(err, tablebase.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
	if len(Kinds(table)) != 0 {
		t.Errorf("the plots on offer are %v", Kinds(table))
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := New(stopped, build(t, 0, "nim max=9"), Distance); !errors.Is(err, context.Canceled) {
		t.Errorf("heaps by distance, interrupted: got %v", err)
	}
	for _, command := range []string{"chomp rows=2 cols=2", "wythoff max=2", "subtract-square max=3000", "tictactoe"} {
		if _, err := New(stopped, build(t, 0, command), Auto); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, interrupted: got %v", command, err)
		}
	}
}

// svgText returns the text of an SVG file, which must be well formed and only draw.
func svgText(t *testing.T, f Figure) string {
	t.Helper()
	image, err := f.Render(SVG, false)
	check(t, err)
	if bytes.Contains(image, []byte("NaN,")) || bytes.Contains(image, []byte(`"NaN`)) || bytes.Contains(image, []byte("Inf,")) {
		t.Errorf("%s has a point that is no number", f.Title)
	}
	var text []byte
	for decoder := xml.NewDecoder(bytes.NewReader(image)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return string(text)
		}
		check(t, err)
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "g", "path", "text", "image"}, token.Name.Local) {
				t.Errorf("%s has an element <%s>", f.Title, token.Name.Local)
			}
		}
	}
}

func TestEveryPlotRenders(t *testing.T) {
	for command, want := range map[string]string{
		"nim max=0": "Grundy value", "subtract set=1 max=100": "the first period", "subtract-square max=3000": "heaps in a bin",
		"chomp rows=1 cols=1": "columns", "chomp rows=2 cols=60": "r2c48", "wythoff max=0": "P-position", "wythoff max=50": "second heap",
		"divisors n=1": "1 position, for the player to move, points so far aside", "tictactoe": "765 positions",
	} {
		f, err := New(t.Context(), build(t, 0, command), Auto)
		check(t, err)
		if text := svgText(t, f); !strings.Contains(text, want) {
			t.Errorf("%s: no %q in %q", command, want, text)
		}
	}
}

func TestPNGHasItsGround(t *testing.T) {
	f, _ := plotOf[ownPlot](t, build(t, 0, "chomp rows=2 cols=3"), Auto)
	for _, dark := range []bool{false, true} {
		data, err := f.Render(PNG, dark)
		check(t, err)
		image, err := png.Decode(bytes.NewReader(data))
		check(t, err)
		if got := image.At(2, 2); got != newTheme(dark).ground {
			t.Errorf("dark %t: the corner is %v", dark, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	f, _ := plotOf[heapPlot](t, build(t, 0, "nim max=3"), Auto)
	const markup = `</text><script>alert("&")</script>`
	f.Title = markup + "\x1b[2J\xff\uffff"
	if text := svgText(t, f); !strings.Contains(text, markup) {
		t.Errorf("got %q", text)
	}
}
