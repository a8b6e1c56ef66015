package tablebase_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/catalog"
	"github.com/mexbase/mexbase/tablebase"
)

// An oracle solves a game by plain recursion on its text, with no keys and no table.
type oracle struct {
	game  games.Game
	known map[games.Position]truth
}

// A truth is for the player to move. Outside scoring games, worth is +1, 0 or -1.
type truth struct {
	worth                        int64
	grundy, remoteness, distance uint64
	over                         bool
}

func (o *oracle) worthOf(m games.Move) int64 {
	if m.Again {
		return m.Points - m.Conceded + o.solve(m.To).worth
	}
	return m.Points - m.Conceded - o.solve(m.To).worth
}

// compare orders moves from the best; timed says whether their length counts.
func (o *oracle) compare(a, b games.Move, timed bool) int {
	byWorth := cmp.Compare(o.worthOf(b), o.worthOf(a))
	if byWorth != 0 || !timed {
		return byWorth
	}
	return int(o.worthOf(a)) * cmp.Compare(o.solve(a.To).remoteness, o.solve(b.To).remoteness)
}

func (o *oracle) solve(p games.Position) truth {
	if t, ok := o.known[p]; ok {
		return t
	}
	kind, moves := o.game.Rules().Kind, must(o.game.Moves(p))
	t := truth{over: len(moves) == 0, worth: map[games.Kind]int64{games.Normal: -1, games.WinDrawLoss: -1, games.Misere: 1, games.Poisoned: 1}[kind]}
	if ender, ok := o.game.(games.Ender); ok && t.over && !kind.Impartial() {
		t.worth = must(ender.End(p))
	}
	if !t.over {
		best := slices.MinFunc(moves, func(a, b games.Move) int { return o.compare(a, b, kind != games.Scoring) })
		t.worth, t.remoteness = o.worthOf(best), o.solve(best.To).remoteness+1
	}
	seen := map[uint64]bool{}
	for _, m := range moves {
		after := o.solve(m.To)
		t.distance = max(t.distance, after.distance+1)
		if kind != games.Poisoned || !after.over {
			seen[after.grundy] = true
		}
	}
	for seen[t.grundy] {
		t.grundy++
	}
	o.known[p] = t
	return t
}

func resultOf(margin int64) tablebase.Result {
	return []tablebase.Result{tablebase.Loss, tablebase.Draw, tablebase.Win}[cmp.Compare(margin, 0)+1]
}

func show[T any](p *T) string {
	if p == nil {
		return "null"
	}
	return fmt.Sprint(*p)
}

func showIf(held bool, v any) string {
	if !held {
		return "null"
	}
	return fmt.Sprint(v)
}

// A walk checks the answers along every line of play, up to a number of positions.
type walk struct {
	*testing.T
	oracle
	table   *tablebase.Table
	values  games.Values
	visited map[games.Position]bool
}

