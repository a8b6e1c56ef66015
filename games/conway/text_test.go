package conway_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestPublishedArithmetic(t *testing.T) {
	for _, row := range ruletest.Published(t, "value_arithmetic.tsv") {
		for _, columns := range [][2]int{{1, 2}, {3, 4}} {
			a := conway.NewArena()
			f := must(a.Parse(row[columns[0]]))
			g, _ := a.Parse(row[columns[1]])
			switch row[0] {
			case "cmp":
				if got := must(f.Compare(g)); string(got) != row[5] {
					t.Errorf("%v: got %s", row, got)
				}
				continue
			case "add":
				f = must(f.Add(g))
			case "sub":
				f = must(f.Add(g.Neg()))
			case "neg":
				f = f.Neg()
			}
			graph := must(f.Thermograph())
			if f.String() != row[5] || f != must(a.Parse(row[6])) || graph.Temperature.String() != row[7] || graph.Mean.String() != row[8] {
				t.Errorf("%v: got %v, temperature %v, mean %v", row, f, graph.Temperature, graph.Mean)
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	same := strings.Fields(`0 -1/2 *2 ^^ ^3 vv* v3*5 -1^ 1000000000000000000 -1000000000000000000 1/18446744073709551616
		*18446744073709551615 ^1000000*7 +-1 +-1/8 +-(2*) +-{1,1*} +-(2Tiny(2)) 2Tiny(2) -1/2Miny({3|2}) {3||2|1} {0|^<2>}
		{5||||4|||3||2|1} {6|{5||||4|||3||2|1}} +-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}`)
	for _, family := range []string{"^<%d>", "v<%d>", "^[%d]", "-3/2v[%d]"} {
		for _, star := range []string{"", "*", "*2", "*5"} {
			same = append(same, fmt.Sprintf(family, 2)+star, fmt.Sprintf(family, 5)+star)
		}
	}
	cases := map[string]string{
		"{}": "0", "{ | }": "0", "*0": "0", "{*0,*1}": "*2", "{0, *2}": "*", " { 2 | 0 } ": "{2|0}", "6/8": "3/4", "^^^": "^3", "^[1]": "^", "^<1>": "^",
		"↑∗": "^*", "±1": "+-1", "−1⇓": "-1vv", "1+*": "1*", "1+-1": "{2|0}", "1 + -1": "0", "-{^|*}": "v[2]", "-^": "v", "{999999999999|}": "1000000000000",
		"^ + ^<2> + ^<3>": "^[3]", "{-5|7}": "0", "{1/4|7/16}": "3/8", "{|-3/2}": "-2", "{1*|1*}": "1", "*1000000+*1": "*1000001",
	}
	for _, text := range same {
		cases[text] = text
	}
	for text, want := range cases {
		if f, err := conway.NewArena().Parse(text); err != nil || f.String() != want {
			t.Errorf("%s is read as %v (%v), want %s", text, f, err, want)
		}
	}
}

func TestOptionsAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"{0,1|2,3}": "&[[0 1] [2 3]]", "{*0,*2}": "&[[0 *2] [0 *2]]", "{3||2|1}": "&[[3] [{2|1}]]", "+-{1,2}": "&[[1 2] [-1 -2]]",
		"{1|}+{2|}": "<nil>", "-{1|0}": "<nil>", "Tiny({2|1})": "<nil>", "^*": "<nil>",
	} {
		if _, options, err := conway.NewArena().ParseOptions(text); err != nil || fmt.Sprint(options) != want {
			t.Errorf("%s has the options %v (%v), want %s", text, options, err, want)
		}
	}
}

func TestBadText(t *testing.T) {
	for text, want := range map[string]string{
		"": "found the end", "{1|": "found the end", "{1|2}}": "expected the end", "{1 2|}": "a comma", "{1,|}": "found '|'", "{3|2|1}": "more bars",
		"1/3": "power of two", "1/0": "not a number", "0.5": "such as 3 or -5/8", "^<0>": "from 1", "^[2": "expected ]", "Tiny(1": "expected )", "on": "found 'o'",
		"\x1b": `'\x1b'`, "*-1": "expected the end",
	} {
		if _, err := conway.NewArena().Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	var switches []string
	for i := range 60 {
		switches = append(switches, fmt.Sprintf("{%d|%d||-%d|-%d}", 1<<(i%50)+7*i, i, 3*i, 5<<(i%40)+i*i))
	}
	for _, text := range []string{
		strings.Repeat("{", 100000), strings.Repeat("-", 100000), strings.Repeat("0+", conway.MaxText), strings.Repeat("9", 10000), strings.Join(switches, "+"),
		"1000000000000000001", "1000000000000000000+1/2", "{1000000000000000000|}", "1/36893488147419103232", "{0|1/18446744073709551616}",
		"*18446744073709551616", "+-1+*1000000000", "+-1+^1000000000", "^[99999]", "^1000000000000000000+^",
	} {
		a := conway.NewArena()
		a.Allow(100_000)
		if _, err := a.Parse(text); !errors.Is(err, conway.ErrTooLarge) {
			t.Errorf("%.40s: got %v", text, err)
		}
		a.Allow(1000)
		if f, err := a.Parse("+-1+*"); err != nil || f.String() != "+-(1*)" {
			t.Errorf("after %.40s the arena says %v (%v)", text, f, err)
		}
	}
}

func TestTextOfSharedOptionsIsBounded(t *testing.T) {
	f := must(conway.NewArena().Parse("+-1+-2+-3+-4+-5+-6+-7+-8+-9+-10+-11+-12+-13+-14+-15+-16+-17+-18+-19+-20"))
	if _, err := f.Text(); !errors.Is(err, conway.ErrTooLarge) || f.String() != "{...}" {
		t.Errorf("got %v and %.40s", err, f)
	}
}

func TestArenasDoNotMix(t *testing.T) {
	if _, err := conway.NewArena().Zero().Add(conway.NewArena().Zero()); err == nil {
		t.Error("forms of two arenas were added")
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"{1|*||-1/2}", "+-{1,1*}+^[2]", "2Tiny(^<2>*)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a := conway.NewArena()
		a.Allow(100_000)
		g, err := a.Parse(text)
		if err != nil {
			return
		}
		if text, err = g.Text(); err != nil {
			return
		}
		if again, err := a.Parse(text); again != g && !errors.Is(err, conway.ErrTooLarge) {
			t.Errorf("%s is read back as %v (%v)", text, again, err)
		}
	})
}
