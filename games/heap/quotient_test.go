package heap

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

// misereTable builds a game that is written "nim max=9" or "octal code=0.77 total=9".
func misereTable(t *testing.T, format string, args ...any) *tablebase.Table {
	t.Helper()
	name, flags, _ := strings.Cut(fmt.Sprintf(format, args...), " ")
	for _, spec := range Specs() {
		if spec.Name == name {
			return tabletest.Build(t, ruletest.Make(t, spec, flags+" misere=true"), solve.Options{Values: games.Outcome, Workers: 1})
		}
	}
	t.Fatalf("%s is no heap game", name)
	return nil
}

func TestPublishedQuotients(t *testing.T) {
	for _, row := range ruletest.Published(t, "misere_quotients.tsv") {
		if slow := row[0] == "0.644" || row[0] == "4.7"; slow && !ruletest.Long() {
			continue
		}
		q := misereTable(t, "octal code=%s max=%s", row[0], row[6]).Info().Quotient
		got := fmt.Sprint(q.Order, q.PPortion, " - -")
		if q.Period != nil {
			got = fmt.Sprint(q.Order, q.PPortion, *q.Period, *q.Preperiod)
		}
		if want := strings.Join(row[2:6], " "); got != want {
			t.Errorf("%s has the order, P-portion, period and preperiod %s, want %s", row[0], got, want)
		}
		if !ruletest.Long() {
			continue
		}
		for _, step := range row[8:] {
			heap, want, ok := strings.Cut(step, ":")
			if !ok {
				continue
			}
			if q := misereTable(t, "octal code=%s max=%s", row[0], heap).Info().Quotient; fmt.Sprintf("%d/%d", q.Order, q.PPortion) != want {
				t.Errorf("%s to heap %s has %d elements and %d that are P, want %s", row[0], heap, q.Order, q.PPortion, want)
			}
		}
	}
}

func TestPublishedMisereSums(t *testing.T) {
	tables := map[string]*tablebase.Table{}
	for _, row := range ruletest.Published(t, "misere_sums.tsv") {
		if tables[row[0]] == nil {
			tables[row[0]] = misereTable(t, "octal code=%s max=200", row[0])
		}
		if v, err := tables[row[0]].Value(strings.Join(row[1:len(row)-3], ",")); err != nil || string(v.Outcome) != row[len(row)-3] {
			t.Errorf("%v: got %s (%v)", row, v.Outcome, err)
		}
	}
}

func spellMoves(t *testing.T, table *tablebase.Table, p games.Position) string {
	a, err := table.Lookup(tablebase.Query{Position: string(p)})
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	for _, m := range a.Moves {
		fmt.Fprint(&b, m.Name, m.To, m.Result, " ")
	}
	return b.String()
}

func TestQuotientsAgreeWithEveryPositionOfATotal(t *testing.T) {
	for _, c := range []struct {
		game  string
		total int
	}{
		{"octal code=0.77", 30}, {"octal code=0.123", 30}, {"octal code=0.75", 30}, {"octal code=0.34", 30}, {"octal code=0.15", 30}, {"nim", 30},
		{"subtract set=2,5,6", 30}, {"octal code=0.07", 26}, {"octal code=4.7", 14}, {"octal code=0.0", 5}, {"grundy", 17}, {"lasker", 5}, {"subtract-square", 22},
	} {
		quotient, i := misereTable(t, "%s max=%d", c.game, c.total), 0
		whole := misereTable(t, "%s total=%d", c.game, c.total)
		for want, err := range whole.List(tablebase.ListOptions{}) {
			got, failed := quotient.Value(string(want.Position))
			if err != nil || failed != nil || got.Outcome != want.Outcome {
				t.Fatalf("%s: %s is %s, want %s (%v, %v)", c.game, want.Position, got.Outcome, want.Outcome, err, failed)
			}
			if i++; i%97 == 1 {
				if got, want := spellMoves(t, quotient, want.Position), spellMoves(t, whole, want.Position); got != want {
					t.Fatalf("%s: the moves are %s, want %s", c.game, got, want)
				}
			}
		}
	}
}

// The search for wins skips by the period, so it is held to trying every move.
func TestMisereWinsOfLargeHeaps(t *testing.T) {
	table := misereTable(t, "kayles max=200")
	g, _ := table.Game()
	for _, p := range []games.Position{"1000,57,3", "611,9", "25,400,400"} {
		moves, _ := g.Moves(p)
		var want []string
		for _, m := range moves {
			if v, _ := table.Value(string(m.To)); v.Outcome == tablebase.P {
				want = append(want, m.Name)
			}
		}
		a, err := table.Lookup(tablebase.Query{Position: string(p), Limit: len(want) + 1})
		if err != nil || a.Moves[len(want)].Result != tablebase.Loss {
			t.Fatalf("%s has more than the wins %v (%v)", p, want, err)
		}
		for i, name := range want {
			if a.Moves[i].Name != name {
				t.Fatalf("%s: win %d is %s, want %s", p, i, a.Moves[i].Name, name)
			}
		}
	}
	// Two equal heaps are P in normal play, and by Sibert and Conway in misère play too once they are large.
	huge := strconv.Itoa(maxHeap)
	if a, err := table.Lookup(tablebase.Query{Position: huge + "," + huge + ",1", Limit: 3}); err != nil || a.Outcome != tablebase.N || a.Moves[0].Result != tablebase.Win {
		t.Errorf("got %+v (%v)", a, err)
	}
}

// Nim to a heap below 2^n has the tame quotient of 2^n + 2 elements.
func TestQuotientOfNim(t *testing.T) {
	if got, want := misereTable(t, "nim max=3").Info().Quotient.Presentation(), "<a,b | a^2=1, b^3=b>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if q := misereTable(t, "nim max=100").Info().Quotient; q.Order != 130 || q.PPortion != 2 || q.Period != nil {
		t.Errorf("got %+v", q)
	}
}
