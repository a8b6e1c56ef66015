package heap

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mexbase/mexbase/games"
)

// stored holds values as a table does, and refuses to read past them.
type stored struct {
	values []uint64
	period *games.Period
	reads  int
}

var errPastEnd = errors.New("read past the last value")

func (s *stored) Read(first uint64, dst []uint64) error {
	if s.reads += len(dst); first+uint64(len(dst)) > uint64(len(s.values)) {
		return errPastEnd
	}
	copy(dst, s.values[first:])
	return nil
}

func (s *stored) Period() (games.Period, bool) {
	if s.period == nil {
		return games.Period{}, false
	}
	return *s.period, true
}

func store(g games.Heaps, values []uint64) *stored {
	if p, ok := provedPeriod(g, values); ok {
		return &stored{values: values[:p.Preperiod+p.Period], period: &p}
	}
	return &stored{values: values}
}

func (s *stored) of(p games.Position) (sum uint64) {
	for _, heap := range heapsOf(p) {
		if s.period != nil {
			heap = s.period.Reduce(heap)
		}
		sum ^= s.values[heap]
	}
	return sum
}

func TestMovesToFiltersMoves(t *testing.T) {
	const last = 420
	rapid.Check(t, func(t *rapid.T) {
		word := anyGame().Draw(t, "game")
		g, values := upTo(t, word, last), plainValues(word, last)
		plain, table := &stored{values: values}, store(g, values)
		heaps := rapid.SliceOfN(rapid.Uint64Range(0, last), 0, 3).Draw(t, "heaps")
		p := positionOf(append(heaps, last-rapid.Uint64Range(0, 40).Draw(t, "short"))...)
		all, err := g.Moves(p)
		if err != nil {
			t.Fatal(err)
		}
		byValue := map[uint64][]games.Move{}
		for _, m := range all {
			byValue[plain.of(m.To)] = append(byValue[plain.of(m.To)], m)
		}
		for _, target := range []uint64{0, 1, 2, 3, 5, 8, rapid.Uint64Range(0, 600).Draw(t, "target")} {
			for _, limit := range []int{0, 1, 7, len(all) + 1} {
				want := byValue[target][:min(limit, len(byValue[target]))]
				if got, err := g.MovesTo(p, target, limit, table); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%d moves from %s to *%d: %v, %v; want %v", limit, p, target, got, err, want)
				}
			}
		}
	})
}

func TestHugeHeapsReadFewValues(t *testing.T) {
	many := make([]uint64, 10_000)
	for i := range many {
		many[i] = maxHeap - 7*uint64(i)
	}
	for _, word := range []string{"0.77", "0.137", "4.0", "{1,3,4}"} {
		g := upTo(t, word, 400)
		for _, p := range []games.Position{positionOf(maxHeap), positionOf(maxHeap-1, 5), positionOf(many...)} {
			table := store(g, plainValues(word, 400))
			for _, target := range []uint64{0, 1, 1000} {
				table.reads = 0
				moves, err := g.MovesTo(p, target, 3, table)
				if err != nil || target < table.of(p) && len(moves) == 0 || table.reads > 1000+10*len(p) {
					t.Fatalf("%s: %d moves to *%d after %d reads, %v", word, len(moves), target, table.reads, err)
				}
				for _, m := range moves {
					if again, err := g.ParseMove(p, m.Name); err != nil || again != m || table.of(m.To) != target {
						t.Fatalf("%s: %s does not lead to *%d (%v)", word, m.Name, target, err)
					}
				}
			}
			if got := g.FirstMoves(p, 2); len(got) != 2 {
				t.Errorf("%s: FirstMoves gives %d moves; want 2", word, len(got))
			}
		}
	}
	if _, err := upTo(t, "nim", 1).Moves(positionOf(maxHeap)); err == nil {
		t.Error("Moves lists the moves of a Nim heap of 10^18")
	}
}

func TestNimFindsItsMoveAtOnce(t *testing.T) {
	table := &stored{values: make([]uint64, 1<<18)}
	for heap := range table.values {
		table.values[heap] = uint64(heap) // Bouton
	}
	moves, err := upTo(t, "nim", 1<<18-1).MovesTo("200000,100000,3", 0, 1000, table)
	if want := []games.Move{{Name: "200000:100003", To: "100003,100000,3"}}; err != nil || !slices.Equal(moves, want) || table.reads > 1000 {
		t.Errorf("got %v, %v after %d reads; want %v", moves, err, table.reads, want)
	}
}

func TestMovesToReportsAFailedRead(t *testing.T) {
	if _, err := upTo(t, "0.6", 50).MovesTo("50,3", 0, 10, &stored{values: plainValues("0.6", 20)}); !errors.Is(err, errPastEnd) {
		t.Errorf("the error is %v", err)
	}
}
