package tuple

import (
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
)

func TestMembers(t *testing.T) {
	for syntax, cases := range map[games.Syntax]map[games.Position][]string{
		games.TextSyntax:    {"(1,2)": {"(1,2)"}, "0": {"0"}},
		games.NumbersSyntax: {"0": nil, "7": {"7"}, "0,0": {"0", "0"}, "5,4,2": {"5", "4", "2"}},
		games.LiteralSyntax: {
			"0": {"0"}, "()": nil, "(5,)@2": {"5"}, `"a b"`: {"a b"},
			`((1,(2,)),"x,\")",(),"",None)`: {"(1,(2,))", `x,")`, "()", "", "None"},
		},
	} {
		for p, want := range cases {
			if got := Members(syntax, p); !slices.Equal(got, want) {
				t.Errorf("%s has the members %q, want %q", p, got, want)
			}
		}
	}
}
