package heap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// The tests name a game by one word: an octal code, a set in braces, or its name.
var someGames = []string{
	"nim", "lasker", "grundy", "subtract-square", "{1,3,4}", "{2,5}",
	"0.77", "0.137", "0.07", "0.6", "0.0", "4.0", "4.07", "4.1", "4.7", "0.04", "0.4", "0.161", "0.026", "0.1377",
}

type fataler interface{ Fatalf(string, ...any) }

// build makes a game from flags such as "max=10".
func build(name string, flags ...string) (games.Game, error) {
	i := slices.IndexFunc(Specs(), func(s games.Spec) bool { return s.Name == name })
	return Specs()[i].Make(ruletest.Args(strings.Join(flags, " ")))
}

func mustBuild(t fataler, word string, flags ...string) games.Indexed {
	switch word[0] {
	case '0', '4':
		word, flags = "octal", append(flags, "code="+word)
	case '{':
		word, flags = "subtract", append(flags, "set="+word)
	}
	g, err := build(word, flags...)
	if err != nil {
		t.Fatalf("%s %v: %v", word, flags, err)
	}
	return g.(games.Indexed)
}

func upTo(t fataler, word string, n int) *singles {
	return mustBuild(t, word, fmt.Sprint("max=", n)).(*singles)
}

func inAll(t fataler, word string, n int, flags ...string) *totals {
	return mustBuild(t, word, append(flags, fmt.Sprint("total=", n))...).(*totals)
}

func anyCode() *rapid.Generator[string] { return rapid.StringMatching(`[04]\.[0-7]{1,4}`) }

func anyGame() *rapid.Generator[string] {
	return rapid.OneOf(anyCode(), rapid.StringMatching(`\{[1-9](,[1-9][0-9]?){0,3}\}`), rapid.SampledFrom(someGames))
}

// plainOptions is the rules again, from their statement and with none of the
// package's code. It passes visit what each move leaves, with 0 for no heap.
func plainOptions(word string, n int, visit func(a, b int)) {
	allow := func(k, digit int) {
		if k == n && digit&1 != 0 {
			visit(0, 0)
		}
		if k < n && digit&2 != 0 {
			visit(0, n-k)
		}
		for a := 1; digit&4 != 0 && a+a <= n-k; a++ {
			if word != "grundy" || a+a != n {
				visit(a, n-k-a)
			}
		}
	}
	switch {
	case word == "grundy":
		allow(0, 4)
	case word == "nim" || word == "lasker":
		if word == "lasker" {
			allow(0, 4)
		}
		for k := 1; k <= n; k++ {
			allow(k, 3)
		}
	case word == "subtract-square":
		for k := 1; k*k <= n; k++ {
			allow(k*k, 3)
		}
	case word[0] == '{':
		members := strings.Split(word[1:len(word)-1], ",")
		for k := 1; k <= min(n, 999); k++ {
			if slices.Contains(members, strconv.Itoa(k)) {
				allow(k, 3)
			}
		}
	default:
		for k, digit := range strings.Replace(word, ".", "", 1) {
			allow(k, int(digit-'0'))
		}
	}
}

// plainValues returns the Grundy values of the heaps 0 to last.
func plainValues(word string, last int) []uint64 {
	values := make([]uint64, last+1)
	seenAt := make([]int, 4*last+4)
	for n := 1; n <= last; n++ {
		plainOptions(word, n, func(a, b int) { seenAt[values[a]^values[b]] = n })
		for seenAt[values[n]] == n {
			values[n]++
		}
	}
	return values
}

// sorted is the one spelling of a collection of heaps: largest first.
func sorted(heaps []uint64) games.Position {
	heaps = slices.Sorted(slices.Values(heaps))
	slices.Reverse(heaps)
	return positionOf(heaps...)
}

// plainMoves returns the set of positions that p can move to.
func plainMoves(word string, p games.Position) map[games.Position]bool {
	to := map[games.Position]bool{}
	heaps := heapsOf(p)
	for i, heap := range heaps {
		plainOptions(word, int(heap), func(a, b int) {
			to[sorted(slices.Concat(heaps[:i], heaps[i+1:], []uint64{uint64(a), uint64(b)}))] = true
		})
	}
	return to
}

// solveIndex works through an index in rank order, as the general solver does.
func solveIndex(g games.Indexed) (grundy []uint64, misereP []bool) {
	size := g.Shape().Size
	grundy, misereP = make([]uint64, size), make([]bool, size)
	var options []games.Option
	for rank := range size {
		options, _ = g.Options(games.Key{Lo: rank}, options[:0])
		seen := make([]bool, len(options)+1)
		misereP[rank] = len(options) > 0
		var sum uint64
		for _, o := range options {
			misereP[rank] = misereP[rank] && !misereP[:rank][o.Key.Lo]
			if sum ^= grundy[:rank][o.Key.Lo]; !o.More {
				seen[min(sum, uint64(len(options)))], sum = true, 0
			}
		}
		grundy[rank] = uint64(slices.Index(seen, false))
	}
	return grundy, misereP
}

func rankOf(t fataler, g games.Indexed, p games.Position) uint64 {
	keys, ok := g.Keys(p, nil)
	if !ok || len(keys) != 1 {
		t.Fatalf("Keys(%s) = %v, %v; want one key", p, keys, ok)
	}
	return keys[0].Lo
}

// provedPeriod returns the least period that values prove for g, by trying each.
func provedPeriod(g games.Heaps, values []uint64) (games.Period, bool) {
	for p := 1; p < len(values); p++ {
		e := len(values) - p
		for e > 0 && values[e-1] == values[e-1+p] {
			e--
		}
		period := games.Period{Period: uint64(p), Preperiod: uint64(e)}
		if last, ok := g.ProofBound(period); ok && last < uint64(len(values)) {
			return period, true
		}
	}
	return games.Period{}, false
}

func number(t *testing.T, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}
