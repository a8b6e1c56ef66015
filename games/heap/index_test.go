package heap

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

func TestPublishedSequences(t *testing.T) {
	for _, row := range ruletest.Published(t, "heap_sequences.tsv") {
		first, want := number(t, row[2]), strings.Split(row[3], ",")
		got, _ := solveIndex(upTo(t, row[0], first+len(want)-1))
		for i, text := range want {
			if got[first+i] != uint64(number(t, text)) {
				t.Fatalf("%s: heap %d has value %d; %s says %s", row[0], first+i, got[first+i], row[1], text)
			}
		}
	}
}

func TestPublishedMisereOutcomes(t *testing.T) {
	for _, row := range ruletest.Published(t, "misere_heaps.tsv") {
		g := inAll(t, row[0], len(row[1])-1, "misere=true")
		_, lost := solveIndex(g)
		for heap, want := range row[1] {
			if got := lost[rankOf(t, g, positionOf(uint64(heap)))]; got != (want == 'P') {
				t.Errorf("misère %s: heap %d is P: %v; want %c", row[0], heap, got, want)
			}
		}
	}
}

func TestSinglesAgreeWithPlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := anyGame().Draw(t, "game")
		got, _ := solveIndex(upTo(t, word, 90))
		if want := plainValues(word, 90); !slices.Equal(got, want) {
			t.Fatalf("values are %v; want %v", got, want)
		}
	})
}

// Every option, move and distance of every small position.
func TestTotalsAgreeWithPlainRules(t *testing.T) {
	check := func(t fataler, word string, total int) {
		g := inAll(t, word, total)
		distance := map[games.Position]uint64{}
		for rank := range g.Shape().Size {
			k := games.Key{Lo: rank}
			p := g.Position(k)
			checkOptions(t, word, g, k)
			for to := range plainMoves(word, p) {
				distance[p] = max(distance[p], distance[to]+1)
			}
			if g.Shape().LayerIsDistance && g.Layer(k) != distance[p] {
				t.Fatalf("%s: %s is in layer %d, but its distance is %d", word, p, g.Layer(k), distance[p])
			}
		}
	}
	for _, word := range someGames {
		check(t, word, 11)
	}
	rapid.Check(t, func(t *rapid.T) { check(t, anyCode().Draw(t, "code"), 7) })
}

func TestLargeTotalsAgreeWithPlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := anyGame().Draw(t, "game")
		g := inAll(t, word, rapid.SampledFrom([]int{30, 60, maxTotal}).Draw(t, "total"))
		last := g.Shape().Size - 1
		rank := rapid.Uint64Range(0, last).Draw(t, "rank")
		checkOptions(t, word, g, games.Key{Lo: rank})
		checkOptions(t, word, g, games.Key{Lo: last - rank})
	})
	// The most sizes that one position can have.
	g := inAll(t, "0.77", maxTotal)
	checkOptions(t, "0.77", g, games.Key{Lo: rankOf(t, g, "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,40")})
}

