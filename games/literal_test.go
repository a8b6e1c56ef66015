package games_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestReadLiteral(t *testing.T) {
	for want, texts := range map[games.Position][]string{
		"(3,4)":          {"(3,4)", "(3, 4)", "3,4", "3 4", " [3,\t4,] ", "((3, 4))"},
		"(3,)":           {"(3,)", "3,", "[3]"},
		"3":              {"3", "(3)"},
		"()":             {"()", "[ ]"},
		"((1,2),(a,),b)": {"(1 2) ['a'] b", `((1, 2), ("a",), 'b')`},
		"(-5,True,None)": {"-5 True None"},
		"a":              {"a", "'a'", `"a"`, `"\x61"`},
		"0110":           {"0110", "'0110'"},
		`"12"`:           {"'12'"},
		`"True"`:         {"'True'"},
		`"Start"`:        {"Start"},
		`"-x"`:           {"-x"},
		`""`:             {"''"},
		`"é\x0a\"\\"`:    {`'é\n"\\'`},
		`"it's"`:         {"it's", `"it's"`},
		`"a@2"`:          {"a@2"},
		`":)"`:           {":)"},
	} {
		for _, text := range texts {
			if got, err := games.ReadLiteral(text, false); err != nil || got[0] != want {
				t.Errorf("%s is read as %v (%v), want %s first", text, got, err, want)
			}
		}
	}
	for text, want := range map[string][]games.Position{
		"5":      {"5", `"5"`, "(5,)"},
		"5@1":    {"5", `"5"`, "(5,)"},
		"3 4 @2": {"(3,4)@2", `"3 4"@2`, "((3,4),)@2"},
	} {
		if got, err := games.ReadLiteral(text, true); !slices.Equal(got, want) {
			t.Errorf("%s is read as %v (%v), want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", " ", "@2", "(1,2", "(1,,2)", "(1]", "(1))", "'a", `"\q"`, strings.Repeat("x", 4097), strings.Repeat("(", 1<<20)} {
		if got, err := games.ReadLiteral(text, true); err == nil {
			t.Errorf("%.20s is read as %.20v", text, got)
		}
	}
}

func FuzzReadLiteral(f *testing.F) {
	for _, text := range []string{"(3, 4)@2", `['a b', "\xff"] -0 007`, "x.x", "it's"} {
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, sided bool) {
		readings, _ := games.ReadLiteral(text, sided)
		for _, p := range readings {
			if again, err := games.ReadLiteral(string(p), sided); err != nil || again[0] != p {
				t.Fatalf("%q gives %q, which is read as %q (%v)", text, p, again, err)
			}
		}
	})
}
