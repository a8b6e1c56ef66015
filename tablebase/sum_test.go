package tablebase_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

func kaylesSum(p games.Position) (g uint64) {
	for heap := range strings.SplitSeq(string(p), ",") {
		g ^= kayles(must(strconv.ParseUint(heap, 10, 64)))
	}
	return g
}

// A bruteSum plays a sum as one game, and knows nothing of Grundy values.
type bruteSum struct {
	terms []tablebase.Term
	known map[string]bool
}

func (b *bruteSum) options(term int, p games.Position) (options []games.Position) {
	table := b.terms[term].Table
	if table == nil {
		for n := range must(strconv.Atoi(string(p[1:]))) {
			options = append(options, games.Position("*"+strconv.Itoa(n)))
		}
		return options
	}
	g := must(table.Game())
	for _, m := range must(g.Moves(p)) {
		if g.Rules().Kind != games.Poisoned || m.To != "0" {
			options = append(options, m.To)
		}
	}
	return options
}

// winning returns the winning moves as "term to", all of them or just one.
func (b *bruteSum) winning(at []games.Position, all bool) (moves []string) {
	for term, p := range at {
		for _, to := range b.options(term, p) {
			next := slices.Clone(at)
			next[term] = to
			key := fmt.Sprint(next)
			if _, ok := b.known[key]; !ok {
				b.known[key] = len(b.winning(next, false)) > 0
			}
			if b.known[key] {
				continue
			}
			if moves = append(moves, fmt.Sprint(term+1, " ", to)); !all {
				return moves
			}
		}
	}
	return moves
}

func TestSumAgreesWithPlayingItOut(t *testing.T) {
	pins, chomp, whole := open(t, "kayles max=6"), open(t, "chomp rows=2 cols=3"), open(t, "lasker total=4")
	choices := []tablebase.Term{
		{}, {Nimber: 1}, {Nimber: 3}, {Table: pins, Position: "4"}, {Table: pins, Position: "5"}, {Table: pins, Position: "2,1"},
		{Table: chomp, Position: "3,2"}, {Table: chomp, Position: "2,2"}, {Table: chomp, Position: "1"}, {Table: whole, Position: "3"},
	}

	rapid.Check(t, func(t *rapid.T) {
		terms := rapid.SliceOfN(rapid.SampledFrom(choices), 1, 3).Draw(t, "terms")
		a := must(tablebase.Sum(terms, 0))
		var at []games.Position
		for _, term := range a.Terms {
			at = append(at, term.Position)
		}
		var got []string
		for _, m := range a.Moves {
			got = append(got, fmt.Sprint(m.Term, " ", m.To))
		}
		want := (&bruteSum{terms, map[string]bool{}}).winning(at, true)
		if !slices.Equal(got, want) || (a.Outcome == tablebase.N) != (len(want) > 0) {
			t.Fatalf("%v is %s with the moves %q; want %q", at, a.Outcome, got, want)
		}
		if e := must(tablebase.Equiv(terms, []tablebase.Term{{Nimber: a.Grundy}})); !e.Equivalent || e.Witness != nil {
			t.Fatalf("%v is not equivalent to its own nimber", at)
		}
	})
	// A row of 4 is *1, and can be raised to *3.
	if a := must(tablebase.Sum([]tablebase.Term{choices[3], choices[2]}, 0)); len(a.Moves) != 3 || a.Moves[0].Grundy != 3 {
		t.Errorf("4 pins and *3 have the moves %+v", a.Moves)
	}
}

func TestLargeSums(t *testing.T) {
	table := open(t, "kayles max=200")
	terms := slices.Repeat([]tablebase.Term{{Table: table, Position: "1000000000000000000"}}, 10_001)
	a := must(tablebase.Sum(terms, 5))
	if a.Grundy != kayles(1e18) || len(a.Moves) != 5 || !a.MovesTruncated || kaylesSum(a.Moves[4].To) != 0 {
		t.Errorf("got *%d with %+v", a.Grundy, a.Moves)
	}
	if step := a.Explain().Steps[0]; !step.Truncated || len(step.Rows) > 50 {
		t.Errorf("the explanation has %d rows", len(step.Rows))
	}

	// No row of pins has an option worth 10^18, so only the nimber can move.
	a = must(tablebase.Sum([]tablebase.Term{terms[0], {Nimber: 1e18}}, 0))
	if want := []tablebase.SumMove{{Term: 2, Name: "*1", To: "*1", Grundy: 1}}; !slices.Equal(a.Moves, want) || a.MovesTruncated {
		t.Errorf("got %+v", a.Moves)
	}
}

func TestEquivNamesAWitness(t *testing.T) {
	left, right := []tablebase.Term{{Table: open(t, "kayles max=6"), Position: "5"}}, []tablebase.Term{{Nimber: 1}, {Nimber: 2}}
	e := must(tablebase.Equiv(left, right))
	if e.Equivalent || e.Left != 4 || e.Right != 3 || *e.Witness != 4 {
		t.Errorf("got %+v", e)
	}
}

func TestTermsThatAreRefused(t *testing.T) {
	for _, c := range []struct {
		term tablebase.Term
		kind error
		text string
	}{
		{tablebase.Term{Table: open(t, "nim total=3 misere=true")}, tablebase.ErrUnsupported, "misère"},
		{tablebase.Term{Table: open(t, "divisors n=4")}, tablebase.ErrUnsupported, "scoring"},
		{tablebase.Term{Table: open(t, "domineering rows=2 cols=2")}, tablebase.ErrUnsupported, "impartial"},
		{tablebase.Term{Table: open(t, "chomp rows=2 cols=2"), Position: "0"}, tablebase.ErrIllegal, "poison"},
		{tablebase.Term{Table: openGame(t, game("chomp rows=2 cols=2"), games.Outcome, catalog.Resolve)}, tablebase.ErrNotCovered, "without grundy"},
	} {
		_, err := tablebase.Sum([]tablebase.Term{{Nimber: 1}, c.term}, 0)
		wantError(t, err, c.kind, c.text)
		wantError(t, err, c.kind, "term 2")
	}
}
