package conway_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mexbase/mexbase/games/conway"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func unlimited() *conway.Arena {
	a := conway.NewArena()
	a.Allow(1 << 60)
	return a
}

// A tree is a game as it is played, with nothing simplified or remembered.
type tree [2][]*tree

func (g *tree) atMost(h *tree) bool {
	return !slices.ContainsFunc(g[0], h.atMost) && !slices.ContainsFunc(h[1], func(o *tree) bool { return o.atMost(g) })
}

func (g *tree) plus(h *tree) *tree {
	var sum tree
	for s := range sum {
		for _, o := range g[s] {
			sum[s] = append(sum[s], o.plus(h))
		}
		for _, o := range h[s] {
			sum[s] = append(sum[s], g.plus(o))
		}
	}
	return &sum
}

func (g *tree) String() string {
	var sides [2][]string
	for s, options := range g {
		for _, o := range options {
			sides[s] = append(sides[s], o.String())
		}
	}
	return "{" + strings.Join(sides[0], ",") + "|" + strings.Join(sides[1], ",") + "}"
}

func randomTree(r *rand.Rand, depth int) *tree {
	var g tree
	for s := range g {
		for range min(depth, 1) * [...]int{0, 1, 1, 2, 2}[r.IntN(5)] {
			g[s] = append(g[s], randomTree(r, max(depth-1-r.IntN(2), 0)))
		}
	}
	return &g
}

func relation(atMost, atLeast bool) conway.Relation {
	return map[[2]bool]conway.Relation{
		{true, true}: conway.Equal, {true, false}: conway.Less, {false, true}: conway.Greater, {false, false}: conway.Confused,
	}[[2]bool{atMost, atLeast}]
}

func TestAgreesWithPlay(t *testing.T) {
	r, a := rand.New(rand.NewPCG(1, 2)), unlimited()
	outcomes := map[conway.Relation]conway.Outcome{conway.Equal: "P", conway.Less: "R", conway.Greater: "L", conway.Confused: "N"}
	for i := range 3000 {
		g, h := randomTree(r, 3+i%4), randomTree(r, 3)
		f, e := must(a.Parse(g.String())), must(a.Parse(h.String()))
		if got, want := must(f.Compare(e)), relation(g.atMost(h), h.atMost(g)); got != want {
			t.Fatalf("%v %s %v, want %s", g, got, h, want)
		}
		if want := outcomes[relation(g.atMost(&tree{}), (&tree{}).atMost(g))]; f.Outcome() != want {
			t.Fatalf("%v is %s, want %s", g, f.Outcome(), want)
		}
		if i%20 == 0 && must(f.Add(e)) != must(a.Parse(g.plus(h).String())) {
			t.Fatalf("%v + %v is not %v", f, e, must(f.Add(e)))
		}
	}
}

// antichains calls visit with every set of forms of which no two are comparable.
func antichains(chosen, rest []conway.Form, visit func([]conway.Form)) {
	visit(slices.Clone(chosen))
	for i, f := range rest {
		if !slices.ContainsFunc(chosen, func(g conway.Form) bool { return must(f.Compare(g)) != conway.Confused }) {
			antichains(append(chosen, f), rest[i+1:], visit)
		}
	}
}

func nextDay(a *conway.Arena, older []conway.Form) (born []conway.Form) {
	var sets [][]conway.Form
	antichains(nil, older, func(set []conway.Form) { sets = append(sets, set) })
	seen := map[conway.Form]bool{}
	for _, left := range sets {
		for _, right := range sets {
			if f := must(a.Make(left, right)); !seen[f] {
				seen[f], born = true, append(born, f)
			}
		}
	}
	return born
}

func TestGamesBornByDay(t *testing.T) {
	a := unlimited()
	born := []conway.Form{a.Zero()}
	for day, want := range []int{4, 22, 1474} {
		if born = nextDay(a, born); len(born) != want {
			t.Fatalf("%d games are born by day %d, want %d", len(born), day+1, want)
		}
	}
}

// samples returns games born by day 3, and hotter ones made of them.
func samples(a *conway.Arena) func() conway.Form {
	r, forms := rand.New(rand.NewPCG(3, 4)), nextDay(a, nextDay(a, nextDay(a, []conway.Form{a.Zero()})))
	for _, text := range []string{"5/8", "-7", "^3*2", "*3", "Tiny(1/4)", "{9/2|-3}", "^<2>", "{4|1||-1/2|-6}"} {
		for range 100 {
			forms = append(forms, must(a.Parse(text)))
		}
	}
	pick := func() conway.Form { return forms[r.IntN(len(forms))] }
	return func() conway.Form {
		if r.IntN(3) > 0 {
			return pick()
		}
		return must(a.Make([]conway.Form{pick(), pick()}, []conway.Form{pick()}))
	}
}

