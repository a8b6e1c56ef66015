package plan

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
)

var schema = Schema{
	Find: func(name string) (games.Spec, error) {
		if name != "a" && name != "b" {
			return games.Spec{}, fmt.Errorf("unknown game %q", name)
		}
		return games.Spec{Name: name, Flags: []games.Flag{
			{Name: "rows", Min: 1, Max: 1 << 40}, {Name: "cols", Min: 1, Max: 200},
			{Name: "code", Type: games.TextFlag}, {Name: "file", Type: games.FileFlag}, {Name: "param", Type: games.ListFlag},
			games.MisereFlag(), games.StartFlag(),
		}}, nil
	},
	Settings: []games.Flag{{Name: "values", Type: games.TextFlag}, {Name: "max-positions", Max: 99}, {Name: "output", Type: games.FileFlag}},
	Check: func(p games.Param) error {
		if p.Value == "colour" {
			return errors.New("no such value")
		}
		return nil
	},
}

const head = "[[build]]\ngame = 'a'\n"

func TestBuilds(t *testing.T) {
	for text, want := range map[string][]string{
		head + "rows = '2..3'\ncols = [9, '4 .. 5']": {
			"1 a rows=2 cols=9", "1 a rows=2 cols=4", "1 a rows=2 cols=5", "1 a rows=3 cols=9", "1 a rows=3 cols=4", "1 a rows=3 cols=5"},
		head + "rows = 1_000\ncols = 0x10":              {"1 a rows=1000 cols=16"},
		head + "rows = '010'":                           {"1 a rows=10"},
		head + "code = [0.10, 4.07]":                    {"1 a code=0.10", "1 a code=4.07"},
		head + "code = 'queens:4..5'":                   {"1 a code=queens:4", "1 a code=queens:5"},
		head + "code = '1..2'\nstart = 'x:1..2'":        {"1 a code=1 start=x:1..2", "1 a code=2 start=x:1..2"},
		head + "code = 'g:1..2x9..10,2'":                {"1 a code=g:1x9,2", "1 a code=g:1x10,2", "1 a code=g:2x9,2", "1 a code=g:2x10,2"},
		head + "code = '-1..1'":                         {"1 a code=-1", "1 a code=0", "1 a code=1"},
		head + "code = '0.06..07'":                      {"1 a code=0.06", "1 a code=0.07"},
		head + "param = 'b=1..2x'\nfile = '/1..2'":      {"1 a param=b=1..2x file=/1..2"},
		head + "param = ['n=1..2', 'k=7']":              {"1 a param=n=1 param=k=7", "1 a param=n=2 param=k=7"},
		head + "misere = [false, true]":                 {"1 a misere=false", "1 a misere=true"},
		head + "file = '../g.txt'\noutput = 'o/t.tb'":   {"1 a file=g.txt output=plans/o/t.tb"},
		head + "MAX_Positions = 5\n--rows = 2":          {"1 a rows=2 max-positions=5"},
		head + "values = ['outcome', 'grundy']":         {"1 a values=outcome,grundy"},
		"values='x'\n" + head + head + "values = 'y'":   {"2 a values=x", "4 a values=y"},
		"[[build]]\ngame = ['a', 'b']":                  {"1 a", "1 b"},
		"build = [\n{game='a'},\n{game='b', rows=2}\n]": {"2 a", "3 b rows=2"},
	} {
		builds, faults := schema.Parse(text, "plans")
		var got []string
		for _, b := range builds {
			line := fmt.Sprint(b.Line, " ", b.Spec.Name)
			for _, p := range slices.Concat(b.Params, b.Settings) {
				line += " " + p.Name + "=" + filepath.ToSlash(p.Value)
			}
			got = append(got, line)
		}
		if len(faults) > 0 || !slices.Equal(got, want) {
			t.Errorf("%s\ngives %q and %v, want %q", text, got, faults, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string][]string{
		"# nothing":                          {"p.toml: it lists no builds"},
		"game = 'a'":                         {"line 1: \"game\" must come after a line [[build]]"},
		"[build]\ngame = 'a'":                {"line 1: ", "[[build]]"},
		"[[table]]\ngame = 'a'":              {"line 1: ", "[[build]]"},
		"build = 3":                          {"line 1: ", "[[build]]"},
		"\n[[build]]\nrows = 2":              {"line 2: this build names no game"},
		"[[build]]\n\ngame = 'c'":            {"line 3: unknown game"},
		"[[build]]\ngame = a":                {"line 2: ", "in single quotes"},
		"[[build]]\ngame = “a”":              {"line 2: ", "not valid TOML"},
		head + "rows\u00a0= 2":               {"line 3: ", "not valid TOML"},
		head + "game = 'b'":                  {"line 3: ", "each key once"},
		head + "Game = 'b'":                  {"line 3: game is given twice"},
		head + "rows = 2..3":                 {"line 3: ", "in single quotes"},
		head + `file = "C:\graphs\g.txt"`:    {"line 3: ", "single quotes"},
		head + "rows = '3..2'":               {"line 3: the range 3..2 is empty"},
		head + "rows = '2-3'":                {"line 3: ", `"10..60"`},
		head + "rows = 2.5":                  {"line 3: ", "not a whole number"},
		head + "rows = []":                   {"line 3: the list of rows is empty"},
		head + "rows = [[1]]":                {"line 3: rows takes"},
		head + "cols = '199..201'":           {"line 3: --cols 201 is out of range"},
		head + "code = [1, 3, 4]":            {"line 3: ", `code = "1,3,4"`},
		head + "rows = '1..999999999999'":    {"line 3: the plan asks for more than 10000"},
		head + "rows='1..200'\ncols='1..99'": {"line 4: the plan asks for more than 10000"},
		head + "code = '1..101,1..100'":      {"line 3: the plan asks for more than 10000"},
		head + "rows = '1..10000'\n" + head:  {"line 5: the plan asks for more than 10000"},

		head + "row = 1\nvalues = 'colour'\n" + head + "cols = 0": {"line 3: a has no key \"row\"", "line 4: no such value", "line 7: --cols 0"},
	} {
		_, faults := schema.Parse(text, ".")
		got := fmt.Sprint(Report("p.toml", faults))
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%s\ngives %q, which lacks %q", text, got, part)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("values = 'x'\n" + head + "rows = '2..3'\nparam = ['n=1..2']\ncode = 0.10")
	f.Add("build = [{game='a', cols=[1,'2..4']}, {}]\n[x.y]\nz = 1979-05-27")
	f.Fuzz(func(t *testing.T, text string) {
		builds, faults := schema.Parse(text, ".")
		if len(builds) > MaxBuilds || len(builds)+len(faults) == 0 {
			t.Fatalf("%d builds and %d faults", len(builds), len(faults))
		}
		for _, b := range builds {
			if b.Line < 1 || b.Line > strings.Count(text, "\n")+1 {
				t.Fatalf("a build on line %d", b.Line)
			}
		}
	})
}
