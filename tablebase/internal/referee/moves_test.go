package referee

import "testing"

func TestCutWord(t *testing.T) {
	for _, c := range []struct{ text, word, rest string }{
		{`7 10 9`, `7`, ` 10 9`},
		{`"New York" b`, `New York`, ` b`},
		{`'New York'`, `New York`, ``},
		{`O'Brien x'`, `O'Brien`, ` x'`},
		{`"a \"b\" \\" c`, `a "b" \`, ` c`},
		{`"unclosed b`, `"unclosed`, ` b`},
		{"a\u00a0b", "a", "\u00a0b"},
	} {
		if word, rest := cutWord(c.text); word != c.word || rest != c.rest {
			t.Errorf("cutWord(%q) = %q, %q; want %q, %q", c.text, word, rest, c.word, c.rest)
		}
	}
}

func FuzzQuoteMove(f *testing.F) {
	for _, name := range []string{"r2c3", "New York", `"a"`, `a\ b\`, "'", "", "a\"\tb"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if word, rest := cutWord(QuoteMove(name) + " next"); word != name || rest != " next" {
			t.Errorf("%q came back as %q, before %q", name, word, rest)
		}
	})
}