func checkOptions(t fataler, word string, g *totals, k games.Key) {
	p := g.Position(k)
	if rank := rankOf(t, g, p); rank != k.Lo {
		t.Fatalf("rank %d is %s, whose rank is %d", k.Lo, p, rank)
	}
	want := plainMoves(word, p)
	options, _ := g.Options(k, nil)
	got := map[games.Position]bool{}
	for _, o := range options {
		if got[g.Position(o.Key)] = true; o.Key.Lo >= k.Lo || g.Layer(o.Key) >= g.Layer(k) {
			t.Fatalf("%s: the option %s is not below %s", word, g.Position(o.Key), p)
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("%s: the options of %s are %v; want %v", word, p, got, want)
	}
	moves, err := g.Moves(p)
	clear(got)
	for _, m := range moves {
		got[sorted(heapsOf(m.To))] = true
	}
	if err != nil || !maps.Equal(got, want) {
		t.Fatalf("%s: the moves of %s are %v, %v; want %v", word, p, moves, err, want)
	}
}

// The sizes are sums of partition numbers, OEIS A000070.
func TestTotalSizes(t *testing.T) {
	for total, want := range map[int]uint64{0: 1, 1: 2, 5: 19, 10: 139, 20: 2714, 60: 6639349} {
		if got := inAll(t, "nim", total).Shape().Size; got != want {
			t.Errorf("--total %d has %d positions; want %d", total, got, want)
		}
	}
}

func TestNamedGamesKnowTheirDistance(t *testing.T) {
	for _, spec := range Specs() {
		g, err := spec.Make(games.Args{Params: spec.Example})
		if err != nil || spec.Name != "octal" && !g.(games.Indexed).Shape().LayerIsDistance {
			t.Errorf("%s: the layer is not the distance (error %v)", spec.Name, err)
		}
	}
}

// A --total table assumes nothing about sums, so it tests the theory of them.
func TestSpragueGrundy(t *testing.T) {
	const total = 14
	rapid.Check(t, func(t *rapid.T) {
		word := anyGame().Draw(t, "game")
		g := inAll(t, word, total)
		whole, _ := solveIndex(g)
		single, _ := solveIndex(upTo(t, word, total))
		value := func(heaps ...[]uint64) uint64 { return whole[rankOf(t, g, positionOf(slices.Concat(heaps...)...))] }
		half := inAll(t, word, total/2).Shape().Size
		other := heapsOf(g.Position(games.Key{Lo: rapid.Uint64Range(0, half-1).Draw(t, "other")}))
		for rank, got := range whole {
			heaps := heapsOf(g.Position(games.Key{Lo: uint64(rank)}))
			var sum uint64
			for _, heap := range heaps {
				sum ^= single[heap]
			}
			switch {
			case got != sum:
				t.Fatalf("%v solved whole is *%d, but its heaps add up to *%d", heaps, got, sum)
			case uint64(rank) >= half:
			case value(heaps, heaps) != 0:
				t.Fatalf("%v twice over is not P", heaps)
			case got == 0 && value(heaps, other) != value(other):
				t.Fatalf("adding the P-position %v changes %v", heaps, other)
			}
		}
	})
}

func TestProofBounds(t *testing.T) {
	for _, c := range []struct {
		word                    string
		period, preperiod, want uint64
	}{
		{"0.77", 12, 71, 168}, {"0.770", 12, 0, 28}, {"0.137", 34, 52, 175}, {"4.0", 2, 1, 6}, {"4.07", 3, 5, 18},
		{"0.33", 3, 0, 10}, {"0.0", 1, 0, 4}, {"{1,2}", 3, 0, 6}, {"{4,1,3}", 7, 9, 20},
	} {
		if got, ok := upTo(t, c.word, 1).ProofBound(games.Period{Period: c.period, Preperiod: c.preperiod}); !ok || got != c.want {
			t.Errorf("%+v: the bound is %d, %v", c, got, ok)
		}
	}
	if got, _ := upTo(t, "0.77", 1).ProofBound(games.Period{Period: 1 << 63, Preperiod: 1 << 63}); got <= maxHeap {
		t.Errorf("the bound of a huge period wraps round to %d", got)
	}
	for _, word := range []string{"nim", "lasker", "grundy", "subtract-square"} {
		if _, ok := upTo(t, word, 1).ProofBound(games.Period{Period: 1}); ok {
			t.Errorf("%s claims a periodicity theorem", word)
		}
	}
}

// Each code is cut off at the very first length that proves a period, where a
// bound that is too low would show.
func TestProvedPeriodsHold(t *testing.T) {
	check := func(t fataler, word string) {
		g, values := upTo(t, word, 1), plainValues(word, 500)
		for n := 1; n <= 100; n++ {
			period, ok := provedPeriod(g, values[:n])
			if !ok {
				continue
			}
			for heap, v := range values {
				if v != values[period.Reduce(uint64(heap))] {
					t.Fatalf("%s: %d values prove %+v, but heap %d breaks it", word, n, period, heap)
				}
			}
			return
		}
	}
	for i := range 128 {
		check(t, string([]byte{"04"[i/64], '.', '0' + byte(i/8%8), '0' + byte(i%8)}))
	}
	rapid.Check(t, func(t *rapid.T) { check(t, anyGame().Draw(t, "game")) })
}

func BenchmarkTotalOptions(b *testing.B) {
	g := inAll(b, "0.77", 60, "misere=true")
	var options []games.Option
	count := 0
	for rank := uint64(0); b.Loop(); rank++ {
		options, _ = g.Options(games.Key{Lo: (rank>>10*1000003 + rank&1023) % g.Shape().Size}, options[:0])
		count += len(options)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(count), "ns/option")
}
