package tablebase_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/games/conway"
	"github.com/mexbase/mexbase/tablebase"
)

// A played term has plain rules: what each player can leave of a position, by the move's name.
type played struct {
	tablebase.Term
	moves func(p string, player games.Player) map[string]string
}

func playedIn(table *tablebase.Table, position string) played {
	g := must(table.Game())
	return played{tablebase.Term{Table: table, Position: string(must(g.Parse(position)))}, func(text string, player games.Player) map[string]string {
		p, moves := games.Position(text), map[string]string{}
		if sided, ok := g.(games.Sided); ok {
			p = must(sided.WithToMove(p, player))
		}
		for _, m := range must(g.Moves(p)) {
			moves[m.Name] = string(m.To)
		}
		return moves
	}}
}

func playedAsWritten(text string) played {
	options := map[string][2]string{"{1,0|-1}": {"1 0", "-1"}, "1": {"0", ""}, "-1": {"", "0"}, "1/2": {"0", "1"}, "^": {"0", "*"}, "*": {"0", "0"}}
	return played{tablebase.Term{Form: text, Position: text}, func(p string, player games.Player) map[string]string {
		moves := map[string]string{}
		for to := range strings.FieldsSeq(options[p][player-1]) {
			moves[to] = to
		}
		return moves
	}}
}

// winsByPlay searches the whole sum, and knows nothing of values.
func winsByPlay(terms []played, at [3]string, player games.Player, memo map[string][]string) []string {
	key := fmt.Sprint(at, player)
	wins, known := memo[key]
	for i := 0; !known && i < len(terms); i++ {
		for name, to := range terms[i].moves(at[i], player) {
			next := at
			if next[i] = to; len(winsByPlay(terms, next, player.Other(), memo)) == 0 {
				wins = append(wins, fmt.Sprint(player, i+1, name))
			}
		}
	}
	memo[key] = wins
	return wins
}

func TestPartisanSumsAgreeWithPlay(t *testing.T) {
	boards, kayles := openGame(t, game("domineering rows=3 cols=3"), games.Canonical, catalog.Resolve), open(t, "kayles max=4")
	for _, board := range []string{"2x2", "2x3", "..x/.../x..:h", "./."} {
		for _, heap := range []string{"0", "3", "4"} {
			for _, value := range []string{"{1,0|-1}", "-1", "1/2", "^"} {
				terms := []played{playedIn(boards, board), playedIn(kayles, heap), playedAsWritten(value)}
				at, memo := [3]string{terms[0].Position, terms[1].Position, value}, map[string][]string{}
				left, right := winsByPlay(terms, at, 1, memo), winsByPlay(terms, at, 2, memo)
				want := slices.Sorted(slices.Values(slices.Concat(left, right)))
				e := must(tablebase.Evaluate([]tablebase.Term{terms[0].Term, terms[1].Term, terms[2].Term}, 0))
				var got []string
				for _, m := range e.Moves {
					got = append(got, fmt.Sprint(*m.Player, m.Term, m.Name))
				}
				class := [2][2]tablebase.Outcome{{"P", "R"}, {"L", "N"}}[min(len(left), 1)][min(len(right), 1)]
				if slices.Sort(got); !slices.Equal(got, want) || e.Outcome != class || e.Grundy != nil || e.MovesTruncated {
					t.Errorf("%v is %s with the wins %v, want %s and %v", at, e.Outcome, got, class, want)
				}
			}
		}
	}
}

func written(values ...string) (terms []tablebase.Term) {
	for _, text := range values {
		terms = append(terms, tablebase.Term{Form: text})
	}
	return terms
}

func TestWrittenOptionsOfAnImpartialGame(t *testing.T) {
	// {*0,*2} is *1, but keeps its move up to *2.
	e := must(tablebase.Evaluate(append(written("{*0,*2}"), tablebase.Term{Nimber: 2}), 0))
	if *e.Grundy != 3 || e.Canonical.Value != "*3" || len(e.Moves) != 2 || e.Moves[0].To != "*2" || e.Moves[1].To != "*1" || e.Moves[0].Player != nil {
		t.Errorf("got %+v", e)
	}
}

func TestHugeHeapsInPartisanSums(t *testing.T) {
	heap := tablebase.Term{Table: open(t, "kayles max=200"), Position: "1000000000000000000"} // *1, as 4 pins are
	if e := must(tablebase.Evaluate(append(written("1/2"), heap), 5)); e.Canonical.Value != "1/2*" || len(e.Moves) != 5 || !e.MovesTruncated {
		t.Errorf("got %+v", e)
	}
	// The numbers cancel, so the one win in the nimber is to *0.
	e := must(tablebase.Evaluate(written("1", "-1", "*1000000"), 0))
	if e.Canonical.Value != "*1000000" || len(e.Moves) != 2 || e.Moves[0].To != "*0" || e.MovesTruncated {
		t.Errorf("got %+v", e)
	}
}

func TestCompare(t *testing.T) {
	for _, c := range [][3]string{{"^", "*", "<>"}, {"^", "*2", ">"}, {"Tiny(1)", "^", "<"}, {"{^|v}", "*", "="}} {
		got := must(tablebase.Compare(written(c[0]), written(c[1])))
		if got.Relation != conway.Relation(c[2]) || got.Equivalent != (c[2] == "=") || got.Left != nil || got.Right != nil || got.Witness != nil {
			t.Errorf("%v: got %+v", c, got)
		}
	}
	if got := must(tablebase.Compare(written("{0,*}"), []tablebase.Term{{Nimber: 3}})); got.Relation != conway.Confused || *got.Witness != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestPartisanTermsThatAreRefused(t *testing.T) {
	board := tablebase.Term{Table: openGame(t, game("domineering rows=2 cols=2"), games.Canonical, catalog.Resolve)}
	for _, term := range []tablebase.Term{board, {Form: "1/2"}} {
		_, err := tablebase.Sum([]tablebase.Term{term}, 0)
		wantError(t, err, tablebase.ErrUnsupported, "term 1")
	}
	_, err := tablebase.Evaluate([]tablebase.Term{board, {Nimber: 1 << 40}}, 0)
	wantError(t, err, tablebase.ErrUnsupported, "too large")
	_, err = tablebase.Evaluate(written("{1|"), 0)
	wantError(t, err, tablebase.ErrIllegal, "found the end")
}
