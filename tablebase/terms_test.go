package tablebase

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitSum(t *testing.T) {
	for sum, want := range map[string][]string{
		"nim:3 + kayles:5 + *2":    {"nim:3", "kayles:5", "*2"},
		"nim:3+kayles:5+*2":        {"nim:3", "kayles:5", "*2"},
		"nim:3 kayles:5 *2":        {"nim:3", "kayles:5", "*2"},
		"kayles:3 11 5 nim: 1":     {"kayles:3 11 5", "nim: 1"},
		"nim:3 + 5":                {"nim:3", "5"},
		"*3 5":                     {"*3", "5"},
		`mine:"a + b:c" + *1`:      {`mine:"a + b:c"`, "*1"},
		`"my tables/n.tb":4 nim:1`: {`"my tables/n.tb":4`, "nim:1"},
		`mine:"open + *1`:          {`mine:"open + *1`},
		"{ 1+* | 0 }+-1 + -1 +^":   {"{ 1+* | 0 }", "+-1", "-1", "^"},
		"nim:3+-(2*)+nim:1":        {"nim:3", "+-(2*)", "nim:1"},
		" + ":                      nil,
	} {
		var got []string
		for _, term := range splitSum(sum) {
			got = append(got, term.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("splitSum(%q) = %q; want %q", sum, got, want)
		}
	}
}

func TestParseTerm(t *testing.T) {
	for text, want := range map[string][2]string{
		"kayles:11,4":        {"kayles", "11,4"},
		`C:\data\nim.tb:5`:   {`C:\data\nim.tb`, "5"},
		`"my tables/n.tb":4`: {"my tables/n.tb", "4"},
		`"at 9:30":"a:b"`:    {"at 9:30", `"a:b"`},
		"g:a:b":              {"g", "a:b"},
	} {
		if term, table, err := parseTerm(text); err != nil || table != want[0] || term.Position != want[1] {
			t.Errorf("parseTerm(%q) = %q, %q, %v; want %q", text, table, term.Position, err, want)
		}
	}
}

// Splitting loses nothing but the spaces and plus signs between terms.
func FuzzSplitSum(f *testing.F) {
	f.Add(`nim:3 4+"a b":"c+d" *5`)
	f.Fuzz(func(t *testing.T, sum string) {
		rest := sum
		for _, piece := range splitSum(sum) {
			term := piece.text
			gap, after, found := strings.Cut(rest, term)
			if !found || term == "" || strings.TrimSpace(strings.ReplaceAll(gap, "+", " ")) != "" {
				t.Fatalf("%q does not come next in %q", term, rest)
			}
			_, _, _ = parseTerm(term) // any outcome but a panic
			rest = after
		}
		if strings.TrimSpace(strings.ReplaceAll(rest, "+", " ")) != "" {
			t.Errorf("%q of %q is in no term", rest, sum)
		}
	})
}
