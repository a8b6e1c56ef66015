package heap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func wantError(t *testing.T, input string, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || len(err.Error()) > 300 {
		t.Errorf("%.60q: the error is %v; want a short one with %q", input, err, part)
	}
}

func TestParse(t *testing.T) {
	g := upTo(t, "0.77", 10)
	for text, want := range map[string]games.Position{
		"3,11,5": "3,11,5", " 3 11\t5\r\n": "3,11,5", "3, 0, 007": "3,7", "0": "0", "0,0": "0", "...": "0",
		"xx.XXX": "2,3", "(3, 4)": "3,4", " [5] ": "5", ".x..xx. 4": "1,2,4", "1000000000000000000": "1000000000000000000",
	} {
		if got, err := g.Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for text, part := range map[string]string{
		"": "missing", "3,,4": "missing", "3,-4": `"-4" is negative`, "3.5": `"3.5" is not a whole number`, "xo": `"xo"`, "(3,4]": `"(3"`, "+3": "missing",
		"1000000000000000001": "too large", strings.Repeat("9", 5000): "too large", strings.Repeat("x.", maxHeaps+1): "more than 100000 heaps",
	} {
		_, err := g.Parse(text)
		wantError(t, text, err, part)
	}
}

func TestMoveNames(t *testing.T) {
	moves, err := upTo(t, "0.77", 10).Moves("2,4,2,1")
	want := "[[2:1 1,4,2,1] [2:0 4,2,1] [4:3 2,3,2,1] [4:1+2 2,1,2,2,1] [4:2 2,2,2,1] [4:1+1 2,1,1,2,1] [1:0 2,4,2]]"
	var named [][2]string
	for _, m := range moves {
		named = append(named, [2]string{m.Name, string(m.To)})
	}
	if got := fmt.Sprint(named); err != nil || got != want {
		t.Errorf("the moves are %s, %v; want %s", got, err, want)
	}
}

func TestParseMove(t *testing.T) {
	kayles := upTo(t, "0.77", 10)
	for name, want := range map[string]string{"11:7+3": "11:3+7", "11:0+9": "11:9", " 11 : 10 + 0": "11:10", "2:0": "2:0"} {
		if m, err := kayles.ParseMove("2,11", name); err != nil || m.Name != want {
			t.Errorf("ParseMove(%q) = %v, %v; want %s", name, m, err, want)
		}
	}
	for name, part := range map[string]string{
		"11": "no colon", "11:a": `"a"`, "11:1+2+3": `"2+3"`, "7:6": "no heap of 7", "0:0": "no heap of 0",
		"11:6+6": "more tokens", "11:4+4": "takes 3 and leaves two heaps", "11:11": "takes 0 and leaves one heap",
	} {
		_, err := kayles.ParseMove("2,11", name)
		wantError(t, name, err, part)
	}
	_, err := upTo(t, "grundy", 10).ParseMove("6", "6:3+3")
	wantError(t, "6:3+3", err, "unequal")
	squares := upTo(t, "subtract-square", 10)
	if _, err := squares.ParseMove(positionOf(maxHeap), "1000000000000000000:0"); err != nil {
		t.Error(err)
	}
	_, err = squares.ParseMove(positionOf(maxHeap), "1000000000000000000:1")
	wantError(t, "one short of a square", err, "no move that takes")
}

func TestParseMoveAcceptsExactlyTheMoves(t *testing.T) {
	const heap = 10
	for _, word := range someGames {
		g, legal := upTo(t, word, heap), map[[2]int]bool{}
		plainOptions(word, heap, func(a, b int) { legal[[2]int{a, b}] = true })
		for b := range heap + 2 {
			for a := range b + 1 {
				if _, err := g.ParseMove("10", fmt.Sprintf("10:%d+%d", a, b)); (err == nil) != legal[[2]int{a, b}] {
					t.Errorf("%s: 10:%d+%d gives the error %v", word, a, b, err)
				}
			}
		}
	}
}

func TestRulesAreCanonical(t *testing.T) {
	for label, spellings := range map[string][]string{
		"kayles-max100":         {"kayles max=100", "octal code=0.77 max=100", "octal max=0100 code=.7700", "kayles code=·77 max=100 misere=false"},
		"kayles-misere-total20": {"kayles total=20 misere=true", "octal misere=1 code=0.77 total=20"},
		"officers-total5":       {"officers total=5", "octal code=0.60 total=5"},
		"octal-4.0-max1":        {"octal code=4 max=1", "octal code=4. max=1", "octal code=4.00 max=1"},
		"subtract-1-3-4-max9":   {"subtract set=1,3,4 max=9", "subtract set={4,1,3,03} max=9"},
	} {
		var first games.Rules
		for i, spelling := range spellings {
			words := strings.Fields(spelling)
			g, err := build(words[0], words[1:]...)
			if err != nil {
				t.Fatal(err)
			}
			if i == 0 {
				first = g.Rules()
			}
			if r := g.Rules(); !r.Equal(first) || r.Label != label {
				t.Errorf("%s has the rules %+v; want %+v as %s", spelling, r, first, label)
			}
		}
	}
	if !upTo(t, "0.77", 9).Rules().SameGame(inAll(t, "kayles", 5).Rules()) {
		t.Error("--max and --total make different games")
	}
}

func TestBadFlags(t *testing.T) {
	for flags, part := range map[string]string{
		"nim": "needs --max N", "nim max=3 total=3": "one of them", "nim total=251": "250",
		"kayles code=0.07 max=3": "octal --code 0.07", "octal max=3": "needs --code", "octal code=0.18 max=3": `'8'`,
		"octal code=77 max=3": "no point", "octal code=1.7 max=3": "0 or 4", "octal code=. max=3": "no digits", "octal code=0.7.7 max=3": `'.'`,
		"octal max=3 code=0." + strings.Repeat("7", 256): "255 digits", "subtract set= max=3": "empty", "subtract set={} max=3": "empty",
		"subtract set=1,0 max=3": "0 tokens", "subtract set=1,-2 max=3": `"-2" is negative`, "subtract set=1,two max=3": `"two"`,
		"subtract max=3 set=1" + strings.Repeat(",1", maxMembers): "4096 members",
	} {
		words := strings.Fields(flags)
		_, err := build(words[0], words[1:]...)
		wantError(t, flags, err, part)
	}
}

func TestCover(t *testing.T) {
	for _, c := range []struct {
		g    games.Coverer
		p    games.Position
		want string
	}{
		{upTo(t, "nim", 1), "3,11,5", "[{max 11}]"},
		{upTo(t, "nim", 1), "0", "[{max 0}]"},
		{inAll(t, "nim", 1), "3,11,5", "[{total 19}]"},
		{inAll(t, "nim", 1), "300,2", "[{max 300}]"},
		{inAll(t, "nim", 1, "misere=true"), "300,2", "[{max 300}]"},
		// These add up to 2^64 + 5.
		{inAll(t, "nim", 9, "misere=true"), positionOf(append(slices.Repeat([]uint64{maxHeap}, 18), 446744073709551621)...), "[{max 1000000000000000000}]"},
	} {
		if got := fmt.Sprint(c.g.Cover(c.p)); got != c.want {
			t.Errorf("Cover(%s) = %s; want %s", c.p, got, c.want)
		}
	}
}

func FuzzPositionAndMove(f *testing.F) {
	f.Add("3,11,5", "11:3+7")
	f.Add("xx.xxx 1000000000000000000", "2:0")
	g := upTo(f, "4.77", 10)
	f.Fuzz(func(t *testing.T, text, name string) {
		p, err := g.Parse(text)
		if err != nil {
			return
		}
		if again, err := g.Parse(string(p)); again != p {
			t.Fatalf("%q reads back as %q, %v", p, again, err)
		}
		m, err := g.ParseMove(p, name)
		if err != nil {
			return
		}
		again, _ := g.ParseMove(p, m.Name)
		if to, _ := g.Parse(string(m.To)); again != m || to != m.To {
			t.Fatalf("%v reads back as %v and %q", m, again, to)
		}
	})
}

func FuzzCodeAndSet(f *testing.F) {
	f.Add("4.070")
	f.Add("{4, 1,3}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (string, rule, error){parseCode, parseSet} {
			spelt, r, err := parse(text)
			if err != nil {
				continue
			}
			if again, same, err := parse(spelt); again != spelt || !slices.Equal(r.listed, same.listed) {
				t.Fatalf("%q reads back as %q, %v", spelt, again, err)
			}
		}
	})
}
