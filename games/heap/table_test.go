package heap

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/gametest"
	"github.com/mexbase/mexbase/games/internal/ruletest"
	"github.com/mexbase/mexbase/tablebase"
	"github.com/mexbase/mexbase/tablebase/solve"
	"github.com/mexbase/mexbase/tablebase/tabletest"
)

func TestContract(t *testing.T) {
	for _, word := range someGames {
		for _, g := range []games.Game{upTo(t, word, 0), upTo(t, word, 9), inAll(t, word, 0), inAll(t, word, 5), inAll(t, word, 4, "misere=true")} {
			if err := gametest.Check(g); err != nil {
				t.Errorf("%s: %v", g.Rules().Label, err)
			}
		}
	}
}

func TestFastSolverGivesTheGeneralDigest(t *testing.T) {
	for _, word := range []string{"nim", "lasker", "grundy", "subtract-square", "{2,5}", "0.77", "0.16", "0.45", "4.7"} {
		g := upTo(t, word, 2000)
		fast := tabletest.Build(t, g, solve.Options{}).Info().Digest
		if general := tabletest.Build(t, g, solve.Options{General: true}).Info().Digest; fast != general {
			t.Errorf("%s: the digests differ", word)
		}
	}
}

func TestRecordedPeriodsHold(t *testing.T) {
	for seed := range 20 {
		word := rapid.OneOf(anyCode(), anyGame()).Example(seed)
		g, values := upTo(t, word, 150), plainValues(word, 1500)
		got := tabletest.Build(t, g, solve.Options{}).Info().Period
		if want, ok := provedPeriod(g, values[:151]); ok != (got != nil) || ok && *got != want {
			t.Fatalf("%s: the period is %v; want %v, %v", word, got, want, ok)
		}
		for heap := 0; got != nil && heap < len(values); heap++ {
			if values[heap] != values[got.Reduce(uint64(heap))] {
				t.Fatalf("%s: heap %d breaks %v", word, heap, got)
			}
		}
	}
}

// Kayles has the period 12 from heap 71, and 10^18 is 76 modulo 12.
func TestPeriodAnswersAHugeHeap(t *testing.T) {
	table := tabletest.Build(t, upTo(t, "kayles", maxHeap), solve.Options{})
	if p := table.Info().Period; p == nil || *p != (games.Period{Period: 12, Preperiod: 71}) {
		t.Fatalf("the period is %v", p)
	}
	rows := ruletest.Published(t, "heap_sequences.tsv")
	values := strings.Split(rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == "0.77" })][3], ",")
	answer, err := table.Lookup(tablebase.Query{Limit: 5})
	if err != nil || *answer.Grundy != uint64(number(t, values[76])) || len(answer.Moves) != 5 {
		t.Fatalf("the answer is %+v, %v", answer, err)
	}
	for _, m := range answer.Moves {
		if v, err := table.Value(string(m.To)); err != nil || v.Grundy != 0 {
			t.Errorf("%+v does not win (%v)", m, err)
		}
	}
}
