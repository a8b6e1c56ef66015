package heap

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/games/internal/ruletest"
)

// bench is a workspace in memory. It moves its column at every call, and spoils
// the old one, so that a solver that holds on to it goes wrong.
type bench struct {
	column         games.Array
	keys, cursor   uint64
	stopAt         uint64
	workers, width int
	memory         int64
}

var errStopped = errors.New("stopped")

func (b *bench) Values() games.Values { return games.Grundy }
func (b *bench) Workers() int         { return max(b.workers, 1) }
func (b *bench) Memory() int64        { return max(b.memory, leastMemory) }
func (b *bench) Cursor() uint64       { return b.cursor }

func (b *bench) Scratch(int64) (games.Array, error) { return games.Array{}, errors.ErrUnsupported }

func (b *bench) Column(_ games.Values, bits int, keys uint64) (games.Array, error) {
	old := b.read()
	clear(b.column.Data)
	b.width, b.keys = max(b.width, bits), max(b.keys, keys)
	b.write(old)
	return b.column, nil
}

func (b *bench) Advance(cursor uint64) error {
	if cursor < b.cursor || cursor > b.keys {
		return fmt.Errorf("the cursor goes from %d to %d, in a column of %d", b.cursor, cursor, b.keys)
	}
	if b.cursor = cursor; b.stopAt > 0 && cursor >= b.stopAt {
		return errStopped
	}
	return nil
}

func (b *bench) read() []uint64 {
	values := make([]uint64, b.keys)
	for i := range values {
		values[i] = word(b.column.Data[i*b.width/8:]) & (1<<b.width - 1)
	}
	return values
}

func (b *bench) write(values []uint64) {
	b.column = games.Array{Data: make([]byte, int(b.keys)*b.width/8+64), Bits: b.width}
	for i, v := range values {
		for j := range b.width / 8 {
			b.column.Data[i*b.width/8+j] = byte(v >> (8 * j))
		}
	}
}

// solveFast goes on from the values given.
func solveFast(t fataler, g *singles, b bench, known []uint64) []uint64 {
	b.cursor, b.keys = uint64(len(known)), uint64(len(known))
	for b.width = max(b.width, 8); slices.Max(append([]uint64{0}, known...)) > 1<<b.width-1; {
		b.width *= 2
	}
	b.write(known)
	if err := g.Solve(&b); err != nil || b.cursor != g.Shape().Size {
		t.Fatalf("%s: stopped at %d: %v", g.rules.Label, b.cursor, err)
	}
	return b.read()
}

func roomy(workers int) bench { return bench{workers: workers, memory: 1 << 30} }

func compare(t fataler, word string, got, want []uint64) {
	for heap := range want {
		if got[heap] != want[heap] {
			t.Fatalf("%s: heap %d has value %d; want %d", word, heap, got[heap], want[heap])
		}
	}
}

func TestFastAgreesFromAnyCursor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := anyGame().Draw(t, "game")
		last := 1500 - rapid.IntRange(0, 1500).Draw(t, "short")
		want := plainValues(word, last)
		b := bench{
			workers: rapid.IntRange(1, 3).Draw(t, "workers"),
			width:   rapid.SampledFrom([]int{8, 16, 32, 64}).Draw(t, "width"),
			memory:  rapid.SampledFrom([]int64{1 << 30, leastMemory}).Draw(t, "memory"),
		}
		compare(t, word, solveFast(t, upTo(t, word, last), b, want[:rapid.IntRange(0, last+1).Draw(t, "cursor")]), want)
	})
}

// These sweep, meet rare heaps on the way, swap classes, or outgrow a byte.
func TestFastAgreesOnLongerRuns(t *testing.T) {
	words, last := []string{"0.16", "0.127", "0.376", "0.354", "0.56", "4.64", "grundy", "0.04", "lasker", "subtract-square"}, 6000
	if ruletest.Long() {
		words, last = nil, 12_000
		for code := range 1024 {
			words = append(words, fmt.Sprintf("%d.%03o", code/512*4, code%512))
		}
	}
	for i, word := range words {
		compare(t, word, solveFast(t, upTo(t, word, last), roomy(1+i%3), nil), plainValues(word, last))
	}
}

// With no room for a sweep, or even for the rare heaps, the sieve only slows down.
func TestSieveInLittleMemory(t *testing.T) {
	want := plainValues("0.156", 3000)
	for _, memory := range []int{64, 1 << 14} {
		s, values := newSieve[uint64](&upTo(t, "0.156", 1).rule, 2, memory), make([]uint64, len(want))
		for next := 0; next < len(values); {
			next, _ = s.extend(values, next)
		}
		if compare(t, "0.156", values, want); s.sweep != nil || s.sparse != (memory > 64) {
			t.Errorf("in %d bytes: sweeping %v, with rare heaps listed %v", memory, s.sweep != nil, s.sparse)
		}
	}
}

// Any parity gives the right values, however badly it suits the game.
func TestAnyParityIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.SampledFrom([]string{"grundy", "0.6", "0.127", "4.04", "0.414"}).Draw(t, "game")
		want := plainValues(word, 600)
		s := newSieve[uint64](&upTo(t, word, 1).rule, 1, 1<<30)
		s.parity = parity{rapid.Uint64Range(1, 15).Draw(t, "mask"), rapid.Uint64Range(0, 1).Draw(t, "swaps"), s.splitters[0].count & 1}
		s.rare, s.sparse, s.reviewAt, s.reviewedRare = nil, true, 1000, 1000
		values := make([]uint64, len(want))
		for s.known = 1; s.known < len(want); {
			end, _, _ := s.batch(values, s.known)
			s.learn(values[:end])
		}
		compare(t, word, values, want)
	})
}