// check gets to p by playing after, so that the table must keep the turn and the points.
func (w *walk) check(from, after string, p games.Position, toMove games.Player, points [2]int64) {
	if w.visited[p] || len(w.visited) >= 150 || w.Failed() {
		return
	}
	w.visited[p] = true
	q := tablebase.Query{Position: from, After: after}
	a, want, kind := must(w.table.Lookup(q)), w.solve(p), w.game.Rules().Kind
	scoring, lead, sign := kind == games.Scoring, points[toMove-1]-points[toMove.Other()-1], int64(3-2*toMove)
	var outcome tablebase.Outcome
	if kind.Impartial() {
		outcome = map[int64]tablebase.Outcome{1: tablebase.N, -1: tablebase.P}[want.worth]
	}
	got := fmt.Sprintln(a.Position, a.Result, a.Outcome, a.ToMove, a.Minimax, show(a.Grundy), show(a.Score), show(a.Remoteness), show(a.Distance), show(a.Points), show(a.FinalMargin))
	wanted := fmt.Sprintln(p, resultOf(lead+want.worth), outcome, toMove, cmp.Compare(sign*(lead+want.worth), 0),
		showIf(w.values.Has(games.Grundy) && (kind != games.Poisoned || !want.over), want.grundy), showIf(scoring, want.worth),
		showIf(w.values.Has(games.Remoteness) && want.worth != 0, want.remoteness), want.distance,
		showIf(scoring, points), showIf(scoring, sign*(lead+want.worth)))
	if got != wanted {
		w.Fatalf("after %q:\n got %swant %s", after, got, wanted)
	}
	if e := must(w.table.Explain(q)); e.Steps[len(e.Steps)-1].Conclusion == "" {
		w.Errorf("after %q the explanation concludes nothing", after)
	}

	timed := w.values.Has(games.Remoteness)
	moves := must(w.game.Moves(p))
	slices.SortStableFunc(moves, func(a, b games.Move) int { return w.compare(a, b, timed) })
	if len(a.Moves) != len(moves) || a.MovesTruncated {
		w.Fatalf("after %q: %d moves; want %d", after, len(a.Moves), len(moves))
	}
	for i, m := range moves {
		next, nextPoints := toMove.Other(), points
		if m.Again {
			next = toMove
		}
		nextPoints[toMove-1] += m.Points
		nextPoints[toMove.Other()-1] += m.Conceded
		name, listed := cmp.Or(m.Name, string(m.To)), a.Moves[i]
		got := fmt.Sprintln(listed.Name, listed.To, listed.Result, listed.Best, listed.After.ToMove, show(listed.After.Points), show(listed.After.Score))
		wanted := fmt.Sprintln(name, m.To, resultOf(lead+w.worthOf(m)), w.compare(m, moves[0], timed) == 0, next, showIf(scoring, nextPoints), showIf(scoring, w.solve(m.To).worth))
		if got != wanted {
			w.Fatalf("after %q, move %d:\n got %swant %s", after, i, got, wanted)
		}
		if b := must(w.table.Lookup(listed.Next())); b.Position != m.To || b.Minimax != listed.Result.Sign()*int(sign) {
			w.Fatalf("after %q, move %s: Next gives %s with minimax %d", after, name, b.Position, b.Minimax)
		}
		w.check(from, after+" "+tablebase.QuoteMove(name), m.To, next, nextPoints)
	}
}

func TestLookupAgreesWithPlainRecursion(t *testing.T) {
	for _, c := range []struct {
		game, from string
		values     games.Values
	}{
		{game: "chomp rows=3 cols=4"},
		{game: "chomp rows=4 cols=3", values: games.Outcome},
		{game: "kayles max=12", from: "3,5,1,2,4"},
		{game: "lasker max=6", from: "2,6"},
		{game: "kayles total=9 misere=true"},
		{game: "nim total=8", from: "1,4,3"},
		{game: "wythoff max=6"},
		{game: "divisors n=12"},
		{game: "graph family=path:5"},
		{game: "graph family=grid:2x3 cover=first"},
		{game: "node-kayles family=grid:3x3"},
		{game: "cram rows=3 cols=4"},
		{game: "domineering rows=3 cols=3"},
		{game: "mnk rows=2 cols=4 k=3"},
		{game: "dots-and-boxes rows=1 cols=2"},
		{game: "explicit file=../data/graphs/coins.csv"},
		{game: "script file=../data/rules/toads-and-frogs.star"},
	} {
		t.Run(c.game, func(t *testing.T) {
			g := game(c.game)
			table := openGame(t, g, c.values, catalog.Resolve)
			w := walk{T: t, oracle: oracle{g, map[games.Position]truth{}}, table: table, visited: map[games.Position]bool{}}
			for _, name := range table.Info().Values {
				w.values |= must(games.ParseValues(name))
			}
			start := g.Start()
			if c.from != "" {
				start = must(g.Parse(c.from))
			}
			w.check(c.from, "", start, 1, [2]int64{})

			var plies uint64
			for m, err := range table.Line(tablebase.Query{Position: c.from}) {
				if plies++; err != nil || !m.Best || plies > w.solve(start).distance {
					t.Fatalf("ply %d of the line is %+v, %v", plies, m, err)
				}
			}
			if want := w.solve(start); plies == 0 || w.values.Has(games.Remoteness) && want.worth != 0 && plies != want.remoteness {
				t.Errorf("the line has %d plies; the remoteness is %d", plies, want.remoteness)
			}
		})
	}
}
