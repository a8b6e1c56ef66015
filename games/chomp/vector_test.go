package chomp

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomEntries[T entry](random *rand.Rand, n int) []T {
	entries := make([]T, n)
	for i := range entries {
		entries[i] = T(random.Uint32())
	}
	return entries
}

// randomWords sets each bit with the chance 1 - 2^-density.
func randomWords(random *rand.Rand, n, density int) []uint64 {
	words := make([]uint64, n)
	for i := range n * density {
		words[i%n] |= random.Uint64()
	}
	return words
}

func TestOrBitsAgainstSingleBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 20 {
			src, got := randomWords(random, 24, 1), randomWords(random, 24, 1)
			want := slices.Clone(got)
			to, from, n := random.Uint64N(200), random.Uint64N(200), 1+random.Uint64N(10<<random.IntN(8))
			orBits(got, to, src, from, n)
			for i := range n {
				want[(to+i)/64] |= src[(from+i)/64] >> ((from + i) % 64) & 1 << ((to + i) % 64)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%d bits from %d to %d", n, from, to)
			}
		}
	})
}

func TestVectorWordsAgainstGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 40; n++ {
		for shift := range uint64(64) {
			src, got := randomWords(random, n+1, 1), randomWords(random, n+4, 1)
			want := slices.Clone(got)
			orShifted(got[:n], src, shift)
			orShiftedGo(want[:n], src, shift)
			if n%4 == 0 {
				orWords(got[:n], src)
				orWordsGo(want[:n], src)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%d words, shift %d", n, shift)
			}
		}
	}
}

// exercise makes the same random calls for the same seed.
func exercise(s summarizer, b *board, seed uint64) (fits bool) {
	random := rand.New(rand.NewPCG(seed, 1))
	sources := make([]uint64, random.IntN(40))
	for i := range sources {
		sources[i] = random.Uint64N(150)
	}
	s.absorb(random.Uint64N(100), 1+random.Uint64N(100), sources)
	s.merge(100+random.Uint64N(100), random.Uint64N(30), 1+random.Uint64N(70))
	height, width := 2+random.IntN(3), 2+random.IntN(4)
	return s.solveLeaf(random.Uint64N(100), b.count(b.rows-height, width), random.Uint64N(100), height, width)
}

func TestVectorSummariesAgainstGo(t *testing.T) {
	b := newBoard(5, 5)
	plans, sieves := newLeaves(&b, planLeafSize, newLeafPlans), newLeaves(&b, sieveLeafSize, newSieve)
	rapid.Check(t, func(t *rapid.T) {
		seed, density := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 7).Draw(t, "density")
		var sets [2]*valueSets[uint8]
		for i := range 2 {
			random := rand.New(rand.NewPCG(seed, 0))
			sets[i] = &valueSets[uint8]{sets: randomWords(random, 4*300, density), words: 4, column: randomEntries[uint8](random, 300), plans: plans}
		}
		// A leaf may use up its own sets, so they are compared through its values.
		if exercise(sets[0], &b, seed) != exercise(vectorized(sets[1]), &b, seed) || !slices.Equal(sets[0].column, sets[1].column) {
			t.Error("the Grundy values differ")
		}
		if !bestOptionsAgree[uint8](&b, sieves, seed) || !bestOptionsAgree[uint16](&b, sieves, seed) {
			t.Error("the remotenesses differ")
		}
	})
}

func TestVectorRowsAgainstGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, words, n := rapid.Uint64().Draw(t, "seed"), 4*rapid.IntRange(1, 4).Draw(t, "vectors"), rapid.IntRange(1, 20).Draw(t, "positions")
		density := rapid.IntRange(1, 5).Draw(t, "density")
		plain := &valueSets[uint16]{solveRow: solveRowGo[uint16]}
		var values [2][]uint16
		var sets [2][]uint64
		var fit [2]bool
		for i, s := range [2]summarizer{plain, vectorized(plain)} {
			values[i], sets[i] = make([]uint16, n), randomWords(rand.New(rand.NewPCG(seed, 0)), (2*n+1)*words, density)
			fit[i] = s.(*valueSets[uint16]).solveRow(values[i], sets[i][:n*words], sets[i][n*words:2*n*words], sets[i][2*n*words:])
		}
		if fit[0] != fit[1] || !slices.Equal(values[0], values[1]) || !slices.Equal(sets[0], sets[1]) {
			t.Errorf("got %v, %v; want %v, %v, and the same sets", values[1], fit[1], values[0], fit[0])
		}
	})
}

func bestOptionsAgree[T entry](b *board, sieves *leaves[*sieve], seed uint64) bool {
	var best [2]*bestOptions[T]
	for i := range best {
		random := rand.New(rand.NewPCG(seed, 0))
		best[i] = &bestOptions[T]{merits: randomEntries[T](random, 300), column: randomEntries[T](random, 300), sieves: sieves}
	}
	return exercise(best[0], b, seed) == exercise(vectorized(best[1]), b, seed) &&
		slices.Equal(best[0].column, best[1].column) && slices.Equal(best[0].merits, best[1].merits)
}
