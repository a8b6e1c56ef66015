package wythoff

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func value(t *testing.T, table *tablebase.Table, p string) tablebase.Value {
	t.Helper()
	v, err := table.Value(p)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestContract(t *testing.T) {
	ruletest.Conforms(t, Spec(), "max=0", "total=0", "max=12", "total=15", "max=9 misere=true", "total=12 misere=true")
}

func TestPublishedValues(t *testing.T) {
	table := tabletest.Build(t, ruletest.Make(t, Spec(), "total=12"), solve.Options{})
	for _, row := range ruletest.Published(t, "wythoff.tsv") {
		if got := value(t, table, row[0]+","+row[1]).Grundy; fmt.Sprint(got) != row[2] {
			t.Errorf("%s,%s has value %d; want %s", row[0], row[1], got, row[2])
		}
	}
}

func TestAgainstPlainRules(t *testing.T) {
	plain := ruletest.Plain{Moves: func(p games.Position) (moves []games.Move) {
		var a, b int
		if _, err := fmt.Sscanf(string(p), "%d,%d", &a, &b); err != nil {
			t.Fatal(err)
		}
		for x := range a + 1 {
			for y := range b + 1 {
				if to := fmt.Sprintf("%d,%d", x, y); to != string(p) && (x == a || y == b || a-x == b-y) {
					moves = append(moves, games.Move{Name: to, To: games.Position(to)})
				}
			}
		}
		return moves
	}}
	for _, flags := range []string{"max=14", "max=14 misere=true"} {
		g := ruletest.Make(t, Spec(), flags)
		table := tabletest.Build(t, g, solve.Options{})
		for p, want := range ruletest.Solve(t, g, plain) {
			got := value(t, table, string(p))
			if fmt.Sprint(got.Result) != want.Result || got.Remoteness != want.Remoteness || got.Distance != want.Distance ||
				got.Held.Has(games.Grundy) && got.Grundy != want.Grundy {
				t.Errorf("%s: %s is %+v; want %+v", flags, p, got, want)
			}
		}
	}
}

// Wythoff's theorem: the P-positions are floor(kφ), floor(kφ)+k.
func TestGoldenPairs(t *testing.T) {
	const last = 1000
	table := tabletest.Build(t, ruletest.Make(t, Spec(), fmt.Sprint("max=", last)), solve.Options{})
	pairs := 0
	for ; int(float64(pairs)*math.Phi)+pairs <= last; pairs++ {
		a := int(float64(pairs) * math.Phi)
		if v := value(t, table, fmt.Sprint(a+pairs, ",", a)); v.Grundy != 0 {
			t.Errorf("%s has value %d", v.Position, v.Grundy)
		}
	}
	if got := table.Info().Counts.Loss; got != uint64(pairs) {
		t.Errorf("there are %d P-positions; want %d", got, pairs)
	}
}

func TestFastSolverGivesTheGeneralDigest(t *testing.T) {
	for _, flags := range []string{"max=140", "total=127", "max=70 misere=true"} {
		g := ruletest.Make(t, Spec(), flags)
		choices := []games.Values{0, games.Outcome, games.Remoteness}
		if !strings.Contains(flags, "misere") {
			choices = append(choices, games.Grundy)
		}
		for _, values := range choices {
			fast := tabletest.Build(t, g, solve.Options{Values: values}).Info().Digest
			if general := tabletest.Build(t, g, solve.Options{Values: values, General: true}).Info().Digest; fast != general {
				t.Errorf("%s, values %v: the digests differ", flags, values)
			}
		}
	}
}

func TestRanksRoundTripToTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := shells{byTotal: rapid.Bool().Draw(t, "byTotal")}
		a, b := rapid.Uint64Range(0, maxExtent).Draw(t, "a"), rapid.Uint64Range(0, maxExtent).Draw(t, "b")
		if small, large := s.pair(s.key(a, b)); small != min(a, b) || large != max(a, b) {
			t.Fatalf("%d,%d comes back as %d,%d", a, b, small, large)
		}
	})
}

func TestNotation(t *testing.T) {
	g := ruletest.Make(t, Spec(), "max=5")
	ruletest.Reads(t, g, map[string]games.Position{"3,5": "3,5", " 5 03 ": "5,3", "(0, 0)": "0,0", "9,1000000000000000000": "9,1000000000000000000"})
	for text, part := range map[string]string{
		"": "not 0", "4": "not 1", "1,2,3": "not 3", "3,-1": `"-1"`, "3,": `""`, "a b": `"a"`, "1,1000000000000000001": "10^18",
	} {
		if _, err := g.Parse(text); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("Parse(%q) gives the error %v; want one with %s", text, err, part)
		}
	}
	if _, err := g.Moves("9,1000000000000000000"); err == nil || g.(games.Coverer).Cover("9,1000001") != nil {
		t.Error("a position past the limit has moves or a table")
	}
	for _, flags := range []string{"", "max=3 total=3"} {
		if _, err := Spec().Make(ruletest.Args(flags)); err == nil {
			t.Errorf("the flags %q are accepted", flags)
		}
	}
}

func FuzzParse(f *testing.F) {
	g := ruletest.Make(f, Spec(), "max=5")
	f.Add("3,5")
	f.Add("(0 007)")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := g.Parse(text); err == nil {
			if again, err := g.Parse(string(p)); again != p {
				t.Fatalf("%q reads back as %q, %v", p, again, err)
			}
		}
	})
}
