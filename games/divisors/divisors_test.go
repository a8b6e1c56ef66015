package divisors

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// numbersOf and spell are the notation written again, on slices.
func numbersOf(p games.Position) []int {
	var numbers []int
	for item := range strings.SplitSeq(string(p), ",") {
		ends := strings.Split(item, "-")
		first, _ := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		for m := max(first, 1); m <= last; m++ {
			numbers = append(numbers, m)
		}
	}
	return numbers
}

func spell(numbers []int) games.Position {
	var items []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		item := strconv.Itoa(numbers[0])
		if run < 3 {
			run = 1
		} else {
			item += "-" + strconv.Itoa(numbers[run-1])
		}
		items, numbers = append(items, item), numbers[run:]
	}
	if items == nil {
		return "0"
	}
	return games.Position(strings.Join(items, ","))
}

var plain = ruletest.Plain{Moves: func(p games.Position) []games.Move {
	var moves []games.Move
	numbers := numbersOf(p)
	for _, m := range numbers {
		var left []int
		var conceded int64
		for _, d := range numbers {
			if m%d != 0 {
				left = append(left, d)
			} else if d < m {
				conceded += int64(d)
			}
		}
		if conceded > 0 {
			moves = append(moves, games.Move{Name: strconv.Itoa(m), To: spell(left), Points: int64(m), Conceded: conceded})
		}
	}
	return moves
}}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "n=1", "n=2", "n=10", "n=60", "n=74", "n=128", "n=12 start=2-12", "n=128 start=1,7,64,128", "n=5 start=0")
}

// Random boards reach the sizes, and the 128-bit keys, that are too large to solve.
func TestOptionsOfRandomBoards(t *testing.T) {
	byN := map[int]games.Indexed{}
	for _, n := range []int{60, 73, 74, 100, 128} {
		byN[n] = ruletest.Make(t, Spec(), "n="+strconv.Itoa(n))
	}
	rapid.Check(t, func(r *rapid.T) {
		n := rapid.SampledFrom([]int{60, 73, 74, 100, 128}).Draw(r, "n")
		var numbers []int
		for i, there := range rapid.SliceOfN(rapid.Bool(), n-1, n-1).Draw(r, "there") {
			if there {
				numbers = append(numbers, i+2)
			}
		}
		g, p := byN[n], spell(numbers)
		var want []games.Option
		for _, m := range plain.Moves(p) {
			keys, _ := g.Keys(m.To, nil)
			want = append(want, games.Option{Key: keys[0], Points: int32(m.Points - m.Conceded)})
		}
		keys, _ := g.Keys(p, nil)
		got, _ := g.Options(keys[0], nil)
		if len(got) != len(want) || slices.ContainsFunc(want, func(o games.Option) bool { return !slices.Contains(got, o) }) {
			r.Fatalf("the options of %s are %v; want %v", p, got, want)
		}
	})
}

// Stored tables depend on the layout that the package comment draws.
func TestKeyLayout(t *testing.T) {
	g := ruletest.Make(t, Spec(), "n=10")
	for p, want := range map[games.Position]uint64{"1-10": 0b1_0000_0000, "4,5,7,8,10": 0b1100_0011, "2,3,9": 0b0001_0100} {
		if keys, _ := g.Keys(p, nil); !slices.Equal(keys, []games.Key{{Lo: want}}) {
			t.Errorf("%s has the keys %b; want %b", p, keys, want)
		}
	}
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "n=10")
	ruletest.Reads(t, g, map[string]games.Position{
		"10 9 8, 2..6":  "2-6,8-10",
		"1 - 2,4-4,":    "1,2,4",
		"63-66,127,128": "63-66,127,128",
		" 0 ":           "0",
	})
	ruletest.Refuses(t, g, map[string]string{
		"":                         "no numbers",
		"2-6,5":                    "5 is there twice",
		"6-2":                      "runs backwards",
		"0,2":                      "from 1 to 128",
		"2-129":                    "from 1 to 128",
		"99999999999999999999":     "from 1 to 128",
		"2 -4":                     "not a positive number",
		"two":                      "not a positive number",
		strings.Repeat("1,", 3000): "the limit is 4096",
	})
	for move, words := range map[string]string{"5": "no proper divisor", "7": "still on the board", "-1": "still on the board"} {
		if _, err := g.(*game).ParseMove(example, move); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the move %s gives %v; want %q", move, err, words)
		}
	}
}

func TestStart(t *testing.T) {
	usual := ruletest.Make(t, Spec(), "n=4").Rules()
	if same := ruletest.Make(t, Spec(), "n=4 start=4,3,1-2").Rules(); !same.Equal(usual) || same.Label != "divisors-4" {
		t.Errorf("the usual start, spelt out, gives %+v", same)
	}
	if other := ruletest.Make(t, Spec(), "n=4 start=2-4").Rules(); other.Equal(usual) || !other.SameGame(usual) || other.Label == usual.Label {
		t.Errorf("another start gives %+v", other)
	}
	if _, err := Spec().Make(ruletest.Args("n=4 start=2-5")); err == nil || !strings.Contains(err.Error(), "give --n 5") {
		t.Errorf("a start above n gives %v", err)
	}
}

func TestKeysRefuseWhatTheStartCannotLeave(t *testing.T) {
	g := ruletest.Make(t, Spec(), "n=10 start=1-6,10")
	for _, p := range []games.Position{"1-6", "1-10", "4,8", "2,4,11"} {
		if keys, ok := g.Keys(p, nil); ok {
			t.Errorf("%s has the keys %v", p, keys)
		}
	}
}

func TestCoverFindsTheLeastN(t *testing.T) {
	const largest = 14
	least := map[games.Position]int{}
	for n := largest; n > 0; n-- {
		for p := range ruletest.Solve(t, ruletest.Make(t, Spec(), "n="+strconv.Itoa(n)), plain) {
			least[p] = n
		}
	}
	g := ruletest.Make(t, Spec(), "n=1").(games.Coverer)
	for p, n := range least {
		if got := g.Cover(p); !slices.Equal(got, games.Params{games.IntParam("n", n)}) {
			t.Errorf("Cover(%s) = %v; want n = %d", p, got, n)
		}
	}
	// Taking 4 would have taken 2, and in 2-7 no number is gone that could have taken 1.
	for _, p := range []games.Position{"2,3,5,6", "2-7"} {
		if got := g.Cover(p); got.Get("start") != string(p) {
			t.Errorf("Cover(%s) = %v; want a start", p, got)
		}
	}
}

func TestDrawingShowsIdleNumbers(t *testing.T) {
	d, _ := ruletest.Make(t, Spec(), "n=5").(games.Drawer).Draw("2-4")
	var got []games.State
	for _, cell := range d.Cells {
		got = append(got, cell.State)
	}
	if want := "[gone piece idle piece gone]"; fmt.Sprint(got) != want {
		t.Errorf("the cells are %v; want %s", got, want)
	}
}

func FuzzParse(f *testing.F) { ruletest.FuzzParse(f, Spec(), "1-128", "0", "3 9 27, 64..66", "6-2") }