func TestCodes(t *testing.T) {
	for mask := uint64(1); mask < 64; mask++ {
		p := parity{mask: mask, swaps: mask & 1}
		var counts [2]uint64
		for v := range uint64(64) {
			common, class := p.common(1, v), 0
			if common {
				class = 1
			}
			if p.code(v) != counts[class] || p.othersBelow(v) != counts[1-class] || p.value(1, p.code(v), common) != v {
				t.Fatalf("mask %b: %d has code %d and %d others below; the classes so far hold %v", mask, v, p.code(v), p.othersBelow(v), counts)
			}
			counts[class]++
		}
	}
}

// The figures within reach of a test; scripts/periods.sh checks the others.
func TestPublishedLongRuns(t *testing.T) {
	const reach = 250_000
	for _, row := range ruletest.Published(t, "octal_largest.tsv") {
		heap, value := number(t, row[2]), uint64(number(t, row[3]))
		if row[1] != "solved" || heap > reach {
			continue
		}
		values := solveFast(t, upTo(t, row[0], heap+5000), roomy(2), nil)
		if got := slices.Max(values); got != value || slices.Index(values, got) != heap {
			t.Errorf("%s: the largest value is %d at %d; want %d at %d", row[0], got, slices.Index(values, got), value, heap)
		}
	}
	for _, row := range ruletest.Published(t, "octal_periods.tsv") {
		p, e := number(t, row[1]), number(t, row[2])
		last, _ := upTo(t, row[0], 1).ProofBound(games.Period{Period: uint64(p), Preperiod: uint64(e)})
		if last > 3*reach {
			continue
		}
		values := solveFast(t, upTo(t, row[0], int(last)), roomy(2), nil)
		if !slices.Equal(values[e:len(values)-p], values[e+p:]) || values[e-1] == values[e-1+p] {
			t.Errorf("%s does not repeat with period %d from heap %d exactly", row[0], p, e)
		}
	}
}

// Bouton's and Lasker's formulas, across two widenings of the column.
func TestCumulativeGames(t *testing.T) {
	for heap, got := range solveFast(t, upTo(t, "nim", 70_000), bench{}, nil) {
		if got != uint64(heap) {
			t.Fatalf("Nim heap %d has value %d", heap, got)
		}
	}
	want := make([]uint64, 66_000)
	for heap := 1; heap < len(want); heap++ {
		want[heap] = uint64(heap + [...]int{-1, 0, 0, 1}[heap%4])
	}
	compare(t, "lasker", solveFast(t, upTo(t, "lasker", len(want)-1), bench{}, want[:65_000]), want)
}

func TestHugeMaxStartsSmall(t *testing.T) {
	for _, word := range []string{"0.77", "{1,3,4}", "nim"} {
		b := bench{stopAt: 169}
		if err := upTo(t, word, maxHeap).Solve(&b); !errors.Is(err, errStopped) || b.cursor > 1000 || b.keys > 10_000 {
			t.Errorf("%s stops at heap %d with a column of %d: %v", word, b.cursor, b.keys, err)
		}
	}
}

func TestKernelsAgreeWithTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, k := range []*kernel{bestKernel(), &bitKernel} {
		codes := 1 << k.codeBits
		numbers, from := make([]int, 1000), make([]byte, 1000)
		for i := range from {
			if numbers[i] = random.IntN(4 * codes); numbers[i] < codes {
				from[i] = k.entries[numbers[i]]
			}
		}
		for n := range 40 {
			var r recipe
			got := [2]row{row(from[n:]), row(from[2*n:])}
			want := got
			for range n {
				xor, offset := random.IntN(codes), random.IntN(len(from)-lanes+1)
				r[xor] = append(r[xor], uint32(offset))
				for lane, number := range numbers[offset:][:lanes] {
					if code := number ^ xor; number < codes {
						want[code/8][lane] |= 1 << (code % 8)
					}
				}
			}
			if k.fold(got[:], from, &r); got != want {
				t.Fatalf("%d codes, %d slices: got %x; want %x", codes, n, got, want)
			}
		}
	}
}

func TestReachesAgreesWithItsDefinition(t *testing.T) {
	checkReaches[uint8](t)
	checkReaches[uint16](t)
	checkReaches[uint32](t)
	checkReaches[uint64](t)
}

// checkReaches plants one split with the value sought, in and around the range.
func checkReaches[T nimber](t *testing.T) {
	const rest, first = 220, 3
	top := ^T(0)
	for _, last := range []int{2, 3, 10, 34, 66, 99} {
		for part := 1; part < rest/2; part++ {
			values := make([]T, rest)
			values[part], values[rest-part] = top-1, 3
			for want, planted := range map[uint64]bool{uint64(top - 2): true, uint64(top-2) ^ 1: false, uint64(top-2) + uint64(top) + 1: uint64(top)+1 == 0} {
				reached := planted && part >= first && part <= last
				if reaches(values, rest, first, last, want) != reached || reachesGo(values, rest, first, last, want) != reached {
					t.Fatalf("%T: seeking %d in %d..%d with a split at %d should give %v", top, want, first, last, part, reached)
				}
			}
		}
	}
}

func BenchmarkFast(b *testing.B) {
	for word, last := range map[string]int{"0.6": 1 << 20, "grundy": 1 << 20, "0.04": 1 << 16, "0.376": 4_600_000, "0.354": 20_200_000, "subtract-square": 1 << 20} {
		for workers := 1; workers <= 2; workers++ {
			b.Run(fmt.Sprint(word, "/", workers), func(b *testing.B) {
				for b.Loop() {
					ws := roomy(workers)
					if err := upTo(b, word, last).Solve(&ws); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