func TestPartiallyOrderedGroup(t *testing.T) {
	a := unlimited()
	next := samples(a)
	add := func(f, g conway.Form) conway.Form { return must(f.Add(g)) }
	for range 400 {
		f, g, h := next(), next(), next()
		order := must(f.Compare(g))
		for law, holds := range map[string]bool{
			"identity":          add(f, a.Zero()) == f,
			"inverse":           add(f, f.Neg()) == a.Zero(),
			"commutativity":     add(f, g) == add(g, f),
			"associativity":     add(add(f, g), h) == add(f, add(g, h)),
			"negative of a sum": add(f, g).Neg() == add(f.Neg(), g.Neg()),
			"translation":       must(add(f, h).Compare(add(g, h))) == order,
			"reversal":          must(g.Neg().Compare(f.Neg())) == order,
			"transitivity":      order == conway.Confused || must(g.Compare(h)) != order || must(f.Compare(h)) == order,
		} {
			if !holds {
				t.Fatalf("%s fails for %v, %v and %v", law, f, g, h)
			}
		}
	}
}

func TestTextIsReadBack(t *testing.T) {
	a, other := unlimited(), unlimited()
	next := samples(a)
	for range 1000 {
		f := must(next().Add(next()))
		text := must(f.Text())
		if must(a.Parse(text)) != f || must(other.Parse(text)).String() != text {
			t.Fatalf("%s is read as %v", text, must(other.Parse(text)))
		}
	}
}

func rat(x conway.Number) *big.Rat {
	r, _ := new(big.Rat).SetString(x.String())
	return r
}

// cool taxes each move by t, which must be below every temperature that matters, or
// else it is the mean that counts: the definition of cooling, by arithmetic alone.
func cool(a *conway.Arena, f conway.Form, t conway.Form, limit *big.Rat) conway.Form {
	if graph := must(f.Thermograph()); rat(graph.Temperature).Cmp(limit) < 0 {
		return must(a.NumberUpStar(conway.NumberUpStar{Number: graph.Mean}))
	}
	var options [2][]conway.Form
	for s, tax := range []conway.Form{t.Neg(), t} {
		for _, o := range must(f.Options(conway.Side(s))) {
			options[s] = append(options[s], must(cool(a, o, t, limit).Add(tax)))
		}
	}
	return must(a.Make(options[0], options[1]))
}

func TestThermographs(t *testing.T) {
	a := unlimited()
	next := samples(a)
	for range 400 {
		f, g := next(), next()
		sum := must(f.Add(g))
		p, q, both := must(f.Thermograph()), must(g.Thermograph()), must(sum.Thermograph())
		if want := new(big.Rat).Add(rat(p.Mean), rat(q.Mean)); rat(both.Mean).Cmp(want) != 0 {
			t.Fatalf("the mean of %v + %v is %v, want %v", f, g, both.Mean, want)
		}
		if both.Temperature.Compare(p.Temperature) > 0 && both.Temperature.Compare(q.Temperature) > 0 {
			t.Fatalf("%v + %v is hotter than both", f, g)
		}
		// Cooled to a corner, a game has that corner for its stop.
		for s, wall := range both.Walls {
			for _, c := range wall {
				cooled := cool(a, sum, must(a.Parse(c.Temperature.String())), rat(c.Temperature))
				if stop := must(cooled.Thermograph()).Walls[s][0].Value; stop != c.Value {
					t.Fatalf("%v cooled by %v stops at %v, but its wall is at %v", sum, c.Temperature, stop, c.Value)
				}
			}
			if top := wall[len(wall)-1]; top.Value != both.Mean || rat(both.Temperature).Sign() >= 0 && top.Temperature != both.Temperature {
				t.Fatalf("a wall of %v ends at %v", sum, top)
			}
		}
	}
}

func TestFates(t *testing.T) {
	a := unlimited()
	next := samples(a)
	seen := map[conway.Reason]int{}
	for range 1000 {
		options := [2][]conway.Form{{next(), next(), next()}, {next(), next()}}
		f := must(a.Make(options[0], options[1]))
		for s, worse := range []conway.Relation{conway.Less, conway.Greater} {
			side := conway.Side(s)
			for i, fate := range must(f.Fates(side, options[s])) {
				o := options[s][i]
				seen[fate.Reason]++
				sound := fate.Reason == conway.Kept && slices.Contains(must(f.Options(side)), o) ||
					fate.Reason == conway.Dominated && must(o.Compare(fate.By)) == worse ||
					fate.Reason == conway.Reversed && slices.Contains(must(o.Options(side.Other())), fate.By) &&
						(fate.By == f || must(fate.By.Compare(f)) == worse)
				if !sound {
					t.Fatalf("in %v, %v has the fate %v", options, o, fate)
				}
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("the fates were %v", seen)
	}
}
